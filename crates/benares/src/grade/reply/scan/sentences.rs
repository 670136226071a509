//! Parts a paragraph where it announces another list: "... B -> C. Final answer: A -> B, ...".

use memchr::{memchr_iter, memchr2, memmem, memrchr3};

use super::cues::{self, Cue, LEAD_BYTES};
use crate::PegNames;
use crate::notation::Pieces;

/// A full stop this early in a line ends a step's number.
const SHORTEST_SENTENCE: usize = 6;
const VERB: &str = "answer is ";

/// The places in a text that have to be read as if they began a line, in order.
pub(super) fn fresh_starts(text: &[u8], names: &PegNames) -> Vec<usize> {
    let labels = memchr_iter(b':', text).filter_map(|colon| {
        let start = sentence_start(text, colon)?;
        let is_last = !rest_of_line(text, colon).iter().any(u8::is_ascii_alphanumeric);
        let moves = || if is_last { 1 } else { count_moves(rest_of_line(text, start), names) };
        announces(&text[start..colon], moves).then_some(start)
    });
    let verbs = memmem::find_iter(text, VERB)
        .map(|at| at + VERB.len())
        .filter(|&end| count_moves(rest_of_line(text, end), names) > 1)
        .flat_map(|end| sentence_start(text, end).into_iter().chain([end]));
    let mut starts: Vec<usize> = labels.chain(verbs).collect();
    starts.sort_unstable();
    starts
}

/// Whether some words announce another list. With too few moves after them, they are only a remark.
pub(super) fn announces(words: &[u8], moves: impl FnOnce() -> usize) -> bool {
    match cues::cue(words) {
        Cue::Answer => moves() > 0,
        Cue::Check => moves() > 1,
        _ => false,
    }
}

/// Where the words before `end` begin, if they follow a sentence on their line and are no comment.
fn sentence_start(text: &[u8], end: usize) -> Option<usize> {
    let lead = &text[end.saturating_sub(LEAD_BYTES)..end];
    let line = &lead[memrchr3(b'\n', b'\r', b':', lead).map_or(0, |at| at + 1)..];
    let stop = line.windows(2).rposition(|pair| matches!(pair, [b'.' | b'!' | b'?', b' ']))?;
    (stop >= SHORTEST_SENTENCE && !line.contains(&b'#')).then_some(end - line.len() + stop + 2)
}

fn rest_of_line(text: &[u8], start: usize) -> &[u8] {
    let rest = &text[start..text.len().min(start + LEAD_BYTES)];
    &rest[..memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())]
}

fn count_moves(line: &[u8], names: &PegNames) -> usize {
    let mut pieces = Pieces::new(names);
    if !line.is_empty() {
        pieces.next(line);
    }
    pieces.line.moves.len()
}
