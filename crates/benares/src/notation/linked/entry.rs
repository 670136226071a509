//! Reads what stands around the pegs of a move: its label, disc, spares and closing.

use super::core::{Core, find_core, peg_after};
use crate::notation::raw::{RawGroup, RawMove, Shape, Wording};
use crate::notation::term::{Kind, Name, Term};

/// The move around a core, and the index after it. `None` if the words speak of the puzzle.
pub(super) fn entry(terms: &[Term], at: usize, core: &Core) -> Option<(RawMove, usize)> {
    let before = &terms[at..core.start];
    let (label, clause) = split_label(before);
    let has = |terms: &[Term], kind| terms.iter().any(|term| term.is(kind) && term.name.is_none());
    let is_prompt = has(label, Kind::Prompt);
    let is_title = |term: &Term| matches!(term.kind, Kind::Title | Kind::To | Kind::Tally(_));
    // "Move the tower from A to C"
    let moves_a_tower = has(clause, Kind::PegWord)
        && !clause
            .iter()
            .any(|term| matches!(term.kind, Kind::Disc(_) | Kind::DiscWord | Kind::Tally(_)));
    let is_alone = || find_core(terms, core.end).is_none();
    if moves_a_tower
        || [Kind::Discs, Kind::Title].into_iter().any(|kind| has(clause, kind))
        || (!is_prompt && label.iter().any(is_title) && is_alone())
    {
        return None;
    }

    let name = |index: usize| terms[index].name.unwrap_or(Name::Other);
    let is_content =
        |term: &&Term| !term.is_separator() && !matches!(term.kind, Kind::Open | Kind::Close);
    let first = clause.iter().find(is_content).unwrap_or(&terms[core.start]);
    let mut entry = RawMove::new(
        Shape::Linked,
        name(core.from),
        name(core.to),
        first.start..terms[core.end - 1].end,
    );
    let prose = clause.iter().filter(|term| term.is_prose()).count();
    // A number after a label or a prompt belongs to that, unless a colon of its own follows.
    let has_colon = clause.last().is_some_and(|term| term.is(Kind::Colon));
    if prose == 0
        && (label.is_empty()
            || has_colon
            || clause.iter().any(|term| matches!(term.kind, Kind::Step(_) | Kind::Verb)))
    {
        entry.read_numbers(clause);
    }
    let mut discs = clause.iter().chain(&terms[core.start..core.end]).filter_map(disc_number);
    entry.disc = discs.next_back().or(entry.disc);
    let (spares, end) = read_suffix(terms, before, core.end, &mut entry);

    let tally = clause.iter().find_map(|term| match term.kind {
        Kind::Tally(count) => Some(count),
        Kind::OneDisc if !spares.is_empty() => Some(1),
        _ => None,
    });
    // "n-1 discs" is no number of discs.
    let is_formula =
        || clause.iter().any(|term| term.is(Kind::Value) && term.plain_number().is_none());
    if tally.is_some() && (prose > 0 || is_formula()) {
        return None;
    }
    // `move 9 discs: A -> B` is a group for certain. Worded otherwise, it is a sentence.
    let may_be_title =
        if tally.is_some() { !has_colon || !has(clause, Kind::Verb) } else { !spares.is_empty() };
    // The other fields of `{"disc": null, "from": "A", "to": "C"}` make no sentence of it.
    let is_record = entry.closed && terms[core.start + 1].is(Kind::Colon);
    let is_wordy =
        (prose > 0 && !is_record) || may_be_title || [entry.from, entry.to] == [Name::Other; 2];
    // With a spare and no disc, it shows a call.
    entry.is_faint = may_be_title && tally.is_none() && entry.disc.is_none();
    entry.group =
        tally.map(|count| Box::new(RawGroup { count, spares, is_sentence: may_be_title }));
    entry.wording = match (is_wordy, label.is_empty()) {
        (true, _) => Wording::Wordy,
        (false, false) => Wording::Labelled,
        (false, true) => Wording::Plain,
    };
    entry.set_pattern((may_be_title, core.start != core.from));
    Some((entry, end))
}

fn disc_number(term: &Term) -> Option<u32> {
    match term.kind {
        Kind::Disc(disc) => Some(disc),
        _ => None,
    }
}

/// Cuts off a label: words up to a colon, such as a prompt. `Step 1:` and `Disc 1:` are no labels.
fn split_label(before: &[Term]) -> (&[Term], &[Term]) {
    let last_word = before.iter().rposition(|term| term.is_prose() || term.is(Kind::To));
    let colon = last_word
        .and_then(|word| Some(word + before[word..].iter().position(|term| term.is(Kind::Colon))?));
    // In "Shift disc 1: A -> C" the disc belongs to the move.
    let colon = colon.filter(|&colon| disc_number(&before[colon.saturating_sub(1)]).is_none());
    before.split_at(colon.map_or(0, |colon| colon + 1))
}

/// Reads what may follow the pegs: the spares, the disc, and whatever closes the move. Returns the
/// spares and the index after it all.
fn read_suffix(
    terms: &[Term],
    before: &[Term],
    mut at: usize,
    entry: &mut RawMove,
) -> (Vec<Name>, usize) {
    let kind = |index: usize| terms.get(index).map(|term| term.kind);
    let is_bracket = |term: &&Term| matches!(term.kind, Kind::Open | Kind::Close);
    let in_brackets = before.iter().rfind(is_bracket).is_some_and(|term| term.is(Kind::Open));
    let is_keyed = kind(at - 2) == Some(Kind::Colon);
    let mut spares = Vec::new();
    let lead = usize::from(matches!(kind(at), Some(Kind::Comma | Kind::Open)));
    let starts_a_move = |index| matches!(kind(index + 1), Some(Kind::Arrow | Kind::To));
    if kind(at + lead) == Some(Kind::Using) && !starts_a_move(at + lead) {
        let mut next = peg_after(terms, at + lead);
        while let Some(index) = next.filter(|&index| !starts_a_move(index)) {
            spares.extend(terms[index].name);
            (at, entry.span.end) = (index + 1, terms[index].end);
            let index = at + usize::from(kind(at) == Some(Kind::Comma));
            next = (terms.get(index).and_then(|term| term.name)).map(|_| index);
        }
    }
    let lead =
        usize::from(kind(at) == Some(Kind::Open) || (in_brackets && kind(at) == Some(Kind::Comma)));
    if let (Some(Kind::Disc(disc)), None | Some(Kind::Close)) =
        (kind(at + lead), kind(at + lead + 1))
    {
        entry.disc = entry.disc.or(Some(disc));
        at += lead + 1;
        entry.span.end = terms[at - 1].end;
    }
    if let Some(close) = in_brackets.then(|| record_length(&terms[at..], is_keyed)).flatten() {
        entry.disc = entry.disc.or(terms[at..at + close].iter().find_map(disc_number));
        (at, entry.closed) = (at + close + 1, true);
    } else if matches!(kind(at), Some(Kind::Comma | Kind::Break)) {
        (at, entry.closed) = (at + 1, !in_brackets);
    }
    entry.resume = terms[at - 1].end;
    (spares, at)
}

/// How many terms come before the bracket that closes a move. After keys and values there may be
/// any others, such as a reason or the state of the pegs.
fn record_length(rest: &[Term], is_keyed: bool) -> Option<usize> {
    let mut depth = 0;
    for (index, term) in rest.iter().enumerate().take(if is_keyed { 200 } else { 12 }) {
        match term.kind {
            Kind::Close if depth == 0 => return Some(index),
            Kind::Close => depth -= 1,
            Kind::Open if is_keyed => depth += 1,
            Kind::Open | Kind::Arrow | Kind::To if !is_keyed => break,
            _ => {}
        }
    }
    None
}
