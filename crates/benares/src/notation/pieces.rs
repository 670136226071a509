//! Cuts text into the pieces that the grammar reads: lines, or windows on a line too long to hold.

use std::ops::Range;

use super::joining;
use super::line::{Ending, Grammar, Line, Remark};
use super::table::Header;
use crate::PegNames;

/// The longest word, number or single move, in bytes. Lines may be of any length.
pub const MAX_TOKEN: usize = 1024;

/// How many bytes [`Pieces::next`] must be shown, unless the text ends sooner.
pub(crate) const WINDOW: usize = 4 * MAX_TOKEN;

/// A window with fewer moves than this is prose that mentions some.
const FEWEST_IN_LONG_LIST: usize = 12;

/// What one call to [`Pieces::next`] took.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    /// The bytes that were read, without a line break.
    pub length: usize,
    /// The bytes to move on by.
    pub consumed: usize,
    /// How many line breaks those hold.
    pub breaks: u64,
    /// It is a line from beginning to end.
    pub is_whole_line: bool,
    /// It is several lines that hold one move.
    pub is_joined: bool,
    /// It is a word or number longer than [`MAX_TOKEN`].
    pub is_overlong: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    LineStart,
    InProse,
    InList,
    InComment,
}

/// Reads a text piece by piece, in constant memory.
#[derive(Clone, Debug)]
pub(crate) struct Pieces {
    grammar: Grammar,
    state: State,
    /// In a long list on one line, an earlier move. It is read again in front of each window, so
    /// that what follows is read alike wherever a window happens to begin.
    lead: Vec<u8>,
    /// The table header in force. The caller sets it.
    pub header: Option<Header>,
    /// What the last piece held.
    pub line: Line,
}

impl Pieces {
    pub fn new(names: &PegNames) -> Pieces {
        Pieces {
            grammar: Grammar::new(names),
            state: State::LineStart,
            lead: Vec::new(),
            header: None,
            line: Line::default(),
        }
    }

    pub fn at_line_start(&self) -> bool {
        self.state == State::LineStart
    }

    /// Whether the next piece goes on with the moves of a long line.
    pub fn in_long_line(&self) -> bool {
        self.state == State::InList
    }

    /// Reads the piece at the front of `text`, which must not be empty.
    pub fn next(&mut self, text: &[u8]) -> Piece {
        let window = &text[..text.len().min(WINDOW)];
        // The last byte of a full window may be the first half of a CRLF.
        let searched = &window[..window.len().min(WINDOW - 1)];
        let line_end = memchr::memchr2(b'\n', b'\r', searched);
        let Some(mut length) = line_end.or((text.len() < WINDOW).then_some(text.len())) else {
            return self.next_window(searched);
        };
        let state = std::mem::replace(&mut self.state, State::LineStart);
        let first_length = length;
        if state == State::InComment {
            self.read(b"");
        } else if state == State::InList {
            self.read_on(&window[..length]);
        } else {
            length = self.read_line(searched, length, text.len() < WINDOW);
        }
        let line_break = if window[length..].starts_with(b"\r\n") { 2 } else { 1 };
        let consumed = text.len().min(length + line_break);
        let breaks = count_breaks(&text[first_length..consumed]);
        Piece {
            length,
            consumed,
            breaks,
            is_whole_line: state == State::LineStart,
            is_joined: length > first_length,
            is_overlong: false,
        }
    }

    fn read(&mut self, text: &[u8]) {
        self.grammar.read(text, self.header.as_ref(), &mut self.line);
    }

    /// Reads a line, with those after it where a move is spread over them, and returns the length.
    fn read_line(&mut self, text: &[u8], length: usize, is_whole: bool) -> usize {
        if let Some(end) = joining::bracket_end(text, length, is_whole) {
            self.read(&text[..end]);
            if !self.line.moves.is_empty() && self.line.comment.is_none() {
                return end;
            }
        }
        self.read(&text[..length]);
        let Some(first) = self.line.field else { return length };
        let (mut fields, mut end) = (vec![first], length);
        for next in joining::following_lines(text, length, is_whole) {
            self.read(&text[end..next]);
            let Some(field) = self.line.field.filter(|field| !fields.contains(field)) else {
                break;
            };
            fields.push(field);
            end = next;
        }
        self.read(&text[..end]);
        if let [entry] = &mut self.line.moves[..] {
            // Settings above a list look the same.
            entry.is_faint = true;
            return end;
        }
        self.read(&text[..length]);
        length
    }

    /// Reads more of a long list on one line.
    fn read_on(&mut self, text: &[u8]) {
        let lead = self.lead.len() as u32;
        self.read(&[&self.lead, text].concat());
        let line = &mut self.line;
        let shift =
            |span: &Range<u32>| span.start.saturating_sub(lead)..span.end.saturating_sub(lead);
        if line.moves.first().is_none_or(|first| first.span.end > lead) {
            line.moves.clear();
            line.ending = Ending::Garbled(0..text.len() as u32);
            return;
        }
        line.moves.retain(|entry| entry.span.end > lead);
        for entry in &mut line.moves {
            (entry.span, entry.resume) = (shift(&entry.span), entry.resume - lead);
        }
        if let Ending::Garbled(span) = &mut line.ending {
            *span = shift(span);
        }
    }

    /// Takes the moves that lie well inside the window, and leaves the rest for the next one.
    fn next_window(&mut self, window: &[u8]) -> Piece {
        let length = window.len();
        let piece = Piece {
            length,
            consumed: length,
            breaks: 0,
            is_whole_line: false,
            is_joined: false,
            is_overlong: false,
        };
        match self.state {
            State::InComment => self.read(b""),
            State::InList => self.read_on(window),
            State::LineStart | State::InProse => self.read(window),
        }
        let line = &mut self.line;
        if self.state == State::InComment || line.comment.is_some() {
            self.state = State::InComment;
            return piece;
        }
        let edge = length - MAX_TOKEN;
        line.moves.retain(|entry| entry.resume as usize <= edge);
        match &line.ending {
            Ending::Garbled(span) if (span.start as usize) < edge => return piece,
            Ending::Gap if line.moves.is_empty() => return piece,
            _ => (line.ending, line.remark) = (Ending::Clean, Remark::Prose),
        }
        match &line.moves[..] {
            [] if self.state == State::InList => {
                line.ending = Ending::Garbled(0..length as u32);
                return piece;
            }
            [earlier @ .., before, last] if earlier.len() >= FEWEST_IN_LONG_LIST => {
                self.lead = window[before.resume as usize..last.resume as usize].to_vec();
                self.state = State::InList;
            }
            _ if self.state == State::InList => {}
            _ => self.state = State::InProse,
        }
        let is_boundary = |byte: &u8| !byte.is_ascii_alphanumeric() && byte.is_ascii();
        let boundary = window[..edge].iter().rposition(is_boundary).map(|index| index + 1);
        let resume = line.moves.last().map(|last| last.resume as usize).or(boundary);
        let is_overlong = resume.is_none() && window[..edge].is_ascii();
        Piece { consumed: resume.unwrap_or(edge), is_overlong, ..piece }
    }
}

/// How many lines end in this text, by LF, CRLF or CR alone.
pub(crate) fn count_breaks(text: &[u8]) -> u64 {
    let ends_a_line = |index: &usize| !text[*index..].starts_with(b"\r\n");
    memchr::memchr2_iter(b'\n', b'\r', text).filter(ends_a_line).count() as u64
}
