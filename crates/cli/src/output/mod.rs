//! Where long results go: standard output, or a file that is replaced only once it is whole.

mod system;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use clap::Args;

use self::system::{free_space, widen_pipe};
use crate::progress::Bar;
use crate::terminal;

/// As measured on Linux: into a pipe, 8 KiB is twice as fast as 16; a file prefers large writes.
const PIPE_WRITE: usize = 8 << 10;
const FILE_WRITE: usize = 256 << 10;

#[derive(Args)]
pub struct Destination {
    /// Write to a file, which replaces an old one only when it is complete
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// A name that ends in `.svg` asks for a picture, unless an option asks for something else.
    pub fn names_svg(&self) -> bool {
        self.path()
            .and_then(Path::extension)
            .is_some_and(|ending| ending.eq_ignore_ascii_case("svg"))
    }

    pub fn open(&self) -> Result<Output> {
        match self.path() {
            Some(path) => Output::create(path),
            None => Output::stdout(),
        }
    }

    /// Writes a result that is already whole.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let mut out = self.open()?;
        out.write_all(bytes)?;
        out.finish()
    }
}

enum Target {
    Stream(File),
    Replacement(AtomicWriteFile),
}

/// A buffered writer. Nothing counts as written until [`Output::finish`].
pub struct Output {
    target: Target,
    /// `None` for standard output.
    path: Option<PathBuf>,
    buffer: Vec<u8>,
    write_size: usize,
    bar: Bar,
}

impl Output {
    /// Standard output, without the line buffer of [`io::Stdout`].
    fn stdout() -> Result<Output> {
        #[cfg(not(windows))]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        #[cfg(windows)]
        let handle =
            std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
        Ok(Output::new(Target::Stream(handle.into()), None))
    }

    pub fn create(path: &Path) -> Result<Output> {
        let target = match fs::metadata(path) {
            // A device or a pipe is written to, not replaced.
            Ok(found) if !found.is_file() => File::create(path).map(Target::Stream),
            Ok(found) if found.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            Ok(_) => path.canonicalize().and_then(AtomicWriteFile::open).map(Target::Replacement),
            Err(_) => AtomicWriteFile::open(path).map(Target::Replacement),
        };
        let target = target.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Output::new(target, Some(path.to_owned())))
    }

    fn new(target: Target, path: Option<PathBuf>) -> Output {
        let (buffer, bar) = (Vec::new(), Bar::hidden());
        let mut output = Output { target, path, buffer, write_size: FILE_WRITE, bar };
        output.show_progress(Bar::bytes(None));
        if !output.is_file() {
            output.write_size = PIPE_WRITE;
            widen_pipe(output.file());
        }
        output
    }

    fn file(&self) -> &File {
        match &self.target {
            Target::Stream(file) => file,
            Target::Replacement(file) => file.as_file(),
        }
    }

    fn is_file(&self) -> bool {
        self.file().metadata().is_ok_and(|found| found.is_file())
    }

    pub fn is_terminal(&self) -> bool {
        self.path.is_none() && terminal::stdout_is_terminal()
    }

    /// Replaces the progress line, which by default counts bytes with no end in sight.
    pub fn show_progress(&mut self, bar: Bar) {
        if !self.is_terminal() {
            self.bar = bar;
        }
    }

    /// Refuses a listing that cannot fit the disk. `fits` is asked about the free bytes.
    pub fn require_room(&self, fits: impl FnOnce(u64) -> bool) -> Result<()> {
        match free_space(self.file()).filter(|_| self.is_file()) {
            Some(free) if !fits(free) => anyhow::bail!(
                "the listing does not fit the {} that are free on the disk; write a part of it with --skip and --take, or pipe it",
                bytesize::ByteSize(free)
            ),
            _ => Ok(()),
        }
    }

    /// Writes text for people at once. Its styles are dropped where colour is not wanted.
    pub fn show(&mut self, text: &str) -> io::Result<()> {
        if self.path.is_some() {
            return write!(self, "{}", anstream::adapter::strip_str(text));
        }
        self.flush()?;
        let mut stdout = anstream::stdout();
        let shown = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
        shown.map_err(|error| failure(None, &error))
    }

    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        match self.target {
            Target::Replacement(file) => {
                Ok(file.commit().map_err(|error| failure(self.path.as_deref(), &error))?)
            }
            Target::Stream(_) => Ok(()),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.buffer.len() == self.write_size {
            self.flush()?;
        }
        let taken = bytes.len().min(self.write_size - self.buffer.len());
        self.buffer.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.file().write_all(&self.buffer);
        written.map_err(|error| failure(self.path.as_deref(), &error))?;
        self.bar.advance(self.buffer.len());
        self.buffer.clear();
        Ok(())
    }
}

fn failure(path: Option<&Path>, error: &io::Error) -> io::Error {
    let name = path.unwrap_or(Path::new("standard output")).display();
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
