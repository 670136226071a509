use anyhow::{Context, Result};
use benares::Count;
use benares::count::{self, counted, readable};
use benares::render::{pegs, svg, words};
use clap::Args;
use serde::Serialize;

use crate::options::PuzzleOptions;
use crate::output::Destination;
use crate::searching::SearchOptions;
use crate::terminal;

/// Show move K and the position after it, without making the earlier moves
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi at 3 5
  hanoi at 64 2^63 --json
  hanoi at 4 8 --svg -o halfway.svg")]
pub struct Options {
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// The number of the move; 0 is the start
    #[arg(value_name = "K", value_parser = count::parse, allow_negative_numbers = true)]
    number: Count,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// Draw the position as an SVG picture
    #[arg(long, conflicts_with = "json")]
    svg: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Serialize)]
struct Json<'a> {
    r#move: String,
    disc: Option<u32>,
    from: Option<&'a str>,
    to: Option<&'a str>,
    position: String,
    stacks: Vec<Vec<u32>>,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let (puzzle, number) = (self.puzzle.puzzle()?, &self.number);
        let plan = self.search.plan(&puzzle)?;
        let position = plan.position_after(number).with_context(|| {
            format!(
                "move {} is past the end: the solution has {}",
                readable(number),
                counted(plan.length(), "move")
            )
        })?;
        let made = plan.move_at(number).map(|made| puzzle.names().name_move(made));
        let text = if self.json {
            serde_json::to_string(&Json {
                r#move: number.to_string(),
                disc: made.map(|made| made.disc),
                from: made.map(|made| made.from),
                to: made.map(|made| made.to),
                position: position.to_string(),
                stacks: position.stacks(),
            })? + "\n"
        } else if self.svg || self.destination.names_svg() {
            svg::position(&position, puzzle.names(), &words::caption(&puzzle, &plan, number))?
        } else {
            let title = words::caption(&puzzle, &plan, number);
            format!("{title}\n\n{}", pegs::draw(&position, puzzle.names(), terminal::width()))
        };
        self.destination.write(text.as_bytes())
    }
}
