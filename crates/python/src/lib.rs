//! `benares._engine`: a thin shell that the typed Python package calls. A puzzle comes as a row of
//! text fields, and results go back as the JSON that the command prints.

mod plan;
mod workers;

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Cursor, Read};

use benares::grade::setup_from_row;
use benares::search::SearchError;
use benares::{Setup, SolveError};
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

type Row = HashMap<String, String>;

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

fn solve_error(error: SolveError) -> PyErr {
    match error {
        SolveError::Search(SearchError::OutOfMemory { .. }) => {
            PyMemoryError::new_err(error.to_string())
        }
        _ => value_error(error),
    }
}

fn setup(row: &Row) -> PyResult<Setup> {
    setup_from_row(|field| row.get(field).cloned()).map_err(value_error)
}

/// Reads from a Python iterator of `bytes`.
struct Chunks {
    iterator: Py<PyIterator>,
    current: Cursor<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 {
            let next = Python::attach(|py| {
                self.iterator.bind(py).clone().next().map(|chunk| chunk?.extract()).transpose()
            });
            match next.map_err(io::Error::other::<PyErr>)? {
                Some(chunk) => self.current = Cursor::new(chunk),
                None => return Ok(0),
            }
        }
        self.current.read(buffer)
    }
}

#[pymodule]
mod _engine {
    use std::ffi::OsString;
    use std::sync::LazyLock;

    use benares::grade::{GradeError, Grader, Reward};
    use benares::search::Budget;
    use benares::tasks::{Request, TaskError, Template};
    use benares::{Checker, Count, ReadError, Solver};
    use pyo3::pybacked::PyBackedStr;
    use rayon::prelude::*;

    #[pymodule_export]
    use super::plan::Plan;
    use super::*;

    #[pymodule_export]
    const VERSION: &str = benares::grade::VERSION;
    #[pymodule_export]
    const PUZZLE_FIELDS: [&str; 8] = benares::grade::PUZZLE_FIELDS;

    static GRADER: LazyLock<Grader> = LazyLock::new(Grader::default);

    #[pyfunction]
    fn solve(py: Python<'_>, row: Row, prove: bool, max_memory: Option<u64>) -> PyResult<Plan> {
        let puzzle = setup(&row)?.puzzle().map_err(value_error)?;
        let solve = if prove { Solver::prove } else { Solver::solve };
        let max_memory = max_memory.unwrap_or_else(benares_cli::safe_memory);
        let plan = workers::run(py, |budget| {
            solve(&Solver::new(&puzzle), puzzle.start(), &Budget { max_memory, ..budget })
        })?;
        Ok(Plan { plan: plan.map_err(solve_error)?, names: puzzle.names().clone() })
    }

    #[pyfunction]
    fn check(py: Python<'_>, row: Row, chunks: Py<PyIterator>) -> PyResult<String> {
        let puzzle = setup(&row)?.puzzle().map_err(value_error)?;
        // The chunks are pulled on the caller's thread, where its generator expects to run.
        let chunks = Chunks { iterator: chunks, current: Cursor::default() };
        let report = py.detach(|| Checker::new(puzzle).check(chunks));
        let report = report.map_err(|error| match error {
            ReadError::Io(error) => error.into(),
            other => match other.wanted_field() {
                Some(field) => value_error(format!("{other} with {field}=")),
                None => value_error(other),
            },
        });
        serde_json::to_string(&report?).map_err(value_error)
    }

    /// Does a job for each reply, without the GIL: one reply here, and several on all cores.
    fn each<T: Send>(
        py: Python<'_>,
        jobs: &[(PyBackedStr, Row)],
        job: impl Fn(&Setup, &str) -> Result<T, GradeError> + Sync,
    ) -> PyResult<Vec<T>> {
        let one = |(reply, row): &(PyBackedStr, Row)| job(&setup(row)?, reply).map_err(value_error);
        match jobs {
            [only] => Ok(vec![py.detach(|| one(only))?]),
            _ => workers::run(py, |_| jobs.par_iter().map(one).collect())?,
        }
    }

    #[pyfunction]
    fn grade(py: Python<'_>, jobs: Vec<(PyBackedStr, Row)>) -> PyResult<Vec<String>> {
        let rows = each(py, &jobs, |setup, reply| {
            GRADER.grade(setup, reply).map(|graded| serde_json::to_string(&graded))
        })?;
        rows.into_iter().map(|row| row.map_err(value_error)).collect()
    }

    #[pyfunction]
    fn reply_text(json: &str) -> PyResult<String> {
        let saved = serde_json::from_str(json).map_err(value_error)?;
        benares::grade::reply_text(&saved).map_err(value_error)
    }

    #[pyfunction]
    fn reward(py: Python<'_>, kind: &str, jobs: Vec<(PyBackedStr, Row)>) -> PyResult<Vec<f64>> {
        let kind: Reward = serde_json::from_value(kind.into()).map_err(value_error)?;
        each(py, &jobs, |setup, reply| GRADER.reward(kind, setup, reply))
    }

    #[pyfunction]
    fn tasks(
        py: Python<'_>,
        board: Row,
        discs: (u32, u32),
        count: u64,
        seed: u64,
        moves: (Vec<u8>, Option<Vec<u8>>),
        template: Option<&str>,
    ) -> PyResult<String> {
        let request = Request {
            board: setup(&board)?,
            discs: discs.0..=discs.1,
            count,
            seed,
            fewest_moves: Count::from_le_bytes(&moves.0),
            most_moves: moves.1.as_deref().map(Count::from_le_bytes),
            template: template
                .map(Template::new)
                .transpose()
                .map_err(value_error)?
                .unwrap_or_default(),
        };
        let max_memory = benares_cli::safe_memory();
        let made = workers::run(py, |budget| {
            let budget = Budget { max_memory, ..budget };
            let mut heed = |_| workers::heed(&budget);
            benares::tasks::make(&request, &budget, &mut heed).map(Vec::from_iter)
        })?;
        let made = made.map_err(|error| match error {
            TaskError::Solve(error) => solve_error(error),
            other => value_error(other),
        });
        serde_json::to_string(&made?).map_err(value_error)
    }

    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| benares_cli::run(arguments))
    }
}
