//! What the words near a list say about it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// What the text that leads up to a list announces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Cue {
    #[default]
    None,
    /// "The first 10 moves".
    Beginning,
    /// "The last 10 moves".
    Ending,
    /// Another puzzle, or how not to solve this one.
    Aside,
    /// An answer, or a new attempt.
    Answer,
    Example,
    /// A walk through another list.
    Check,
    /// More of the list before.
    Sequel,
    /// Some list or other.
    Listing,
    /// The next stage of one list.
    Stage,
    /// Words on the discs and pegs.
    Remark,
}

/// Where a line has words of several cues, the first here counts.
#[rustfmt::skip]
const CUES: [(Cue, &[&str]); 10] = [
    (Cue::Beginning, &["first few", "the beginning of", "start of the", "begins", "starts with"]),
    (Cue::Ending, &["last few", "final few", "middle move"]),
    (Cue::Aside, &["common mistake", "for comparison", "if you want the tower", "per disk", "why it works"]),
    (Cue::Answer, &[
        "answer", "boxed", "submi", "in short", "final sequence", "final list", "final solution", "final move list",
        "corrected", "correction", "correct sequence", "correct solution", "correct list", "revis", "actually",
        "instead", "wait", "mistake", "complete sequence", "complete list", "complete solution", "full sequence",
        "full list", "start over", "try again", "redo", "restart", "all together",
    ]),
    (Cue::Example, &["example", "e.g.", "illustrat", "sample"]),
    (Cue::Check, &["verif", "check", "confirm", "explan", "trace", "tracing", "walk", "breakdown", "recap", "key move", "key step"]),
    (Cue::Sequel, &["continu", "part ", "next batch", "remaining moves"]),
    (Cue::Listing, &["sequence", "solution", "list", "moves", "here", "summar", "output", "form"]),
    (Cue::Stage, &["step", "phase", "stage", "next", "then", "finally"]),
    (Cue::Remark, &["disk", "disc", "peg"]),
];

#[rustfmt::skip]
const OMISSION: [&str; 13] = [
    "omitted", "and so on", "and so forth", "truncated", "brevity", "etc.", "pattern continues", "same pattern",
    "continue the pattern", "continue this pattern", "continue in the same", "moves continue", "continue similarly",
];

#[rustfmt::skip]
const ADMISSION: [&str; 11] = [
    "correction", "wait", "actually", "mistake", "oops", "sorry", "error", "wrong", "typo", "fix", "edit",
];

#[rustfmt::skip]
const LIST_NAMES: [&str; 9] = [
    "answer", "sequence", "solution", "list", "corrected", "correction", "again", "verification", "verify",
];

const CODE: [&str; 9] =
    ["def ", "function ", "fn ", "void ", "return ", "print(", "console.log(", "for (", "while ("];

/// Only the end of a long text introduces what follows it.
pub(super) const LEAD_BYTES: usize = 240;

/// Phrases by their first two letters, so that a text is looked through once for them all.
struct Phrases(FxHashMap<[u8; 2], Vec<(usize, &'static str)>>);

impl Phrases {
    fn new(kinds: impl IntoIterator<Item = &'static [&'static str]>) -> Phrases {
        let mut phrases = Phrases(FxHashMap::default());
        for (kind, phrase) in kinds
            .into_iter()
            .enumerate()
            .flat_map(|(kind, all)| all.iter().map(move |phrase| (kind, *phrase)))
        {
            phrases
                .0
                .entry([phrase.as_bytes()[0], phrase.as_bytes()[1]])
                .or_default()
                .push((kind, phrase));
        }
        phrases
    }

    /// The first kind of which a phrase begins a word of the text.
    fn first_kind(&self, text: &str) -> Option<usize> {
        let text = text.as_bytes();
        let starts = (0..text.len()).filter(|&at| at == 0 || !text[at - 1].is_ascii_alphabetic());
        let found = starts.filter_map(|at| {
            let candidates = self.0.get(text[at..].first_chunk()?)?;
            candidates.iter().find(|(_, phrase)| text[at..].starts_with(phrase.as_bytes()))
        });
        found.map(|(kind, _)| *kind).min()
    }
}

static CUE_PHRASES: LazyLock<Phrases> =
    LazyLock::new(|| Phrases::new(CUES.map(|(_, words)| words)));
static OMISSION_PHRASES: LazyLock<Phrases> = LazyLock::new(|| Phrases::new([&OMISSION[..]]));

fn lower_case(text: &[u8]) -> String {
    String::from_utf8_lossy(text).to_ascii_lowercase()
}

fn is_words(line: &&str) -> bool {
    line.contains(char::is_alphabetic) && !line.trim_start().starts_with("```")
}

/// The cue in the last two lines of words before a list.
pub(super) fn cue(before: &[u8]) -> Cue {
    let before = lead(before);
    if !before.iter().any(u8::is_ascii_alphabetic) {
        return Cue::None;
    }
    let text = lower_case(before);
    let of_line = |line: &str| {
        let counts_moves = |word: &str| {
            let is_count = |rest: &str| {
                rest.starts_with(|first: char| first.is_ascii_digit()) && rest.contains("moves")
            };
            line.contains(word) && line.split(word).skip(1).any(is_count)
        };
        let counted = [("first ", Cue::Beginning), ("last ", Cue::Ending)]
            .into_iter()
            .find(|(word, _)| counts_moves(word));
        counted
            .map(|(_, cue)| cue)
            .or_else(|| CUE_PHRASES.first_kind(line).map(|kind| CUES[kind].0))
    };
    let mut cues = text.lines().rev().filter(is_words).take(2).filter_map(of_line);
    let is_weak = |cue| matches!(cue, Cue::Listing | Cue::Stage | Cue::Remark);
    match (cues.next(), cues.next()) {
        // "Phase 2" goes on with a list, even after a check of the first phase.
        (Some(Cue::Stage), Some(Cue::Check)) if names_a_later_stage(before) => Cue::Stage,
        // "Final answer" above "moves = [" says more than the nearer line.
        (Some(nearer), Some(earlier)) if is_weak(nearer) && !is_weak(earlier) => earlier,
        (nearer, _) => nearer.unwrap_or_default(),
    }
}

/// The number that a text begins with, and the rest.
pub(super) fn leading_number(text: &str) -> Option<(u32, &str)> {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

fn numbers_after<'a>(word: &'a str, text: &'a str) -> impl Iterator<Item = (u32, &'a str)> {
    text.match_indices(word).filter_map(move |(at, _)| leading_number(&text[at + word.len()..]))
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|character: char| !character.is_alphabetic()).filter(|word| !word.is_empty())
}

pub(super) fn lead(before: &[u8]) -> &[u8] {
    &before[before.len().saturating_sub(LEAD_BYTES)..]
}

fn last_line(before: &[u8]) -> String {
    lower_case(lead(before)).lines().rfind(is_words).unwrap_or_default().to_owned()
}

fn names_a_later_stage(before: &[u8]) -> bool {
    let line = last_line(before);
    ["phase ", "stage ", "step "]
        .iter()
        .any(|word| numbers_after(word, &line).any(|(number, _)| number > 1))
}

/// The size of puzzle that the words before a list give: "Now for 4 disks:".
pub(super) fn announced_discs(before: &[u8]) -> Option<u32> {
    let line = last_line(before);
    let numbers = ["for ", "with "].into_iter().flat_map(|word| numbers_after(word, &line));
    let ends_the_line = |rest: &str| ["disks:", "discs:"].contains(&rest.trim_matches([' ', '*']));
    numbers.filter(|(_, rest)| ends_the_line(rest)).map(|(discs, _)| discs).next()
}

pub(super) fn is_final(before: &[u8]) -> bool {
    let line = last_line(before);
    let words = Vec::from_iter(words(&line));
    matches!(
        words.strip_suffix(&["is"]).unwrap_or(&words),
        ["answer"] | [.., "final" | "the", "answer"]
    )
}

/// Whether some words announce an answer or a check, and end by naming it. Within a paragraph, a
/// "wait" or an "instead" is too little to part two moves.
pub(super) fn names_a_list(label: &[u8]) -> bool {
    ends_in_a_list_name(label) && matches!(cue(label), Cue::Answer | Cue::Check)
}

pub(super) fn ends_in_a_list_name(label: &[u8]) -> bool {
    let mut words = label.rsplit(|byte| !byte.is_ascii_alphabetic());
    let is_known = |word: &[u8], known: &str| word.eq_ignore_ascii_case(known.as_bytes());
    words
        .find(|word| !word.is_empty() && !is_known(word, "is") && !is_known(word, "moves"))
        .is_some_and(|last| LIST_NAMES.iter().any(|known| is_known(last, known)))
}

/// Whether some words may speak of a part or another case: "for two disks the answer".
pub(super) fn is_qualified(subject: &[u8]) -> bool {
    words(&lower_case(subject)).any(|word| ["for", "with", "if", "when", "rest"].contains(&word))
}

/// Whether some words own up to a mistake.
pub(super) fn is_admission(before: &[u8]) -> bool {
    let text = lower_case(lead(before));
    let mut previous = "";
    words(&text).any(|word| {
        let is_denied = ["no", "not", "any", "common"].contains(&previous);
        previous = word;
        !is_denied
            && ADMISSION.iter().any(|known| matches!(word.strip_prefix(known), Some("" | "s")))
    })
}

/// Whether a remark inside a list stands for moves that are left out.
pub(super) fn is_omission(remark: &[u8]) -> bool {
    let text = lower_case(&remark[..remark.len().min(LEAD_BYTES)]);
    let words =
        text.trim_start_matches(|first: char| !first.is_alphanumeric() && !".…".contains(first));
    words.starts_with("..")
        || words.starts_with('…')
        || OMISSION_PHRASES.first_kind(words).is_some()
}

pub(super) fn is_code(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    CODE.iter().any(|start| line.starts_with(start.as_bytes())) && line.contains(&b'(')
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_guide_lists_every_word() {
        let guide = include_str!("../../../../../docs/researchers.md");
        let cues = super::CUES.iter().flat_map(|(_, words)| *words);
        for word in cues.chain(&super::OMISSION).chain(&super::ADMISSION).chain(&super::LIST_NAMES)
        {
            assert!(guide.contains(&format!("`{}`", word.trim())), "{word}");
        }
    }
}
