//! Moves given as values alone, in brackets or not: `[1, 0, 2]`, `1 3`, `A,C`, `ACAB`.

mod split;

use std::ops::Range;

use self::split::split;
use super::line::{Ending, Line, Remark};
use super::raw::{Shape, Wording};
use super::term::{Kind, Name, Term, prompt_length};

pub(super) fn read(terms: &[Term], text: &[u8], line: &mut Line) {
    // `Enter n (1-10):` holds no move.
    let prompt = prompt_length(terms);
    let first_open = (prompt..terms.len()).find(|&index| terms[index].is(Kind::Open));
    let values_before =
        |open: usize| terms[..open].iter().filter(|term| term.is(Kind::Value)).count();
    match first_open {
        Some(open) if values_before(open) < 2 || terms[..open].iter().any(Term::is_prose) => {
            read_tuples(terms, open, text, line);
        }
        _ => read_values(&terms[..first_open.unwrap_or(terms.len())], text, line),
    }
}

fn span(terms: &[Term]) -> Range<u32> {
    terms.first().map_or(0, |first| first.start)..terms.last().map_or(0, |last| last.end)
}

/// Whether terms begin with a peg that is then drawn: `A: 3 2 1`, `Peg 0: [3, 2, 1]`.
fn is_peg_heading(terms: &[Term]) -> bool {
    let mut content = terms
        .iter()
        .filter(|term| !term.is_separator() && !term.is_prose() && !term.is(Kind::Arrow));
    let is_peg = |term: &Term| {
        term.plain_number().is_none()
            && (term.name.is_some()
                || term.is(Kind::From)
                || term.is(Kind::To)
                || term.is(Kind::Using))
    };
    content.next().is_some_and(is_peg) && content.all(|term| term.plain_number().is_some())
}

/// Whether brackets show stacks of discs: `[[3, 2], [], [1]]`.
fn is_picture(terms: &[Term]) -> bool {
    let (mut brackets, mut short) = (0, false);
    for (index, _) in terms.iter().enumerate().filter(|(_, term)| term.is(Kind::Open)) {
        let inside = terms[index + 1..]
            .iter()
            .take_while(|term| !matches!(term.kind, Kind::Open | Kind::Close));
        let length = inside.clone().count();
        if !terms.get(index + 1 + length).is_some_and(|term| term.is(Kind::Close)) {
            continue;
        }
        let discs = inside.filter(|term| !term.is_separator()).map(Term::plain_number);
        let falls = discs.clone().is_sorted_by(|lower, upper| lower > upper);
        let rises = || discs.clone().is_sorted_by(|upper, lower| upper < lower);
        if discs.clone().any(|disc| disc.unwrap_or(0) == 0) || !(falls || rises()) {
            return false;
        }
        (brackets, short) = (brackets + 1, short || discs.count() < 2);
    }
    short && (brackets > 1 || terms.len() < 5)
}

fn read_tuples(terms: &[Term], first_open: usize, text: &[u8], line: &mut Line) {
    let label = &terms[..first_open];
    let is_call =
        label.last().is_some_and(|word| word.is_prose() && word.end == terms[first_open].start);
    let holds_numbers = terms
        .get(first_open + 1)
        .is_none_or(|term| term.name.is_none() || term.plain_number().is_some());
    if (is_peg_heading(label) && holds_numbers) || is_picture(&terms[first_open..]) {
        line.remark = Remark::Picture;
        return;
    }
    let wording = match label.iter().rposition(Term::is_prose) {
        _ if is_call => return,
        None => Wording::Plain,
        Some(word) if label[word..].iter().any(|term| term.is(Kind::Colon)) => Wording::Labelled,
        Some(_) => Wording::Wordy,
    };
    let mut at = if wording == Wording::Plain { 0 } else { first_open };
    while at < terms.len() {
        let rest = &terms[at..];
        let close = rest.iter().position(|term| term.is(Kind::Close)).unwrap_or(rest.len());
        let open = rest[..close].iter().rposition(|term| term.is(Kind::Open));
        let (before, inside) = rest[..close].split_at(open.map_or(close, |open| open + 1));
        let started = !line.moves.is_empty();
        if before.iter().chain(inside.first()).any(|term| term.is(Kind::Ellipsis)) {
            line.ending = Ending::Gap;
            return;
        }
        let is_remark = |term: &Term| term.is_prose() || term.is(Kind::Arrow);
        let is_nested = before.iter().filter(|term| term.is(Kind::Open)).count() > 1;
        if started && (before.iter().any(is_remark) || (is_nested && is_picture(rest))) {
            // Between two commas, words stand where a move should.
            if let [first, .., last, _] = before
                && first.is(Kind::Comma)
                && last.is(Kind::Comma)
                && open.is_some()
            {
                line.ending = Ending::Garbled(first.end..last.start);
            }

            return;
        }
        if inside.iter().any(|term| term.name.is_some() || term.is(Kind::Letters)) {
            let whole = span(&rest[before.len() - 1..rest.len().min(close + 1)]);
            let count = line.moves.len();
            let is_whole = close < rest.len() && split(inside, text, Shape::Tuple, line);
            if !is_whole {
                let prose = inside.iter().filter(|term| term.is_prose()).count();
                let is_aside =
                    prose > 1 || (prose == 1 && !inside.iter().any(|term| term.is(Kind::Comma)));
                if !is_aside && (started || wording != Wording::Wordy) {
                    line.ending = Ending::Garbled(whole);
                }
                return;
            }
            if let [entry] = &mut line.moves[count..] {
                entry.step = entry.step.or(step_label(before));
                (entry.resume, entry.span, entry.closed) = (whole.end, whole, true);
            }
            line.moves[count..]
                .iter_mut()
                .for_each(|entry| entry.wording = entry.wording.max(wording));
        } else if started && open.is_none() && before.iter().any(|term| term.is(Kind::Value)) {
            line.ending = Ending::Garbled(span(before));
            return;
        }
        at += close + 1;
    }
}

fn step_label(before: &[Term]) -> Option<u32> {
    before.iter().find_map(|term| match term.kind {
        Kind::Step(step) => Some(step),
        _ => term.plain_number(),
    })
}

fn read_values(terms: &[Term], text: &[u8], line: &mut Line) {
    let is_word = |term: &Term| term.is_prose() && !term.is(Kind::Letters);
    let colon = terms.iter().position(|term| term.is(Kind::Colon));
    // `n = ` is a prompt too.
    let begins_with_a_move =
        terms.iter().take_while(|term| !is_word(term)).filter(|term| term.name.is_some()).count()
            > 1;
    let colon = colon.filter(|&colon| !begins_with_a_move || colon == 1);
    let is_label = |&colon: &usize| {
        terms[..colon].iter().any(is_word)
            || (colon == 1 && terms[0].name == Some(Name::Letter(b'N')))
    };
    let label = colon.filter(is_label).map_or(0, |colon| colon + 1);
    let clause = &terms[label..];
    let end = clause.iter().position(|term| is_word(term) || term.is(Kind::Ellipsis));
    let (values, tail) = clause.split_at(end.unwrap_or(clause.len()));
    let has_gap = tail.first().is_some_and(|term| term.is(Kind::Ellipsis));
    let wording = match label {
        _ if !tail.is_empty() && !has_gap => Wording::Wordy,
        0 => Wording::Plain,
        _ => Wording::Labelled,
    };
    let names = || values.iter().filter_map(|term| term.name);
    let is_legend = names().count() > 2
        && names().zip(b'A'..).all(|(name, letter)| name == Name::Letter(letter));
    if let [verb, number] | [verb, number, Term { kind: Kind::Colon, .. }] = values
        && verb.is(Kind::Verb)
        && number.plain_number().is_some()
    {
        // The heading `Move 1`.
        return;
    }
    if matches!(values, [word] if word.is_role()) {
        // The banner `Start` or `The end`.
        return;
    }
    let is_lone_peg = values.len() == 1 && values[0].is(Kind::Value);
    let is_labelled = |kind| terms[..label].iter().any(|term| term.is(kind));
    let is_title = !values.is_empty() && is_labelled(Kind::Title) && !is_labelled(Kind::Prompt);
    let is_setting = values.iter().any(|term| {
        term.name.is_none() && matches!(term.kind, Kind::From | Kind::To | Kind::Using)
    });
    if is_legend || is_title || is_setting || (is_peg_heading(values) && !is_lone_peg) {
        line.remark = Remark::Picture;
    } else if split(values, text, Shape::Bare, line) {
        line.moves.iter_mut().for_each(|entry| entry.wording = entry.wording.max(wording));
        line.ending = if has_gap { Ending::Gap } else { Ending::Clean };
    } else if wording != Wording::Plain && line.moves.is_empty() {
        if label == 0 && tail.len() == 1 && names().count() == 1 {
            line.remark = Remark::Stray;
        }
    } else if values
        .iter()
        .any(|term| matches!(term.kind, Kind::Value | Kind::Letters | Kind::Disc(_)))
    {
        let read = line.moves.last().map_or(0, |last| last.resume);
        line.ending = Ending::Garbled(span(values).start.max(read)..span(values).end);
    }
}
