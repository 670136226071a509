use std::io::{Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use benares::count::readable;
use benares::tasks::{self, Request, TaskError, Template};
use benares::{Count, count};
use clap::Args;

use crate::input;
use crate::options::{Board, disc_range, number};
use crate::output::Destination;
use crate::searching::Resources;

/// Make random puzzles for a language model, with prompts and exact minimums
#[derive(Args)]
#[command(after_help = "\
It prints JSON Lines that 'hanoi grade' reads once each row has a response. A template may hold
{start}, {goal}, {start_stacks}, {goal_stacks}, {discs}, {pegs}, {peg_count} and {rules}.

Examples:
  hanoi tasks --discs 3..8 --count 1000 --seed 7 -o tasks.jsonl
  hanoi tasks --discs 6 --pegs 4 --moves 10..15 --template prompt.txt")]
pub struct Options {
    /// A number of discs, or a range whose sizes take turns
    #[arg(long, value_name = "N..M", default_value = "3..8", value_parser = disc_range, allow_negative_numbers = true)]
    discs: RangeInclusive<u32>,
    /// How many tasks to make, all different
    #[arg(long, default_value = "100", value_parser = number::<u64>, allow_negative_numbers = true)]
    count: u64,
    /// The same seed gives the same tasks, on every platform and in every release
    #[arg(long, default_value = "0", value_parser = number::<u64>, allow_negative_numbers = true)]
    seed: u64,
    /// The difficulty: a range for the fewest moves, such as 10..50, 100.. or ..20
    #[arg(long, value_name = "A..B", default_value = "..", hide_default_value = true, value_parser = parse_moves)]
    moves: (Option<Count>, Option<Count>),
    /// A file with the text of the prompt
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    resources: Resources,
}

fn parse_moves(text: &str) -> Result<(Option<Count>, Option<Count>)> {
    let (fewest, most) = text.split_once("..").unwrap_or((text, text));
    let bound = |text: &str| (!text.is_empty()).then(|| count::parse(text)).transpose();
    Ok((bound(fewest)?, bound(most)?))
}

fn read_template(path: &Path) -> Result<Template> {
    let mut text = String::new();
    benares::decode(input::open(path)?).take(1 << 20).read_to_string(&mut text)?;
    anyhow::ensure!(text.len() < 1 << 20, "a template must be shorter than 1 MiB");
    Ok(Template::new(text.trim_end())?)
}

impl Options {
    pub fn run(self) -> Result<()> {
        let template = self
            .template
            .as_deref()
            .map(|path| read_template(path).with_context(|| path.display().to_string()));
        let request = Request {
            board: self.board.setup("0"),
            discs: self.discs,
            count: self.count,
            seed: self.seed,
            fewest_moves: self.moves.0.unwrap_or_default(),
            most_moves: self.moves.1,
            template: template.transpose()?.unwrap_or_default(),
        };
        input::refuse_to_replace(self.template.as_slice(), self.destination.path())?;
        let mut out = self.destination.open()?;
        let searching = self.resources.start();
        let mut progress = |count| {
            searching
                .headline(|| format!("task {} of {}", readable(count + 1), readable(self.count)))
        };
        let made = searching.run(|budget| tasks::make(&request, budget, &mut progress));
        let made = made.map_err(|error| match error {
            TaskError::Solve(error) => anyhow::Error::from(error),
            other => other.into(),
        });
        for task in made? {
            writeln!(out, "{}", serde_json::to_string(&task)?)?;
        }
        out.finish()
    }
}
