//! Grades a language model's reply: finds the answer in free text, then checks it.

mod grader;
mod gym;
mod logs;
mod message;
mod reply;
mod reward;
mod row;
mod summary;

use std::ops::Range;

use serde::Serialize;

pub use self::grader::{GradeError, Grader};
pub use self::message::{MessageError, reply_text, unpacked};
use self::reply::Answer;
pub use self::reward::Reward;
pub use self::row::{PUZZLE_FIELDS, setup_from_row};
pub use self::summary::Tally;
use crate::check::{Judge, Origin};
use crate::notation::count_breaks;
use crate::{Checker, Place, ReadError, Report, Verdict};

/// The longest reply that is graded, in bytes. A reply is held in memory as a whole.
pub const MAX_REPLY: usize = 128 << 20;

/// The version of the grader, which every graded row names.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What kind of answer a reply gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// A whole list.
    Complete,
    /// The reply ends in the middle of its answer, which is judged to its last whole move.
    CutOff,
    /// The list has a gap, and is judged up to it.
    Elided,
    /// The list has a move that cannot be read, and is judged up to it. It is never solved.
    Garbled,
    /// The reply gives code in place of moves.
    Program,
    /// The reply gives no moves.
    Absent,
}

/// Which part of a reply was judged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Extraction {
    /// What kind of answer it is.
    pub status: Status,
    /// How many move lists the reply holds, outside its thinking.
    pub lists: u32,
    /// From the first judged move to the last, in characters: Python's `reply[start:end]`.
    pub span: Option<Range<usize>>,
    /// The lines of the first and last judged move, from 1.
    pub lines: Option<[u64; 2]>,
}

/// The first move after which a reply shows the pegs wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct WrongLog {
    /// Which move it is, from 1.
    #[serde(rename = "move")]
    pub number: u64,
    /// The line of that move.
    pub line: u64,
}

/// A graded reply: two verdicts, kept apart.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Graded {
    /// What the judged moves come to.
    #[serde(flatten)]
    pub report: Report,
    /// Which moves those are.
    pub extraction: Extraction,
    /// It has no bearing on the verdict.
    pub first_wrong_log: Option<WrongLog>,
}

impl Checker {
    /// Finds the answer in a reply, in linear time, and checks it. Which list is taken never
    /// depends on whether it is legal.
    ///
    /// ```
    /// use benares::{Checker, Puzzle, grade::Status};
    ///
    /// let graded = Checker::new(Puzzle::classic(1)?).grade("Easy!\n<answer>A -> C</answer>")?;
    /// assert!(graded.report.solved() && graded.extraction.status == Status::Complete);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&self, reply: &str) -> Result<Graded, ReadError> {
        if reply.len() > MAX_REPLY {
            return Err(ReadError::TooLong { limit: MAX_REPLY });
        }
        let answer = reply::find(reply, self.puzzle());
        let mut judge = Judge::new(self);
        judge.follows_a_count = answer.follows_a_count;
        judge.survey(answer.moves.iter().map(|written| written.raw()))?;
        let mut first_wrong_log = None;
        for (index, written) in answer.moves.iter().enumerate() {
            judge.play(judge.attempt(&written.raw()), || {
                place(reply, written.line, &written.span)
            })?;
            if first_wrong_log.is_none()
                && judge
                    .position()
                    .is_some_and(|position| logs::is_wrong(reply, &answer, index, position))
            {
                first_wrong_log =
                    Some(WrongLog { number: index as u64 + 1, line: written.line.into() });
            }
        }
        let mut report = judge.finish()?;
        // The answer goes on past the moves that were judged, so it does not end on the goal.
        if answer.goes_on && report.solved() {
            report.verdict = Verdict::Unfinished;
        }
        Ok(Graded { report, extraction: extraction(reply, &answer), first_wrong_log })
    }
}

fn extraction(reply: &str, answer: &Answer) -> Extraction {
    let first = answer.moves.iter().min_by_key(|written| written.span.start);
    let ends = first.zip(answer.moves.iter().max_by_key(|written| written.span.end));
    let characters = |bytes: Range<u32>| {
        let bytes = &reply.as_bytes()[bytes.start as usize..bytes.end as usize];
        if bytes.is_ascii() {
            bytes.len()
        } else {
            bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
        }
    };
    let span = ends.map(|(first, last)| {
        let start = characters(0..first.span.start);
        start..start + characters(first.span.start..last.span.end)
    });
    let lines = ends.map(|(first, last)| [first.line.into(), last.line.into()]);
    Extraction { status: answer.status, lists: answer.lists, span, lines }
}

/// A move with as much of its line as is near.
fn place(reply: &str, line: u32, span: &Range<u32>) -> Place {
    const NEAR: usize = 200;
    let (text, start, end) = (reply.as_bytes(), span.start as usize, span.end as usize);
    let near = start.saturating_sub(NEAR)..text.len().min(end + NEAR);
    let line_start = memchr::memrchr2(b'\n', b'\r', &text[near.start..start])
        .map_or(near.start, |at| near.start + at + 1);
    let line_end =
        memchr::memchr2(b'\n', b'\r', &text[end..near.end]).map_or(near.end, |at| end + at);
    let origin =
        Origin { line: line.into(), text: &text[line_start..line_end], is_whole_line: true };
    origin.place(&((start - line_start) as u32..(end - line_start) as u32))
}

/// The line that a byte is on, from 1.
fn line_at(reply: &str, offset: usize) -> u32 {
    count_breaks(&reply.as_bytes()[..offset]) as u32 + 1
}
