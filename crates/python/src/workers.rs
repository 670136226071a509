//! Runs work without the GIL, in a way that survives `fork` and hears Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use benares::search::{Budget, Progress};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// This process's pool. A forked worker inherits a pool without its threads, and would wait on it
/// for ever, so rayon's global one is never used.
fn pool() -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut pool = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = pool.filter(|(process, _)| *process == std::process::id()) {
        return Ok(pool);
    }
    let new = ThreadPoolBuilder::new()
        .build()
        .map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    Ok(pool.insert((std::process::id(), Box::leak(Box::new(new)))).1)
}

/// Runs `work` on the pool. A signal cancels any search that uses the budget, and is raised.
pub fn run<T: Send>(py: Python<'_>, work: impl FnOnce(Budget) -> T + Send) -> PyResult<T> {
    let pool = pool()?;
    let cancelled = Arc::new(AtomicBool::new(false));
    let flag = cancelled.clone();
    let watch = move |_: &Progress| match flag.load(Ordering::Relaxed) {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    };
    let budget = Budget { watch: Some(Arc::new(watch)), ..Budget::default() };
    py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(work(budget))));
            loop {
                match receiver.recv_timeout(Duration::from_millis(50)) {
                    Ok(result) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals())
                            .inspect_err(|_| cancelled.store(true, Ordering::Relaxed))?;
                    }
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the engine failed"));
                    }
                }
            }
        })
    })
}

/// Whether work other than a search, under a budget from [`run`], should go on.
pub fn heed(budget: &Budget) -> ControlFlow<()> {
    budget.watch.as_ref().map_or(ControlFlow::Continue(()), |watch| watch(&Progress::default()))
}
