//! What a path given for output stands for.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::system::standard_stream;

/// Endings that promise a kind of file that we cannot write.
const PICTURES: [&str; 9] = ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf"];
const PACKED: [&str; 9] = ["xlsx", "xls", "ods", "docx", "parquet", "zip", "gz", "xz", "zst"];
const PROGRAMS: [&str; 5] = ["py", "ipynb", "java", "c", "cpp"];

pub enum Target {
    Stream(File),
    Replacement(AtomicWriteFile),
}

impl Target {
    pub fn open(path: &Path) -> io::Result<Target> {
        let found = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        if let Some(stream) = found.as_ref().and_then(standard_stream) {
            return Ok(Target::Stream(stream));
        }
        let links = links_from(path);
        // A device, a pipe or a file that the caller holds open is written to, not replaced.
        if found.as_ref().is_some_and(|found| !found.is_file()) || links.iter().any(is_descriptor) {
            return File::options().append(true).open(path).map(Target::Stream);
        }
        if found.is_some_and(|found| found.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        refuse_false_ending(path)?;
        let end = links.last().map_or(path, PathBuf::as_path);
        AtomicWriteFile::options().read(true).open(end).map(Target::Replacement)
    }

    pub fn file(&self) -> &File {
        match self {
            Target::Stream(file) => file,
            Target::Replacement(file) => file.as_file(),
        }
    }
}

/// The path, and each that its symbolic links lead to. The last need not exist yet.
fn links_from(path: &Path) -> Vec<PathBuf> {
    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(1 + MOST_LINKS).collect()
}

/// Whether this is a name such as `/dev/fd/3`.
fn is_descriptor(path: impl AsRef<Path>) -> bool {
    let folder = |path: &Path| path.parent()?.canonicalize().ok();
    folder(path.as_ref()).is_some_and(|found| Some(found) == folder(Path::new("/dev/fd/0")))
}

pub fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(ending))
}

fn refuse_false_ending(path: &Path) -> io::Result<()> {
    for (endings, advice) in [
        (&PICTURES[..], "pictures are SVG, so end the name in .svg"),
        (&PACKED, "results are plain text, so end the name in .txt, .csv or .jsonl"),
        (&PROGRAMS, "a program of that name would be lost, so give -o a name such as marks.csv"),
    ] {
        if let Some(ending) = endings.iter().find(|ending| has_ending(path, ending)) {
            return Err(io::Error::other(format!("hanoi makes no .{ending} files; {advice}")));
        }
    }
    Ok(())
}
