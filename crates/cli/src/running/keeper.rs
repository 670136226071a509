//! The folder that holds all runs, and a small process that clears up if we are killed.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Mutex, PoisonError};

pub struct Keeper {
    folder: PathBuf,
    shell: Mutex<Shell>,
}

struct Shell {
    process: Option<Child>,
    groups: BTreeSet<u32>,
}

impl Keeper {
    pub fn new() -> io::Result<Keeper> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let made = builder.prefix("hanoi-").tempdir()?;
        let folder = super::reach::real_path(made.path())?;
        let shell = Shell { process: start_shell(&folder)?, groups: BTreeSet::new() };
        drop(made.keep());
        Ok(Keeper { folder, shell: Mutex::new(shell) })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Says that a process group has begun, or that it has ended.
    pub fn note(&self, group: u32, is_running: bool) {
        let mut shell = self.shell.lock().unwrap_or_else(PoisonError::into_inner);
        match is_running {
            true => shell.groups.insert(group),
            false => shell.groups.remove(&group),
        };
        let line = String::from_iter(shell.groups.iter().map(|group| format!("-{group} "))) + "\n";
        if let Some(pipe) = shell.process.as_mut().and_then(|process| process.stdin.as_mut()) {
            // If someone has ended the shell, we still clear up by ourselves.
            let _ = pipe.write_all(line.as_bytes());
        }
    }
}

/// The shell's input ends when we do, however that comes about.
#[cfg(unix)]
fn start_shell(folder: &Path) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    const SCRIPT: &str = r#"trap '' HUP INT QUIT TERM
        groups=; while read -r line && [ "$line" != end ]; do groups=$line; done
        kill -s KILL -- $groups
        for pause in 0 1; do sleep $pause; chmod -R u+rwx "$1"; rm -rf "$1" && break; done"#;
    let mut command = Command::new("/bin/sh");
    command.args(["-c", SCRIPT, "hanoi-keeper"]).arg(folder).process_group(0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Some)
}

#[cfg(not(unix))]
fn start_shell(_: &Path) -> io::Result<Option<Child>> {
    Ok(None)
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let is_removed = std::fs::remove_dir_all(&self.folder).is_ok();
        let shell = self.shell.get_mut().unwrap_or_else(PoisonError::into_inner);
        if let Some(process) = &mut shell.process {
            // A program may have made a folder that cannot be listed. The shell removes that too.
            match process.stdin.as_mut().filter(|_| !is_removed) {
                Some(pipe) => drop(pipe.write_all(b"end\n")),
                None => drop(process.kill()),
            }
            let _ = process.wait();
        }
    }
}
