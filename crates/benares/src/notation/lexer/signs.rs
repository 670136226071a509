//! Arrows, tags, comments and LaTeX.

use super::Scan;
use crate::notation::term::{Kind, Name};
use crate::notation::vocabulary;

impl Scan<'_> {
    pub(super) fn arrow(&mut self, first: u8) {
        let shaft = self.run(0, |byte| matches!(byte, b'-' | b'=' | b'~'));
        let head = self.run(shaft, |byte| byte == b'>');
        let is_sign =
            self.at == 0 || matches!(self.text[self.at - 1], b' ' | b'\t' | b',' | b'[' | b'(');
        match first {
            b'~' if shaft == 2 && head == 0 => {
                // Struck out.
                let length = memchr::memmem::find(&self.rest()[2..], b"~~");
                self.at += length.map_or(2, |length| length + 4);
            }
            _ if head > 0 => self.sign(shaft + head, Kind::Arrow),
            b'-' if self.labelled_arrow(shaft).is_some() => {}
            b'-' if is_sign && self.peek(1).is_ascii_digit() => {
                let length = 1 + self.run(1, |byte| byte.is_ascii_digit());
                self.emit(length, Kind::Value, Some(Name::Other));
            }
            b'-' => self.sign(shaft, Kind::Dash),
            b'=' if shaft == 1 => self.sign(1, Kind::Colon),
            _ => self.at += shaft,
        }
    }

    /// Reads `--2-->`, which names its disc, after a shaft of this length.
    fn labelled_arrow(&mut self, shaft: usize) -> Option<()> {
        let digits = self.run(shaft, |byte| byte.is_ascii_digit());
        let end = shaft + digits + self.run(shaft + digits, |byte| byte == b'-');
        let label = self
            .rest()
            .get(shaft..shaft + digits)
            .filter(|_| shaft > 1 && self.peek(end) == b'>')?;
        let disc = str::from_utf8(label).ok()?.parse().ok()?;
        self.sign(shaft, Kind::Arrow);
        self.sign(end + 1 - shaft, Kind::Disc(disc));
        Some(())
    }

    pub(super) fn back_arrow_or_tag(&mut self) {
        let shaft = self.run(1, |byte| matches!(byte, b'-' | b'='));
        let tag = self.run(1, |byte| byte.is_ascii_lowercase() || byte == b'/');
        if shaft > 0 && self.peek(1 + shaft) != b'>' {
            self.sign(1 + shaft, Kind::BackArrow);
        } else if self.rest().starts_with(b"<move ") {
            self.sign(1, Kind::Open);
        } else if tag > 1 && self.peek(1 + tag) == b'>' {
            self.sign(tag + 2, Kind::Break);
        } else {
            self.sign(1 + shaft, Kind::Unknown);
        }
    }

    pub(super) fn comment(&mut self, first: u8) {
        let previous = self.terms.last().map(|term| term.kind);
        let is_label =
            matches!(previous, Some(Kind::Verb | Kind::StepWord | Kind::DiscWord | Kind::PegWord));
        let next = self.peek(1 + self.run(1, |byte| byte == b' '));
        match (first, self.peek(1)) {
            (b'#', _) if previous == Some(Kind::Verb) => self.sign(1, Kind::StepWord),
            (b'#', _) if is_label => self.at += 1,
            (b'#', b'0'..=b'9') if previous.is_none() => self.sign(1, Kind::StepWord),
            (b'#', _) if self.terms.len() < 2 && b",;|\t".contains(&next) => {
                self.sign(1, Kind::StepWord)
            }
            (b'#', _) | (b'/', b'/') => (self.comment, self.at) = (Some(self.at), self.text.len()),
            (_, b'>') => self.sign(2, Kind::Close),
            (_, b'*') => {
                let length = memchr::memmem::find(self.rest(), b"*/");
                self.at = length.map_or(self.text.len(), |length| self.at + length + 2);
            }
            _ => self.sign(1, Kind::Dash),
        }
    }

    pub(super) fn latex(&mut self) {
        let length = 1 + self.run(1, |byte| byte.is_ascii_alphabetic());
        let command = &self.text[self.at + 1..self.at + length];
        match (vocabulary::latex(command), self.peek(length)) {
            (Some(kind), _) => self.sign(length, kind),
            (None, b'\\') if length == 1 => self.sign(2, Kind::Break),
            (None, b'{') if matches!(command, b"begin" | b"end") => {
                self.at +=
                    length + self.run(length, |byte| byte != b' ' && byte != b'\\' && byte != b'[');
            }
            (None, b'{') if length > 1 => {
                self.silent_braces = self.silent_braces << 1 | 1;
                self.at += length + 1;
            }
            (None, b'[' | b']' | b'(' | b')' | b',' | b';' | b':') if length == 1 => self.at += 2,
            (None, _) => self.at += length,
        }
    }
}
