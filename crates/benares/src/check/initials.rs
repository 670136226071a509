//! Letters that stand for the roles or the sides of three pegs.

use super::Naming;
use crate::notation::Name;

/// T is in none, since it may be the target or a temporary peg.
const SETS: [[u8; 3]; 5] = [*b"SAD", *b"SHD", *b"LMR", *b"LCR", *b"XYZ"];

#[derive(Debug)]
pub(super) struct Initials {
    letters: [u8; 3],
    /// Whether the list has shown its middle letter.
    is_settled: bool,
}

impl Initials {
    pub fn starting_from(source: Name) -> Option<Initials> {
        let letters = SETS.into_iter().find(|set| Name::Letter(set[0]) == source)?;
        Some(Initials { letters, is_settled: false })
    }

    pub fn observe(&mut self, name: Name) {
        let fits = |set: &[u8; 3]| set[0] == self.letters[0] && Name::Letter(set[1]) == name;
        if let Some(letters) = SETS.into_iter().find(fits).filter(|_| !self.is_settled) {
            *self = Initials { letters, is_settled: true };
        }
    }

    pub fn naming(&self) -> Naming {
        if self.letters[0] == b'S' { Naming::Roles } else { Naming::Sides }
    }

    /// The word that a letter stands for.
    pub fn word(&self, name: Name) -> Name {
        let words = match self.naming() {
            Naming::Roles => [Name::Source, Name::Spare, Name::Target],
            _ => [Name::Left, Name::Middle, Name::Right],
        };
        let place = self.letters.iter().position(|&letter| Name::Letter(letter) == name);
        place.map_or(name, |place| words[place])
    }
}
