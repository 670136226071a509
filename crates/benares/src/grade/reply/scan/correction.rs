//! Applies a correction that a sentence describes: "Sorry, step 3 should be C -> B".

use std::ops::Range;

use super::{Interval, Previous, Scanner, Written, cues};
use crate::notation::{Line, Pieces, Wording};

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
        if !follows_words || (self.draft.is_none() && self.found.best.is_none()) {
            return false;
        }
        let mut is_taken = false;
        for (step, length) in
            corrections(&self.text[self.interval_start.min(bytes.start)..bytes.end])
        {
            let words_end = bytes.end - length;
            if words_end >= bytes.start || self.stands_alone_after(words_end, &bytes) {
                is_taken |=
                    self.replace(step, words_end.max(bytes.start)..bytes.end, number).is_some();
            }
        }
        if is_taken {
            (self.previous, self.wreck) = (Previous::Other, None);
            self.widen(Interval::Sentences);
        }
        is_taken
    }

    /// Whether a line is the first thing after some words, and does not begin a list of its own.
    fn stands_alone_after(&self, words_end: usize, line: &Range<usize>) -> bool {
        let mut later_lines = self.text[line.end..].split(|&byte| byte == b'\n').skip(1);
        !self.text[words_end..line.start].iter().any(u8::is_ascii_alphanumeric)
            && later_lines.next().is_none_or(|next| !next.iter().any(u8::is_ascii_alphanumeric))
    }

    /// The words in front would make a sentence of the new move, so it is read again without them.
    fn replace(&mut self, step: u32, bytes: Range<usize>, number: u32) -> Option<()> {
        let mut pieces = Pieces::new(self.puzzle.names());
        pieces.next(Some(&self.text[bytes.clone()]).filter(|text| !text.is_empty())?);
        let raw = pieces
            .line
            .moves
            .first()
            .filter(|raw| raw.group.is_none() && raw.wording != Wording::Wordy)?;
        let current = self.draft.as_mut().filter(|draft| !draft.is_mention());
        current.or(self.found.best.as_mut())?.replace(step, Written::new(raw, number, bytes.start))
    }
}

/// In words such as "Sorry, step 3 should be ...": each such step, and how many bytes follow its words.
fn corrections(text: &[u8]) -> Vec<(u32, usize)> {
    let text = &text[text.len().saturating_sub(cues::LEAD_BYTES)..];
    // Each byte keeps its place.
    let ascii = |byte: &u8| if byte.is_ascii() { byte.to_ascii_lowercase().into() } else { ' ' };
    let text: String = text.iter().map(ascii).collect();
    let is_padding = |character| " *#".contains(character);
    let at_step = |(at, word): (usize, &str)| {
        let (before, rest) = (
            text[..at].trim_end_matches(is_padding),
            text[at + word.len()..].trim_start_matches(is_padding),
        );
        let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let step = rest[..rest.len() - after.len()].parse().ok()?;
        let after = after.trim_start_matches(is_padding);
        let after = BRIDGES.iter().find_map(|bridge| after.strip_prefix(bridge)).unwrap_or(after);
        let mut fitting = REPLACEMENTS.iter().filter(|[lead, _]| before.ends_with(lead));
        let rest = fitting.find_map(|[_, words]| after.strip_prefix(words))?;
        (cues::is_admission(before) && !before.ends_with("after")).then_some((step, rest.len()))
    };
    text.match_indices("step").chain(text.match_indices("move")).filter_map(at_step).collect()
}
