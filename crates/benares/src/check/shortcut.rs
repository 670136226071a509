//! Two shortcuts in front of the grammar, for long lists. Neither decides anything: both only
//! repeat what the grammar made of the very same bytes before.
//!
//! While the list keeps to the shortest way, its next bytes are predicted from the plan and
//! compared, a block at a time. After that, each move's bytes are looked up in a table.

use rustc_hash::FxHashMap;

use super::replay::Replay;
use crate::plan::Blocks;
use crate::{Attempt, Move, Part};

const BLOCK_MOVES: u64 = 1023;
const LONGEST_SPELLING: usize = 128;
const SLOTS: usize = 2048;
const MOST_SPELLINGS: usize = 4096;

/// The circumstances in which a spelling was seen. It is used only in the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Setting {
    /// How the list's moves are worded.
    pub pattern: u32,
    /// Each move is a line, as opposed to a stretch of one long line.
    pub by_line: bool,
}

/// The bytes that have stood for each move, separators included.
pub(super) struct Spellings {
    setting: Setting,
    /// The last byte of every spelling, which is nowhere else in it.
    terminator: u8,
    all: FxHashMap<Box<[u8]>, Attempt>,
    /// Spellings of up to 16 bytes as numbers, each in its one slot. Where two want the same slot,
    /// the earlier and so likelier keeps it.
    short: Box<[Option<(u128, Attempt)>; SLOTS]>,
    by_move: FxHashMap<Attempt, Box<[u8]>>,
    blocks: Blocks<u8>,
}

/// How much a shortcut got through.
#[derive(Default)]
pub(super) struct Stretch {
    pub bytes: usize,
    pub moves: u64,
}

impl Spellings {
    /// Remembers what some bytes mean, in a new store if they do not suit the one there is.
    pub fn learn(store: &mut Option<Spellings>, setting: Setting, bytes: &[u8], attempt: Attempt) {
        let Some((&terminator, body)) = bytes.split_last() else { return };
        if body.contains(&terminator) || bytes.len() > LONGEST_SPELLING {
            return;
        }
        store.take_if(|known| (known.setting, known.terminator) != (setting, terminator));
        let known = store.get_or_insert_with(|| Spellings {
            setting,
            terminator,
            all: FxHashMap::default(),
            short: Box::new([None; SLOTS]),
            by_move: FxHashMap::default(),
            blocks: Blocks::new(BLOCK_MOVES),
        });
        if known.all.len() >= MOST_SPELLINGS || known.all.contains_key(bytes) {
            return;
        }
        known.all.insert(bytes.into(), attempt);
        known.by_move.insert(attempt, bytes.into());
        if bytes.len() <= 16 {
            let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u128::from(byte));
            known.short[slot(word)].get_or_insert((word, attempt));
        }
    }

    /// Plays the moves at the front of `text` for as long as their spellings are known.
    pub fn play(&mut self, setting: Setting, text: &[u8], replay: &mut Replay<'_>) -> Stretch {
        match replay.cursor() {
            _ if setting != self.setting => Stretch::default(),
            Some(_) => self.predict(text, replay),
            None => self.look_up(text, replay),
        }
    }

    fn predict(&mut self, text: &[u8], replay: &mut Replay<'_>) -> Stretch {
        let mut done = Stretch::default();
        let mut spell = |single: Move, block: &mut Vec<u8>| {
            let unnamed = || self.by_move.get(&Attempt::new(single.from, single.to));
            block.extend_from_slice(self.by_move.get(&single.into()).or_else(unnamed)?);
            Some(())
        };
        while let Some(cursor) = replay.cursor()
            && let Some((part, moves)) = self.blocks.next_part(cursor, BLOCK_MOVES)
        {
            let block = self.blocks.spell(cursor.scheme(), part, &mut spell);
            let block = block.map(|range| &self.blocks.store()[range]);
            match (block.filter(|block| text[done.bytes..].starts_with(block)), part) {
                (Some(block), _) => {
                    done = Stretch { bytes: done.bytes + block.len(), moves: done.moves + moves };
                    replay.play_planned(part, moves);
                }
                (None, Part::Transfer(transfer)) => cursor.open(transfer),
                (None, Part::Move(_)) => break,
            }
        }
        done
    }

    fn look_up(&self, text: &[u8], replay: &mut Replay<'_>) -> Stretch {
        let (mut rest, mut moves) = (text, 0);
        // The next spelling is most likely as long as the last, and betting on that lets the
        // processor read ahead.
        let (mut length, mut mask) = (0, 0);
        while let Some(&front) = rest.first_chunk() {
            let word = u128::from_le_bytes(front) & mask;
            let attempt = match self.short[slot(word)] {
                Some((known, attempt)) if known == word => attempt,
                _ => {
                    let Some(spelling) = self.recall(rest) else { break };
                    length = spelling.0;
                    mask = if length <= 16 { u128::MAX >> (128 - 8 * length) } else { 0 };
                    spelling.1
                }
            };
            if !replay.play_quietly(attempt) {
                break;
            }
            (rest, moves) = (&rest[length..], moves + 1);
        }
        Stretch { bytes: text.len() - rest.len(), moves }
    }

    /// The length and meaning of the spelling at the front of `text`.
    #[inline(never)]
    fn recall(&self, text: &[u8]) -> Option<(usize, Attempt)> {
        let length =
            memchr::memchr(self.terminator, &text[..text.len().min(LONGEST_SPELLING)])? + 1;
        Some((length, *self.all.get(&text[..length])?))
    }
}

#[inline]
fn slot(word: u128) -> usize {
    let mixed = (word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ ((word >> 64) as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    (mixed >> (64 - SLOTS.ilog2())) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::replay::Track;
    use crate::{Checker, Peg, Puzzle};

    const SETTING: Setting = Setting { pattern: 1, by_line: true };
    const THERE: Attempt = Attempt { disc: None, from: Peg::A, to: Peg::C };
    const BACK: Attempt = Attempt { disc: None, from: Peg::C, to: Peg::A };

    fn learned(spellings: impl IntoIterator<Item = (String, Attempt)>) -> Option<Spellings> {
        let mut store = None;
        for (text, attempt) in spellings {
            Spellings::learn(&mut store, SETTING, text.as_bytes(), attempt);
        }
        store
    }

    #[test]
    fn short_spellings_are_found_by_their_slots_and_only_in_their_setting() {
        let checker = Checker::new(Puzzle::classic(3).unwrap());
        for [there, back] in [["AC\n", "CA\n"], ["Now move A to C\n", "Now move C to A\n"]] {
            let mut known = learned([(there.into(), THERE), (back.into(), BACK)]).unwrap();
            known.all.remove(back.as_bytes());
            let text = [there, back].concat().repeat(20) + &" ".repeat(16);
            let mut replay = Replay::new(&checker);
            replay.track = Track::Unknown;
            let other = Setting { pattern: 2, ..SETTING };
            let played = [other, SETTING]
                .map(|setting| known.play(setting, text.as_bytes(), &mut replay).moves);
            assert_eq!(played, [0, 40], "{there}");
        }
    }

    #[test]
    fn only_so_many_spellings_are_kept_and_none_that_could_be_cut_short() {
        let is_kept = |text: String| learned([(text, THERE)]).is_some();
        let padded = |length: usize| format!("{:>length$}", "AC\n");
        assert_eq!([padded(128), padded(129), "A\nC\n".into()].map(is_kept), [true, false, false]);
        let many = learned((0..5000).map(|number| (format!("AC # {number}\n"), THERE))).unwrap();
        assert_eq!(many.all.len(), MOST_SPELLINGS);
        // A fair hash leaves 1 / e^2 of the slots empty.
        assert!(many.short.iter().flatten().count() > SLOTS * 8 / 10);
    }
}
