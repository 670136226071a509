//! Tells a group from a heading. A program that reports its calls prints "Move 2 disks from A to
//! B", and then the very moves that this stands for.

use super::Place;
use crate::notation::{RawMove, Wording};

pub(super) struct Headings {
    has_three_pegs: bool,
    /// A group in a sentence, which waits for the entry after it.
    held: Option<(RawMove, Place)>,
    has_met_one: bool,
}

/// What a group in a sentence turns out to be.
pub(super) enum Sentence {
    Group(RawMove, Place),
    Heading { line: u64 },
}

/// Whether a group's own line says that its moves follow.
pub(super) fn is_announced(raw: &RawMove, line: &[u8]) -> bool {
    raw.group.is_some()
        && [&b":"[..], b"..."].iter().any(|end| line.trim_ascii_end().ends_with(end))
}

impl Headings {
    pub fn new(pegs: u8) -> Headings {
        Headings { has_three_pegs: pegs == 3, held: None, has_met_one: false }
    }

    /// Holds an entry back if it may be a heading, and says whether it did.
    pub fn hold(&mut self, raw: &RawMove, place: impl FnOnce() -> Place) -> bool {
        self.held =
            (raw.group.is_some() && raw.wording == Wording::Wordy).then(|| (raw.clone(), place()));
        self.is_holding()
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Settles what is held, given the entry after it.
    pub fn release(&mut self, next: Option<&RawMove>) -> Option<Sentence> {
        let (held, place) = self.held.take()?;
        let count = held.group.as_ref()?.count;
        if next.is_some_and(|next| next.from == held.from && self.opens(count, next)) {
            self.has_met_one = true;
            return Some(Sentence::Heading { line: place.line });
        }
        Some(Sentence::Group(held, place))
    }

    /// Whether an entry from the same peg is the first part of a group of `count` discs.
    fn opens(&self, count: u32, next: &RawMove) -> bool {
        match (&next.group, next.disc) {
            // In an outline, "1 discs" after "2 discs" is the large disc's move.
            (Some(inner), _) => {
                self.has_three_pegs
                    && count.checked_sub(1) == Some(inner.count)
                    && (count != 2 || self.has_met_one)
            }
            (None, Some(disc)) => disc <= count,
            (None, None) => self.has_met_one,
        }
    }
}
