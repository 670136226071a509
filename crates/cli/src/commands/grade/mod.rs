mod reply;
mod row;
mod rows_out;
mod run;
mod source;
mod summary;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use benares::count::counted;
use benares::escape::for_terminal;
use benares::grade::{Grader, PUZZLE_FIELDS};
use clap::Args;
use rayon::prelude::*;

use self::row::Row;
use self::rows_out::Table;
use self::run::{Done, Run};
use self::source::{Record, Source};
use self::summary::Summary;
use crate::options::Variant;
use crate::output::{Destination, Output};
use crate::progress::Bar;
use crate::searching::Threads;
use crate::{Status, input, terminal};

/// Rows are graded a batch at a time, which keeps them in order and memory flat.
const BATCH_BYTES: usize = 4 << 20;
const BATCH_ROWS: usize = 4096;
const MOST_ERRORS_SHOWN: u64 = 20;

/// Grade a file of language-model replies
#[derive(Args)]
#[command(
    after_help = r#"A row is like {"discs":3,"first_peg":0,"response":"..."}. It may have pegs, from, to and rules too,
or start and goal in place of discs. The puzzle options stand in for fields that a row lacks.

Examples:
  hanoi grade replies.jsonl --by model,discs --plot accuracy.svg
  hanoi grade replies.jsonl.gz --json -o graded.jsonl
  hanoi grade replies.csv --column response=output --column discs=n --first-peg 1"#
)]
pub struct Options {
    /// JSON Lines, a JSON array or CSV, gzipped or not [default: standard input]
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    files: Vec<PathBuf>,
    /// Print each row with its result, in place of the summary
    #[arg(long)]
    json: bool,
    /// The same as a table
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// The fields to group the summary and the plot by [default: model, if there is one]
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    by: Vec<String>,
    /// Draw the share solved against the number of discs, or the minimum if --by has that, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Read a field from a column of another name, or from inside one: response=output, discs=meta.n
    #[arg(long = "column", value_name = "FIELD=NAME", value_parser = parse_column)]
    columns: Vec<(String, String)>,
    /// The number of discs, or the position, that rows start from
    #[arg(
        long,
        visible_alias = "start",
        value_name = "START",
        help_heading = "Puzzle",
        allow_negative_numbers = true
    )]
    discs: Option<String>,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    threads: Threads,
}

fn parse_column(text: &str) -> Result<(String, String)> {
    let (field, name) =
        text.split_once('=').context("write it as FIELD=NAME, such as response=output")?;
    ensure!(
        field == "response" || PUZZLE_FIELDS.contains(&field),
        "the fields are response, {}",
        PUZZLE_FIELDS.join(", ")
    );
    Ok((field.into(), name.into()))
}

impl Options {
    pub fn run(self) -> Result<Status> {
        self.threads.set();
        self.variant.board.setup("0").names()?;
        ensure!(
            !self.discs.as_ref().is_some_and(|start| start.contains("..")),
            "--discs gives the one start of rows that state none; to tell sizes apart, use --by discs"
        );
        self.check_files()?;
        let (mut out, plot) =
            (self.destination.open()?, self.plot.as_deref().map(Output::create).transpose()?);
        out.show_progress(Bar::hidden());
        let (mut run, mut errors) = (None, 0);
        for path in &self.files {
            let name = path.display();
            let opened = input::open(path)
                .map_err(Into::into)
                .and_then(|input| Source::open(input, self.column("response")));
            let mut source = opened.with_context(|| name.to_string())?;
            let mut batch = next_batch(&mut source);
            while let Some(first) = batch.first() {
                let (run, summary) = match &mut run {
                    Some(started) => started,
                    None => run.insert(self.begin(first, &mut out)?),
                };
                let grade_all = || {
                    // Replies differ widely in length, so threads take a few at a time.
                    let records = batch.par_iter().with_max_len(4);
                    records.map(|record| run.grade(record)).collect::<Result<Vec<Done>>>()
                };
                let (done, next) = rayon::join(grade_all, || next_batch(&mut source));
                for (line, entry) in done? {
                    out.write_all(&line)?;
                    errors += u64::from(entry.is_err());
                    match entry {
                        Ok(entry) => summary.add(entry),
                        Err(error) if errors <= MOST_ERRORS_SHOWN => {
                            terminal::error(&for_terminal(&format!("{name}: {error:#}")))
                        }
                        Err(_) => {}
                    }
                }
                batch = next;
            }
        }
        let summary = run.map_or_else(|| Summary::new(Vec::new()), |(_, summary)| summary);
        self.finish(&summary, errors, out, plot)?;
        if errors > 0 {
            terminal::error(&format!("{} could not be graded", counted(errors, "row")));
        }
        Ok(if errors > 0 { Status::Trouble } else { Status::Done })
    }

    /// A file that is missing, or that would be written over, should not cost a long run first.
    fn check_files(&self) -> Result<()> {
        for path in self.files.iter().filter(|path| !input::is_stdin(path)) {
            path.metadata().with_context(|| path.display().to_string())?;
        }
        let (results, plot) = (self.destination.path(), self.plot.as_deref());
        ensure!(plot.is_none() || plot != results, "-o and --plot name the same file");
        let extension = plot.and_then(Path::extension);
        ensure!(
            extension.is_none_or(|it| it.eq_ignore_ascii_case("svg")),
            "the plot is SVG; give it a name that ends in .svg"
        );
        input::refuse_to_replace(&self.files, results)?;
        input::refuse_to_replace(&self.files, plot)
    }

    fn column<'a>(&'a self, field: &'a str) -> &'a str {
        self.columns.iter().rfind(|(known, _)| known == field).map_or(field, |(_, name)| name)
    }

    /// The first row shows which fields there are.
    fn begin(&self, first: &Record, out: &mut Output) -> Result<(Run<'_>, Summary)> {
        let mut row = Row::default();
        // If it cannot be read, that is reported when it is graded.
        if row.read(&first.content, self.column("response")).is_ok() {
            for (_, name) in self.columns.iter().filter(|(field, _)| field != "response") {
                ensure!(row.field(name).is_some(), "the first row has no column '{name}'");
            }
        }
        let by_model = self.by.is_empty() && row.text("model").is_some();
        let by = if by_model {
            vec!["model".into()]
        } else {
            self.by.iter().map(|field| field.trim().into()).collect()
        };
        let table = self.csv.then(|| Table::new(&row)).transpose()?;
        out.write_all(table.as_ref().map_or(&[], |table| &table.header))?;
        Ok((
            Run { options: self, grader: Grader::default(), by: Vec::clone(&by), table },
            Summary::new(by),
        ))
    }

    fn finish(
        &self,
        summary: &Summary,
        errors: u64,
        mut out: Output,
        plot: Option<Output>,
    ) -> Result<()> {
        if !self.json && !self.csv {
            if let Some(field) = summary.missing_field() {
                bail!("no row has a field '{field}' to group by");
            }
            out.write_all(summary.table().as_bytes())?;
            if errors > 0 {
                writeln!(
                    out,
                    "\nThis leaves out {} that could not be graded.",
                    counted(errors, "row")
                )?;
            }
        }
        if let Some(mut plot) = plot {
            plot.write_all(summary.plot().as_bytes())?;
            plot.finish()?;
        }
        out.finish()
    }

    /// A field of the puzzle: the row's own, or else the option's.
    fn field(&self, row: &Row, field: &str) -> Option<String> {
        let own = |field| row.text(self.column(field)).filter(|text| !text.trim().is_empty());
        let Variant { from, to, board } = &self.variant;
        own(field).or_else(|| match field {
            "start" if own("discs").is_none() => self.discs.clone(),
            "from" if own("start").is_none() => from.clone(),
            "to" if own("goal").is_none() => to.clone(),
            "pegs" => board.pegs.clone(),
            "first_peg" => board.first_peg.map(|first| first.to_string()),
            "rules" => board.rules.clone(),
            _ => None,
        })
    }
}

fn next_batch(source: &mut Source) -> Vec<Record> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES
        && batch.len() < BATCH_ROWS
        && let Some(record) = source.next()
    {
        bytes += record.bytes();
        batch.push(record);
    }
    batch
}
