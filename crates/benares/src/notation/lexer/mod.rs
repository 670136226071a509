//! Cuts a line into [`Term`]s.

mod signs;
mod words;

use super::phrase;
use super::term::{Kind, Name, Term};
use super::vocabulary::{self, Meaning};
use super::write::Spelling;
use crate::{Peg, PegNames};

/// Knows the words of one puzzle: the common vocabulary and the user's own peg names.
#[derive(Clone, Debug)]
pub(super) struct Lexer {
    /// Every spelling of the names that are not plain letters or numbers, longest first.
    declared: Vec<(Vec<u8>, Peg)>,
    /// A bit for each letter that names a peg.
    peg_letters: u32,
}

/// One pass over one line.
struct Scan<'a> {
    lexer: &'a Lexer,
    text: &'a [u8],
    at: usize,
    terms: &'a mut Vec<Term>,
    /// A bit for each open brace, set where it belongs to a LaTeX command and so is not a bracket.
    silent_braces: u64,
    comment: Option<usize>,
}

impl Lexer {
    pub fn new(names: &PegNames) -> Lexer {
        let mut lexer = Lexer { declared: Vec::new(), peg_letters: 0 };
        for (peg, name) in names.iter() {
            match name.parse().ok().and_then(Peg::from_letter) {
                Some(letter) => lexer.peg_letters |= 1 << letter.0,
                None if name.parse::<u32>().is_ok_and(|number| number.to_string() == name) => {}
                None => {
                    lexer.declared.extend(Spelling::all(name).map(|text| (text.into_bytes(), peg)))
                }
            }
        }
        lexer.declared.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        lexer
    }

    /// Whether the user's peg names add to the vocabulary.
    pub fn has_own_words(&self) -> bool {
        !self.declared.is_empty()
    }

    /// Replaces `terms` with those of the text, and returns where a comment ends it, if one does.
    pub fn scan(&self, text: &[u8], terms: &mut Vec<Term>) -> Option<usize> {
        terms.clear();
        let mut scan = Scan { lexer: self, text, at: 0, terms, silent_braces: 0, comment: None };
        while let Some(&byte) = text.get(scan.at) {
            if byte == b' ' {
                scan.at += 1;
            } else if self.declared.is_empty() || !scan.declared_name() {
                scan.next(byte);
            }
        }
        scan.comment
    }

    /// Whether a word reads as pegs run together. A slip in upper case still does, so that it is
    /// reported and not taken for a word.
    fn is_letters(&self, word: &[u8]) -> bool {
        let is_peg = |byte: &&u8| self.peg_letters >> ((**byte | 0x20) - b'a') & 1 == 1;
        let pegs = || word.iter().filter(is_peg).count();
        if word.iter().all(u8::is_ascii_uppercase) {
            pegs() * 4 >= word.len() * 3 || (word.len(), pegs()) == (2, 1)
        } else {
            word.iter().all(u8::is_ascii_lowercase) && pegs() == word.len()
        }
    }
}

impl Scan<'_> {
    fn rest(&self) -> &[u8] {
        &self.text[self.at..]
    }

    /// How many bytes from `offset` on pass the test.
    fn run(&self, offset: usize, test: impl Fn(u8) -> bool) -> usize {
        self.rest().iter().skip(offset).take_while(|&&byte| test(byte)).count()
    }

    fn peek(&self, offset: usize) -> u8 {
        self.rest().get(offset).copied().unwrap_or(b'\n')
    }

    fn emit(&mut self, length: usize, kind: Kind, name: Option<Name>) {
        let (start, end) = (self.at as u32, (self.at + length) as u32);
        self.at += length;
        phrase::push(self.terms, Term { kind, name, tagged: false, start, end }, self.text);
    }

    fn sign(&mut self, length: usize, kind: Kind) {
        self.emit(length, kind, None);
    }

    fn mean(&mut self, length: usize, meaning: Meaning) {
        match meaning {
            Meaning::Term(kind, name) => self.emit(length, kind, name),
            Meaning::Filler => self.at += length,
        }
    }

    fn next(&mut self, byte: u8) {
        match byte {
            b'0'..=b'9' => self.number(),
            b',' => self.sign(1, Kind::Comma),
            b'[' | b'(' => self.sign(1, Kind::Open),
            b']' | b')' => self.sign(1, Kind::Close),
            b'a'..=b'z' | b'A'..=b'Z' => self.word(),
            b'-' | b'=' | b'>' | b'~' => self.arrow(byte),
            b'<' => self.back_arrow_or_tag(),
            b';' | b'|' | b'&' => self.sign(1, Kind::Break),
            b':' | b'?' => self.sign(1, Kind::Colon),
            b'{' => {
                self.silent_braces <<= 1;
                self.sign(1, Kind::Open);
            }
            b'}' => {
                let silent = self.silent_braces & 1 == 1;
                self.silent_braces >>= 1;
                if silent { self.at += 1 } else { self.sign(1, Kind::Close) }
            }
            b'.' => match self.run(0, |byte| byte == b'.') {
                1 => self.at += 1,
                dots => self.sign(dots, Kind::Ellipsis),
            },
            b'#' | b'/' => self.comment(byte),
            b'\\' => self.latex(),
            // A colour code, as in a program's output to a terminal.
            0x1b if self.peek(1) == b'[' => self.at += 3 + self.run(2, |byte| byte < b'@'),
            b'^' | b'+' | b'%' | b'@' => self.sign(1, Kind::Unknown),
            0x80.. => self.beyond_ascii(),
            _ => self.at += 1,
        }
    }

    fn number(&mut self) {
        let digits = self.run(0, |byte| byte.is_ascii_digit());
        let push_digit =
            |value: u32, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
        let value = self.rest()[..digits].iter().fold(0, push_digit);
        if let Some(length) = self.ordinal_disc_length(digits) {
            return self.sign(length, Kind::Disc(value));
        }
        let more_digits = || self.run(digits + 1, |byte| byte.is_ascii_digit());
        let after_link = || self.terms.last().is_some_and(phrase::expects_value);
        match self.peek(digits) {
            b'.' if more_digits() == 1 && self.peek(digits + 1) == b'0' => {
                self.emit(digits + 2, Kind::Value, Some(Name::Number(value)))
            }
            b'.' if more_digits() > 0 => self.sign(digits + 1 + more_digits(), Kind::Unknown),
            b'/' if more_digits() > 0 => self.sign(digits + 1 + more_digits(), Kind::Step(value)),
            b'.' | b')' if self.terms.is_empty() && self.peek(digits + 1) != b'.' => {
                self.sign(digits + 1, Kind::Step(value));
            }
            b'.' if self.peek(digits + 1) == b' ' && self.follows_a_name() && !after_link() => {
                self.sign(digits + 1, Kind::Step(value));
            }
            _ => self.emit(digits, Kind::Value, Some(Name::Number(value))),
        }
    }

    /// The length of `2nd disk`, if that is what these digits begin.
    fn ordinal_disc_length(&self, digits: usize) -> Option<usize> {
        let suffix = self.rest()[digits..].first_chunk::<3>()?;
        [b"st ", b"nd ", b"rd ", b"th "].contains(&suffix).then_some(())?;
        let (start, length) = (digits + 3, self.run(digits + 3, |byte| byte.is_ascii_alphabetic()));
        let meaning = vocabulary::meaning(&self.rest()[start..start + length])?;
        matches!(meaning, Meaning::Term(Kind::DiscWord, _)).then_some(start + length)
    }

    /// In `A -> C 2. A -> B` the number is a label, but in `1 3.` it is a peg.
    fn follows_a_name(&self) -> bool {
        let last = self.terms.iter().rev().take(2).find(|term| !term.is_separator());
        last.is_some_and(|term| term.name.is_some_and(|name| name.number().is_none()))
    }
}
