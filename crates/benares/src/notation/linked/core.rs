//! Finds the two pegs of a move, and the link between them.

use crate::notation::term::{Kind, Term};

/// The heart of a move, as indices into the terms: `from A to C`, `A -> C`, `C <- A`.
pub(super) struct Core {
    pub start: usize,
    pub from: usize,
    pub to: usize,
    pub end: usize,
}

fn is_link(term: &Term) -> bool {
    term.is(Kind::Arrow) || (term.is(Kind::To) && !term.is_role())
}

/// The index of the peg that a keyword introduces, past any colon or repeated keyword.
pub(super) fn peg_after(terms: &[Term], keyword: usize) -> Option<usize> {
    // Python 2 prints `('from', 'A', 'to', 'C')`.
    let in_tuple = terms[0].is(Kind::Open) && terms.get(1).is_some_and(|term| term.is(Kind::Verb));
    let is_padding = |term: &Term| {
        term.name.is_none()
            && (matches!(term.kind, Kind::Colon | Kind::From | Kind::To | Kind::PegWord)
                || (in_tuple && term.is(Kind::Comma))
                || (matches!(term.kind, Kind::Disc(_))
                    && terms[keyword].is(Kind::Arrow)
                    && terms[keyword].end == term.start))
    };
    let index = (keyword + 1..terms.len()).take(4).find(|&index| !is_padding(&terms[index]))?;
    terms[index].name.map(|_| index)
}

/// After a keyword and its peg, the index of the term that should be the other keyword.
fn keyword_after(terms: &[Term], peg: usize) -> Option<usize> {
    let is_padding = |term: &Term| {
        term.name.is_none()
            && matches!(
                term.kind,
                Kind::Comma | Kind::Break | Kind::Dash | Kind::Disc(_) | Kind::Verb | Kind::PegWord
            )
    };
    (peg + 1..terms.len()).take(4).find(|&index| !is_padding(&terms[index]))
}

pub(super) fn find_core(terms: &[Term], at: usize) -> Option<Core> {
    (at..terms.len()).find_map(|start| {
        let first = &terms[start];
        let keyed = |is_second: fn(&Term) -> bool| {
            let first_peg = peg_after(terms, start)?;
            let second =
                keyword_after(terms, first_peg).filter(|&index| is_second(&terms[index]))?;
            Some((first_peg, peg_after(terms, second)?))
        };
        let forwards = |(from, to)| Core { start, from, to, end: to + 1 };
        let backwards = |(to, from)| Core { start, from, to, end: from + 1 };
        let by_keyword = match first.kind {
            Kind::From if !first.is_role() => keyed(is_link).map(forwards),
            Kind::To if !first.is_role() => {
                keyed(|term| term.is(Kind::From) && !term.is_role()).map(backwards)
            }
            _ => None,
        };
        by_keyword.or_else(|| {
            let skip = usize::from(terms.get(start + 1)?.is(Kind::PegWord));
            let link = first.name.and(terms.get(start + 1 + skip))?;
            let pegs = || Some((start, peg_after(terms, start + 1 + skip)?));
            match link.kind {
                Kind::BackArrow => pegs().map(backwards),
                _ if is_link(link) => pegs().map(forwards),
                _ => None,
            }
        })
    })
}

/// A line that is plainly a move, between words that name no peg: `A -> None`.
pub(super) fn strange_core(terms: &[Term]) -> Option<Core> {
    let [before @ .., from, link, to] = terms else { return None };
    let could_be_peg =
        |term: &Term| term.name.is_some() || matches!(term.kind, Kind::Unknown | Kind::Letters);
    let keyed = before.last().is_some_and(|term| term.is(Kind::From));
    let is_move = (link.is(Kind::Arrow) || (keyed && is_link(link)))
        && could_be_peg(from)
        && could_be_peg(to)
        && !before.iter().any(Term::is_prose);
    let at = before.len();
    is_move.then(|| Core { start: at - usize::from(keyed), from: at, to: at + 2, end: at + 3 })
}
