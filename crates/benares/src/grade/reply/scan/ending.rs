//! How lists and replies end: whole, at a gap, at a wreck, or cut off.

use std::ops::Range;

use super::{Cue, Flaw, Found, Interval, Previous, Scanner, cues, split_last_line};
use crate::notation::{Ending, Line};

/// A longer line of running text is a sentence, whatever words it holds.
const LONGEST_REMARK: usize = 80;

impl Scanner<'_> {
    /// Notes a gap or a wreck in the line that was just taken. `remark` is its text beside any moves.
    pub(super) fn note_flaw(&mut self, line: &Line, bytes: Range<usize>, remark: &[u8]) {
        let has_moves = self.previous == Previous::Move;
        let is_adjacent = self.draft.is_some() && self.interval <= Interval::Asides;
        let is_in_list = is_adjacent || (self.is_enclosed() && self.interval < Interval::Fence);
        let text = self.text[bytes.clone()].trim_ascii();
        let is_omission = || {
            let is_remark = self.is_enclosed()
                || remark.len() < LONGEST_REMARK
                || matches!(text.first(), Some(b'(' | b'[' | b'*'));
            is_in_list && is_remark && !remark.is_empty() && cues::is_omission(remark)
        };
        let could_be_a_move = || {
            let has_figure = text.iter().any(|byte| byte.is_ascii_digit() || *byte == b'>');
            line.moves.is_empty() && (is_adjacent || (self.enclosure.in_brackets && has_figure))
        };
        match line.ending {
            Ending::Gap if is_in_list => self.mark(Flaw::Gap),
            _ if is_omission() => self.mark(Flaw::Gap),
            Ending::Garbled(_)
                if has_moves && (self.goes_on_after(bytes.end) || text.ends_with(b"]")) =>
            {
                self.mark(Flaw::Garbled)
            }
            Ending::Garbled(_) if has_moves || could_be_a_move() => {
                if !has_moves && (self.draft.is_none() || self.interval >= Interval::Fence) {
                    self.begin_draft(bytes.start);
                }
                (self.wreck, self.previous) = (Some(Flaw::Garbled), Previous::Wreck);
            }
            // The next step of a numbered list tells to do something that is no move.
            _ if is_adjacent
                && !has_moves
                && line.instruction.is_some()
                && !text.ends_with(b":") =>
            {
                let is_next =
                    self.draft.as_ref().is_some_and(|draft| draft.next_step() == line.instruction);
                self.wreck = self.wreck.or(is_next.then_some(Flaw::Garbled));
            }
            _ => {}
        }
    }

    pub(super) fn goes_on_after(&self, at: usize) -> bool {
        !self.text[at..].trim_ascii_start().is_empty()
    }

    pub(super) fn end_draft(&mut self) {
        let Some(mut draft) = self.draft.take().filter(|draft| !draft.is_outline()) else { return };
        draft.order_columns(self.puzzle.discs());
        if draft.cue == Cue::Beginning {
            draft.mark(Flaw::Gap);
        }
        let is_smaller = || draft.largest_disc().is_some_and(|disc| disc < self.puzzle.discs());
        draft.is_aside = (draft.is_aside && draft.moves.len() < 3)
            || draft.cue == Cue::Aside
            || (draft.cue == Cue::Example && is_smaller());
        if draft.last.is_none() {
            // A list that the reply breaks off in its first move is still the answer.
            if !matches!(draft.flaw, Some(Flaw::HalfMove | Flaw::Unclosed)) {
                return;
            }
            (draft.has_plain_move, draft.cue, draft.is_aside) = (true, Cue::Answer, false);
        }
        self.found.lists += u32::from(!draft.is_mention());
        if self.found.best.as_ref().is_none_or(|best| draft.displaces(best)) {
            self.found.best = Some(draft);
        }
    }

    pub(super) fn finish(mut self, ends_the_reply: bool) -> Found {
        let is_open = self.is_enclosed() && self.interval < Interval::Fence;
        match self.previous {
            _ if !ends_the_reply => self.mark_wreck(),
            Previous::Wreck => self.mark(Flaw::HalfMove),
            Previous::Move if is_open => self.mark(Flaw::Unclosed),
            Previous::Move => {}
            _ if self.breaks_off_in_a_move() => self.mark(Flaw::HalfMove),
            _ if self.previous == Previous::Opening || self.breaks_off_before_an_answer() => {
                self.begin_draft(self.text.len());
                self.mark(Flaw::Unclosed);
            }
            _ => {
                self.mark_wreck();
                if is_open {
                    self.mark(Flaw::Unclosed);
                }
            }
        }
        self.end_draft();
        // With nothing else to go on, a lone move in a sentence is still no list.
        let has_code = self.found.has_code;
        self.found.best.take_if(|best| {
            best.is_mention() && (has_code || (best.moves.len() < 3 && !best.has_plain_move))
        });
        self.found
    }

    /// In running text, an unreadable line after the last move is only a remark.
    fn mark_wreck(&mut self) {
        if let Some(flaw) = self.wreck.filter(|_| self.is_tagged || self.is_enclosed()) {
            self.mark(flaw);
        }
    }

    /// The text since the last move, split before its last line.
    fn tail(&self) -> (&[u8], &[u8]) {
        split_last_line(self.text[self.interval_start..].trim_ascii_end())
    }

    /// Whether the last line follows a move, and is the beginning of another like it.
    fn breaks_off_in_a_move(&self) -> bool {
        let Some(draft) = &self.draft else { return false };
        let ((between, line), Some(last)) = (self.tail(), &draft.last) else { return false };
        let model = &self.text[last.span.start as usize..last.span.end as usize];
        let next_step = draft.next_step().map(|step| step.to_string());
        let is_next_step =
            next_step.is_some_and(|step| line.trim_ascii_start().starts_with(step.as_bytes()));
        memchr::memchr_iter(b'\n', between).count() == 1
            && begins_like(line, model)
            && (is_next_step || letters(line).next().is_some())
    }

    /// Whether the reply announces an answer, and ends before the first move of it.
    fn breaks_off_before_an_answer(&self) -> bool {
        let (between, line) = self.tail();
        let line = line.trim_ascii_start();
        let announces = |end: usize| matches!(self.cue(self.interval_start + end), Cue::Answer);
        let is_introduction =
            line.strip_suffix(b"**").unwrap_or(line).ends_with(b":") || line.ends_with(b"\\boxed{");
        let opens_a_fence = line.starts_with(b"```") && self.is_enclosed();
        let is_first_move = (line.starts_with(b"Move d") || line.starts_with(b"1."))
            && begins_like(line, b"Move disk from X to");
        (is_introduction && announces(between.len() + line.len()))
            || ((opens_a_fence || is_first_move) && announces(between.len()))
    }
}

fn letters(text: &[u8]) -> impl Iterator<Item = u8> {
    let is_word = |word: &&[u8]| word.len() > 1 && !word.eq_ignore_ascii_case(b"peg");
    text.split(|byte| !byte.is_ascii_alphabetic())
        .filter(is_word)
        .flatten()
        .map(u8::to_ascii_lowercase)
}

/// Whether a line's words are the beginning of the model's, whatever its numbers and pegs.
fn begins_like(line: &[u8], model: &[u8]) -> bool {
    let mut model = letters(model);
    letters(line).all(|letter| model.next() == Some(letter))
}
