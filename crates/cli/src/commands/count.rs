use std::io::Write;

use anyhow::Result;
use benares::{Puzzle, SolveError};
use clap::Args;
use serde::Serialize;

use crate::options::{Variant, disc_range};
use crate::output::{Destination, Output};
use crate::searching::{SearchOptions, Searching, note_unproven};

/// Print the fewest moves, exactly
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi count 64
  hanoi count 1..10 --pegs 4       a table, with a tab between its columns
  hanoi count ABB --to BAA --json")]
pub struct Options {
    /// Numbers of discs, ranges such as 1..10, or positions
    #[arg(value_name = "START", required = true, allow_negative_numbers = true)]
    starts: Vec<String>,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    discs: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<&'a str>,
    minimum: Option<String>,
    proven: bool,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let is_range = |start: &String| start.contains("..");
        let is_table = self.starts.len() > 1 || self.starts.iter().any(is_range);
        let mut starts: Vec<Box<dyn Iterator<Item = String>>> = Vec::new();
        // Every argument is checked before anything is printed.
        for start in &self.starts {
            if is_range(start) {
                let range = disc_range(start)?;
                self.variant.setup(&range.end().to_string()).puzzle()?;
                starts.push(Box::new(range.map(|discs| discs.to_string())));
            } else {
                self.variant.setup(start).puzzle()?;
                starts.push(Box::new(std::iter::once(start.clone())));
            }
        }
        let (mut out, searching) = (self.destination.open()?, self.search.resources.start());
        for start in starts.into_iter().flatten() {
            let puzzle = self.variant.setup(&start).puzzle()?;
            let is_number = start.trim().starts_with(|first: char| first.is_ascii_digit());
            let label =
                if is_number { puzzle.discs().to_string() } else { puzzle.start().to_string() };
            self.write_row(&puzzle, is_table.then_some(&label), &searching, &mut out)?;
        }
        out.finish()
    }

    fn write_row(
        &self,
        puzzle: &Puzzle,
        label: Option<&str>,
        searching: &Searching,
        out: &mut Output,
    ) -> Result<()> {
        let plan = match self.search.solve(puzzle, searching) {
            Err(SolveError::Unreachable) => None,
            solution => Some(solution?),
        };
        let minimum = plan.as_ref().map(|plan| plan.length().to_string());
        let unproven = plan.as_ref().filter(|plan| !plan.is_proven());
        if self.json {
            let row = Row {
                discs: label.map(|_| puzzle.discs()),
                start: label,
                minimum,
                proven: unproven.is_none(),
            };
            writeln!(out, "{}", serde_json::to_string(&row)?)?;
        } else if let Some(label) = label {
            writeln!(out, "{label}\t{}", minimum.as_deref().unwrap_or("unreachable"))?;
        } else if let Some(minimum) = minimum {
            writeln!(out, "{minimum}")?;
        }
        out.flush()?;
        if let Some(plan) = unproven.filter(|_| !self.json) {
            note_unproven(plan);
        }
        // In a table, the other rows are still worth having.
        if plan.is_none() && label.is_none() { Err(SolveError::Unreachable.into()) } else { Ok(()) }
    }
}
