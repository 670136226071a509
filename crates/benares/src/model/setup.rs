use super::{MAX_DISCS, Peg, PegNames, Position, Puzzle, Rules, SetupError, excerpt};
use crate::count;

/// A puzzle as a user states it, not yet checked. Every front end fills in one of these.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Setup {
    /// A number of discs, or a position.
    pub start: String,
    /// The peg that a tower starts on. The default is the first.
    pub from: Option<String>,
    /// A peg or a position. The default is the last peg, or the first if `from` is the last.
    pub to: Option<String>,
    /// A number of pegs, or their names with commas between. The default is 3.
    pub pegs: Option<String>,
    /// Numbers the pegs from 0 or from 1.
    pub first_peg: Option<u8>,
    /// What [`Rules::parse`] reads. The default is `classic`.
    pub rules: Option<String>,
}

impl Setup {
    /// A setup with this start and every default.
    pub fn new(start: impl ToString) -> Setup {
        Setup { start: start.to_string(), ..Setup::default() }
    }

    /// Checks the whole setup.
    pub fn puzzle(&self) -> Result<Puzzle, SetupError> {
        let names = self.names()?;
        let pegs = names.count();
        let rules = Rules::parse(self.rules.as_deref().unwrap_or("classic"), &names)?;
        let from = self.from.as_deref().map(|name| names.find(name)).transpose()?;
        let start = self.start_position(from, pegs)?;
        let last = Peg(pegs - 1);
        let goal = match &self.to {
            Some(goal) => goal_position(goal, start.discs(), &names)?,
            None if from == Some(last) => Position::tower(start.discs(), pegs, Peg::A)?,
            None => Position::tower(start.discs(), pegs, last)?,
        };
        Puzzle::new(names, rules, start, goal)
    }

    /// Checks `pegs` and `first_peg` alone.
    pub fn names(&self) -> Result<PegNames, SetupError> {
        let pegs = self.pegs.as_deref().unwrap_or("3").trim();
        if pegs.contains(',') {
            return match self.first_peg {
                None => PegNames::custom(pegs.split(',')),
                Some(_) => Err(SetupError::NamedAndNumbered),
            };
        }
        let count = pegs.parse().map_err(|_| match pegs.parse::<f64>() {
            Ok(_) => SetupError::PegCount(excerpt(pegs)),
            Err(_) => SetupError::PegName(excerpt(pegs)),
        })?;
        match self.first_peg {
            Some(first) => PegNames::numbered(count, first),
            None => PegNames::letters(count),
        }
    }

    /// Reads a number of discs, in any spelling that [`count::parse`] knows.
    pub fn parse_discs(text: &str) -> Result<u32, SetupError> {
        match count::parse(text).map(|discs| u32::try_from(&discs)) {
            Ok(Ok(discs)) if discs <= MAX_DISCS => Ok(discs),
            Err(SetupError::Number(text)) => Err(SetupError::Start(text)),
            _ => Err(SetupError::TooManyDiscs),
        }
    }

    fn start_position(&self, from: Option<Peg>, pegs: u8) -> Result<Position, SetupError> {
        let text = self.start.trim();
        if !text.starts_with(|first: char| first == '[' || first.is_ascii_alphabetic()) {
            return Position::tower(Setup::parse_discs(text)?, pegs, from.unwrap_or(Peg::A));
        }
        let is_a_word =
            !text.starts_with('[') && !text.bytes().all(|byte| byte.is_ascii_uppercase());
        let position = Position::parse(text, pegs)
            .map_err(|error| if is_a_word { SetupError::Start(excerpt(text)) } else { error })?;
        match from {
            Some(peg) if position.tower_peg() != Some(peg) => Err(SetupError::FromWithPosition),
            _ => Ok(position),
        }
    }
}

fn goal_position(text: &str, discs: u32, names: &PegNames) -> Result<Position, SetupError> {
    let unknown_peg = match names.find(text) {
        Ok(peg) => return Position::tower(discs, names.count(), peg),
        Err(error) => error,
    };
    let text = text.trim();
    let is_stacks = text.starts_with('[');
    let has_a_letter_a_disc = text.len() > 1 && text.len() == discs as usize;
    match Position::parse(text, names.count()) {
        Ok(goal) if goal.discs() == discs || goal.discs() > 1 || is_stacks => Ok(goal),
        Err(error) if is_stacks || has_a_letter_a_disc => Err(error),
        _ => Err(unknown_peg),
    }
}
