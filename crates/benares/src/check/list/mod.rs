//! Tells a list's moves from the titles, prompts, pictures and totals around them.

mod crash;
mod headings;
mod totals;

use self::crash::Crash;
use self::headings::{Headings, Sentence};
use self::totals::Totals;
use super::judge::Judge;
use super::place::Origin;
use super::{Checker, Place, ReadError, Report, Skipped};
use crate::Illegal;
use crate::notation::{Ending, Family, Header, Line, RawMove, Remark, Shape, Wording};

/// More lines than this that read as moves are no titles.
const MOST_TITLES: usize = 32;

pub(super) struct List<'a> {
    checker: &'a Checker,
    pub judge: Judge<'a>,
    /// The last move that was taken.
    last: Option<RawMove>,
    /// Moves among other words. They count if moves follow them in the middle of a list, or if
    /// a neighbour is worded alike; otherwise they are a title or a footer.
    doubtful: Vec<(RawMove, Place)>,
    /// The lines of all the moves so far, while these could be a program's first calls or a picture
    /// of the start. A plainer move then begins the list anew.
    prelude: Option<Vec<u64>>,
    /// A line that is harmless after the list, and an error if the list goes on.
    interruption: Option<ReadError>,
    /// A peg alone, which is an error unless a picture of the pegs goes on around it.
    lone_peg: Option<ReadError>,
    in_picture: bool,
    headings: Headings,
    totals: Totals,
    crash: Crash,
    skipped: Skipped,
    /// The last line that was counted as skipped or that held a move.
    accounted_line: u64,
}

impl<'a> List<'a> {
    pub fn new(checker: &'a Checker) -> List<'a> {
        List {
            checker,
            judge: Judge::new(checker),
            last: None,
            doubtful: Vec::new(),
            prelude: Some(Vec::new()),
            interruption: None,
            lone_peg: None,
            in_picture: false,
            headings: Headings::default(),
            totals: Totals::default(),
            crash: Crash::default(),
            skipped: Skipped::default(),
            accounted_line: 0,
        }
    }

    /// The pattern of the list's moves, if another move worded so would simply be played.
    pub fn steady_pattern(&self) -> Option<u32> {
        let is_unsteady = [
            !self.doubtful.is_empty(),
            self.prelude.is_some(),
            self.interruption.is_some(),
            self.lone_peg.is_some(),
            self.in_picture,
            self.headings.is_holding(),
            self.crash.is_in_traceback,
            self.totals.follows_a_move,
            !self.judge.is_settled(),
        ];
        self.last.as_ref().filter(|_| !is_unsteady.contains(&true)).map(|last| last.pattern)
    }

    /// Takes what a piece of text holds, and returns the table header that it sets, if any.
    pub fn take(&mut self, line: &Line, origin: Origin<'_>) -> Result<Option<Header>, ReadError> {
        let whole = || origin.place(&(0..u32::MAX));
        if origin.is_whole_line
            && (self.crash.takes(origin.line, origin.text) || self.is_figures(line, origin.text))
        {
            self.skipped.note(origin.line);
            return Ok(None);
        }
        // `source,target` in the middle of a list is a move.
        let may_be_a_header = line.moves.is_empty() || self.last.is_none();
        match &line.remark {
            Remark::Blank => return Ok(None),
            Remark::Picture => (self.in_picture, self.lone_peg) = (true, None),
            Remark::LonePeg if self.in_picture || self.lone_peg.is_some() => {}
            Remark::LonePeg => self.lone_peg = Some(ReadError::Garbled(whole())),
            _ => self.in_picture = self.lone_peg.take().map_or(Ok(false), Err)?,
        }
        for raw in &line.moves {
            self.take_sentence(Some(raw))?;
            let place = || origin.place(&raw.span);
            if headings::is_announced(raw, origin.text) {
                self.skipped.note(origin.line);
            } else if !self.headings.hold(raw, place) {
                self.take_move(raw, place)?;
            }
        }
        let is_new_line = std::mem::replace(&mut self.accounted_line, origin.line) != origin.line;
        match &line.ending {
            Ending::Garbled(_) if line.remark == Remark::LonePeg => {}
            Ending::Garbled(span) => return Err(ReadError::Garbled(origin.place(span))),
            Ending::Gap if !line.moves.is_empty() || (!is_new_line && self.last.is_some()) => {
                return Err(ReadError::Gap(whole()));
            }
            Ending::Gap => self.interrupt(|| ReadError::Gap(whole()))?,
            Ending::Clean => {}
        }
        if is_new_line && line.moves.is_empty() {
            self.skipped.note(origin.line);
        }
        match &line.remark {
            Remark::Header(header) if may_be_a_header => return Ok(Some(header.clone())),
            Remark::Total(total) => self.totals.in_words = Some(total.clone()),
            Remark::Number(total) => {
                self.totals.take_lone(total, self.last.is_some(), || ReadError::Garbled(whole()));
                self.judge.follows_a_count |= self.last.is_none();
                if !self.has_worded_moves() {
                    self.interrupt(|| ReadError::Garbled(whole()))?;
                }
            }
            Remark::Stray if self.last.as_ref().is_some_and(|last| last.shape != Shape::Linked) => {
                self.interrupt(|| ReadError::Garbled(whole()))?;
            }
            _ => {}
        }
        Ok(None)
    }

    fn has_worded_moves(&self) -> bool {
        self.last.as_ref().is_some_and(is_worded)
    }

    /// Among worded moves, a line of nothing but figures draws the pegs.
    fn is_figures(&self, line: &Line, text: &[u8]) -> bool {
        let reads_as_moves = !line.moves.is_empty() || matches!(line.ending, Ending::Garbled(_));
        let is_figure = |byte: &u8| byte.is_ascii_digit() || b" \t|,()[]".contains(byte);
        reads_as_moves && self.has_worded_moves() && text.iter().all(is_figure)
    }

    fn interrupt(&mut self, error: impl FnOnce() -> ReadError) -> Result<(), ReadError> {
        self.take_sentence(None)?;
        if self.last.is_some() {
            self.interruption.get_or_insert_with(error);
        }
        Ok(())
    }

    /// Takes a sentence that was held back, now that what follows it is known.
    fn take_sentence(&mut self, next: Option<&RawMove>) -> Result<(), ReadError> {
        match self.headings.release(next) {
            Some(Sentence::Entry(raw, place)) => self.take_move(&raw, || place.clone())?,
            Some(Sentence::Heading { line }) => self.skipped.note(line),
            None => {}
        }
        Ok(())
    }

    fn take_move(&mut self, raw: &RawMove, place: impl Fn() -> Place) -> Result<(), ReadError> {
        let is_alike = |held: &RawMove| {
            held.pattern == raw.pattern
                && (held.wording == raw.wording
                    || held.wording < Wording::Remarked
                    || has_roles(held))
        };
        let alike = self.doubtful.iter().rev().take_while(|(held, _)| is_alike(held)).count();
        let has_many_titles = self.doubtful.len() >= MOST_TITLES;
        if alike == 0 && !has_many_titles && !self.is_certain(raw) {
            if raw.is_faint && self.last.is_some() {
                self.skipped.note(place().line);
            } else {
                self.doubtful.push((raw.clone(), place()));
            }
            return Ok(());
        }
        self.drop_prelude_before(raw);
        if self.last.is_none() && !has_many_titles {
            self.drop_doubtful(self.doubtful.len() - alike);
        }
        self.take_doubtful()?;
        if self.last.replace(raw.clone()).is_some_and(|last| raw.misfits(&last)) {
            return Err(ReadError::Garbled(place()));
        }
        self.play(raw, place)
    }

    /// Whether a move counts with no doubtful neighbour to vouch for it.
    fn is_certain(&self, raw: &RawMove) -> bool {
        let is_like = |last: &RawMove| {
            last.pattern == raw.pattern
                || (raw.is_faint && last.shape == raw.shape && raw.shape != Shape::Linked)
        };
        // A sentence on all the discs restates the puzzle.
        let discs = self.checker.puzzle().discs();
        let names_some_discs =
            raw.disc.is_some() || raw.group.as_ref().is_some_and(|group| group.count < discs);
        self.last.as_ref().is_some_and(is_like)
            || (!raw.is_faint && (raw.wording == Wording::Plain || names_some_discs))
    }

    fn play(&mut self, raw: &RawMove, place: impl Fn() -> Place) -> Result<(), ReadError> {
        // Calls and pictures have a line for each disc at most, and one for the base.
        let most = self.checker.puzzle().discs() as usize + 1;
        let could_be_prelude = is_figure_row(raw)
            || (raw.is_faint && raw.shape == Shape::Linked && raw.disc.is_none());
        self.prelude.take_if(|lines| !could_be_prelude || lines.len() == most);
        self.prelude.iter_mut().for_each(|lines| lines.push(place().line));
        self.totals.take_move();
        self.judge.push(raw, place)
    }

    fn drop_prelude_before(&mut self, raw: &RawMove) {
        let is_plainer = |last: &RawMove| {
            !raw.is_faint
                && if is_figure_row(last) { is_worded(raw) } else { raw.pattern != last.pattern }
        };
        if let Some(lines) = self.prelude.take_if(|_| self.last.as_ref().is_some_and(is_plainer)) {
            lines.into_iter().for_each(|line| self.skipped.note(line));
            (self.judge, self.last, self.interruption) = (Judge::new(self.checker), None, None);
        }
    }

    fn drop_doubtful(&mut self, count: usize) {
        self.doubtful.drain(..count).for_each(|(_, place)| self.skipped.note(place.line));
    }

    fn take_doubtful(&mut self) -> Result<(), ReadError> {
        if let Some(error) = self.interruption.take() {
            return Err(error);
        }
        let mut doubtful = std::mem::take(&mut self.doubtful).into_iter();
        doubtful.try_for_each(|(raw, place)| self.play(&raw, || place.clone()))
    }

    pub fn finish(mut self) -> Result<Report, ReadError> {
        self.lone_peg.take().map_or(Ok(()), Err)?;
        self.take_sentence(None)?;
        // A list of one move has no neighbour to vouch for it.
        let stands_alone = |(raw, _): &(RawMove, _)| raw.wording < Wording::Wordy || has_roles(raw);
        let is_sole_move = self.last.is_none() && self.doubtful.last().is_some_and(stands_alone);
        self.drop_doubtful(self.doubtful.len() - usize::from(is_sole_move));
        self.interruption = None;
        self.take_doubtful()?;
        let has_worded_moves = self.has_worded_moves();
        let stated_total = self.totals.finish(has_worded_moves)?;
        let own_names = self.judge.reading.own_names();
        let report = self.judge.finish()?;
        // A whole list with names of its own is not thereby wrong.
        if let Some(foul) = report
            .first_illegal
            .as_ref()
            .filter(|foul| own_names && foul.reason == Illegal::UnknownPeg && report.moves > 2)
        {
            return Err(ReadError::PegNames(foul.place.clone()));
        }
        // A list that a crash has cut short only looks like that of a missing call.
        let diagnosis = report.diagnosis.filter(|_| self.crash.line.is_none());
        Ok(Report {
            skipped: self.skipped,
            stated_total,
            diagnosis,
            crash_line: self.crash.line,
            ..report
        })
    }
}

/// `source target` is doubtful only because it could be a header.
fn has_roles(raw: &RawMove) -> bool {
    raw.from.family() == Some(Family::Roles)
}

/// Whether it links two pegs that are no numbers, so that no line of figures is like it.
fn is_worded(raw: &RawMove) -> bool {
    matches!(raw.shape, Shape::Linked | Shape::Sentence) && raw.from.number().is_none()
}

fn is_figure_row(raw: &RawMove) -> bool {
    matches!(raw.shape, Shape::Bare | Shape::Tuple) && raw.from.number().is_some()
}
