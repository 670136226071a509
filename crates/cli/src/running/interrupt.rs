//! Ctrl-C and a closed terminal. A run is in a process group of its own, so it hears of neither.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in signal_hook::consts::TERM_SIGNALS.iter().copied().chain(hang_up()) {
        // Without the handler, the signal still ends this process.
        let _ = signal_hook::flag::register(signal, flag.clone());
    }
    flag
});

/// The signal of a closed terminal, unless `nohup` has told us to go on.
#[cfg(unix)]
fn hang_up() -> Option<i32> {
    // SAFETY: to ignore a signal runs no code of ours.
    #[expect(unsafe_code, reason = "no safe call says whether a signal is ignored")]
    let before = unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    (before != libc::SIG_IGN).then_some(libc::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<i32> {
    None
}

/// Fails once we are told to stop. From its first call on, those signals no longer end us at once.
pub fn heed() -> Result<()> {
    ensure!(!IS_INTERRUPTED.load(Ordering::Relaxed), Interrupted);
    Ok(())
}

#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}
