//! How a list names its pegs and what its unlabelled column holds. Neither ever depends on which
//! reading would be legal.

use super::ReadError;
use super::group::Group;
use super::initials::Initials;
use super::replay::Entry;
use crate::notation::{Family, Name, RawMove, Shape};
use crate::{Attempt, Peg, PegNames, Puzzle};

/// How many moves may pass before a list has to show how it is to be read.
pub(super) const MAX_UNSETTLED: usize = 50_000;

/// Stands for a name that no peg has.
const NO_PEG: Peg = Peg(u8::MAX);

/// Why the pegs were taken to be named as they were.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Naming {
    /// The puzzle gives the names.
    Given,
    /// The list uses letters.
    Letters,
    /// The list uses left, middle and right; L, M and R; or X, Y and Z.
    Sides,
    /// The list uses source, spare and target, their synonyms, or initials such as S, A and D.
    Roles,
    /// Numbers from 0, since a 0 comes first.
    ZeroSeen,
    /// Numbers from 1, since the number of the last peg comes first.
    LastSeen,
    /// Numbers from 1, as the `judge` format has them.
    Judge,
    /// Numbers from 0, as the `triples` format has them.
    Triples,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    /// So far it counts up from this number, or has not been seen.
    Counting(Option<u64>),
    Steps,
    Discs,
}

/// What a list has shown so far about how to read it.
#[derive(Debug)]
pub(super) struct Reading<'a> {
    puzzle: &'a Puzzle,
    /// The peg that each letter names.
    letters: [Peg; 26],
    /// The names that are numbers, with their pegs.
    numbers: Vec<(u32, Peg)>,
    naming: Option<Naming>,
    family: Option<Family>,
    column: Column,
    /// The shape of the first move, and whether it has an unlabelled number.
    first: Option<(Shape, bool)>,
    /// The name that the first move starts from.
    source: Option<Name>,
    /// A reply may not use them, since its prompt gave the letters.
    pub takes_initials: bool,
    initials: Option<Initials>,
    /// How many moves the list has had.
    pub seen: u64,
}

impl<'a> Reading<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Reading<'a> {
        let mut letters = [NO_PEG; 26];
        for (peg, name) in puzzle.names().iter() {
            if let Some(letter) = name.parse().ok().and_then(Peg::from_letter) {
                letters[letter.index()] = peg;
            }
        }
        let numbers = puzzle
            .names()
            .iter()
            .filter_map(|(peg, name)| Some((name.parse().ok()?, peg)))
            .collect();
        let (naming, family) = (None, None);
        Reading {
            puzzle,
            letters,
            numbers,
            naming,
            family,
            column: Column::Counting(None),
            first: None,
            source: None,
            takes_initials: puzzle.pegs() == 3 && !puzzle.names().is_declared(),
            initials: None,
            seen: 0,
        }
    }

    /// Takes in one more move, and says whether all those so far can now be read.
    pub fn observe(&mut self, raw: &RawMove) -> bool {
        self.first.get_or_insert((raw.shape, raw.column.is_some()));
        if self.source.is_none() {
            self.source = Some(raw.from);
            self.initials = Initials::starting_from(raw.from).filter(|_| self.takes_initials);
        }
        if let Some(initials) = &mut self.initials {
            initials.observe(raw.from);
            initials.observe(raw.to);
        }
        if self.naming.is_none() {
            self.naming = self.observe_name(raw.from).or_else(|| self.observe_name(raw.to));
        }
        if let (Column::Counting(from), Some(number)) = (self.column, raw.column) {
            let start = u64::from(number).checked_sub(self.seen).filter(|&start| start <= 1);
            self.column = match start {
                None => Column::Discs,
                Some(_) if from.is_some() && from != start => Column::Discs,
                // No disc has this number.
                Some(_) if number > self.puzzle.discs() => Column::Steps,
                Some(_) => Column::Counting(start),
            };
        }
        self.seen += 1;
        self.naming.is_some() && !matches!(self.column, Column::Counting(Some(_)))
    }

    fn observe_name(&mut self, name: Name) -> Option<Naming> {
        let names = self.puzzle.names();
        self.family = self.family.or(name.family());
        // `judge` and `triples` use numbers whatever the pegs are called.
        match self.family? {
            Family::Numbers if self.numbers.is_empty() => match name.number()? {
                0 => Some(Naming::ZeroSeen),
                last if last == u32::from(names.count()) => Some(Naming::LastSeen),
                _ => None,
            },
            _ if names.is_declared() => Some(Naming::Given),
            Family::Letters => {
                Some(self.initials.as_ref().map_or(Naming::Letters, Initials::naming))
            }
            Family::Sides => Some(Naming::Sides),
            Family::Roles => Some(Naming::Roles),
            _ => Some(Naming::Letters),
        }
    }

    /// Settles what is still open, since the list has ended or run past [`MAX_UNSETTLED`].
    pub fn conclude(&mut self, follows_a_count: bool) -> Result<(), ReadError> {
        let Some(first) = self.first else { return Ok(()) };
        if let Column::Counting(Some(from)) = self.column {
            let are_discs = first.0 == Shape::Tuple || (from == 0 && self.seen < 3);
            self.column = if are_discs { Column::Discs } else { Column::Steps };
        }
        self.naming = Some(match (self.naming, self.family, first) {
            (Some(naming), ..) => naming,
            (_, None, _) if self.puzzle.names().is_declared() => Naming::Given,
            (_, None, _) => Naming::Letters,
            (_, _, (Shape::Bare, false)) if follows_a_count => Naming::Judge,
            (_, _, (Shape::Tuple, true)) => Naming::Triples,
            _ => return Err(ReadError::FirstPeg),
        });
        Ok(())
    }

    /// Whether the user gave no names, and the first move starts from none of the usual ones. A peg
    /// that is not known is then no fault of the list.
    pub fn own_names(&self) -> bool {
        !self.puzzle.names().is_declared()
            && match self.source {
                Some(Name::Letter(letter)) => self.letters[usize::from(letter - b'A')] == NO_PEG,
                source => source == Some(Name::Other),
            }
    }

    pub fn naming(&self) -> Option<Naming> {
        self.naming
    }

    /// Whether this move's text is one of a kind, because it holds a step number.
    pub fn is_numbered(&self, raw: &RawMove) -> bool {
        raw.step.is_some() || (raw.column.is_some() && self.column != Column::Discs)
    }

    pub fn attempt(&self, raw: &RawMove) -> Attempt {
        let disc = raw.disc.or(raw.column.filter(|_| self.column == Column::Discs));
        Attempt { disc, from: self.peg(raw.from), to: self.peg(raw.to) }
    }

    pub fn resolve(&self, raw: &RawMove) -> Entry {
        let attempt @ Attempt { from, to, .. } = self.attempt(raw);
        match &raw.group {
            None => Entry::Move(attempt),
            Some(group) if group.is_sentence => Entry::Move(Attempt {
                disc: Some(group.count).filter(|&count| count != 1),
                ..attempt
            }),
            Some(group) => {
                let spares = group.spares.iter().map(|&name| self.peg(name)).collect();
                Entry::Group(Group { count: group.count, from, to, spares })
            }
        }
    }

    fn peg(&self, name: Name) -> Peg {
        let names = self.puzzle.names();
        let has_middle = names.count() == 3;
        let name = self.initials.as_ref().map_or(name, |initials| initials.word(name));
        let peg = match (self.naming, name) {
            (Some(Naming::Given), Name::Declared(peg)) => Some(peg),
            (Some(Naming::Given), Name::Number(number)) => {
                // No early exit, since which peg comes next cannot be predicted.
                Some(
                    self.numbers.iter().fold(
                        NO_PEG,
                        |found, &(name, peg)| if name == number { peg } else { found },
                    ),
                )
            }
            (Some(Naming::Given | Naming::Letters), Name::Letter(letter)) => {
                Some(self.letters[usize::from(letter - b'A')])
            }
            (Some(Naming::Sides), Name::Left) => Some(Peg::A),
            (Some(Naming::Sides), Name::Middle) if has_middle => Some(Peg::B),
            (Some(Naming::Sides), Name::Right) => Some(Peg(names.count() - 1)),
            (Some(Naming::Roles), Name::Source) => Some(self.ends().0),
            (Some(Naming::Roles), Name::Target) => Some(self.ends().1),
            (Some(Naming::Roles), Name::Spare | Name::Middle) if has_middle => {
                Some(self.ends().0.third(self.ends().1))
            }
            (_, Name::Number(number)) => {
                let index = self.first_number().and_then(|first| number.checked_sub(first.into()));
                index.and_then(|index| index.try_into().ok()).map(Peg)
            }
            _ => None,
        };
        peg.unwrap_or(NO_PEG)
    }

    fn first_number(&self) -> Option<u8> {
        match self.naming? {
            Naming::ZeroSeen | Naming::Triples => Some(0),
            Naming::LastSeen | Naming::Judge => Some(1),
            _ => None,
        }
    }

    /// Source and target: where the largest disc starts and ends, or else the outer pegs.
    fn ends(&self) -> (Peg, Peg) {
        let ends = self.puzzle.start().places().last().zip(self.puzzle.goal().places().last());
        match ends {
            Some((&source, &target)) if source != target => (source, target),
            _ => (Peg::A, Peg(self.puzzle.pegs() - 1)),
        }
    }

    /// The pegs as the list calls them, so that a report can speak its language.
    pub fn names(&self) -> PegNames {
        let given = self.puzzle.names();
        let named = |words: [(Name, &'static str); 3]| {
            let word =
                |peg| words.iter().find(|(name, _)| self.peg(*name) == peg).map(|(_, word)| *word);
            PegNames::custom(given.iter().map(|(peg, letter)| word(peg).unwrap_or(letter))).ok()
        };
        let names = match self.naming {
            Some(Naming::Sides) => {
                named([(Name::Left, "left"), (Name::Middle, "middle"), (Name::Right, "right")])
            }
            Some(Naming::Roles) => {
                named([(Name::Source, "source"), (Name::Spare, "spare"), (Name::Target, "target")])
            }
            _ => {
                self.first_number().and_then(|first| PegNames::numbered(given.count(), first).ok())
            }
        };
        names.unwrap_or_else(|| given.clone())
    }
}
