//! Pegs that stand in brackets of their own: `from [A] to [C]`.

use crate::notation::term::{Kind, Name, Term};

/// Drops the brackets around each such peg.
pub(in crate::notation) fn unwrap_pegs(terms: &mut Vec<Term>) {
    let (mut kept, mut index) = (0, 0);
    while index < terms.len() {
        let is_wrapped = is_wrapped_peg(&terms[..kept], &terms[index..]);
        // In `source [A]`, the role is a key.
        if let Some(role) = terms[..kept].last_mut().filter(|term| is_wrapped && term.is_role()) {
            role.name = None;
        }
        terms[kept] = terms[index + usize::from(is_wrapped)];
        (kept, index) = (kept + 1, index + if is_wrapped { 3 } else { 1 });
    }
    terms.truncate(kept);
}

fn is_link(term: &Term) -> bool {
    matches!(term.kind, Kind::From | Kind::To | Kind::Arrow | Kind::PegWord)
}

/// Whether `rest` begins with one name in brackets, beside a link.
fn is_wrapped_peg(before: &[Term], rest: &[Term]) -> bool {
    let [open, name, close, after @ ..] = rest else { return false };
    if !(open.is(Kind::Open) && name.name.is_some() && close.is(Kind::Close)) {
        return false;
    }
    match (before, after) {
        // `C -> [1]` and `C: [1]` show a stack.
        ([.., Term { name: Some(Name::Letter(_)), .. }, _], _) if name.plain_number().is_some() => {
            false
        }
        ([.., last], _) if last.is(Kind::Colon) => false,
        ([.., last], _) if is_link(last) => true,
        (_, [link, open, ..]) => is_link(link) && open.is(Kind::Open),
        _ => false,
    }
}
