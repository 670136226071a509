//! The one grammar for a line of a move list or of a reply.

use std::ops::Range;

use super::lexer::Lexer;
use super::raw::{RawMove, Shape, Wording};
use super::table::{Header, Row};
use super::term::{Kind, Name, Term};
use super::{bare, linked, sentence, total, triples};
use crate::{Count, PegNames};

/// What a line holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Line {
    pub moves: Vec<RawMove>,
    /// What follows the moves.
    pub ending: Ending,
    /// What else the line is.
    pub remark: Remark,
    /// The step number of a line that tells to move something, and is no move.
    pub instruction: Option<u32>,
    /// The line is one field of a move, such as `from: A`.
    pub(super) field: Option<Kind>,
    /// Where a comment begins.
    pub comment: Option<usize>,
}

impl Line {
    fn clear(&mut self) {
        self.moves.clear();
        (self.instruction, self.field) = (None, None);
        (self.ending, self.remark, self.comment) = (Ending::Clean, Remark::Prose, None);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Ending {
    #[default]
    Clean,
    /// `...` stands for moves that are left out.
    Gap,
    /// These bytes look like a move and cannot be read.
    Garbled(Range<u32>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Remark {
    /// Nothing but spaces, brackets, rules and the like.
    Blank,
    #[default]
    Prose,
    /// It shows the pegs.
    Picture,
    /// It speaks of moving several discs.
    Outline,
    /// A value and a word: in the middle of bare moves, the wreck of one.
    Stray,
    /// A peg alone: the wreck of a move, unless it is an empty peg in a picture.
    LonePeg,
    Header(Header),
    /// A number alone.
    Number(Count),
    /// Words that state how many moves there are.
    Total(Count),
}

/// Reads lines. It keeps nothing from one to the next.
#[derive(Clone, Debug)]
pub(crate) struct Grammar {
    lexer: Lexer,
    terms: Vec<Term>,
}

impl Grammar {
    pub fn new(names: &PegNames) -> Grammar {
        Grammar { lexer: Lexer::new(names), terms: Vec::new() }
    }

    /// Reads one line into `line`, under the table header that is in force, if any.
    pub fn read(&mut self, text: &[u8], header: Option<&Header>, line: &mut Line) {
        line.clear();
        if header.is_none() && !self.lexer.has_own_words() && triples::read(text, line).is_some() {
            return;
        }
        line.clear();
        if header.is_some_and(|header| header.may_be_a_move) {
            self.read_freely(text, line);
            if self.terms.iter().any(Term::is_role) {
                return;
            }
            line.clear();
        }
        match header.map(|header| header.row(text, &self.lexer, &mut self.terms)) {
            Some(Row::Move(entry)) => return line.moves.push(entry),
            Some(Row::Empty) => {
                self.read_freely(text, line);
                if !matches!(line.remark, Remark::Blank | Remark::Total(_)) {
                    line.moves.clear();
                    (line.ending, line.remark) = (Ending::Clean, Remark::Picture);
                }
                return;
            }
            Some(Row::Broken(span)) => return line.ending = Ending::Garbled(span),
            Some(Row::Other) | None => self.read_freely(text, line),
        }
        // Under a header, bare values that do not fit it cannot be trusted.
        let misfit =
            line.moves.first().filter(|entry| header.is_some() && entry.shape == Shape::Bare);
        if let Some(entry) = misfit.filter(|_| !matches!(line.remark, Remark::Header(_))) {
            line.ending = Ending::Garbled(entry.span.clone());
            line.moves.clear();
        }
    }

    pub(super) fn read_freely(&mut self, text: &[u8], line: &mut Line) {
        line.comment = self.lexer.scan(text, &mut self.terms);
        let (mut from, mut to, mut arrow) = (false, false, false);
        let (mut values, mut tally, mut content) = (false, false, false);
        for term in &self.terms {
            match term.kind {
                Kind::From => from = true,
                Kind::To => to = true,
                Kind::Arrow | Kind::BackArrow => arrow = true,
                Kind::Moves => tally = true,
                _ => {}
            }
            values |= term.name.is_some() || matches!(term.kind, Kind::Letters | Kind::Disc(_));
            content |= !term.is_separator() && !matches!(term.kind, Kind::Open | Kind::Close);
        }
        if !content {
            line.remark = if line.comment.is_some() { Remark::Prose } else { Remark::Blank };
            return;
        }
        if let Some(number) = total::lone_number(&self.terms, text) {
            line.remark = Remark::Number(number);
            return;
        }
        if from && to && !arrow && self.read_header(text, line) {
            return;
        }
        let first = self.terms.iter().find(|term| !term.is_separator() && !term.is(Kind::Open));
        if first.is_some_and(|term| term.is(Kind::Ellipsis)) {
            line.ending = Ending::Gap;
        } else if from || to || arrow {
            self.read_linked(text, line);
        } else if values {
            bare::read(&self.terms, text, line);
        }
        self.read_leftovers(text, line);
        if let Some((total, start)) =
            tally.then(|| total::stated_total(&self.terms, text)).flatten()
        {
            // In "Total moves from A to C: 7" there is no move, but one may come before a total.
            line.moves.retain(|entry| entry.wording < Wording::Remarked || entry.span.end <= start);
            if line.moves.last().is_none_or(|last| last.span.end <= start) {
                (line.ending, line.remark) = (Ending::Clean, Remark::Total(total));
            }
        }
    }

    /// What else a line may be, once its notation has had its say.
    fn read_leftovers(&self, text: &[u8], line: &mut Line) {
        if let [entry] = &mut line.moves[..] {
            entry.is_faint |= entry.shape != Shape::Linked && entry.could_be_a_stack();
        }
        if !line.moves.is_empty() {
            return;
        }
        let terms = match &self.terms[..] {
            [bullet, rest @ ..] if bullet.is(Kind::Dash) => rest,
            all => all,
        };
        let has_colon = text.contains(&b':');
        match terms {
            [Term { kind: Kind::Step(step), .. }, verb, ..] if verb.is(Kind::Verb) => {
                line.instruction = Some(*step)
            }
            [Term { kind: Kind::Disc(_), .. }] if has_colon => line.field = Some(Kind::DiscWord),
            [key @ Term { kind: Kind::From | Kind::To, .. }, .., value]
                if has_colon && terms.len() < 6 && value.name.is_some() =>
            {
                line.field = Some(key.kind);
            }
            [peg] if peg.is(Kind::Value) && peg.plain_number().is_none() => {
                line.remark = Remark::LonePeg
            }
            _ if shows_a_call(terms) => {
                (line.ending, line.remark) = (Ending::Clean, Remark::Picture)
            }
            _ if line.ending == Ending::Clean => line.moves.extend(sentence::read(terms, text)),
            _ => {}
        }
    }

    fn read_linked(&mut self, text: &[u8], line: &mut Line) {
        linked::unwrap_pegs(&mut self.terms);
        if linked::read(&self.terms, line) {
            return;
        }
        if linked::is_broken(&self.terms) {
            let (first, last) = (self.terms[0], self.terms[self.terms.len() - 1]);
            line.ending = Ending::Garbled(first.start..last.end);
        } else {
            bare::read(&self.terms, text, line);
        }
    }

    fn read_header(&mut self, text: &[u8], line: &mut Line) -> bool {
        let is_data = |term: &Term| {
            term.plain_number().is_some() || matches!(term.kind, Kind::Disc(_) | Kind::Colon)
        };
        let is_template =
            self.terms.iter().find(|term| !term.is_prose()).is_some_and(|term| term.is(Kind::Open));
        if is_template || self.terms.len() > 64 || self.terms.iter().any(is_data) {
            return false;
        }
        let Some(mut header) = Header::read(text, &self.lexer, &mut Vec::new()) else {
            return false;
        };
        // `source,target` may as well be the first move.
        let is_sign = |term: &Term| {
            term.is_separator() || matches!(term.kind, Kind::Open | Kind::Close | Kind::Verb)
        };
        header.may_be_a_move = self.terms.iter().all(|term| term.is_role() || is_sign(term));
        if header.may_be_a_move {
            bare::read(&self.terms, text, line);
        }
        line.remark = Remark::Header(header);
        true
    }
}

/// Whether terms are a count and then three different pegs, as a program reports a call: `3 A C B`.
fn shows_a_call(terms: &[Term]) -> bool {
    let from_count = terms.iter().skip_while(|term| term.name.is_none());
    let mut values = from_count.filter(|term| !term.is_separator() && !term.is(Kind::Close));
    let [
        Some(Some(Name::Number(_))),
        Some(Some(first)),
        Some(Some(second)),
        Some(Some(third)),
        None,
    ] = std::array::from_fn(|_| values.next().map(|term| term.name))
    else {
        return false;
    };
    let are_named = [first, second, third].iter().all(|name| name.number().is_none());
    are_named && first != second && second != third && third != first
}
