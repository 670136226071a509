//! Tells a list's moves from the titles, prompts and totals around them.

use super::headings::{self, Headings, Sentence};
use super::judge::Judge;
use super::place::Origin;
use super::{Checker, Place, ReadError, Report, Skipped};
use crate::Count;
use crate::notation::{Ending, Family, Header, Line, RawMove, Remark, Shape, Wording};

/// More lines than this that read as moves are no titles.
const MOST_TITLES: usize = 32;

pub(super) struct List<'a> {
    pub judge: Judge<'a>,
    /// The last move that was taken.
    last: Option<RawMove>,
    /// Moves among other words. They count if moves follow them in the middle of a list, or if
    /// a neighbour is worded alike; otherwise they are a title or a footer.
    doubtful: Vec<(RawMove, Place)>,
    headings: Headings,
    /// A line that is harmless after the list, and an error if the list goes on.
    interruption: Option<ReadError>,
    lone_numbers: u32,
    /// A peg alone, which is an error unless a picture of the pegs goes on around it.
    lone_peg: Option<ReadError>,
    in_picture: bool,
    discs: u32,
    skipped: Skipped,
    /// The last line that was counted as skipped or that held a move.
    accounted_line: u64,
    stated_total: Option<Count>,
}

impl<'a> List<'a> {
    pub fn new(checker: &'a Checker) -> List<'a> {
        List {
            judge: Judge::new(checker),
            last: None,
            doubtful: Vec::new(),
            headings: Headings::new(checker.puzzle().pegs()),
            interruption: None,
            lone_numbers: 0,
            lone_peg: None,
            in_picture: false,
            discs: checker.puzzle().discs(),
            skipped: Skipped::default(),
            accounted_line: 0,
            stated_total: None,
        }
    }

    /// The pattern of the list's moves, if another move worded so would simply be played.
    pub fn steady_pattern(&self) -> Option<u32> {
        let is_steady = self.doubtful.is_empty()
            && !self.headings.is_holding()
            && self.interruption.is_none()
            && self.lone_peg.is_none()
            && !self.in_picture
            && self.judge.is_settled();
        self.last.as_ref().filter(|_| is_steady).map(|last| last.pattern)
    }

    /// Notes that a line held moves which were played without passing through here.
    pub fn account_for(&mut self, line: u64) {
        self.accounted_line = line;
    }

    /// Takes what a piece of text holds, and returns the table header that it sets, if any.
    pub fn take(&mut self, line: &Line, origin: Origin<'_>) -> Result<Option<Header>, ReadError> {
        let whole = || origin.place(&(0..u32::MAX));
        // `source,target` in the middle of a list is a move.
        let is_header = matches!(line.remark, Remark::Header(_))
            && (line.moves.is_empty() || self.last.is_none());
        match &line.remark {
            Remark::Blank if line.moves.is_empty() => {}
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
        if line.ending != Ending::Clean || matches!(line.remark, Remark::Number(_) | Remark::Stray)
        {
            self.take_sentence(None)?;
        }
        match &line.ending {
            Ending::Garbled(_) if line.remark == Remark::LonePeg => {}
            Ending::Garbled(span) => return Err(ReadError::Garbled(origin.place(span))),
            Ending::Gap
                if !line.moves.is_empty()
                    || origin.line == self.accounted_line && self.last.is_some() =>
            {
                return Err(ReadError::Gap(whole()));
            }
            Ending::Gap => self.interrupt(|| ReadError::Gap(whole())),
            Ending::Clean => {}
        }
        let is_new_line = origin.line != self.accounted_line;
        if line.remark != Remark::Blank || !line.moves.is_empty() {
            if is_new_line && line.moves.is_empty() {
                self.skipped.note(origin.line);
            }
            self.accounted_line = origin.line;
        }
        match &line.remark {
            Remark::Header(header) if is_header => return Ok(Some(header.clone())),
            Remark::Total(total) => self.stated_total = Some(total.clone()),
            Remark::Number(total) => {
                self.lone_numbers += 1;
                if self.lone_numbers > 3 {
                    return Err(ReadError::Garbled(whole()));
                }
                self.judge.follows_a_count |= self.last.is_none();
                self.stated_total = Some(total.clone());
                self.interrupt(|| ReadError::Garbled(whole()));
            }
            Remark::Stray if self.last.as_ref().is_some_and(|last| last.shape != Shape::Linked) => {
                self.interrupt(|| ReadError::Garbled(whole()));
            }
            _ => {}
        }
        Ok(None)
    }

    fn interrupt(&mut self, error: impl FnOnce() -> ReadError) {
        if self.last.is_some() {
            self.interruption.get_or_insert_with(error);
        }
    }

    /// Takes a group that was held back, now that what follows it is known.
    fn take_sentence(&mut self, next: Option<&RawMove>) -> Result<(), ReadError> {
        match self.headings.release(next) {
            Some(Sentence::Group(raw, place)) => self.take_move(&raw, || place.clone())?,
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
        // A group is a title if it restates the whole puzzle, or introduces what follows.
        let is_part_of_the_tower = raw.group.as_ref().is_some_and(|group| group.count < self.discs);
        let is_certain = alike > 0
            || self.last.as_ref().is_some_and(|last| {
                last.pattern == raw.pattern
                    || (raw.is_faint && last.shape == raw.shape && raw.shape != Shape::Linked)
            })
            || (!raw.is_faint
                && (raw.wording == Wording::Plain || raw.disc.is_some() || is_part_of_the_tower))
            || self.doubtful.len() >= MOST_TITLES;
        if !is_certain {
            if raw.is_faint && self.last.is_some() {
                self.skipped.note(place().line);
            } else {
                self.doubtful.push((raw.clone(), place()));
            }
            return Ok(());
        }
        if self.last.is_none() && self.doubtful.len() < MOST_TITLES {
            self.drop_doubtful(self.doubtful.len() - alike);
        }
        self.take_doubtful()?;
        if self.last.replace(raw.clone()).is_some_and(|last| raw.misfits(&last)) {
            return Err(ReadError::Garbled(place()));
        }
        self.judge.push(raw, place)
    }

    fn drop_doubtful(&mut self, count: usize) {
        self.doubtful.drain(..count).for_each(|(_, place)| self.skipped.note(place.line));
    }

    fn take_doubtful(&mut self) -> Result<(), ReadError> {
        if let Some(error) = self.interruption.take() {
            return Err(error);
        }
        self.doubtful.drain(..).try_for_each(|(raw, place)| self.judge.push(&raw, || place.clone()))
    }

    pub fn finish(mut self) -> Result<Report, ReadError> {
        self.lone_peg.take().map_or(Ok(()), Err)?;
        self.take_sentence(None)?;
        // A list of one move has no neighbour to vouch for it.
        let is_sole_move = self.last.is_none()
            && self
                .doubtful
                .last()
                .is_some_and(|(raw, _)| raw.wording < Wording::Wordy || has_roles(raw));
        self.drop_doubtful(self.doubtful.len() - usize::from(is_sole_move));
        self.interruption = None;
        self.take_doubtful()?;
        let starts_elsewhere = self.judge.reading.starts_from_no_peg();
        let report = self.judge.finish()?;
        // A whole list that starts from no peg of ours has names of its own, and is not thereby wrong.
        if let Some(foul) = report
            .first_illegal
            .as_ref()
            .filter(|foul| foul.number == 1 && starts_elsewhere && report.moves > 2)
        {
            return Err(ReadError::PegNames(foul.place.clone()));
        }
        Ok(Report { skipped: self.skipped, stated_total: self.stated_total, ..report })
    }
}

/// `source target` is doubtful only because it could be a header.
fn has_roles(raw: &RawMove) -> bool {
    raw.from.family() == Some(Family::Roles)
}
