//! A Python program under test, and the runs that can be asked of it.

use super::entry::Entry;
use super::job::Probe;
use super::protocol::{Limits, Ran, Request, Run};
use super::syntax::{Node, Source, Splice};
use super::{Exam, Failure, Recording};

/// The most events of a trace: enough for the usual recursion with 12 discs.
const MOST_TRACED_EVENTS: usize = 100_000;

pub(super) struct Subject {
    pub exam: Exam,
    pub probe: Probe,
    pub source: Source,
    pub entry: Entry,
    /// Whether it is a script that is given the number of discs.
    reads_size: bool,
}

impl Subject {
    /// Runs the script once, to see whether it reads its size. If so, that run comes back too.
    pub async fn load(exam: Exam, probe: Probe, saved: &str) -> (Subject, Option<Ran>) {
        let source = Source { text: Source::tidy(saved), tree: Node::default() };
        let mut subject =
            Subject { exam, probe, source, entry: Entry::default(), reads_size: true };
        let (text, discs) = (subject.source.text.clone(), subject.exam.sizes[0]);
        let runs = Vec::from_iter(subject.run(&[], discs, subject.exam.limits(discs)));
        let mut answer = match subject.probe.ask(&Request { parse: vec![text], runs }).await {
            Ok(answer) => answer,
            Err(halt) => return (subject, Some(halt.into())),
        };
        let (tree, ran) = (answer.trees.remove(0).unwrap_or_default(), answer.runs.remove(0));
        subject.reads_size = ran.read_input || subject.takes_argument();
        let subject = subject.with_source(Source { text: subject.source.text.clone(), tree });
        let is_as_run = subject.entry.called(None).is_none();
        (subject, is_as_run.then_some(ran))
    }

    /// Another version of the same program.
    pub fn with_source(&self, source: Source) -> Subject {
        let puzzle = self.exam.checker(self.exam.telling_size(self.exam.sizes[0])).puzzle();
        let entry = if self.reads_size {
            None
        } else {
            Entry::find(&source, puzzle, self.exam.function.as_deref())
        };
        let (exam, probe) = (self.exam.clone(), self.probe.clone());
        Subject { exam, probe, source, entry: entry.unwrap_or_default(), ..*self }
    }

    /// Whether no way was found to give it the number of discs.
    pub fn ignores_size(&self) -> bool {
        !self.reads_size && self.entry.called(None).is_none()
    }

    fn takes_argument(&self) -> bool {
        self.source.text.contains("argv[1]")
    }

    /// The request for one run with an edit made, unless the edit can have no effect.
    pub fn run(&self, edit: &[Splice], discs: u32, limits: Limits) -> Option<Run> {
        Some(Run {
            source: self.entry.text(&self.source, edit, discs)?,
            call: self.entry.call(discs),
            input: format!("{discs}\n"),
            arguments: Vec::from_iter(self.takes_argument().then(|| discs.to_string())),
            limits,
        })
    }

    async fn run_alone(&self, discs: u32, limits: Limits) -> Ran {
        let runs = Vec::from_iter(self.run(&[], discs, limits));
        let answer = self.probe.ask(&Request { runs, ..Request::default() }).await;
        answer.map_or_else(Ran::from, |mut answer| answer.runs.pop().unwrap_or_default())
    }

    /// Runs each size by itself, from the smallest. `first_run` is the first, if it has been made.
    pub async fn first_failure(&self, mut first_run: Option<Ran>) -> Option<Failure> {
        for &discs in &self.exam.sizes {
            let ran = match first_run.take() {
                Some(ran) => ran,
                None => self.run_alone(discs, self.exam.limits(discs)).await,
            };
            let run = self.exam.judge(discs, &ran);
            if self.exam.passes(&run) {
                continue;
            }
            if ran.ending.is_none() && ran.refused.is_some() && self.gives_up(discs).await {
                return Some(self.exam.judge(discs, &Ran { ending: ran.refused.clone(), ..ran }));
            }
            return Some(run);
        }
        None
    }

    /// Whether it makes no move even with enough discs. A program that catches a refusal and goes
    /// on is judged by its moves.
    async fn gives_up(&self, discs: u32) -> bool {
        let discs = self.exam.telling_size(discs);
        let ran = self.run_alone(discs, self.exam.limits(discs)).await;
        self.exam.judge(discs, &ran).report.is_ok_and(|report| report.moves == 0)
    }

    pub async fn record(&self, discs: u32, limits: Limits) -> Recording {
        let ran = self.run_alone(discs, limits).await;
        let (judged, is_cut) = (self.exam.judge(discs, &ran), ran.events.len() >= limits.events);
        Recording::new(ran, judged, self.entry.called(Some(discs)), is_cut)
    }

    pub async fn trace(&self) -> Result<Recording, String> {
        let discs = self.exam.sizes[0];
        let limits = Limits { events: MOST_TRACED_EVENTS, ..self.exam.limits(discs) };
        let recording = self.record(discs, limits).await;
        match &recording.ending {
            Some(ending) if recording.steps.is_empty() => Err(ending.clone()),
            _ => Ok(recording),
        }
    }
}
