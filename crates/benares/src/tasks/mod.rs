//! Puzzles that a model cannot have memorised: random starts and goals, each with its exact minimum.

mod draw;
mod prompt;

use std::collections::VecDeque;
use std::ops::{ControlFlow, RangeInclusive};

use serde::Serialize;

use self::draw::Deck;
pub use self::draw::random_position;
pub use self::prompt::Template;
use crate::count::{counted, readable};
use crate::search::Budget;
use crate::{Count, Peg, Puzzle, Setup, SetupError, SolveError};

/// The most discs in a task.
pub const MAX_TASK_DISCS: u32 = 1000;
/// The most tasks in one request.
pub const MAX_TASKS: u64 = 10_000_000;

/// Which tasks to make.
#[derive(Clone, Debug)]
pub struct Request {
    /// The pegs and rules. Its start, `from` and `to` are not used.
    pub board: Setup,
    /// The sizes, which take turns for as long as each has puzzles left.
    pub discs: RangeInclusive<u32>,
    /// How many tasks.
    pub count: u64,
    /// The same seed gives the same tasks, and a larger count only adds to them.
    pub seed: u64,
    /// No task has a smaller minimum than this, and none has 0.
    pub fewest_moves: Count,
    /// No task has a larger minimum than this.
    pub most_moves: Option<Count>,
    /// The prompt.
    pub template: Template,
}

/// One task, as the row that `grade` reads once a `response` is added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Task {
    /// The seed and the task's number.
    pub id: String,
    /// How many discs there are.
    pub discs: u32,
    /// How many pegs there are, or their names.
    pub pegs: serde_json::Value,
    /// The number of the leftmost peg, where pegs are numbered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_peg: Option<u8>,
    /// Which moves are allowed.
    pub rules: String,
    /// The start, as a word.
    pub start: String,
    /// The goal, as a word.
    pub goal: String,
    /// The fewest moves, proven.
    #[serde(serialize_with = "crate::count::as_decimal")]
    pub minimum: Count,
    /// What to ask the model.
    pub prompt: String,
}

/// Why the tasks could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TaskError {
    /// The pegs or rules are not valid.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// A minimum could not be proven.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The request is past [`MAX_TASK_DISCS`] or [`MAX_TASKS`].
    #[error("the limits are {} tasks, of {} discs", readable(MAX_TASKS), readable(MAX_TASK_DISCS))]
    PastLimit,
    /// There are at most this many such puzzles.
    #[error("there are no more than {} of this kind; ask for fewer, or allow more discs or a wider range of moves", counted(.0, "different puzzle"))]
    TooFew(u64),
    /// Random draws found this many such puzzles, and then no more.
    #[error("random draws found only {} of this kind; ask for fewer, or allow a wider range of moves", counted(.0, "different puzzle"))]
    TooRare(u64),
    /// The caller stopped the work.
    #[error("the tasks were stopped")]
    Cancelled,
    /// The template lacks this placeholder.
    #[error(
        "the template has neither {{{0}}} nor {{{0}_stacks}}, so a model could not know the puzzle"
    )]
    Template(&'static str),
}

/// A puzzle that has been drawn, kept small: its prompt is many times as long.
struct Drawn {
    /// The places of the start, and then those of the goal.
    places: Box<[Peg]>,
    minimum: Count,
}

/// Draws every puzzle of a request, or none, and then words them one by one. `progress` hears how
/// many are drawn, and can stop the work.
pub fn make<'a>(
    request: &'a Request,
    budget: &Budget,
    progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> Result<impl Iterator<Item = Task> + use<'a>, TaskError> {
    if request.count > MAX_TASKS || *request.discs.end() > MAX_TASK_DISCS {
        return Err(TaskError::PastLimit);
    }
    let board =
        Setup { start: "0".into(), from: None, to: None, ..request.board.clone() }.puzzle()?;
    if let Some(most) = most_puzzles(request, board.pegs()).filter(|&most| most < request.count) {
        return Err(TaskError::TooFew(most));
    }
    let deck = |discs| Deck::new(discs, board.pegs(), request.seed);
    let mut decks: VecDeque<Deck> = request.discs.clone().map(deck).collect();
    let (mut drawn, mut is_exhaustive) = (Vec::new(), true);
    while (drawn.len() as u64) < request.count {
        let count = drawn.len() as u64;
        let shortage = if is_exhaustive { TaskError::TooFew } else { TaskError::TooRare };
        let mut deck = decks.pop_front().ok_or(shortage(count))?;
        if progress(count).is_break() {
            return Err(TaskError::Cancelled);
        }
        match deck.next(&board, request, budget)? {
            Some(puzzle) => {
                drawn.push(puzzle);
                decks.push_back(deck);
            }
            None => is_exhaustive &= deck.is_exhaustive(),
        }
    }
    Ok((1..).zip(drawn).map(move |(number, drawn)| task(request, &board, number, drawn)))
}

/// How many puzzles there are at most, if that fits a `u64`.
fn most_puzzles(request: &Request, pegs: u8) -> Option<u64> {
    let is_empty = |most: &Count| *most < request.fewest_moves || most.is_zero();
    if request.most_moves.as_ref().is_some_and(is_empty) {
        return Some(0);
    }
    let of_size = |discs| Some(draw::pairs(discs, pegs)? - u64::from(pegs).pow(discs));
    request.discs.clone().try_fold(0u64, |sum, discs| sum.checked_add(of_size(discs)?))
}

fn task(request: &Request, board: &Puzzle, number: u64, Drawn { places, minimum }: Drawn) -> Task {
    let (start, goal) = places.split_at(places.len() / 2);
    let puzzle = board.between(start, goal);
    let has_names = puzzle.names().is_declared() && request.board.first_peg.is_none();
    Task {
        id: format!("{}-{number}", request.seed),
        discs: puzzle.discs(),
        pegs: if has_names { request.board.pegs.clone().into() } else { puzzle.pegs().into() },
        first_peg: request.board.first_peg,
        // Names may be letters in another order, so rules stay as the user wrote them.
        rules: request.board.rules.clone().unwrap_or_else(|| "classic".into()),
        start: puzzle.start().to_string(),
        goal: puzzle.goal().to_string(),
        minimum,
        prompt: request.template.fill(&puzzle),
    }
}
