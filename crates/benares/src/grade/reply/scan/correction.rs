//! Applies a correction that a sentence describes: "Sorry, step 3 should be C -> B".

use std::ops::Range;

use super::{Interval, Previous, Scanner, Written, cues, moves_alone};
use crate::notation::{Line, Wording};

/// What stands before and after "step 3", where a new move for that step follows.
const REPLACEMENTS: [[&str; 2]; 6] = [
    ["", "should be"],
    ["", "should read"],
    ["", "should have been"],
    ["", "must be"],
    ["replace", "with"],
    ["change", "to"],
];

/// What may stand between the step and the words after it.
const BRIDGES: [&str; 5] = ["above ", ". it ", ": it ", "is wrong. it ", "is wrong, it "];

/// What comes between the new move and the old one.
const CONTRASTS: [&str; 3] = [" not ", " instead of ", " rather than "];

/// A sentence with one of these asserts nothing.
const HEDGES: [&str; 8] =
    ["if", "maybe", "perhaps", "might", "think", "suppose", "whether", "after"];

/// Words that ask for another move at a step, as bytes of some text.
struct Correction {
    step: u32,
    /// Where "step 3" begins.
    start: usize,
    new_move: Range<usize>,
}

impl Scanner<'_> {
    /// Takes a line whose moves replace earlier ones, and says whether this is such a line.
    pub(super) fn take_corrections(
        &mut self,
        line: &Line,
        bytes: Range<usize>,
        number: u32,
    ) -> bool {
        let follows_words = line.moves.first().is_some_and(|first| {
            first.wording != Wording::Plain || self.interval > Interval::Asides
        });
        let is_taken = follows_words && self.correct(bytes, number).is_some();
        if is_taken {
            (self.previous, self.wreck) = (Previous::Other, None);
            self.widen(Interval::Sentences);
        }
        is_taken
    }

    fn correct(&mut self, line: Range<usize>, number: u32) -> Option<()> {
        self.draft.as_ref().or(self.found.best.as_ref())?;
        let offset = self.interval_start.max(line.end.saturating_sub(cues::LEAD_BYTES));
        let mut moves = Vec::new();
        for Correction { step, new_move, .. } in corrections(self.text.get(offset..line.end)?) {
            let (start, end) = (offset + new_move.start, offset + new_move.end);
            if start >= line.start || self.stands_alone_after(start, &line) {
                moves.push((step, self.sole_move(start.max(line.start)..end, number)?));
            }
        }
        let current = self.draft.as_mut().filter(|draft| !draft.is_mention());
        let draft = current.or(self.found.best.as_mut())?;
        moves
            .into_iter()
            .filter_map(|(step, written)| draft.replace(step, written))
            .reduce(|(), ()| ())
    }

    /// Whether a line is the first thing after some words, and does not begin a list of its own.
    fn stands_alone_after(&self, words_end: usize, line: &Range<usize>) -> bool {
        let is_blank = |text: &[u8]| !text.iter().any(u8::is_ascii_alphanumeric);
        is_blank(&self.text[words_end..line.start])
            && self.text[line.end..].split(|&byte| byte == b'\n').nth(1).is_none_or(is_blank)
    }

    /// The words in front would make a sentence of the new move, so it is read again without them.
    fn sole_move(&self, bytes: Range<usize>, number: u32) -> Option<Written> {
        let moves = moves_alone(self.text.get(bytes.clone())?, self.puzzle.names());
        let [raw] = &moves[..] else { return None };
        let is_plain = raw.group.is_none() && raw.wording != Wording::Wordy;
        is_plain.then(|| Written::new(raw, number, bytes.start))
    }
}

/// The corrections in a text, in order.
fn corrections(text: &[u8]) -> Vec<Correction> {
    // Each byte keeps its place.
    let ascii = |byte: &u8| if byte.is_ascii() { byte.to_ascii_lowercase().into() } else { ' ' };
    let text: String = text.iter().map(ascii).collect();
    let starts = text.match_indices("step").chain(text.match_indices("move"));
    let mut found: Vec<_> =
        starts.filter_map(|(at, word)| correction(&text, at..at + word.len())).collect();
    found.sort_by_key(|correction| correction.start);
    for index in 1..found.len() {
        found[index - 1].new_move.end = found[index - 1].new_move.end.min(found[index].start);
    }
    found
}

/// The correction around one "step" or "move", if there is one.
fn correction(text: &str, word: Range<usize>) -> Option<Correction> {
    const PADDING: [char; 3] = [' ', '*', '#'];
    let before = text[..word.start].trim_end_matches(PADDING);
    let (step, after) = cues::leading_number(text[word.end..].trim_start_matches(PADDING))?;
    let after = after.trim_start_matches(PADDING);
    let after = BRIDGES.iter().find_map(|bridge| after.strip_prefix(bridge)).unwrap_or(after);
    let mut fitting = REPLACEMENTS.iter().filter(|[lead, _]| before.ends_with(lead));
    let rest = fitting.find_map(|[_, words]| after.strip_prefix(words))?;

    let ends = ['.', '!', '?', '\n'];
    let is_hedged = cues::words(before.rsplit(ends).next()?).any(|word| HEDGES.contains(&word))
        || rest.matches(ends).next() == Some("?");
    let start = text.len() - rest.len();
    let length =
        CONTRASTS.iter().filter_map(|contrast| rest.find(contrast)).min().unwrap_or(rest.len());
    let correction = Correction { step, start: word.start, new_move: start..start + length };
    (cues::is_admission(before.as_bytes()) && !is_hedged).then_some(correction)
}
