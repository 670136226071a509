//! Landlock holds a run to its files. What it leaves open is closed in `system_calls`.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use anyhow::Result;
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetStatus,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};
use seccompiler::BpfProgram;

use super::system_calls;
use crate::running::{Protection, Reach, Start};

/// The newest Landlock that is tested. An older kernel enforces as much of it as it knows.
const LANDLOCK: ABI = ABI::V9;

/// A container may forbid what its kernel has, so a thread that is then thrown away tries it all.
pub fn protection(start: Start) -> Option<Protection> {
    if start == Start::InProcess {
        return None;
    }
    let lock = Lock::new(Path::new("/dev/null"), &Reach::default(), start).ok()?;
    let trial = std::thread::Builder::new().spawn(move || lock.close()).ok()?;
    trial.join().ok()?.ok().map(|()| Protection::Landlock)
}

pub struct Lock {
    files: RulesetCreated,
    filters: [BpfProgram; 2],
}

impl Lock {
    /// For a run that may write in `folder`.
    pub fn new(folder: &Path, reach: &Reach, start: Start) -> Result<Lock> {
        let all = AccessFs::from_all(LANDLOCK);
        let files = Ruleset::default()
            .handle_access(all)?
            .scope(Scope::from_all(LANDLOCK))?
            .create()?
            .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], all))?
            .add_rules(path_beneath_rules(&reach.trees, AccessFs::from_read(LANDLOCK)))?
            .add_rules(path_beneath_rules(&reach.listed, AccessFs::ReadDir))?;
        Ok(Lock { files, filters: system_calls::filters(start == Start::Command)? })
    }

    pub fn wrapper(&self) -> &[OsString] {
        &[]
    }

    /// Confines this thread and all that it starts, for good. It takes no lock and no memory.
    pub fn close(&self) -> io::Result<()> {
        let status =
            self.files.try_clone()?.restrict_self().map_err(|_| io::Error::last_os_error())?;
        if status.ruleset == RulesetStatus::NotEnforced {
            return Err(io::ErrorKind::Unsupported.into());
        }
        // Root keeps only its power to open files of any owner, which Landlock still bounds.
        let mut powers = capabilities(None)?;
        for set in [&mut powers.effective, &mut powers.permitted, &mut powers.inheritable] {
            *set &= CapabilitySet::DAC_OVERRIDE;
        }
        set_capabilities(None, powers)?;
        let applied = self.filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter));
        applied.map_err(|_| io::Error::last_os_error())
    }
}
