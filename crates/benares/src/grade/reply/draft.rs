//! One list in a reply, and the rule for which of two lists is the answer.

use std::ops::Range;

use super::cues::Cue;
use crate::notation::{Header, Name, RawMove, Shape};

/// A move of a reply, kept small since a reply may hold millions.
#[derive(Clone, Debug)]
pub(crate) struct Written {
    from: Name,
    to: Name,
    disc: Option<u32>,
    column: Option<u32>,
    pub step: Option<u32>,
    pub shape: Shape,
    pub line: u32,
    /// Its bytes in the reply.
    pub span: Range<u32>,
}

impl Written {
    /// `offset` is where the move's line begins in the reply.
    pub fn new(raw: &RawMove, line: u32, offset: usize) -> Written {
        let RawMove { from, to, disc, column, step, shape, .. } = *raw;
        let span = raw.span.start + offset as u32..raw.span.end + offset as u32;
        Written { from, to, disc, column, step, shape, line, span }
    }

    pub fn raw(&self) -> RawMove {
        RawMove {
            disc: self.disc,
            column: self.column,
            ..RawMove::new(self.shape, self.from, self.to, 0..0)
        }
    }

    pub(super) fn goes_like(&self, other: &Written) -> bool {
        let discs = self.disc.or(self.column).zip(other.disc.or(other.column));
        (self.from, self.to) == (other.from, other.to)
            && discs.is_none_or(|(ours, theirs)| ours == theirs)
    }
}

/// Why a list is judged only up to some point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    Gap,
    Garbled,
    /// The reply ends inside its brackets or its fence.
    Unclosed,
    /// The reply ends in the middle of a move.
    HalfMove,
}

#[derive(Debug, Default)]
pub(super) struct Draft {
    /// Its moves, up to any flaw.
    pub moves: Vec<Written>,
    /// Its latest move, even past a flaw.
    pub last: Option<Written>,
    /// How that move is worded.
    pub pattern: u32,
    pub flaw: Option<Flaw>,
    pub header: Option<Header>,
    pub follows_a_count: bool,
    pub cue: Cue,
    /// It is announced as the final answer.
    pub is_final: bool,
    /// The words before it own up to a mistake.
    pub follows_an_admission: bool,
    /// It stands in a fence, in brackets, under a header or in answer tags.
    pub is_set_apart: bool,
    /// Some move of it is more than part of a sentence.
    pub has_plain_move: bool,
    /// It is an example for fewer discs than the puzzle has, or a move or two inside a program.
    pub is_aside: bool,
    /// It tells its moves in sentences.
    pub is_narrated: bool,
    /// A line that moves several discs at once stands in it or next to it.
    pub has_groups: bool,
    /// The most moves that it gives with nothing between them, and how many it has given so now.
    pub longest_run: u32,
    pub run: u32,
}

impl Draft {
    /// Adds a move. A row that repeats a step number replaces the earlier one, and a numbered line
    /// that goes back after some words takes the list up again from there.
    pub fn push(&mut self, written: Written, after_words: bool) {
        self.run = if after_words { 1 } else { self.run + 1 };
        self.longest_run = self.longest_run.max(self.run);
        if self.flaw.is_none() {
            match written.step.and_then(|step| self.index_of(step)) {
                Some(index) if written.shape == Shape::Row => self.moves[index] = written.clone(),
                Some(index) if after_words && written.step > Some(1) => {
                    self.moves.truncate(index);
                    self.moves.push(written.clone());
                }
                _ => self.moves.push(written.clone()),
            }
        }
        self.last = Some(written);
    }

    /// Puts another move in place of one that it has. `None` if it has no such step, or if the new
    /// move calls its pegs otherwise.
    pub fn replace(&mut self, step: u32, written: Written) -> Option<()> {
        let index = self.index_of(step).or((step as usize).checked_sub(1))?;
        let old = self.moves.get_mut(index)?;
        let is_alike = old.from.family() == written.from.family()
            || [old.from, written.from].contains(&Name::Middle);
        is_alike.then(|| *old = Written { step: old.step, ..written })
    }

    /// Reads a table down its columns, where its step numbers say so.
    pub fn order_columns(&mut self, discs: u32) {
        let step = |written: &Written| written.step.or(written.column);
        let is_side_by_side = matches!(&self.moves[..], [first, second, ..]
            if first.line == second.line && step(first) == Some(1) && step(second) > Some(2));
        // More moves than discs show that the numbers are no discs.
        if is_side_by_side && self.moves.len() > discs as usize {
            let mut steps: Vec<_> = self.moves.iter().map(step).collect();
            steps.sort_unstable();
            if steps.into_iter().zip(1..).all(|(step, expected)| step == Some(expected)) {
                self.moves.sort_by_key(step);
            }
        }
    }

    fn index_of(&self, step: u32) -> Option<usize> {
        let back = self.moves.last()?.step?.checked_sub(step)?;
        let index = (self.moves.len() - 1).checked_sub(back as usize)?;
        (self.moves[index].step == Some(step)).then_some(index)
    }

    pub fn mark(&mut self, flaw: Flaw) {
        self.flaw.get_or_insert(flaw);
    }

    /// "Move 9 discs to B, disc 10 to C, 9 discs to C" is a plan for an answer, not one.
    pub fn is_outline(&self) -> bool {
        self.has_groups && self.longest_run < 3
    }

    /// A move or two that the text only speaks of, the end of a list, or another puzzle's solution.
    pub fn is_mention(&self) -> bool {
        let is_announced = self.is_set_apart || self.cue == Cue::Answer;
        !self.has_plain_move
            || (self.moves.len() < 2 && !is_announced)
            || self.cue == Cue::Ending
            || self.is_aside
    }

    /// Whether this later list is the answer in place of an earlier one.
    pub fn displaces(&self, earlier: &Draft) -> bool {
        if self.is_mention() || earlier.is_mention() {
            return earlier.is_mention();
        }
        match (self.flaw, self.cue) {
            (Some(Flaw::Gap), _) if earlier.flaw != Some(Flaw::Gap) => false,
            (_, Cue::Answer) => true,
            (None, Cue::Check)
                if earlier.is_final && earlier.flaw.is_none() && !self.follows_an_admission =>
            {
                false
            }
            _ if self.moves.len() >= earlier.moves.len() => true,
            // A shorter list may only talk the answer through.
            (_, Cue::Check) => self.is_set_apart && !self.repeats(earlier),
            (_, Cue::Listing) if self.shape() == earlier.shape() => true,
            _ if self.is_set_apart => true,
            _ => {
                !self.repeats(earlier) && (!earlier.is_set_apart || self.shape() == earlier.shape())
            }
        }
    }

    /// The step number that its next move would have.
    pub fn next_step(&self) -> Option<u32> {
        self.last.as_ref()?.step?.checked_add(1)
    }

    /// Whether a move could open another attempt: it takes a small disc from where this one began.
    pub fn could_restart_with(&self, next: &RawMove) -> bool {
        self.moves.first().is_none_or(|first| {
            first.from == next.from && next.disc.or(next.column).is_none_or(|disc| disc <= 1)
        })
    }

    /// Whether more of it follows the moves that are judged.
    pub fn goes_on(&self) -> bool {
        let end = |written: Option<&Written>| written.map(|written| written.span.end);
        match self.flaw {
            Some(Flaw::Gap) => end(self.last.as_ref()) != end(self.moves.last()),
            flaw => matches!(flaw, Some(Flaw::Garbled | Flaw::HalfMove)),
        }
    }

    pub fn largest_disc(&self) -> Option<u32> {
        self.moves.iter().filter_map(|written| written.disc.or(written.column)).max()
    }

    pub fn shape(&self) -> Option<Shape> {
        self.last.as_ref().map(|last| last.shape)
    }

    /// Whether it only quotes moves from the two ends of a longer list.
    fn repeats(&self, longer: &Draft) -> bool {
        let tail = &longer.moves[longer.moves.len() - self.moves.len()..];
        let mut quotes = self.moves.iter().zip(longer.moves.iter().zip(tail));
        self.flaw.is_none()
            && quotes.all(|(ours, (early, late))| ours.goes_like(early) || ours.goes_like(late))
    }
}
