//! Gives a search its memory, its threads, a progress line and Ctrl-C.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use benares::count::{counted, readable};
use benares::search::{Budget, Progress};
use benares::{Plan, Puzzle, SolveError, Solver};
use bytesize::ByteSize;
use clap::Args;
use signal_hook::consts::SIGINT;
use sysinfo::System;

use crate::{progress, terminal};

/// What a search may use.
#[derive(Args)]
pub struct Resources {
    /// The most memory that a search may use, such as 500MB or 8GB [default: half of what is free]
    #[arg(long, value_name = "SIZE", help_heading = "Search")]
    max_memory: Option<ByteSize>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use; the result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", help_heading = "Search")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub fn set(&self) {
        if let Some(threads) = self.threads {
            // This fails only if the pool is already running, as when Python calls twice.
            let _ =
                rayon::ThreadPoolBuilder::new().num_threads(threads.get().min(1024)).build_global();
        }
    }
}

/// [`Resources`], for a command that needs a solution.
#[derive(Args)]
pub struct SearchOptions {
    /// Where the minimum is not proven at once, search until it is
    #[arg(long, help_heading = "Search")]
    pub prove: bool,
    #[command(flatten)]
    pub resources: Resources,
}

/// A budget that shows progress. During a search, Ctrl-C cancels it, so that it can say what it has
/// proven.
pub struct Searching {
    budget: Budget,
    interrupted: Arc<AtomicBool>,
    interrupt_ends_process: Arc<AtomicBool>,
    bar: progress::Bar,
}

impl Resources {
    pub fn start(&self) -> Searching {
        self.threads.set();
        let (interrupted, interrupt_ends_process) =
            (Arc::<AtomicBool>::default(), Arc::<AtomicBool>::default());
        let bar = progress::Bar::spinner();
        let (shown, flag, ends) =
            (bar.clone(), interrupted.clone(), interrupt_ends_process.clone());
        let listening = std::sync::Once::new();
        let watch = move |progress: &Progress| {
            // Closed forms never get here, and so keep the plain Ctrl-C.
            listening.call_once(|| {
                let _ = signal_hook::flag::register_conditional_default(SIGINT, ends.clone());
                let _ = signal_hook::flag::register(SIGINT, flag.clone());
            });
            ends.store(false, Ordering::Relaxed);
            shown.say(|| {
                let (bound, positions) =
                    (counted(progress.lower_bound, "move"), readable(progress.positions));
                format!(
                    "searching: at least {bound}, {positions} positions, {}",
                    ByteSize(progress.memory)
                )
            });
            heed(&flag)
        };
        let max_memory = self.max_memory.map_or_else(safe_memory, |size| size.as_u64());
        let budget = Budget { max_memory, watch: Some(Arc::new(watch)), ..Budget::default() };
        Searching { budget, interrupted, interrupt_ends_process, bar }
    }
}

fn heed(interrupted: &AtomicBool) -> ControlFlow<()> {
    if interrupted.load(Ordering::Relaxed) {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

impl Searching {
    /// Says how far a job of many searches has come, and returns whether it should go on.
    pub fn headline(&self, words: impl FnOnce() -> String) -> ControlFlow<()> {
        self.bar.head(words);
        heed(&self.interrupted)
    }

    pub fn run<T>(&self, search: impl FnOnce(&Budget) -> T) -> T {
        let result = search(&self.budget);
        self.interrupt_ends_process.store(true, Ordering::Relaxed);
        self.bar.clear();
        result
    }
}

/// Half of the memory that this process can get, within its container if it has one.
pub fn safe_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    let in_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    #[cfg(unix)]
    let address_space = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(unix))]
    let address_space = None;
    [in_container, address_space].into_iter().flatten().fold(system.available_memory(), u64::min)
        / 2
}

impl SearchOptions {
    /// Solves a puzzle, and says so on standard error if the plan is only the best known.
    pub fn plan(&self, puzzle: &Puzzle) -> Result<Plan> {
        let plan = self.solve(puzzle, &self.resources.start())?;
        if !plan.is_proven() {
            note_unproven(&plan);
        }
        Ok(plan)
    }

    pub fn solve(&self, puzzle: &Puzzle, searching: &Searching) -> Result<Plan, SolveError> {
        let solve = if self.prove { Solver::prove } else { Solver::solve };
        searching.run(|budget| solve(&Solver::new(puzzle), puzzle.start(), budget))
    }
}

pub fn note_unproven(plan: &Plan) {
    let length = counted(plan.length(), "move");
    terminal::note(&format!(
        "{length} is the best known (Frame-Stewart), not proven; --prove searches for a proof"
    ));
}
