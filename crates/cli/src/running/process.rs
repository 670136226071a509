//! The processes of one run: how the first gives up its rights, and how they all end.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

#[cfg(unix)]
use rustix::process::{self as unix, Pid, Signal, WaitOptions};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

use super::Limits;
use super::environment::MARK;
use super::kernel::Lock;

/// What a new process does before any of the program runs.
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has these limits"))]
pub struct Entry {
    lock: Option<Lock>,
    memory: Option<u64>,
    busy_seconds: u64,
}

impl Entry {
    pub(super) fn new(lock: Option<Lock>, limits: &Limits) -> Entry {
        // This ends a busy program even if nobody is left to.
        let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
        let busy_seconds = limits.timeout.as_secs().saturating_add(2).saturating_mul(cores);
        Entry { lock, memory: limits.memory_limit.map(|size| size.as_u64()), busy_seconds }
    }

    /// Makes this process the leader of a group, with limits, and confines it. Call it only after
    /// a fork.
    #[cfg(unix)]
    pub fn enter(&self) -> io::Result<()> {
        use unix::{Resource, Rlimit};
        const LARGEST_FILE: u64 = 512 << 20;

        unix::setpgid(None, None)?;
        unix::umask(rustix::fs::Mode::WGRP | rustix::fs::Mode::WOTH);
        for (resource, most) in [
            (Resource::Data, self.memory),
            (Resource::Fsize, Some(LARGEST_FILE)),
            (Resource::Cpu, Some(self.busy_seconds)),
            (Resource::Core, Some(0)),
        ] {
            // A limit that is already lower stays, and macOS takes none on memory.
            let most = most.into_iter().chain(unix::getrlimit(resource).current).min();
            let _ = unix::setrlimit(resource, Rlimit { current: most, maximum: most });
        }
        self.lock.as_ref().map_or(Ok(()), Lock::close)
    }

    /// A command that enters before it starts.
    pub(super) fn command(self, words: &[OsString]) -> Command {
        let words = [self.lock.as_ref().map_or(&[][..], Lock::wrapper), words].concat();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        #[cfg(unix)]
        {
            let inherited = inherited_files();
            // SAFETY: this makes only system calls, and takes no lock or memory. To mark a
            // descriptor that is not open does nothing.
            #[expect(unsafe_code, reason = "only code between fork and exec can confine a child")]
            unsafe {
                std::os::unix::process::CommandExt::pre_exec(&mut command, move || {
                    for &file in &inherited {
                        libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC);
                    }
                    self.enter()
                });
            }
        }
        command
    }
}

/// Our descriptors past the standard three. A file that our own caller left open is among them,
/// and confinement does not hold for a file that is already open.
#[cfg(unix)]
fn inherited_files() -> Vec<i32> {
    let entries = std::fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    entries.filter_map(|it| it.file_name().to_str()?.parse().ok()).filter(|&it| it > 2).collect()
}

/// The first process of a run.
pub enum Leader {
    Spawned(Child),
    #[cfg(unix)]
    Forked {
        id: Pid,
        has_ended: bool,
    },
}

impl Leader {
    #[cfg(unix)]
    pub fn forked(id: i32) -> Option<Leader> {
        Some(Leader::Forked { id: Pid::from_raw(id)?, has_ended: false })
    }

    #[cfg(not(unix))]
    pub fn forked(_: i32) -> Option<Leader> {
        None
    }

    pub fn id(&self) -> u32 {
        match self {
            Leader::Spawned(child) => child.id(),
            #[cfg(unix)]
            Leader::Forked { id, .. } => id.as_raw_pid().cast_unsigned(),
        }
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        match self {
            Leader::Spawned(child) => child.try_wait(),
            #[cfg(unix)]
            Leader::Forked { id, has_ended } => {
                let status = match unix::waitpid(Some(*id), WaitOptions::NOHANG) {
                    // Our caller may have a handler that collects every child.
                    Err(rustix::io::Errno::CHILD) => Some(0),
                    found => found?.map(|(_, status)| status.as_raw()),
                };
                *has_ended = status.is_some();
                Ok(status.map(std::os::unix::process::ExitStatusExt::from_raw))
            }
        }
    }

    /// Ends it and its group. The calls fail only where there is nothing left to end.
    pub fn end(&mut self) {
        #[cfg(unix)]
        let _ = Pid::from_raw(self.id().cast_signed())
            .map(|group| unix::kill_process_group(group, Signal::KILL));
        match self {
            Leader::Spawned(child) => drop(child.kill().and_then(|()| child.wait())),
            #[cfg(unix)]
            Leader::Forked { has_ended: true, .. } => {}
            #[cfg(unix)]
            Leader::Forked { id, .. } => {
                // It may not have made its group yet.
                let _ = unix::kill_process(*id, Signal::KILL);
                let _ =
                    rustix::io::retry_on_intr(|| unix::waitpid(Some(*id), WaitOptions::empty()));
            }
        }
    }
}

/// Ends the processes that have left the group of the run in `folder`, and still bear its mark.
pub fn end_strays(folder: &Path) {
    /// One may start another while they are listed.
    const MOST_ROUNDS: usize = 100;
    let mut mark = OsString::from(format!("{MARK}="));
    mark.push(folder);
    for _ in 0..MOST_ROUNDS {
        let mut system = System::new();
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_environ(UpdateKind::Always);
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let strays = system.processes().values().filter(|it| it.environ().contains(&mark));
        if strays.filter(|stray| stray.kill()).count() == 0 {
            return;
        }
    }
}
