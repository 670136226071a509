//! The sizes that a program is tried at, and what counts as passing.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::protocol::{Limits, Ran};
use super::subject::Subject;
use super::{Failure, Halt, Job, Outcome, Recording, blame, mend, nesting};
use crate::{Checker, Puzzle, ReadError, Report, Setup, SetupError, Verdict};

/// The most discs that a program is tested with.
pub const MAX_TESTED_DISCS: u32 = 20;

/// The fewest discs at which every part of a recursion has shown what it does.
pub(super) const TELLING_SIZE: u32 = 3;

/// Why there can be no such exam.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExamError {
    /// No size is given.
    #[error("there is no number of discs to test with")]
    NoSizes,
    /// A size is above [`MAX_TESTED_DISCS`].
    #[error("too many discs: a program is run with at most {MAX_TESTED_DISCS}")]
    TooManyDiscs,
    /// The setup states no puzzle.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

/// One puzzle at several sizes, for any number of programs.
#[derive(Clone)]
pub struct Exam {
    /// In rising order, and never empty.
    pub(super) sizes: Vec<u32>,
    /// One for each size, and for [`TELLING_SIZE`] and the next if the puzzle can have them.
    checkers: Arc<BTreeMap<u32, Checker>>,
    optimal: bool,
    fixing: bool,
    pub(super) function: Option<String>,
}

impl Exam {
    /// An exam on the puzzle of `setup`, whose start is replaced by each number of discs.
    pub fn new(setup: &Setup, sizes: impl IntoIterator<Item = u32>) -> Result<Exam, ExamError> {
        Exam::with_checkers(setup, sizes, |puzzle| Ok(Checker::new(puzzle)))
    }

    /// As [`Exam::new`], with checkers of the caller's making.
    pub fn with_checkers<E: From<ExamError>>(
        setup: &Setup,
        sizes: impl IntoIterator<Item = u32>,
        mut checker: impl FnMut(Puzzle) -> Result<Checker, E>,
    ) -> Result<Exam, E> {
        let puzzle = |discs: u32| match discs {
            ..=MAX_TESTED_DISCS => Ok(Setup { start: discs.into(), ..setup.clone() }.puzzle()?),
            _ => Err(ExamError::TooManyDiscs),
        };
        let puzzles = sizes.into_iter().map(|discs| Ok((discs, puzzle(discs)?)));
        let mut puzzles = puzzles.collect::<Result<BTreeMap<u32, Puzzle>, ExamError>>()?;
        let sizes: Vec<u32> = puzzles.keys().copied().collect();
        if sizes.is_empty() {
            return Err(ExamError::NoSizes.into());
        }
        for discs in [TELLING_SIZE, TELLING_SIZE + 1] {
            puzzles.extend(puzzle(discs).map(|puzzle| (discs, puzzle)));
        }
        let mut checkers = BTreeMap::new();
        for (discs, puzzle) in puzzles {
            checkers.insert(discs, checker(puzzle)?.keeping_steps());
        }
        Ok(Exam {
            sizes,
            checkers: Arc::new(checkers),
            optimal: false,
            fixing: false,
            function: None,
        })
    }

    /// Whether a program passes only with the fewest moves.
    #[must_use]
    pub fn optimal(self, optimal: bool) -> Exam {
        Exam { optimal, ..self }
    }

    /// Whether a [`Fix`](super::Fix) is looked for.
    #[must_use]
    pub fn fixing(self, fixing: bool) -> Exam {
        Exam { fixing, ..self }
    }

    /// Names the function to call, which is otherwise found from the program.
    #[must_use]
    pub fn calling(self, function: &str) -> Exam {
        Exam { function: Some(function.into()), ..self }
    }

    /// Tests a Python program.
    pub fn test(&self, source: &str) -> Job<Outcome> {
        let (exam, saved) = (self.clone(), source.to_owned());
        Job::new(|probe| async move {
            let (subject, first_run) = Subject::load(exam, probe, &saved).await;
            let called = subject.entry.called(None);
            let Some(failure) = subject.first_failure(first_run).await else {
                return Outcome { called, ..Outcome::default() };
            };
            // Its recursion may well be right, so there is nothing to blame or to mend.
            if let Some(finding) = failure.ending.as_ref().and_then(blame::from_confinement) {
                let (failure, diagnosis) = (Some(failure), Some(finding));
                return Outcome { called, failure, diagnosis, fix: None };
            }
            let mut search = mend::Search::new(&subject, &failure);
            let diagnosis = blame::blame(&subject, &failure, &mut search).await;
            let line = diagnosis.as_ref().and_then(|finding| finding.line);
            let fix = if subject.exam.fixing { search.fix(&saved, line).await } else { None };
            Outcome { called, failure: Some(failure), diagnosis, fix }
        })
    }

    /// Records a run of a Python program at the first size, or says why there is none.
    pub fn trace(&self, source: &str) -> Job<Result<Recording, String>> {
        let (exam, saved) = (self.clone(), source.to_owned());
        Job::new(|probe| async move { Subject::load(exam, probe, &saved).await.0.trace().await })
    }

    /// Tests a program by its output alone. `run` gives that for a number of discs, and says
    /// whether the run ended badly.
    pub fn test_output(&self, mut run: impl FnMut(u32) -> (String, Option<Halt>)) -> Outcome {
        let mut judge = |discs| {
            let (output, halt) = run(discs);
            self.judge(discs, &Ran { output, ..halt.map(Ran::from).unwrap_or_default() })
        };
        let failure = self.sizes.iter().map(|&discs| judge(discs)).find(|it| !self.passes(it));
        let Some(failure) = failure else { return Outcome::default() };
        // With few discs, many mistakes print the same list.
        let telling = self.trial_sizes().find(|&discs| discs > TELLING_SIZE);
        let larger = telling.filter(|&discs| discs > failure.discs && failure.ending.is_none());
        let larger = larger.map(judge).filter(|run| run.ending.is_none());
        let diagnosis = larger.iter().chain([&failure]).find_map(blame::from_output);
        Outcome { failure: Some(failure), diagnosis, ..Outcome::default() }
    }

    /// The most bytes that a run with this many discs may print.
    pub fn output_limit(&self, discs: u32) -> u64 {
        const AT_LEAST: u64 = 1 << 20;
        const AT_MOST: u64 = 128 << 20;
        const FOR_EACH_MOVE: u64 = 4 << 10;
        self.moves(discs).saturating_mul(FOR_EACH_MOVE).clamp(AT_LEAST, AT_MOST)
    }

    /// The size at which a failure with this many discs is best studied.
    pub(super) fn telling_size(&self, discs: u32) -> u32 {
        let can_grow = discs > 0 && self.checkers.contains_key(&TELLING_SIZE);
        if can_grow { discs.max(TELLING_SIZE) } else { discs }
    }

    pub(super) fn checker(&self, discs: u32) -> &Checker {
        &self.checkers[&discs]
    }

    /// The sizes that an edit has to pass. They are more than were asked for, so that an edit
    /// which fits one size by luck is not taken for a fix.
    pub(super) fn trial_sizes(&self) -> impl Iterator<Item = u32> + Clone {
        self.checkers.keys().copied()
    }

    pub(super) fn puzzle(&self, discs: u32) -> Option<&Puzzle> {
        self.checkers.get(&discs).map(Checker::puzzle)
    }

    fn moves(&self, discs: u32) -> u64 {
        let plan = self.checkers.get(&discs).and_then(Checker::plan);
        plan.and_then(|plan| u32::try_from(plan.length()).ok()).unwrap_or(1 << discs).into()
    }

    /// Limits that leave room for a slow program, such as one that searches every position.
    pub(super) fn limits(&self, discs: u32) -> Limits {
        let moves = self.moves(discs);
        Limits {
            ticks: (1_000_000 << discs.min(4)) + 1_000 * moves,
            depth: (300 + 16 * moves).min(10_000),
            output: self.output_limit(discs),
            events: 0,
        }
    }

    /// Tight limits, for the many edits of a program that never end.
    pub(super) fn trial_limits(&self, discs: u32) -> Limits {
        let moves = self.moves(discs);
        Limits {
            ticks: 500 + 150 * moves,
            depth: 50 + moves,
            output: 2_000 * (moves + 2),
            events: 0,
        }
    }

    /// Checks a run, whether or not it fails.
    pub(super) fn judge(&self, discs: u32, ran: &Ran) -> Failure {
        let check = |text: &str| self.checker(discs).check_text(text);
        let has_moves =
            |report: &Result<Report, ReadError>| report.as_ref().is_ok_and(|it| it.moves > 0);
        let (mut output, mut report) = (&ran.output, check(&ran.output));
        if !has_moves(&report) && !ran.result.is_empty() {
            (output, report) = (&ran.result, check(&ran.result));
        }
        if ran.ending.is_some() {
            report = report.or_else(|_| check("")).map(|mut report| {
                if report.verdict != Verdict::Illegal {
                    report.verdict = Verdict::Crashed;
                }
                report
            });
        }
        let wanted_field = report.as_ref().err().and_then(ReadError::wanted_field);
        let report = report.map_err(|error| error.to_string()).and_then(|report| {
            let is_result = std::ptr::eq(output, &ran.result);
            match report.solved() && nesting::is_uneven(output, is_result, &report) {
                true => Err("the list holds another list where a move belongs".into()),
                false => Ok(report),
            }
        });
        Failure { discs, output: output.clone(), wanted_field, report, ending: ran.ending.clone() }
    }

    pub(super) fn passes(&self, run: &Failure) -> bool {
        let is_enough = |report: &Report| !self.optimal || report.verdict == Verdict::Optimal;
        run.report.as_ref().is_ok_and(|report| report.solved() && is_enough(report))
    }
}

impl fmt::Debug for Exam {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Exam").field("sizes", &self.sizes).finish_non_exhaustive()
    }
}
