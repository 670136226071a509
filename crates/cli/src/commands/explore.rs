use std::io::Write;

use anyhow::Result;
use benares::Position;
use benares::count::{counted, readable};
use benares::render::graph::StateGraph;
use benares::render::layers;
use benares::search::{self, Exploration};
use clap::Args;
use serde::Serialize;

use crate::options::PuzzleOptions;
use crate::output::{Destination, Output};
use crate::searching::Resources;
use crate::terminal;

/// Search every position that can be reached, or draw their graph
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi explore 3                          how many positions lie at each distance
  hanoi explore 15 --pegs 4 --farthest=5   some lie farther than the other towers
  hanoi explore 5 --svg -o graph.svg       the Sierpinski triangle
  hanoi explore 3 --rules cyclic --dot     for Graphviz")]
pub struct Options {
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// List the farthest positions, or the first N of them
    #[arg(long, value_name = "N", require_equals = true, conflicts_with_all = ["dot", "svg"])]
    farthest: Option<Option<usize>>,
    /// Print a JSON object
    #[arg(long, group = "form")]
    json: bool,
    /// Print a small graph for Graphviz
    #[arg(long, group = "form")]
    dot: bool,
    /// Print a small graph as a picture
    #[arg(long, group = "form")]
    svg: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Json<'a> {
    states: String,
    radius: u32,
    width: u64,
    layers: &'a [u64],
    #[serde(skip_serializing_if = "Option::is_none")]
    farthest: Option<Vec<String>>,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let puzzle = self.puzzle.puzzle()?;
        let (rules, start) = (puzzle.rules(), puzzle.start());
        if self.puzzle.variant.to.is_some() {
            terminal::note("explore has no goal, so --to changes nothing");
        }
        let is_named_svg = self.destination.names_svg() && !self.json && self.farthest.is_none();
        if self.dot || self.svg || is_named_svg {
            let graph = StateGraph::new(rules, start)?;
            let text = if self.dot { graph.to_dot() } else { graph.to_svg() };
            return self.destination.write(text.as_bytes());
        }

        // A file that cannot be written should not cost a long search first.
        let mut out = self.destination.open()?;
        let listed = self.farthest.map_or(0, |limit| limit.unwrap_or(usize::MAX));
        let searching = self.resources.start();
        let found = searching.run(|budget| search::explore(rules, start, listed, budget))?;
        if self.json {
            let Exploration { layers, states, radius, width, farthest } = found;
            let words = |_| farthest.into_iter().map(|position| position.to_string()).collect();
            let (states, farthest) = (states.to_string(), self.farthest.map(words));
            let json = Json { states, radius, width, layers: &layers, farthest };
            // As an `io::Error`, a closed pipe is known for what it is.
            serde_json::to_writer(&mut out, &json).map_err(std::io::Error::from)?;
            writeln!(out)?;
        } else {
            describe(start, &found, &mut out)?;
        }
        out.finish()
    }
}

fn describe(start: &Position, found: &Exploration, out: &mut Output) -> Result<()> {
    let Exploration { layers, states, radius, width, farthest } = found;
    let all = u64::from(start.pegs()).checked_pow(start.discs());
    let share = if all == Some(*states) { "all" } else { "not all" };
    let widest = layers.iter().position(|layer| layer == width).unwrap_or(0);
    let last = layers.last().copied().unwrap_or(0);
    let (last_count, widest) = (counted(last, "position"), counted(widest, "move"));
    writeln!(out, "Positions  {} ({share} can be reached)", readable(states))?;
    writeln!(out, "Radius     {} ({last_count} that far)", counted(radius, "move"))?;
    writeln!(out, "Width      {} ({widest} away)", counted(width, "position"))?;
    write!(out, "\n{}", layers::chart(layers))?;
    if !farthest.is_empty() {
        writeln!(
            out,
            "\nFarthest positions ({} of {}):",
            readable(farthest.len()),
            readable(last)
        )?;
        farthest.iter().try_for_each(|position| writeln!(out, "{position}"))?;
    }
    Ok(())
}
