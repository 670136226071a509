use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Graded, MessageError, unpacked};
use crate::{Checker, Naming, Position, Puzzle, ReadError, Rules, Setup, SetupError, Solver};

/// About how many bytes of solved puzzles and tables are kept.
const MOST_KEPT: u64 = 256 << 20;

/// Grades replies to any mix of puzzles. It keeps the puzzles that it has solved and the tables
/// that it has built, within a bound, and may be shared between threads.
#[derive(Default)]
pub struct Grader {
    kept: Mutex<Kept>,
}

#[derive(Default)]
struct Kept {
    checkers: HashMap<Setup, Arc<Checker>>,
    solvers: HashMap<(Rules, Position), Arc<Solver>>,
    bytes: u64,
}

/// Why a row could not be graded.
#[derive(Debug, thiserror::Error)]
pub enum GradeError {
    /// The row does not state a puzzle.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// What was saved holds no one reply.
    #[error(transparent)]
    Message(#[from] MessageError),
    /// The reply cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
}

impl Grader {
    /// Grades one reply. The prompt fixed how the pegs are numbered, so that is never guessed:
    /// numbered pegs without `first_peg` are an error.
    pub fn grade(&self, setup: &Setup, reply: &str) -> Result<Graded, GradeError> {
        let is_guess = |naming| {
            matches!(naming, Naming::ZeroSeen | Naming::LastSeen | Naming::Judge | Naming::Triples)
        };
        match self.checker(setup)?.grade(&unpacked(reply)?) {
            Err(ReadError::FirstPeg) => Err(SetupError::NoFirstPeg.into()),
            Ok(graded) if graded.report.naming.is_some_and(is_guess) => {
                Err(SetupError::NoFirstPeg.into())
            }
            graded => Ok(graded?),
        }
    }

    pub(super) fn checker(&self, setup: &Setup) -> Result<Arc<Checker>, SetupError> {
        // The lock is never held while solving, so that other threads go on.
        let kept = || self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(checker) = kept().checkers.get(setup) {
            return Ok(checker.clone());
        }
        let puzzle = setup.puzzle()?;
        let key = (puzzle.rules().clone(), puzzle.goal().clone());
        let known = kept().solvers.get(&key).cloned();
        let bytes = 2048
            + 128 * u64::from(puzzle.discs())
            + if known.is_some() { 0 } else { solver_bytes(&puzzle) };
        let solver = known.unwrap_or_else(|| Arc::new(Solver::new(&puzzle)));
        let checker = Arc::new(Checker::sharing(solver.clone(), puzzle));
        let mut kept = kept();
        if kept.bytes + bytes > MOST_KEPT {
            *kept = Kept::default();
        }
        kept.bytes += bytes;
        kept.solvers.insert(key, solver);
        kept.checkers.insert(setup.clone(), checker.clone());
        Ok(checker)
    }
}

/// What a solver may come to hold: the lengths of all transfers, or a table of distances.
fn solver_bytes(puzzle: &Puzzle) -> u64 {
    let discs = u64::from(puzzle.discs());
    match puzzle.pegs() {
        3 if puzzle.rules().is_classic() => 0,
        3 => discs * (300 + discs),
        pegs => 2 * u64::from(pegs).saturating_pow(puzzle.discs()).min(1 << 24),
    }
}
