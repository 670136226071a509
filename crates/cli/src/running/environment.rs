//! The environment variables of a run. Ours may hold secrets, so it gets only a short list.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Limits;

/// What languages need to start, and to find their libraries.
#[rustfmt::skip]
const PASSED_ON: [&str; 23] = [
    "PATH", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH",
    "PYTHONHOME", "PYTHONPATH", "PYENV_VERSION", "JAVA_HOME", "CLASSPATH", "NODE_PATH", "GOROOT",
    "DOTNET_ROOT", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "DEVELOPER_DIR", "SDKROOT",
    "SYSTEMROOT", "COMSPEC", "PATHEXT",
];

/// Where programs keep their settings and temporary files.
const HOMES: [&str; 2] = ["HOME", "USERPROFILE"];
const TEMPORARY: [&str; 3] = ["TMPDIR", "TMP", "TEMP"];

/// Holds the run's folder. Every process of the run inherits it, and can be found by it.
pub const MARK: &str = "HANOI_RUN";

pub struct Environment(BTreeMap<String, OsString>);

impl Environment {
    pub fn new(limits: &Limits) -> Environment {
        let mut variables = BTreeMap::new();
        // A refusal is known by its words, so those have to be English.
        variables.insert("LANGUAGE".into(), "en".into());
        // Rust looks for its compiler in the home folder, and a run has another.
        let rustup = env::home_dir().map(|home| home.join(".rustup")).filter(|it| it.is_dir());
        variables.extend(rustup.map(|folder| ("RUSTUP_HOME".into(), folder.into())));
        let homes = HOMES.into_iter().filter(|_| limits.trust);
        let names = PASSED_ON.into_iter().chain(homes).chain(limits.env.iter().map(|it| &**it));
        variables.extend(names.filter_map(|name| Some((name.into(), env::var_os(name)?))));
        Environment(variables)
    }

    /// The files and folders that the variables name.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let values = self.0.iter().filter(|(name, _)| !HOMES.contains(&name.as_str()));
        values.flat_map(|(_, value)| env::split_paths(value))
    }

    /// All the variables of the run in `folder`, whose home is `home`.
    pub fn of_run(&self, folder: &Path, home: &Path) -> BTreeMap<String, OsString> {
        let homes = HOMES.into_iter().chain(TEMPORARY).map(|name| (name.into(), home.into()));
        homes.chain(self.0.clone()).chain([(MARK.into(), folder.into())]).collect()
    }
}
