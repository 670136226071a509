use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;

use super::term::{Kind, Name, Term};

/// A move as it is written. Syntax only: it knows no rules, and not yet which peg a name means.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RawMove {
    pub from: Name,
    pub to: Name,
    pub disc: Option<u32>,
    pub step: Option<u32>,
    /// A number that nothing labels. The list as a whole shows whether it is a disc or a step.
    pub column: Option<u32>,
    pub group: Option<Box<RawGroup>>,
    pub shape: Shape,
    pub wording: Wording,
    /// It could as well be a stack of discs, a call or a sentence, and so counts only among its like.
    pub is_faint: bool,
    /// Equal for moves that are worded alike.
    pub pattern: u32,
    /// Its bytes in the line.
    pub span: Range<u32>,
    /// Where the text of the next move may begin.
    pub resume: u32,
    /// A bracket or separator ends it, so that no text after `resume` bears on it.
    pub closed: bool,
}

/// What makes an entry a group: "move 9 discs ... using C".
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RawGroup {
    pub count: u32,
    pub spares: Vec<Name>,
    /// It is not in the grouped form's own words, `move 9 discs: A -> B`. A program that prints
    /// such a sentence has not thereby solved anything, so it never stands for several moves.
    pub is_sentence: bool,
}

/// The kinds of notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    /// An arrow or a word says which way the disc goes: `A -> C`, `from A to C`.
    Linked,
    /// Values in brackets: `[1, 0, 2]`.
    Tuple,
    /// Values alone: `1 3`, `AC`.
    Bare,
    /// Two pegs among words of another language.
    Sentence,
    /// Cells under a header.
    Row,
}

/// How much other text stands around a move. A title can hold the words of a move, too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wording {
    Plain,
    /// It follows a label or a prompt, as in `Solution: A -> C`.
    Labelled,
    /// Words follow it, as in `A -> C to free the large disc`.
    Remarked,
    /// It is part of a sentence.
    Wordy,
}

impl RawMove {
    pub fn new(shape: Shape, from: Name, to: Name, span: Range<u32>) -> RawMove {
        RawMove {
            from,
            to,
            disc: None,
            step: None,
            column: None,
            group: None,
            shape,
            wording: Wording::Plain,
            is_faint: false,
            pattern: 0,
            resume: span.end,
            span,
            closed: false,
        }
    }

    /// Whether it has a number more or less than an earlier move of nothing but numbers. Which one
    /// is missing cannot be told.
    pub fn misfits(&self, earlier: &RawMove) -> bool {
        let is_numbers = |raw: &RawMove| {
            matches!(raw.shape, Shape::Tuple | Shape::Bare) && raw.to.number().is_some()
        };
        let has_third = |raw: &RawMove| raw.disc.or(raw.column).is_some();
        is_numbers(self) && is_numbers(earlier) && has_third(self) != has_third(earlier)
    }

    /// Takes the disc and step from the terms around the pegs.
    pub(super) fn read_numbers(&mut self, terms: &[Term]) {
        let (mut plain, mut seen) = ([None; 2], 0);
        for term in terms {
            match term.kind {
                Kind::Disc(disc) => self.disc = Some(disc),
                Kind::Step(step) => self.step = Some(step),
                _ if term.plain_number().is_some() => {
                    (plain, seen) = ([plain[1], term.plain_number()], seen + 1);
                }
                _ => {}
            }
        }
        match (seen, plain) {
            (1, [_, step]) if self.disc.is_some() => self.step = self.step.or(step),
            (1, [_, column]) => self.column = column,
            (2, [step, disc]) => (self.step, self.disc) = (step, self.disc.or(disc)),
            // More are a date or a time.
            _ => {}
        }
    }

    /// Whether its numbers fall as the discs on a peg do: `[3, 2, 1]`.
    pub(super) fn could_be_a_stack(&self) -> bool {
        let (from, to) = (self.from.number(), self.to.number());
        self.step.is_none()
            && from > to
            && to > Some(0)
            && self.column.is_none_or(|column| Some(column) > from)
    }

    /// Sets `pattern` from what the move has, and from `extra`.
    pub(super) fn set_pattern(&mut self, extra: impl Hash) {
        let mut hasher = FxHasher::default();
        let family = self.from.family().or(self.to.family());
        let numbered = self.disc.or(self.column).is_some();
        (self.shape, family, numbered, self.group.is_some(), extra).hash(&mut hasher);
        self.pattern = hasher.finish() as u32;
    }
}
