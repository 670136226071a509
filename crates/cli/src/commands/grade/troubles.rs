//! What is said on standard error about a run that went on.

use std::path::Path;

use anyhow::Result;
use benares::count::counted;
use benares::escape::for_terminal;

use super::run::Done;
use super::source::Source;
use crate::output::Output;
use crate::{Status, input, terminal};

/// The most rows that get a message of their own.
const MOST_SHOWN: u64 = 20;
/// Replies to other puzzles solve next to none, so a share below one in this many is suspect.
const SUSPECT_SHARE: u64 = 10;

#[derive(Default)]
pub struct Troubles {
    rows: u64,
    errors: u64,
    /// How many texts look like a failed request, and the first of them.
    doubts: Option<(u64, String)>,
    /// The rows that nothing but an id ties to their task, and how many of them solve it.
    unchecked: u64,
    unchecked_solved: u64,
    /// Whether the latest row of this file could be read, once it has had one.
    is_last_row_read: Option<bool>,
    has_broken_off: bool,
    pub has_empty_input: bool,
    has_kept_old_result: bool,
}

impl Troubles {
    pub fn note(
        &mut self,
        file: &Path,
        Done { error, doubt, is_read, solves_unchecked, .. }: &Done,
    ) {
        let placed = |message| for_terminal(&format!("{}: {message}", file.display()));
        self.rows += 1;
        self.is_last_row_read = Some(*is_read);
        if let Some(error) = error {
            self.errors += 1;
            if self.errors <= MOST_SHOWN {
                terminal::error(&placed(error));
            }
        }
        if let Some(doubt) = doubt {
            self.doubts.get_or_insert_with(|| (0, placed(doubt))).0 += 1;
        }
        self.unchecked += u64::from(solves_unchecked.is_some());
        self.unchecked_solved += u64::from(*solves_unchecked == Some(true));
    }

    /// Takes in what a file showed once it is read to its end.
    pub fn close(&mut self, file: &Path, source: &Source) {
        let name = if input::is_stdin(file) { Path::new("standard input") } else { file };
        let note =
            |text: &str| terminal::note(&for_terminal(&format!("{}: {text}", name.display())));
        match self.is_last_row_read.take() {
            Some(is_read) => self.has_broken_off |= !is_read,
            None => {
                note("there are no rows in it");
                self.has_empty_input = true;
            }
        }
        for line in source.totals.iter().take(MOST_SHOWN as usize) {
            note(&format!("line {line} holds totals, and is left out"));
        }
    }

    pub fn report(&self) -> Status {
        if let Some((count, first)) = &self.doubts {
            terminal::note(&format!(
                "{} had text that looks like an API's response with no one reply ({first}). It was graded as the model's own words; --unpack makes it an error",
                counted(count, "row")
            ));
        }
        if self.unchecked_solved * SUSPECT_SHARE < self.unchecked {
            terminal::note(&format!(
                "is --tasks the right file? Only an id ties {} to its puzzles, and {} solved. Files of tasks with one seed share such ids",
                counted(self.unchecked, "row"),
                if self.unchecked_solved == 0 { "none is" } else { "few are" }
            ));
        }
        if self.errors > 0 {
            terminal::error(&format!("{} could not be graded", counted(self.errors, "row")));
        }
        if self.errors > 0 || self.has_kept_old_result { Status::Trouble } else { Status::Done }
    }

    /// A result that lacks part of the input, or grades none of it, replaces no older one.
    pub fn finish(&mut self, out: Output) -> Result<()> {
        let flaws = [
            (self.has_broken_off, "the input breaks off"),
            (self.has_empty_input, "an input is empty"),
            (self.errors == self.rows, "no row could be graded"),
        ];
        let flaw = flaws.into_iter().find_map(|(holds, flaw)| holds.then_some(flaw));
        self.has_kept_old_result |= !out.finish_unless(flaw)?;
        Ok(())
    }
}
