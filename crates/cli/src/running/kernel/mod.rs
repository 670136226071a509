//! Confinement by the operating system, which holds for child processes too.
//!
//! Each system gives `protection`, which says what it offers, and a `Lock` for one run. A `Lock`
//! may wrap the command, and is closed by the new process before any of the program runs.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "linux")]
mod system_calls;

#[cfg(target_os = "linux")]
pub use self::linux::{Lock, protection};
#[cfg(target_os = "macos")]
pub use self::macos::{Lock, protection};
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub use self::nothing::{Lock, protection};

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod nothing {
    use std::ffi::OsString;
    use std::path::Path;

    use crate::running::{Protection, Reach, Start};

    pub fn protection(_: Start) -> Option<Protection> {
        None
    }

    pub enum Lock {}

    impl Lock {
        pub fn new(_: &Path, _: &Reach, _: Start) -> anyhow::Result<Lock> {
            anyhow::bail!("this system cannot confine a program")
        }

        pub fn wrapper(&self) -> &[OsString] {
            match *self {}
        }

        #[cfg(unix)]
        pub fn close(&self) -> std::io::Result<()> {
            match *self {}
        }
    }
}
