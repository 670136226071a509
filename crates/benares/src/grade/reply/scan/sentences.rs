//! Parts a paragraph where it announces another list: "... B -> C. Final answer: A -> B, ...".

use memchr::{memchr_iter, memchr2, memmem};

use super::cues::{self, LEAD_BYTES};
use super::{moves_alone, split_last_line};
use crate::PegNames;

/// A full stop this early in a line ends a step's number.
const SHORTEST_SENTENCE: usize = 6;

/// The places in a text that have to be read as if they began a line, in order.
pub(super) fn fresh_starts(text: &[u8], names: &PegNames) -> Vec<usize> {
    let moves_from = |start| moves_alone(rest_of_line(text, start), names).len();
    // Only for speed: nearly every colon and "is" fails this.
    let follows_a_name = |&at: &usize| cues::ends_in_a_list_name(cues::lead(&text[..at]));
    let labels = memchr_iter(b':', text).filter(follows_a_name).filter_map(|colon| {
        let start = sentence_start(text, colon)?;
        let is_last = || !rest_of_line(text, colon).iter().any(u8::is_ascii_alphanumeric);
        (cues::names_a_list(&text[start..colon]) && (is_last() || moves_from(start) > 0))
            .then_some(start)
    });
    let assignments =
        memmem::find_iter(text, "moves = [").filter(|&at| line_before(text, at).contains(&b']'));
    let statements = memmem::find_iter(text, " is ").filter(follows_a_name).flat_map(|verb| {
        let (start, end) = (sentence_start(text, verb), verb + " is ".len());
        let subject = start.map_or_else(|| clause(text, verb), |start| &text[start..verb]);
        let is_announced =
            cues::names_a_list(subject) && !cues::is_qualified(subject) && moves_from(end) > 1;
        [start, Some(end)].into_iter().flatten().filter(move |_| is_announced)
    });
    let mut starts: Vec<usize> = labels.chain(assignments).chain(statements).collect();
    starts.sort_unstable();
    starts
}

fn line_before(text: &[u8], end: usize) -> &[u8] {
    split_last_line(cues::lead(&text[..end])).1
}

/// What stands before `end` on its line, after any label.
fn clause(text: &[u8], end: usize) -> &[u8] {
    line_before(text, end).rsplit(|&byte| byte == b':').next().unwrap_or_default()
}

/// Where the words before `end` begin, if they follow a sentence on their line and are no comment.
fn sentence_start(text: &[u8], end: usize) -> Option<usize> {
    let clause = clause(text, end);
    let is_stop = |pair: &[u8]| matches!(pair, [b'.' | b'!' | b'?' | b';' | b'*', b' ']);
    let stop = clause.windows(2).rposition(is_stop)?;
    (stop >= SHORTEST_SENTENCE && !clause.contains(&b'#')).then_some(end - clause.len() + stop + 2)
}

fn rest_of_line(text: &[u8], start: usize) -> &[u8] {
    let rest = &text[start..text.len().min(start + LEAD_BYTES)];
    &rest[..memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())]
}
