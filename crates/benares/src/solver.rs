//! Chooses between a closed form, a table of distances and a search.

use std::sync::{Arc, OnceLock};

use crate::count::readable;
use crate::plan::{ClosedForm, MAX_RULED_DISCS, Part, Plan, Scheme};
use crate::search::{self, Budget, DistanceTable, SearchError};
use crate::{Move, Position, Puzzle, Rules};

/// Why there is no plan.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SolveError {
    /// No list of moves reaches the goal.
    #[error("the goal cannot be reached under these rules")]
    Unreachable,
    /// The rules are not `classic`, and there are more than [`MAX_RULED_DISCS`] discs.
    #[error(
        "too many discs: the limit is {} under rules other than classic",
        readable(MAX_RULED_DISCS)
    )]
    TooManyDiscs,
    /// The search was refused, ran out, or was cancelled.
    #[error(transparent)]
    Search(SearchError),
}

impl From<SearchError> for SolveError {
    fn from(error: SearchError) -> SolveError {
        match error {
            SearchError::Unreachable => SolveError::Unreachable,
            other => SolveError::Search(other),
        }
    }
}

/// What is certain about the way from some position to the goal.
#[derive(Clone, Debug)]
pub enum Outlook {
    /// A shortest way. Its length is the distance, and its first move is the hint.
    Way(Plan),
    /// No list of moves reaches the goal.
    Unreachable,
    /// The distance is too costly to compute.
    Unknown,
}

/// Solves a puzzle, by a closed form where there is one and else by search in the default budget.
///
/// ```
/// let plan = benares::solve(&benares::Puzzle::classic(64)?)?;
/// assert_eq!(plan.length().to_string(), "18446744073709551615");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(puzzle: &Puzzle) -> Result<Plan, SolveError> {
    Solver::new(puzzle).solve(puzzle.start(), &Budget::default())
}

/// Finds ways to one goal under one set of rules, and keeps what it builds for the next question.
///
/// Positions given to it must have the discs and pegs of its puzzle; its methods panic otherwise.
pub struct Solver {
    scheme: Arc<Scheme>,
    goal: Arc<Position>,
    table: OnceLock<Option<DistanceTable>>,
}

impl Solver {
    /// A solver for the rules and goal of this puzzle.
    pub fn new(puzzle: &Puzzle) -> Solver {
        Solver {
            scheme: Arc::new(Scheme::new(puzzle.rules(), puzzle.discs())),
            goal: Arc::new(puzzle.goal().clone()),
            table: OnceLock::new(),
        }
    }

    /// The shortest plan. Where only a best known one is at hand, a quick search tries to prove it.
    pub fn solve(&self, start: &Position, budget: &Budget) -> Result<Plan, SolveError> {
        let quick = Budget { max_work: Budget::quick().max_work, ..budget.clone() };
        match self.closed_form(start) {
            ClosedForm::Plan(plan) => match self.confirm(start, plan.clone(), &quick) {
                Err(error @ SolveError::Search(SearchError::Cancelled { .. })) => Err(error),
                confirmed => Ok(confirmed.unwrap_or(plan)),
            },
            _ => self.prove(start, budget),
        }
    }

    /// A plan that is proven shortest, or the reason why the budget was not enough.
    pub fn prove(&self, start: &Position, budget: &Budget) -> Result<Plan, SolveError> {
        match self.closed_form(start) {
            ClosedForm::Plan(plan) => self.confirm(start, plan, budget),
            ClosedForm::Unreachable => Err(SolveError::Unreachable),
            ClosedForm::None if !self.rules().is_classic() && start.discs() > MAX_RULED_DISCS => {
                Err(SolveError::TooManyDiscs)
            }
            ClosedForm::None => self.search(start, budget),
        }
    }

    /// How far the goal is, and which way. It answers quickly and always alike: from a closed form,
    /// or from a table of distances that is built on first need, if that is cheap.
    pub fn outlook(&self, from: &Position) -> Outlook {
        match self.closed_form(from) {
            ClosedForm::Plan(plan) if plan.is_proven() => Outlook::Way(plan),
            ClosedForm::Unreachable => Outlook::Unreachable,
            _ => {
                let build =
                    || DistanceTable::build(self.rules(), &self.goal, &Budget::quick()).ok();
                match self.table.get_or_init(build) {
                    Some(table) => self.descend(table, from.clone()),
                    None => Outlook::Unknown,
                }
            }
        }
    }

    pub(crate) fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    fn rules(&self) -> &Rules {
        self.scheme.rules()
    }

    fn closed_form(&self, start: &Position) -> ClosedForm {
        let shape = |position: &Position| (position.discs(), position.pegs());
        assert_eq!(shape(start), shape(&self.goal), "the position belongs to another puzzle");
        ClosedForm::find(&self.scheme, start, &self.goal)
    }

    fn confirm(&self, start: &Position, plan: Plan, budget: &Budget) -> Result<Plan, SolveError> {
        if plan.is_proven() {
            return Ok(plan);
        }
        // A search that has ruled out everything shorter need not go on to find the moves.
        let is_proof = |lower_bound: u32| *plan.length() <= lower_bound.into();
        match self.search(start, budget) {
            Ok(found) if found.length() < plan.length() => Ok(found),
            Err(SolveError::Search(
                SearchError::OutOfMemory { lower_bound, .. }
                | SearchError::OutOfWork { lower_bound },
            )) if is_proof(lower_bound) => Ok(plan.with_proof(true)),
            outcome => outcome.map(|_| plan.with_proof(true)),
        }
    }

    fn search(&self, start: &Position, budget: &Budget) -> Result<Plan, SolveError> {
        Ok(self.plan_of(search::shortest(self.rules(), start, &self.goal, budget)?))
    }

    /// Follows the table downhill to the goal.
    fn descend(&self, table: &DistanceTable, mut position: Position) -> Outlook {
        let Some(distance) = table.distance(&position) else { return Outlook::Unreachable };
        let step = |left| {
            let options: Vec<Move> = position.legal_moves(self.rules()).collect();
            options.into_iter().find(|&option| {
                let made = position.apply(self.rules(), option).is_ok();
                let is_nearer = table.distance(&position) == Some(left);
                if made && !is_nearer {
                    position.undo(option);
                }
                is_nearer
            })
        };
        let moves: Option<Vec<Move>> = (0..distance).rev().map(step).collect();
        moves.map_or(Outlook::Unknown, |moves| Outlook::Way(self.plan_of(moves)))
    }

    fn plan_of(&self, moves: Vec<Move>) -> Plan {
        Plan::shortest(&self.scheme, &self.goal, moves.into_iter().map(Part::Move).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Peg;

    /// No real puzzle is known on which a search beats Frame-Stewart.
    #[test]
    fn a_search_replaces_a_plan_that_it_beats() {
        let puzzle = Puzzle::classic(1).unwrap();
        let solver = Solver::new(&puzzle);
        let around =
            [(Peg::A, Peg::B), (Peg::B, Peg::C)].map(|(from, to)| Move { disc: 1, from, to });
        let longer = solver.plan_of(around.into()).with_proof(false);
        let confirmed = solver.confirm(puzzle.start(), longer, &Budget::quick()).unwrap();
        assert_eq!((confirmed.moves().count(), confirmed.is_proven()), (1, true));
    }
}
