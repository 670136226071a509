//! Keeps a search within its budget, and tells the watcher how it goes.

use super::{Budget, Progress, SearchError};

/// The work between calls of the watcher: a few milliseconds.
const WATCH_WORK: u64 = 1 << 22;

/// The most work spent on a search that looks hopeless, in case it is an easy one of its size.
const TRIAL_WORK: u64 = 1 << 27;

/// What a search of some size takes at the least, unless it is unusually easy.
pub(super) struct Forecast {
    pub memory: u64,
    pub work: u64,
}

impl Forecast {
    pub fn fits(&self, budget: &Budget) -> bool {
        self.memory <= budget.max_memory && self.work <= budget.max_work.unwrap_or(u64::MAX)
    }
}

pub(super) struct Meter<'a> {
    budget: &'a Budget,
    discs: u32,
    pegs: u8,
    hopeless: bool,
    work: u64,
    next_watch: u64,
    /// The bytes asked of the allocator and not yet given back.
    pub held: u64,
    pub positions: u64,
    pub lower_bound: u32,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget, discs: u32, pegs: u8) -> Meter<'a> {
        Meter {
            budget,
            discs,
            pegs,
            hopeless: false,
            work: 0,
            next_watch: 0,
            held: 0,
            positions: 0,
            lower_bound: 0,
        }
    }

    /// Cuts the search down to a short trial, if the budget is unlikely to pay for it.
    pub fn expect(&mut self, forecast: Forecast) {
        self.hopeless = !forecast.fits(self.budget);
    }

    /// The most work to do between calls of [`Meter::spend`]. A unit of work takes at most a few
    /// bytes, so a small budget has small batches.
    pub fn batch_work(&self) -> u64 {
        (self.budget.max_memory / 256).min(WATCH_WORK)
    }

    pub fn uses_threads(&self) -> bool {
        self.budget.uses_threads
    }

    /// Asks leave for some more work, with the memory that is now held.
    pub fn spend(&mut self, work: u64) -> Result<(), SearchError> {
        self.work += work;
        let lower_bound = self.lower_bound;
        // The allocator leaves gaps between lists that keep changing size.
        let memory = self.held + self.held / 2;
        let limit = self.budget.max_memory;
        // The last eighth is for the batch that is about to run.
        let out_of_memory = memory > limit - limit / 8;
        let max_work = self.budget.max_work.unwrap_or(u64::MAX);
        let max_work = if self.hopeless { TRIAL_WORK.min(max_work / 64) } else { max_work };
        if out_of_memory || self.work > max_work {
            return Err(if self.hopeless {
                self.too_large()
            } else if out_of_memory {
                SearchError::OutOfMemory { lower_bound, limit }
            } else {
                SearchError::OutOfWork { lower_bound }
            });
        }
        if let Some(watch) = self.budget.watch.as_ref().filter(|_| self.work >= self.next_watch) {
            self.next_watch = self.work + WATCH_WORK;
            if watch(&Progress { lower_bound, positions: self.positions, memory }).is_break() {
                return Err(SearchError::Cancelled { lower_bound });
            }
        }
        Ok(())
    }

    /// Asks leave to hold some more memory.
    pub fn hold(&mut self, bytes: u64) -> Result<(), SearchError> {
        self.held += bytes;
        self.spend(0)
    }

    pub fn too_large(&self) -> SearchError {
        SearchError::TooLarge { discs: self.discs, pegs: self.pegs }
    }
}
