//! Finds a quote that a CSV file leaves open. The CSV parser takes all that follows for one cell.

use std::collections::VecDeque;
use std::io::{self, Read};

/// A reader that keeps what it has passed on, until that is taken.
pub struct Recording<R> {
    pub inner: R,
    kept: VecDeque<u8>,
    taken: u64,
}

impl<R> Recording<R> {
    pub fn new(inner: R) -> Recording<R> {
        Recording { inner, kept: VecDeque::new(), taken: 0 }
    }

    /// Whether the row up to `end`, which is not yet taken, stops without a line break.
    pub fn lacks_line_end(&self, end: u64) -> bool {
        let last = self.kept.range(..(end - self.taken) as usize).next_back();
        last.is_some_and(|byte| !b"\r\n".contains(byte))
    }

    /// Whether a quote is left open between the last call's `end` and this one's.
    pub fn has_open_quote(&mut self, end: u64, delimiter: u8) -> bool {
        let length = (end - std::mem::replace(&mut self.taken, end)) as usize;
        has_open_quote(self.kept.drain(..length), delimiter)
    }
}

impl<R: Read> Read for Recording<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.inner.read(buffer)?;
        self.kept.extend(&buffer[..length]);
        Ok(length)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    CellStart,
    Bare,
    Quoted,
    AfterQuote,
}

/// An open quote runs to the end, or to the opening quote of a later row, which text follows.
fn has_open_quote(bytes: impl Iterator<Item = u8>, delimiter: u8) -> bool {
    let (mut state, mut spans_lines) = (State::CellStart, false);
    for byte in bytes {
        let is_break = byte == b'\n' || byte == b'\r';
        state = match (state, byte) {
            (State::Quoted, b'"') => State::AfterQuote,
            (State::Quoted, _) => {
                spans_lines |= is_break;
                State::Quoted
            }
            (State::CellStart | State::AfterQuote, b'"') => State::Quoted,
            _ if is_break || byte == delimiter => {
                spans_lines = false;
                State::CellStart
            }
            (State::AfterQuote, b' ') => State::AfterQuote,
            (State::AfterQuote, _) if spans_lines => return true,
            _ => State::Bare,
        };
    }
    state == State::Quoted
}
