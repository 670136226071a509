//! Which moves belong to a list, and to which.

use std::ops::Range;

use super::{Cue, Interval, Scanner, Written, cues};
use crate::notation::{Family, Line, Name, Pieces, RawMove, Shape, Wording};

impl Scanner<'_> {
    /// Whether a line's moves belong to a list, and are not a template, a heading or a remark.
    pub(super) fn holds_moves(&self, line: &Line, bytes: Range<usize>) -> bool {
        let Some(first) = line.moves.first() else { return false };
        let is_wordy = first.wording == Wording::Wordy;
        if (line.moves.len() == 1 && self.is_heading(first, bytes)) || self.is_template(first) {
            return false;
        }
        let is_many = line.moves.len() > 2;
        let Some(draft) = self.draft.as_ref().filter(|draft| draft.has_plain_move) else {
            return matches!(first.shape, Shape::Linked | Shape::Sentence) || !is_wordy || is_many;
        };
        let is_alike = draft.shape() == Some(first.shape);
        match first.shape {
            _ if is_many && first.shape != Shape::Linked => true,
            _ if is_wordy => {
                let narrates = self.interval == Interval::Nothing
                    && (draft.is_narrated || draft.moves.len() == 1);
                is_alike && (narrates || (first.step.is_some() && first.step == draft.next_step()))
            }
            // Among moves in one notation, another one is a heading or shows the pegs.
            _ if !is_alike && self.interval < Interval::Fence => {
                !self.is_enclosed() && self.interval > Interval::Asides
            }
            _ => true,
        }
    }

    /// A move that is set as a heading is one if it is loosely worded, or if the next line repeats it.
    fn is_heading(&self, raw: &RawMove, line: Range<usize>) -> bool {
        let text = &self.text[line.clone()];
        let is_loose = is_bold(text) && raw.wording != Wording::Plain && raw.disc.is_none();
        let is_repeated = || {
            let rest = self.text[line.end..].trim_ascii_start();
            let mut pieces = Pieces::new(self.puzzle.names());
            let next = &rest[..pieces.next(rest).length];
            let repeats = |next: &RawMove| {
                next.wording == Wording::Plain
                    && Written::new(next, 0, 0).goes_like(&Written::new(raw, 0, 0))
            };
            !is_set_as_heading(next) && pieces.line.moves.first().is_some_and(repeats)
        };
        is_loose || (is_set_as_heading(text) && self.goes_on_after(line.end) && is_repeated())
    }

    /// `[disk, source, target]` shows a format, unless the list really calls its pegs so.
    fn is_template(&self, raw: &RawMove) -> bool {
        let is_word = |name: Name| name == Name::Other || name.family() == Some(Family::Roles);
        let first = self.draft.as_ref().and_then(|draft| draft.moves.first());
        let has_other_names = self.puzzle.names().is_declared()
            || first.is_some_and(|first| !is_word(first.raw().from));
        is_word(raw.from) && is_word(raw.to) && (has_other_names || raw.wording == Wording::Wordy)
    }

    /// Whether a move after an interval belongs to the list before it.
    pub(super) fn goes_on(&self, raw: &RawMove, start: usize) -> bool {
        let Some(draft) = &self.draft else { return false };
        let Some(last) = &draft.last else { return self.interval < Interval::Fence };
        if last.shape != raw.shape || (!draft.has_plain_move && raw.wording == Wording::Plain) {
            return false;
        }
        if self.interval <= Interval::Asides {
            // A blank line and a fresh count part two lists, if they are worded differently.
            return raw.pattern == draft.pattern || raw.step != Some(1);
        }
        let (cue, is_inside) = (self.cue(start), self.interval < Interval::Fence);
        let is_renumbered =
            raw.step.is_some() != last.step.is_some() && self.interval > Interval::Headings;
        let is_reworded = raw.pattern != draft.pattern || is_renumbered;
        match (raw.step.zip(last.step), cue) {
            (Some((step, last)), _) if step == last.saturating_add(1) => true,
            (Some((step @ 2.., last)), _) if step <= last && draft.moves.len() > 1 => {
                !matches!(cue, Cue::Check | Cue::Ending | Cue::Aside)
            }
            (_, Cue::Sequel) => true,
            (Some((1, _)), _)
                if cues::announced_discs(self.lead(start)) == Some(self.puzzle.discs()) =>
            {
                false
            }
            _ if self.interval == Interval::Boundary => false,
            _ if is_inside
                && (self.enclosure.in_brackets
                    || (draft.flaw.or(self.wreck).is_some() && cue != Cue::Answer)) =>
            {
                true
            }
            (_, Cue::Stage) => is_inside || !is_reworded,
            (_, Cue::Remark) if is_inside && !is_reworded => true,
            (Some((1, _)), _) => false,
            (_, Cue::None)
                if is_inside
                    && (self.interval == Interval::Headings
                        || self.is_enclosed()
                        || self.is_tagged) =>
            {
                true
            }
            (_, Cue::None | Cue::Remark) => !is_reworded && !draft.could_restart_with(raw),
            (_, Cue::Listing) => is_inside && !is_reworded && !draft.could_restart_with(raw),
            _ => false,
        }
    }
}

fn is_bold(line: &[u8]) -> bool {
    line.trim_ascii().strip_prefix(b"**").is_some_and(|rest| rest.ends_with(b"**"))
}

/// Whether a line ends in bold, or in a colon.
pub(super) fn is_set_as_heading(line: &[u8]) -> bool {
    matches!(line.trim_ascii_end(), [.., b':'] | [.., b'*', b'*'])
}
