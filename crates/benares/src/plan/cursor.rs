use std::sync::Arc;

use dashu_int::ops::BitTest;

use super::{Part, Scheme, Transfer};
use crate::{Count, Move, Position};

/// A place in a plan: the parts that are still to come. This stack stands in for recursion, so no
/// size overflows.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    scheme: Arc<Scheme>,
    /// The next part is last.
    pending: Vec<Part>,
}

impl Cursor {
    pub(super) fn new(scheme: Arc<Scheme>, parts: &[Part]) -> Cursor {
        Cursor { scheme, pending: parts.iter().rev().copied().collect() }
    }

    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    pub fn peek(&self) -> Option<Part> {
        self.pending.last().copied()
    }

    /// How many moves are still to come.
    pub fn remaining(&self) -> Count {
        self.scheme.total(&self.pending)
    }

    /// Passes over the next part.
    pub fn pop(&mut self) {
        self.pending.pop();
    }

    /// Replaces the next part, which is `transfer`, with the parts that it is made of.
    pub fn open(&mut self, transfer: Transfer) {
        self.pending.pop();
        self.pending.extend(self.scheme.open(transfer).rev());
    }

    pub fn next_move(&mut self) -> Option<Move> {
        loop {
            match self.peek()? {
                Part::Transfer(transfer) => self.open(transfer),
                Part::Move(single) => {
                    self.pop();
                    return Some(single);
                }
            }
        }
    }

    /// Passes over `expected` and returns true, if the moves to come begin with that very part.
    pub fn follow(&mut self, expected: Part) -> bool {
        while let Some(part) = self.peek().filter(|&part| part != expected) {
            let Part::Transfer(whole) = part else { return false };
            self.open(whole);
        }
        self.pending.pop().is_some()
    }

    /// Passes over `moves` moves by walking down one branch.
    pub fn skip(&mut self, mut moves: Count) {
        while let Some(part) = self.peek().filter(|_| !moves.is_zero()) {
            let length = self.scheme.length(part);
            match part {
                Part::Transfer(transfer) if moves < length && self.scheme.is_binary(transfer) => {
                    return self.skip_by_bits(transfer, &moves);
                }
                Part::Transfer(transfer) if moves < length => self.open(transfer),
                _ => {
                    moves -= length;
                    self.pop();
                }
            }
        }
    }

    /// In the textbook recursion, bit d of the count says whether disc d has moved. Reading bits
    /// spares a subtraction at each level, which for a million discs would take minutes.
    fn skip_by_bits(&mut self, mut transfer: Transfer, moves: &Count) {
        loop {
            let below = transfer.count as usize - 1;
            self.open(transfer);
            if moves.bit(below) {
                self.pending.truncate(self.pending.len() - 2);
            }
            match self.peek() {
                Some(Part::Transfer(next)) => transfer = next,
                _ if moves.bit(0) => return self.pop(),
                _ => return,
            }
        }
    }

    /// Each disc stands where its next part will take it from, or else on its goal.
    pub fn position(&self, goal: &Position) -> Position {
        let mut places = goal.places().to_vec();
        let mut found = vec![false; places.len()];
        // Every disc below this index is found, so that nested transfers cost nothing more.
        let mut settled = 0;
        for part in self.pending.iter().rev() {
            let (smallest, largest) = part.discs();
            for index in settled.max(smallest as usize - 1)..largest as usize {
                if !std::mem::replace(&mut found[index], true) {
                    places[index] = part.ends().0;
                }
            }
            settled += found[settled..].iter().take_while(|&&found| found).count();
        }
        Position::stacked(goal.pegs(), places)
    }
}
