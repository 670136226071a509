//! Tells a heading from a move. A program that reports its calls prints "Move 2 disks from A to B",
//! and then the very moves that this stands for.

use crate::check::Place;
use crate::notation::RawMove;

/// A sentence that speaks of several discs, which waits for the entry after it.
#[derive(Default)]
pub(super) struct Headings {
    held: Option<(RawMove, Place)>,
}

/// What such a sentence turns out to be.
pub(super) enum Sentence {
    Entry(RawMove, Place),
    Heading { line: u64 },
}

/// Whether a group's own line says that its moves follow.
pub(super) fn is_announced(raw: &RawMove, line: &[u8]) -> bool {
    let ends_in = |end: &&[u8]| line.trim_ascii_end().ends_with(end);
    raw.group.is_some() && [&b":"[..], b"..."].iter().any(ends_in)
}

impl Headings {
    /// Holds an entry back if it may be a heading, and says whether it did.
    pub fn hold(&mut self, raw: &RawMove, place: impl FnOnce() -> Place) -> bool {
        let sentence = raw.group.as_ref().filter(|group| group.is_sentence);
        self.held = sentence.map(|_| (raw.clone(), place()));
        self.is_holding()
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Settles what is held: it is a heading if the next entry begins to spell it out.
    pub fn release(&mut self, next: Option<&RawMove>) -> Option<Sentence> {
        let (held, place) = self.held.take()?;
        let count = held.group.as_ref()?.count;
        let opens = |next: &RawMove| {
            next.from == held.from
                && match &next.group {
                    Some(inner) => inner.count < count,
                    None => next.disc <= Some(count) && (count > 1 || next.to == held.to),
                }
        };
        Some(if count == 0 || next.is_some_and(opens) {
            Sentence::Heading { line: place.line }
        } else {
            Sentence::Entry(held, place)
        })
    }
}
