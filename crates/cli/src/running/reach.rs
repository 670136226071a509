//! What a run may read: its program's folder, and what its language needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::{Runner, Start};

/// Where systems keep their programs and libraries, and what those ask about the machine.
#[rustfmt::skip]
const SYSTEM: [&str; 32] = [
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store", "/snap",
    "/dev/zero", "/dev/random", "/dev/urandom",
    "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system", "/sys/fs/cgroup",
    "/sys/kernel/mm", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf",
    "/System/Library", "/System/Volumes/Preboot", "/Library/Apple", "/Library/Developer",
    "/Library/Frameworks", "/Library/Java", "/Applications/Xcode.app", "/opt/homebrew",
    "/opt/local", "/var/db/dyld", "/var/db/timezone", "/var/select",
];

/// How the entries of `/etc` begin that languages read. Others may hold passwords.
#[rustfmt::skip]
const SETTINGS: [&str; 23] = [
    "ld.so.", "ld-musl", "alternatives", "locale", "localtime", "timezone", "passwd", "group",
    "nsswitch.conf", "os-release", "debian_version", "mime.types", "terminfo", "fonts",
    "crypto-policies", "python", "java", "perl", "php", "mono", "R", "fpc", "clang",
];

/// The files that a run may read. All paths are real ones, with no link in them.
#[derive(Clone, Default)]
pub struct Reach {
    /// The folders of the program itself.
    pub(super) own: Vec<PathBuf>,
    /// Files, and folders with all that they hold.
    pub(super) trees: BTreeSet<PathBuf>,
    /// Folders in which it may see the names.
    pub(super) listed: BTreeSet<PathBuf>,
}

impl Runner {
    /// What every run may read, and the `installations` of its language.
    pub fn reach(&self, installations: impl IntoIterator<Item = PathBuf>) -> Reach {
        let is_setting = |name: &str| SETTINGS.iter().any(|start| name.starts_with(start));
        let settings = entries(Path::new("/etc"))
            .filter(|entry| is_setting(&entry.file_name().to_string_lossy()))
            .filter(|entry| !entry.file_name().to_string_lossy().ends_with('-'))
            .map(|entry| entry.path());
        // Some languages read their own `/proc/self`, which is another folder for each process.
        let processes = (self.start == Start::Command).then(|| "/proc".into());
        let system = SYSTEM.into_iter().map(PathBuf::from).chain(settings).chain(processes);
        let trees = system.filter_map(|path| real_path(&path).ok()).collect();
        let mut reach = Reach { trees, ..Reach::default() };
        let named = self.environment.paths().chain(installations);
        let named = named.filter(|path| path.is_absolute() && path.parent().is_some());
        named.filter_map(|path| real_path(&path).ok()).for_each(|path| reach.add(path));
        reach
    }
}

impl Reach {
    /// The same, for a program that lies in `folder`.
    #[must_use]
    pub fn beside(mut self, folder: &Path) -> Reach {
        if let Ok(folder) = real_path(folder) {
            self.own.push(folder.clone());
            self.add(folder);
        }
        self
    }

    /// Adds a file or a folder. Secrets are kept in hidden entries such as `.env`, so those stay
    /// out. So do the subfolders of a folder that holds everyone's files, as the home folder does.
    fn add(&mut self, path: PathBuf) {
        if path.ancestors().any(|it| self.trees.contains(it)) || self.listed.contains(&path) {
            return;
        }
        let commons = env::home_dir().into_iter().chain([env::temp_dir()]);
        let is_common = commons.flat_map(|it| real_path(&it)).any(|it| it.starts_with(&path));
        let is_hidden = |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes()[0] == b'.';
        let all = Vec::from_iter(entries(&path));
        if !is_common && !all.iter().any(is_hidden) {
            self.trees.insert(path);
            return;
        }
        // A link is no reason to open what it leads to.
        let is_open = |kind: fs::FileType| kind.is_file() || kind.is_dir() && !is_common;
        let open = all.iter().filter(|it| !is_hidden(it) && it.file_type().is_ok_and(is_open));
        self.trees.extend(open.map(fs::DirEntry::path));
        self.listed.insert(path);
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// A path with no link in it. On Windows that would take a form which programs do not use.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() }
}

/// What a program needs to run: itself, and the folder that holds its `bin` beside its `lib`.
pub fn installation(program: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let prefix = |program: &Path| {
        let prefix = program.parent()?.parent()?;
        let library =
            ["lib", "libexec"].map(|it| prefix.join(it)).into_iter().find(|it| it.is_dir())?;
        // `~/.local` holds the data of every application too.
        Some(if prefix.ends_with(".local") { library } else { prefix.to_owned() })
    };
    let real = real_path(program).ok().filter(|it| it.is_file());
    let prefixes = real.as_ref().map(|real| [prefix(program), prefix(real)]);
    prefixes.into_iter().flatten().flatten().chain(real)
}
