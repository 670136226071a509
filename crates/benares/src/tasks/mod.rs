//! Puzzles that a model cannot have memorised: random starts and goals, each with its exact minimum.

mod batch;
mod draw;
mod prompt;
mod towers;

use std::collections::{HashSet, VecDeque};
use std::ops::{ControlFlow, RangeInclusive};

use serde::Serialize;

pub use self::batch::{Batch, Provider, checksum, sample_id, split_id};
use self::draw::Deck;
pub use self::draw::random_position;
pub use self::prompt::Template;
pub(crate) use self::prompt::{ANSWER_TAG, as_lines, as_sentence};
use self::towers::Towers;
use crate::count::{counted, readable};
use crate::search::Budget;
use crate::{Count, Peg, Plan, Puzzle, RuleSet, Setup, SetupError, SolveError, Solver};

/// The most discs in a task.
pub const MAX_TASK_DISCS: u32 = 1000;
/// The most tasks in one request.
pub const MAX_TASKS: u64 = 10_000_000;
/// The most moves in a solution that is written out.
pub const MAX_SOLUTION: u32 = 1 << 20;

/// Which tasks to make.
#[derive(Clone, Debug)]
pub struct Request {
    /// The pegs and rules. Its start, `from` and `to` are not used.
    pub board: Setup,
    /// The sizes, which take turns for as long as each has puzzles left.
    pub discs: RangeInclusive<u32>,
    /// How many different puzzles. The default is 100, or one tower of each size.
    pub count: Option<u64>,
    /// The same seed gives the same tasks, and a larger count only adds to them.
    pub seed: u64,
    /// No task has a smaller minimum than this, and none has 0.
    pub fewest_moves: Count,
    /// No task has a larger minimum than this.
    pub most_moves: Option<Count>,
    /// The prompt.
    pub template: Template,
    /// Whether each start and goal is a whole tower.
    pub towers: bool,
    /// How many numbered copies to make of each task.
    pub samples: Option<u32>,
    /// Puzzles to pass over, whatever their pegs are called.
    pub excluded: Vec<Puzzle>,
    /// Whether to fill in [`Task::solution`].
    pub with_solution: bool,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            board: Setup::default(),
            discs: 3..=8,
            count: None,
            seed: 0,
            fewest_moves: Count::ZERO,
            most_moves: None,
            template: Template::default(),
            towers: false,
            samples: None,
            excluded: Vec::new(),
            with_solution: false,
        }
    }
}

impl Request {
    /// How many different puzzles are asked for.
    pub fn puzzles(&self) -> u64 {
        let sizes = (u64::from(*self.discs.end()) + 1)
            .saturating_sub(u64::from(*self.discs.start()).max(1));
        self.count.unwrap_or(if self.towers { sizes } else { 100 })
    }
}

/// One task, as the row that `grade` reads once a `response` is added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Task {
    /// The seed, and the number of the puzzle among those that the seed draws, and the puzzle's
    /// [`checksum`]: `7-1-161930f0`.
    pub id: String,
    /// How many discs there are.
    pub discs: u32,
    /// How many pegs there are, or their names.
    pub pegs: serde_json::Value,
    /// The number of the leftmost peg, where pegs are numbered.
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
    /// The tag that the prompt asks for, if it is our own.
    pub answer_tag: Option<&'static str>,
    /// Which copy of the task this is, from 1, if copies were asked for.
    pub sample: Option<u32>,
    /// A shortest answer, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// The [`checksum`] of its puzzle. In the row it is only the end of the id.
    #[serde(skip)]
    pub checksum: String,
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
    /// A solution is longer than [`MAX_SOLUTION`].
    #[error(
        "a solution is longer than the limit of {} moves; allow fewer discs or fewer moves",
        readable(MAX_SOLUTION)
    )]
    LongSolution,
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
    let rows = || request.puzzles().saturating_mul(request.samples.unwrap_or(1).into());
    if *request.discs.end() > MAX_TASK_DISCS || rows().max(request.puzzles()) > MAX_TASKS {
        return Err(TaskError::PastLimit);
    }
    let wanted = request.puzzles();
    let board =
        Setup { start: 0.into(), from: None, to: None, ..request.board.clone() }.puzzle()?;
    if let Some(most) = most_puzzles(request, board.pegs()).filter(|&most| most < wanted) {
        return Err(TaskError::TooFew(most));
    }
    let on_this_board = request.excluded.iter().filter(|puzzle| puzzle.rules() == board.rules());
    let excluded: HashSet<Box<[Peg]>> = on_this_board
        .map(|puzzle| [puzzle.start().places(), puzzle.goal().places()].concat().into())
        .collect();
    let source = |discs| match request.towers {
        true => Source::Towers(Towers::new(discs, board.pegs(), request.seed)),
        false => Source::Random(Deck::new(discs, board.pegs(), request.seed).into()),
    };
    let mut sources: VecDeque<Source> = request.discs.clone().map(source).collect();
    let (mut kept, mut number, mut is_exhaustive) = (Vec::new(), 0, true);
    while (kept.len() as u64) < wanted {
        let count = kept.len() as u64;
        let shortage = if is_exhaustive { TaskError::TooFew } else { TaskError::TooRare };
        let mut source = sources.pop_front().ok_or(shortage(count))?;
        if progress(count).is_break() {
            return Err(TaskError::Cancelled);
        }
        let drawn = match &mut source {
            Source::Random(deck) => deck.next(&board, request, budget)?,
            Source::Towers(towers) => towers.next(&board, request, budget)?,
        };
        let Some(drawn) = drawn else {
            is_exhaustive &= !matches!(source, Source::Random(deck) if !deck.is_exhaustive());
            continue;
        };
        // An excluded puzzle keeps its number, so that an id stands for the same puzzle with or
        // without it.
        number += 1;
        sources.push_back(source);
        if !excluded.contains(&drawn.places) {
            let plan = request.with_solution.then(|| solve(&board, &drawn, budget)).transpose()?;
            kept.push((number, drawn, plan.map(Box::new)));
        }
    }
    Ok(kept.into_iter().flat_map(move |(number, drawn, plan)| {
        let copies = std::iter::repeat_n(
            task(request, &board, number, drawn, plan.as_deref()),
            request.samples.unwrap_or(1) as usize,
        );
        copies.zip(1..).map(|(task, copy)| Task { sample: request.samples.and(Some(copy)), ..task })
    }))
}

/// The puzzles of one size.
enum Source {
    Random(Box<Deck>),
    Towers(Towers),
}

impl Drawn {
    fn puzzle(&self, board: &Puzzle) -> Puzzle {
        let (start, goal) = self.places.split_at(self.places.len() / 2);
        board.between(start, goal)
    }
}

fn solve(board: &Puzzle, drawn: &Drawn, budget: &Budget) -> Result<Plan, TaskError> {
    if drawn.minimum > MAX_SOLUTION.into() {
        return Err(TaskError::LongSolution);
    }
    let puzzle = drawn.puzzle(board);
    Ok(Solver::new(&puzzle).prove(puzzle.start(), budget)?)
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

fn task(request: &Request, board: &Puzzle, number: u64, drawn: Drawn, plan: Option<&Plan>) -> Task {
    let puzzle = drawn.puzzle(board);
    let has_names = puzzle.names().is_declared() && request.board.first_peg.is_none();
    let names = request.board.pegs.as_ref().filter(|_| has_names);
    // Names may be letters in another order, so rules are in names, or as the user wrote them.
    let rules = match request.board.rules.as_ref().unwrap_or(&RuleSet::Classic) {
        RuleSet::Moves(rules) => {
            let name = |peg| puzzle.names().name(peg);
            let moves = rules.moves().map(|(from, to)| format!("{}->{}", name(from), name(to)));
            moves.collect::<Vec<_>>().join(",")
        }
        named => named.to_string(),
    };
    let checksum = checksum(&puzzle);
    Task {
        id: format!("{}-{number}-{checksum}", request.seed),
        discs: puzzle.discs(),
        pegs: names.map_or(puzzle.pegs().into(), |names| names.to_string().into()),
        first_peg: request.board.first_peg,
        rules,
        start: puzzle.start().to_string(),
        goal: puzzle.goal().to_string(),
        minimum: drawn.minimum,
        prompt: request.template.fill(&puzzle),
        answer_tag: request.template.answer_tag(),
        sample: None,
        checksum,
        solution: plan.map(|plan| request.template.answer(puzzle.names(), plan)),
    }
}
