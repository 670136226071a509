use crate::Peg;

/// A way to refer to a peg. Which peg it means is settled later, for a list as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    /// In upper case.
    Letter(u8),
    Number(u32),
    Left,
    Middle,
    Right,
    Source,
    Spare,
    Target,
    /// One of the user's own names.
    Declared(Peg),
    /// Stands where a peg should, and is none.
    Other,
}

/// The sets of names that do not mix in one list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Family {
    Letters,
    Numbers,
    Sides,
    Roles,
    Declared,
}

impl Name {
    /// `middle` has none, because it goes with both `left` and `source`.
    pub fn family(self) -> Option<Family> {
        match self {
            Name::Letter(_) => Some(Family::Letters),
            Name::Number(_) => Some(Family::Numbers),
            Name::Left | Name::Right => Some(Family::Sides),
            Name::Source | Name::Spare | Name::Target => Some(Family::Roles),
            Name::Declared(_) => Some(Family::Declared),
            Name::Middle | Name::Other => None,
        }
    }

    pub fn number(self) -> Option<u32> {
        match self {
            Name::Number(number) => Some(number),
            _ => None,
        }
    }
}

/// What a word or a sign does in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name or a number.
    Value,
    /// `disc 3`
    Disc(u32),
    /// `step 3`, `3.` or `#3`
    Step(u32),
    /// `3 discs`
    Tally(u32),
    /// `1 disc`
    OneDisc,
    From,
    To,
    Using,
    Arrow,
    BackArrow,
    /// `move` and its synonyms.
    Verb,
    DiscWord,
    StepWord,
    /// `peg` and its synonyms, where no name follows.
    PegWord,
    /// `discs`, or another word for several.
    Discs,
    /// `moves` or `total`: the line speaks of the list.
    Moves,
    /// `hanoi` or `puzzle`: the line speaks of the puzzle.
    Title,
    /// `enter` or `input`.
    Prompt,
    /// A run of peg letters, such as `ACAB`.
    Letters,
    /// Any other word.
    Unknown,
    Open,
    Close,
    Comma,
    /// `;`, `|` or a tag.
    Break,
    Colon,
    Dash,
    Ellipsis,
}

/// A word or a sign, with its bytes in the line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub kind: Kind,
    /// The peg that it could stand for. `source` is both a key and a name.
    pub name: Option<Name>,
    /// It came after `peg` or the like, so it is no disc or step.
    pub tagged: bool,
    pub start: u32,
    pub end: u32,
}

impl Term {
    pub fn is(&self, kind: Kind) -> bool {
        self.kind == kind
    }

    /// Its value, if it is a number that nothing labels.
    pub fn plain_number(&self) -> Option<u32> {
        self.name.filter(|_| !self.tagged)?.number()
    }

    /// Whether it is a word that has no place in a plain move.
    pub fn is_prose(&self) -> bool {
        use Kind::{Discs, Letters, Moves, Prompt, Title, Unknown};
        self.name.is_none()
            && matches!(self.kind, Unknown | Letters | Discs | Moves | Title | Prompt)
    }

    /// Whether it only stands between other terms.
    pub fn is_separator(&self) -> bool {
        matches!(self.kind, Kind::Comma | Kind::Break | Kind::Colon | Kind::Dash)
    }

    pub fn is_role(&self) -> bool {
        self.name.and_then(Name::family) == Some(Family::Roles)
    }
}

/// How many terms come before the colon of a prompt, if the line opens with one.
pub(super) fn prompt_length(terms: &[Term]) -> usize {
    let colon = terms.iter().position(|term| term.is(Kind::Colon));
    colon.filter(|&colon| terms[..colon].iter().any(|term| term.is(Kind::Prompt))).unwrap_or(0)
}
