//! Reads a move list of any length in constant memory.

use std::io::{ErrorKind, Read};

use super::list::List;
use super::place::Origin;
use super::replay::Entry;
use super::shortcut::{Setting, Spellings};
use super::{Checker, ReadError, Report};
use crate::notation::{Ending, Piece, Pieces, Remark, WINDOW};

const BUFFER_BYTES: usize = 128 << 10;

/// Shorter lists are not worth a shortcut.
const MOVES_BEFORE_SHORTCUTS: u64 = 32;

pub(super) struct Stream<'a> {
    pieces: Pieces,
    list: List<'a>,
    /// The line that the next byte is on.
    line: u64,
    takes_shortcuts: bool,
    pub(super) spellings: Option<Spellings>,
}

impl<'a> Stream<'a> {
    pub fn new(checker: &'a Checker, takes_shortcuts: bool) -> Stream<'a> {
        let pieces = Pieces::new(checker.puzzle().names());
        Stream { pieces, list: List::new(checker), line: 1, takes_shortcuts, spellings: None }
    }

    pub fn run(mut self, mut input: impl Read) -> Result<Report, ReadError> {
        let mut buffer = vec![0; BUFFER_BYTES];
        let mut filled = 0;
        loop {
            let read = match input.read(&mut buffer[filled..]) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            filled += read;
            let used = self.feed(&buffer[..filled], read == 0)?;
            if read == 0 {
                return self.list.finish();
            }
            buffer.copy_within(used..filled, 0);
            filled -= used;
        }
    }

    /// Reads as much of `text` as can be read without more, and returns how much that is.
    pub(super) fn feed(&mut self, text: &[u8], is_last: bool) -> Result<usize, ReadError> {
        let mut at = 0;
        loop {
            at += self.take_shortcut(&text[at..]);
            if text.len() - at < if is_last { 1 } else { WINDOW } {
                return Ok(at);
            }
            at += self.take_piece(&text[at..])?;
        }
    }

    fn setting(&self) -> Option<Setting> {
        let by_line = self.pieces.at_line_start();
        let pattern =
            self.list.steady_pattern().filter(|_| by_line || self.pieces.in_long_line())?;
        Some(Setting { pattern, by_line })
    }

    fn take_shortcut(&mut self, text: &[u8]) -> usize {
        let Some((setting, spellings)) = self.setting().zip(self.spellings.as_mut()) else {
            return 0;
        };
        let done = spellings.play(setting, text, &mut self.list.judge.replay);
        self.list.judge.reading.seen += done.moves;
        if setting.by_line {
            self.line += done.moves;
        }
        done.bytes
    }

    fn take_piece(&mut self, text: &[u8]) -> Result<usize, ReadError> {
        let before = self.setting();
        let piece = self.pieces.next(text);
        let origin = Origin {
            line: self.line,
            text: &text[..piece.length],
            is_whole_line: piece.is_whole_line,
        };
        if memchr::memchr(0, origin.text).is_some() {
            return Err(ReadError::NotText { line: self.line });
        }
        if piece.is_overlong {
            return Err(ReadError::Overlong { line: self.line });
        }
        if let Some(header) = self.list.take(&self.pieces.line, origin)? {
            (self.pieces.header, self.spellings) = (Some(header), None);
        }
        self.line += piece.breaks;
        let is_worth_it =
            self.takes_shortcuts && self.list.judge.replay.entries > MOVES_BEFORE_SHORTCUTS;
        if let Some(setting) = before.filter(|_| is_worth_it && before == self.setting()) {
            self.learn(setting, piece, text);
        }
        Ok(piece.consumed)
    }

    /// Remembers the spellings in a piece, where each is a move and nothing else.
    fn learn(&mut self, setting: Setting, piece: Piece, text: &[u8]) {
        let (line, reading) = (&self.pieces.line, &self.list.judge.reading);
        let is_one_line =
            piece.breaks == 1 && text[piece.consumed - 1] == b'\n' && line.moves.len() == 1;
        if line.ending != Ending::Clean
            || line.remark != Remark::Prose
            || (setting.by_line && !is_one_line)
        {
            return;
        }
        let mut start = 0;
        for raw in &line.moves {
            let end = if setting.by_line { piece.consumed } else { raw.resume as usize };
            let bytes = &text[std::mem::replace(&mut start, end)..end];
            let stands_alone = (setting.by_line || raw.closed) && raw.pattern == setting.pattern;
            if let Entry::Move(attempt) = reading.resolve(raw)
                && stands_alone
                && !reading.is_numbered(raw)
            {
                Spellings::learn(&mut self.spellings, setting, bytes, attempt);
            }
        }
    }
}
