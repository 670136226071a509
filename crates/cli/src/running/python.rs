//! Runs the probe in Python, under `guard.py`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, bail};
use benares::program::{Halt, Job, PROBE};

use super::complaint::{MOST_ERROR_BYTES, crash};
use super::reach::installation;
use super::run::text;
use super::{Limits, Protection, Reach, Run, Runner, Start, interrupt};

/// The Python file that guards the probe's runs.
pub const GUARD: &str = include_str!("guard.py");

const START: &str = "import sys; sys.path.insert(0, sys.argv.pop(1)); \
    import hanoi_guard, hanoi_probe; hanoi_guard.main(hanoi_probe.handle)";
/// What a Python program may write past the probe, straight to standard output.
const MOST_STRAY_OUTPUT: u64 = 1 << 20;

/// The interpreter that runs the probe.
pub struct Python {
    program: PathBuf,
    /// Where it looks for modules.
    modules: Vec<PathBuf>,
    /// Holds the probe and the guard as modules, so that Python compiles them only once.
    ours: PathBuf,
    reach: Reach,
    pub runner: Runner,
}

impl Python {
    /// Asks once where it and its modules are. That spares each run the script that picks a
    /// version, and the search for packages, which take longer than most programs. It compiles our
    /// modules too, which no run could save.
    pub fn find(limits: &Limits) -> Result<Python> {
        // The current folder leaves the path, since a learner's file there may have a module's name.
        const ASK: &str = "import sys; assert sys.version_info >= (3, 9); \
            print(sys.executable, *filter(None, sys.path), sep='\\n'); \
            sys.path[:] = filter(None, sys.path); sys.pycache_prefix = None; import py_compile; \
            [py_compile.compile(file, optimize=0) for file in sys.argv[1:]]";
        let runner = Runner::new(limits, Start::Python)?;
        let ours = runner.keeper.folder().join("modules");
        fs::create_dir(&ours)?;
        let name = std::env::var_os("HANOI_PYTHON").unwrap_or_else(|| "python3".into());
        let mut command = Command::new(&name);
        command.args(["-X", "utf8", "-c", ASK]).stdin(Stdio::null());
        for (file, source) in [("hanoi_probe.py", PROBE), ("hanoi_guard.py", GUARD)] {
            fs::write(ours.join(file), source)?;
            command.arg(ours.join(file));
        }
        let Some(answer) = command.output().ok().filter(|answer| answer.status.success()) else {
            bail!(
                "cannot run {}; install Python 3.9 or later, or set HANOI_PYTHON to its path",
                name.display()
            );
        };
        let answer = String::from_utf8_lossy(&answer.stdout);
        let mut paths = answer.lines().map(PathBuf::from);
        let (program, modules) = (paths.next().unwrap_or(name.into()), Vec::from_iter(paths));
        let reach =
            runner.python_reach(&program, &[&modules, std::slice::from_ref(&ours)].concat());
        Ok(Python { program, modules, ours, reach, runner })
    }

    /// Does a job on the program at `path`, with a new process for each request.
    pub fn finish<T>(&self, job: Job<T>, path: &Path) -> Result<T> {
        let folder = std::path::absolute(path)?.with_file_name("");
        let reach = self.reach.clone().beside(&folder);
        job.finish(|request| {
            let mut run = self.runner.prepare(&reach)?;
            let asked = run.folder().join("request");
            fs::write(&asked, format!("{}\n{request}", run.orders()))?;
            let start = [&self.program, Path::new("-Sc"), Path::new(START), &self.ours, &asked];
            let modules = self.modules.iter().chain([&folder]).map(PathBuf::as_path);
            run.spawn(&Vec::from_iter(start.into_iter().chain(modules).map(OsString::from)), "")?;
            run.answer(interrupt::heed)
        })
    }
}

impl Runner {
    /// What the Python at `program` may read, if it looks for modules in these folders.
    pub fn python_reach(&self, program: &Path, modules: &[PathBuf]) -> Reach {
        self.reach(installation(program).chain(modules.iter().cloned()))
    }
}

impl Run<'_> {
    /// What `guard.py` needs to know, as a line of JSON.
    pub fn orders(&self) -> String {
        fn texts<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<&'a str> {
            paths.into_iter().filter_map(|path| path.to_str()).collect()
        }
        let environment = self.environment();
        let environment = environment.iter().map(|(name, value)| (name, value.to_string_lossy()));
        let orders = serde_json::json!({
            "is_trusted": self.runner.protection == Protection::None,
            "is_confined": self.runner.protection.is_kernel(),
            "folder": self.folder().to_string_lossy(),
            "own": texts(&self.reach.own),
            "trees": texts(&self.reach.trees),
            "listed": texts(&self.reach.listed),
            "environment": BTreeMap::from_iter(environment),
        });
        orders.to_string()
    }

    /// Waits for the probe's answer. An error of `heed` ends the wait.
    pub fn answer(mut self, heed: impl Fn() -> Result<()>) -> Result<Result<String, Halt>> {
        let status = match self.wait(MOST_STRAY_OUTPUT, heed)? {
            Ok(status) => status,
            Err(halt) => return Ok(Err(halt)),
        };
        let answer = text(&self.answer, u64::MAX)?;
        let ended_early =
            || answer.is_empty().then(|| Halt::Died("it ends Python abruptly".into()));
        let halt = crash(status, &text(&self.errors, MOST_ERROR_BYTES)?).or_else(ended_early);
        Ok(halt.map_or(Ok(answer), Err))
    }
}
