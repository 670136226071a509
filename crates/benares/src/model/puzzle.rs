use super::{Peg, PegNames, Position, Rules, SetupError};

/// Pegs, allowed moves, start and goal, known to fit together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    names: PegNames,
    rules: Rules,
    start: Position,
    goal: Position,
}

impl Puzzle {
    /// A puzzle from its parts. To state one in text, as users do, see [`Setup`](super::Setup).
    pub fn new(
        names: PegNames,
        rules: Rules,
        start: Position,
        goal: Position,
    ) -> Result<Puzzle, SetupError> {
        if [rules.pegs(), start.pegs(), goal.pegs()] != [names.count(); 3] {
            return Err(SetupError::PegMismatch);
        }
        if start.discs() != goal.discs() {
            return Err(SetupError::DiscMismatch { start: start.discs(), goal: goal.discs() });
        }
        Ok(Puzzle { names, rules, start, goal })
    }

    /// A tower on A that has to reach C, with three pegs.
    pub fn classic(discs: u32) -> Result<Puzzle, SetupError> {
        let tower = |peg| Position::tower(discs, 3, peg);
        Puzzle::new(PegNames::letters(3)?, Rules::classic(3), tower(Peg::A)?, tower(Peg::C)?)
    }

    /// The same pegs and rules, between as many other places, which must be on those pegs.
    pub(crate) fn between(&self, start: &[Peg], goal: &[Peg]) -> Puzzle {
        let [start, goal] =
            [start, goal].map(|places| Position::stacked(self.pegs(), places.into()));
        Puzzle { names: self.names.clone(), rules: self.rules.clone(), start, goal }
    }

    /// What the pegs are called.
    pub fn names(&self) -> &PegNames {
        &self.names
    }

    /// Which moves are allowed.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where the discs start.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where the discs have to end.
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// How many discs there are.
    pub fn discs(&self) -> u32 {
        self.start.discs()
    }

    /// How many pegs there are.
    pub fn pegs(&self) -> u8 {
        self.names.count()
    }

    /// Source, target and spare, if this is the textbook puzzle: three pegs, classic rules, and a
    /// tower of one disc or more that has to change pegs.
    pub fn roles(&self) -> Option<[Peg; 3]> {
        let (source, target) = (self.start.tower_peg()?, self.goal.tower_peg()?);
        let textbook = self.pegs() == 3 && self.rules.is_classic() && source != target;
        textbook.then(|| [source, target, source.third(target)])
    }
}
