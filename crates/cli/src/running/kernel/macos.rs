//! Seatbelt, through `sandbox-exec`. This has been compiled, but never run on a Mac.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::running::{Protection, Reach, Start};

/// Of two rules that match, the later counts. The loader has to list the root.
const PROFILE: &str = r#"(version 1)
(allow default)
(deny network* file-write* file-read-data signal appleevent-send lsopen job-creation)
(deny mach-lookup)
(allow mach-lookup (global-name-prefix "com.apple.system.") (global-name "com.apple.bsd.dirhelper"))
(allow signal (target same-sandbox))
(allow file-read-data (literal "/"))
(allow file-read-data file-write-data (literal "/dev/null") (subpath "/dev/fd"))
"#;

/// Seatbelt comes with a new program, so a fork cannot have it. Nor can it be had inside another
/// sandbox, so it is tried first.
pub fn protection(start: Start) -> Option<Protection> {
    if !matches!(start, Start::Command | Start::Python) {
        return None;
    }
    let reach = Reach { trees: ["/usr".into(), "/System".into()].into(), ..Reach::default() };
    let Lock(words) = Lock::new(Path::new("/dev/null"), &reach, start).ok()?;
    let mut trial = Command::new(&words[0]);
    trial.args(&words[1..]).arg("/usr/bin/true").stderr(Stdio::null());
    trial.status().ok()?.success().then_some(Protection::Seatbelt)
}

pub struct Lock(Vec<OsString>);

impl Lock {
    /// For a run that may write in `folder`. Paths are parameters, so that none is read as a rule.
    pub fn new(folder: &Path, reach: &Reach, _: Start) -> Result<Lock> {
        let trees = reach.trees.iter().map(|path| ("file-read-data (subpath", &**path));
        let listed = reach.listed.iter().map(|path| ("file-read-data (literal", &**path));
        let rules = trees.chain(listed).chain([("file-read-data file-write* (subpath", folder)]);
        let (mut words, mut profile) = (vec!["/usr/bin/sandbox-exec".into()], PROFILE.to_owned());
        for (number, (rule, path)) in rules.enumerate() {
            profile += &format!("(allow {rule} (param \"PATH{number}\")))\n");
            let mut parameter = OsString::from(format!("-DPATH{number}="));
            parameter.push(path);
            words.push(parameter);
        }
        words.extend(["-p".into(), profile.into(), "--".into()]);
        Ok(Lock(words))
    }

    pub fn wrapper(&self) -> &[OsString] {
        &self.0
    }

    pub fn close(&self) -> io::Result<()> {
        Ok(())
    }
}
