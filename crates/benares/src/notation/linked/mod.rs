//! Moves in which an arrow or a word says which way the disc goes.

mod brackets;
mod core;
mod entry;

pub(super) use self::brackets::unwrap_pegs;
use self::core::{find_core, strange_core};
use self::entry::entry;
use super::line::{Ending, Line, Remark};
use super::raw::Wording;
use super::term::{Kind, Term, prompt_length};

/// Reads the moves of a line. Returns false if there is none in this notation.
pub(super) fn read(terms: &[Term], line: &mut Line) -> bool {
    // A prompt may speak of pegs too.
    let prompt = prompt_length(terms);
    let mut at = 0;
    while let Some(core) =
        find_core(terms, at.max(prompt)).or_else(|| strange_core(terms).filter(|_| at == 0))
    {
        let before = &terms[at..core.start];
        if at > 0 && opens_a_remark(before) && !is_a_record(before) {
            break;
        }
        if let Some(ending) = interruption(before, at > 0) {
            line.ending = ending;
            return true;
        }
        let Some((entry, end)) = entry(terms, at, &core) else {
            line.remark = Remark::Outline;
            return true;
        };
        line.moves.push(entry);
        at = end;
    }
    if at > 0 {
        read_tail(&terms[at..], line);
    }
    at > 0
}

/// Whether a line without a whole move is the wreck of one.
pub(super) fn is_broken(terms: &[Term]) -> bool {
    let has = |test: fn(&Term) -> bool| terms.iter().any(test);
    let prose = terms.iter().filter(|term| term.is_prose()).count();
    let is_about_the_list =
        has(|term| matches!(term.kind, Kind::Discs | Kind::Moves | Kind::Title | Kind::Tally(_)));
    let is_arrow = |term: &Term| matches!(term.kind, Kind::Arrow | Kind::BackArrow);
    let shows_a_stack = terms.windows(2).any(|pair| is_arrow(&pair[0]) && pair[1].is(Kind::Open));
    let arrow_at_a_value = terms.windows(2).any(|pair| {
        (is_arrow(&pair[0]) && pair[1].name.is_some())
            || (pair[0].name.is_some() && is_arrow(&pair[1]))
    });
    let names_a_disc = has(|term| matches!(term.kind, Kind::Disc(_)));
    let has_keys = is_a_record(terms);
    let has_link = has(|term| matches!(term.kind, Kind::From | Kind::To) && term.name.is_none());
    let is_a_setting =
        has(|term| term.is(Kind::Colon)) && !names_a_disc && !has(|term| term.is(Kind::Open));
    let is_a_move = has(|term| term.is(Kind::Verb)) && names_a_disc;
    !is_about_the_list
        && !shows_a_stack
        && (has_keys
            || (arrow_at_a_value && prose <= 1)
            || (is_a_move && has_link && prose <= 2)
            || (has_link && prose == 0 && !is_a_setting && has(|term| term.name.is_some())))
}

/// Whether a bracket holds both keys of a move, as in `{"from": "A", "to": null}`.
fn is_a_record(terms: &[Term]) -> bool {
    let has_key = |key| terms.windows(2).any(|pair| pair[0].is(key) && pair[1].is(Kind::Colon));
    terms.iter().any(|term| term.is(Kind::Open)) && has_key(Kind::From) && has_key(Kind::To)
}

/// Whether the terms after a move open a bracket that holds words, or go on to show the pegs.
fn opens_a_remark(terms: &[Term]) -> bool {
    let open = terms.iter().position(|term| term.is(Kind::Open));
    let unclosed = open
        .map(|open| &terms[open..])
        .filter(|rest| !rest.iter().any(|term| term.is(Kind::Close)));
    let follows_the_list =
        terms.first().is_some_and(|term| term.is(Kind::Close)) && terms.iter().any(Term::is_prose);
    follows_the_list
        || unclosed.is_some_and(|rest| rest.iter().any(Term::is_prose))
        || terms.iter().any(|term| term.is(Kind::Title))
}

/// A gap or the wreck of a move, in the terms that lead up to a move.
fn interruption(before: &[Term], follows_a_move: bool) -> Option<Ending> {
    if follows_a_move && before.iter().any(|term| term.is(Kind::Ellipsis)) {
        return Some(Ending::Gap);
    }
    if let [first, .., last] = before
        && is_a_record(before)
    {
        return Some(Ending::Garbled(first.start..last.end));
    }
    if before.iter().any(|term| term.is_prose() || matches!(term.kind, Kind::Tally(_))) {
        return None;
    }
    let label = before.iter().rposition(|term| term.is(Kind::Colon)).filter(|_| !follows_a_move);
    let clause = &before[label.map_or(0, |colon| colon + 1)..];
    let is_stray = |(index, term): &(usize, &Term)| match term.kind {
        // An arrow may serve as a bullet.
        Kind::Arrow | Kind::BackArrow => follows_a_move || *index > 0,
        Kind::Value => term.plain_number().is_none(),
        _ => false,
    };
    // A date and a time have seven numbers at most.
    let surplus = || clause.iter().filter(|term| term.is(Kind::Value)).nth(7);
    let stray = clause.iter().enumerate().find(is_stray).map(|(_, term)| term).or_else(surplus)?;
    Some(Ending::Garbled(stray.start..stray.end))
}

/// Judges what follows the last move of a line.
fn read_tail(tail: &[Term], line: &mut Line) {
    let line_moves = line.moves.len();
    let Some(last) = line.moves.last_mut() else { return };
    let content =
        || tail.iter().filter(|term| !matches!(term.kind, Kind::Close | Kind::Comma | Kind::Break));
    let Some(first) = content().next() else { return };
    let is_in_a_list = last.resume > last.span.end;
    let shows_pegs = content().any(|term| matches!(term.kind, Kind::Open | Kind::Colon));
    let is_stray = |term: &Term| {
        term.plain_number().is_none() && matches!(term.kind, Kind::Value | Kind::Arrow)
    };
    if first.is(Kind::Ellipsis) && is_in_a_list {
        line.ending = Ending::Gap;
    } else if is_a_record(tail)
        || (!shows_pegs
            && !content().any(Term::is_prose)
            && (content().any(is_stray) || is_broken(tail)))
    {
        line.ending = Ending::Garbled(first.start..tail[tail.len() - 1].end);
    } else if first.is_prose()
        || (first.is(Kind::Colon) && tail.len() == 1)
        || tail.iter().any(|term| matches!(term.kind, Kind::Tally(_)))
    {
        let is_alone = line_moves == 1 && last.wording != Wording::Plain;
        last.wording = if is_alone { Wording::Wordy } else { last.wording.max(Wording::Remarked) };
    }
}
