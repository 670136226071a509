//! Moves in a language whose words the vocabulary lacks: `Mover disco 1 de A a C`.

use super::raw::{RawMove, Shape, Wording};
use super::term::{Kind, Name, Term};
use super::vocabulary::is_foreign_disc;
use crate::MAX_PEGS;

/// Two pegs among other words, of which the first is taken for the source: capital letters, or
/// numbers beside that of a disc. One such line proves nothing, so its pattern holds the very words,
/// and only a neighbour can vouch for it.
pub(super) fn read(terms: &[Term], text: &[u8]) -> Option<RawMove> {
    let bytes = |term: &Term| &text[term.start as usize..term.end as usize];
    let is_small_letter = |term: &Term| matches!(bytes(term), [b'a'..=b'z']);
    let is_word =
        |term: &&Term| matches!(term.kind, Kind::Unknown | Kind::Letters) || is_small_letter(term);
    let is_letter = |term: &Term| {
        matches!(term.name, Some(Name::Letter(_) | Name::Declared(_))) && !is_small_letter(term)
    };
    let is_foreign =
        |term: &Term| is_word(&term) || matches!(term.kind, Kind::Step(_) | Kind::Colon);
    let is_figure =
        |term: &Term| term.plain_number().is_some_and(|number| number <= MAX_PEGS.into());
    let (first, second) = if terms.iter().any(is_letter) {
        let is_english = |term: &Term| matches!(term.kind, Kind::Title | Kind::Discs | Kind::Open);
        let [first, second] =
            positions(terms, is_letter).filter(|_| !terms.iter().any(is_english))?;
        (first, second)
    } else {
        let [count, first, second] = match positions(terms, |term| !is_foreign(term))? {
            [first, second, last] if is_foreign_disc(bytes(&terms[last - 1])) => {
                [last, first, second]
            }
            in_order => in_order,
        };
        let are_numbers = terms[count].plain_number().is_some()
            && is_figure(&terms[first])
            && is_figure(&terms[second]);
        are_numbers.then_some((first, second))?
    };
    let has_word = |terms: &[Term]| terms.iter().any(|term| is_word(&term));
    if !has_word(&terms[..first]) || !has_word(&terms[first..second]) {
        return None;
    }
    let (from, to) = (terms[first], terms[second]);
    let mut entry = RawMove::new(Shape::Sentence, from.name?, to.name?, terms[0].start..to.end);
    entry
        .read_numbers(&[&terms[..first], &terms[first + 1..second], &terms[second + 1..]].concat());
    (entry.wording, entry.is_faint) = (Wording::Wordy, true);
    entry.set_pattern(terms[first..second].iter().filter(is_word).map(bytes).collect::<Vec<_>>());
    Some(entry)
}

/// Where the terms stand that pass a test, if there are just so many.
fn positions<const N: usize>(terms: &[Term], test: impl Fn(&Term) -> bool) -> Option<[usize; N]> {
    let mut found = (0..terms.len()).filter(|&index| test(&terms[index]));
    let mut indices = [0; N];
    for index in &mut indices {
        *index = found.next()?;
    }
    found.next().is_none().then_some(indices)
}
