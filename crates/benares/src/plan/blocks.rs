use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Cursor, Part, Scheme, Transfer};
use crate::Move;

/// Past this many bytes the store starts afresh, which bounds memory for plans with many
/// different transfers.
const STORE_BYTES: usize = 4 << 20;

/// Small transfers, each spelled out once and then used again and again. `T` is a byte of text,
/// or a [`Move`].
#[derive(Clone, Debug)]
pub(crate) struct Blocks<T> {
    store: Vec<T>,
    known: FxHashMap<Transfer, Range<usize>>,
    /// The most moves in one block.
    longest: u64,
}

impl<T: Copy> Blocks<T> {
    pub fn new(longest: u64) -> Blocks<T> {
        Blocks { store: Vec::new(), known: FxHashMap::default(), longest }
    }

    /// Everything spelled so far. The ranges that other methods return point into this.
    #[inline]
    pub fn store(&self) -> &[T] {
        &self.store
    }

    /// Opens the cursor until its next part fits a block and `limit`, and returns that part with
    /// its length.
    pub fn next_part(&self, cursor: &mut Cursor, limit: u64) -> Option<(Part, u64)> {
        loop {
            let part = cursor.peek()?;
            match (cursor.scheme().length_within(part, limit.min(self.longest)), part) {
                (Some(length), _) => return Some((part, length)),
                (None, Part::Transfer(transfer)) => cursor.open(transfer),
                (None, Part::Move(_)) => return None,
            }
        }
    }

    /// Spells a small part. `spell` appends one move, or returns `None` if it cannot.
    pub fn spell(
        &mut self,
        scheme: &Scheme,
        part: Part,
        spell: &mut impl FnMut(Move, &mut Vec<T>) -> Option<()>,
    ) -> Option<Range<usize>> {
        if let Some(range) = self.find(part) {
            return Some(range);
        }
        if self.store.len() * size_of::<T>() + self.known.len() * 64 > STORE_BYTES {
            self.store.clear();
            self.known.clear();
        }
        let start = self.store.len();
        self.append(scheme, part, spell)?;
        Some(start..self.store.len())
    }

    fn find(&self, part: Part) -> Option<Range<usize>> {
        match part {
            Part::Transfer(transfer) => self.known.get(&transfer).cloned(),
            Part::Move(_) => None,
        }
    }

    fn append(
        &mut self,
        scheme: &Scheme,
        part: Part,
        spell: &mut impl FnMut(Move, &mut Vec<T>) -> Option<()>,
    ) -> Option<()> {
        let start = self.store.len();
        match (self.find(part), part) {
            (Some(range), _) => self.store.extend_from_within(range),
            (None, Part::Move(single)) => spell(single, &mut self.store)?,
            (None, Part::Transfer(transfer)) => {
                scheme.open(transfer).try_for_each(|part| self.append(scheme, part, spell))?;
                self.known.insert(transfer, start..self.store.len());
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Peg, Rules};

    fn tower(smallest: u32, count: u32) -> Part {
        Part::Transfer(Transfer { smallest, ..Transfer::on_three_pegs(count, Peg::A, Peg::C) })
    }

    #[test]
    fn each_transfer_is_spelled_once() {
        let (scheme, mut blocks) = (Scheme::new(&Rules::classic(3), 10), Blocks::new(1023));
        let mut spelled = 0;
        let mut spell = |single: Move, store: &mut Vec<u32>| {
            spelled += 1;
            store.push(single.disc);
            Some(())
        };
        let ranges = [0, 1].map(|_| blocks.spell(&scheme, tower(1, 10), &mut spell));
        assert_eq!(ranges, [Some(0..1023), Some(0..1023)]);
        assert!(spelled < 40, "{spelled}");
    }

    #[test]
    fn the_store_is_filled_to_its_bound_and_no_further() {
        let (scheme, mut blocks) = (Scheme::new(&Rules::classic(3), 2), Blocks::new(3));
        let mut spell = |single: Move, store: &mut Vec<u64>| {
            store.push(single.disc.into());
            Some(())
        };
        let fill =
            |smallest| blocks.spell(&scheme, tower(smallest, 2), &mut spell).unwrap().end / 3;
        // A block takes three numbers and an entry.
        assert_eq!((1..60_000).map(fill).max(), Some((4 << 20) / (24 + 64) + 1));
    }
}
