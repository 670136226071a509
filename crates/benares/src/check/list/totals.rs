//! What a text says of its list's length.

use crate::Count;
use crate::check::ReadError;

/// A number of discs, and a total before and after the list. More lone numbers are no totals.
const MOST_LONE_NUMBERS: u64 = 3;

#[derive(Default)]
pub(super) struct Totals {
    pub in_words: Option<Count>,
    lone: Option<Count>,
    /// Whether that number comes after a move, and none has come since.
    pub follows_a_move: bool,
    lone_numbers: u64,
    /// The first lone number too many.
    surplus: Option<ReadError>,
}

impl Totals {
    pub fn take_lone(
        &mut self,
        number: &Count,
        follows_a_move: bool,
        error: impl FnOnce() -> ReadError,
    ) {
        (self.lone, self.lone_numbers) = (Some(number.clone()), self.lone_numbers + 1);
        self.follows_a_move = follows_a_move;
        if self.lone_numbers == MOST_LONE_NUMBERS + 1 {
            self.surplus = Some(error());
        }
    }

    /// A number between two moves is no total.
    pub fn take_move(&mut self) {
        if std::mem::take(&mut self.follows_a_move) {
            self.lone = None;
        }
    }

    /// Many lone numbers are counters or pictures where the moves are in words, and else wrecks.
    pub fn finish(self, has_worded_moves: bool) -> Result<Option<Count>, ReadError> {
        match self.surplus {
            Some(error) if !has_worded_moves => Err(error),
            Some(_) => Ok(self.in_words),
            None => Ok(self.in_words.or(self.lone)),
        }
    }
}
