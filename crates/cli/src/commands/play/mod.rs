mod board;
mod player;
mod screen;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Result, ensure};
use benares::search::Budget;
use benares::session::Session;
use benares::{Plan, Puzzle, SolveError, Solver};
use clap::Args;

use self::player::Player;
use crate::options::PuzzleOptions;
use crate::searching::SearchOptions;
use crate::terminal;

/// About two seconds of search. Without `--prove`, a puzzle that needs more has no solution to show.
const SEARCH_WORK: u64 = 2_000_000_000;

/// Play the puzzle in the terminal, or watch it being solved
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi play 4
  hanoi play 6 --pegs 4
  hanoi play 3 --rules cyclic
  hanoi play 64 --watch          press g to jump to any move

Press the key of one peg and then of another to move a disc. The screen lists the other keys.")]
pub struct Options {
    /// Begin by watching the solution
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Options {
    pub fn run(self) -> Result<()> {
        let puzzle = self.puzzle.puzzle()?;
        ensure!(
            io::stdin().is_terminal() && terminal::stdout_is_terminal(),
            "play needs a terminal for its keys and its screen; to work with lists of moves, use solve and check"
        );
        let plan = self.plan(&puzzle)?;
        let mut player = Player::new(Session::new(puzzle, plan));
        if self.watch {
            player.watch();
        }
        screen::run(player, AutoStream::choice(&io::stdout()) != ColorChoice::Never)
    }

    fn plan(&self, puzzle: &Puzzle) -> Result<Option<Plan>> {
        let searching = self.search.resources.start();
        if self.search.prove {
            return Ok(Some(self.search.solve(puzzle, &searching)?));
        }
        let solved = searching.run(|budget| {
            let budget = Budget { max_work: Some(SEARCH_WORK), watch: None, ..budget.clone() };
            Solver::new(puzzle).solve(puzzle.start(), &budget)
        });
        match solved {
            Err(SolveError::Search(_)) => Ok(None),
            solved => Ok(Some(solved?)),
        }
    }
}
