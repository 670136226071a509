//! Grades one record: reads its row, finds its puzzle, and writes its result.

use anyhow::{Context, Result, anyhow};
use benares::grade::{Graded, Grader, Tally, setup_from_row};

use super::Options;
use super::row::Row;
use super::rows_out::{self, Table};
use super::source::Record;
use super::summary::{Entry, axis};

/// What becomes of one row: its line of output, and its part in the summary or its error.
pub type Done = (Vec<u8>, Result<Entry>);

/// One run over all the files.
pub struct Run<'a> {
    pub options: &'a Options,
    pub grader: Grader,
    pub by: Vec<String>,
    pub table: Option<Table>,
}

impl Run<'_> {
    pub fn grade(&self, record: &Record) -> Result<Done> {
        let mut row = Row::default();
        let graded = self
            .judge(record, &mut row)
            .map_err(|error| anyhow!("line {}: {error:#}", record.line));
        let line = match &self.table {
            Some(table) => table.row(&row, &graded)?,
            None if self.options.json => rows_out::json(&row, &graded)?,
            None => Vec::new(),
        };
        Ok((line, graded.map(|graded| self.entry(&row, &graded))))
    }

    fn judge(&self, record: &Record, row: &mut Row) -> Result<Graded> {
        let column = self.options.column("response");
        row.read(&record.content, column)?;
        let reply = row.take_reply(column).with_context(|| {
            format!("no field '{column}'; name the field of replies with --column response=NAME")
        })??;
        Ok(self.grader.grade(&setup_from_row(|field| self.options.field(row, field))?, &reply)?)
    }

    fn entry(&self, row: &Row, graded: &Graded) -> Entry {
        let (mut tally, position) = (Tally::default(), &graded.report.position);
        tally.add(graded);
        let value = |field: &String| match field.as_str() {
            "discs" => Some(position.discs().to_string()),
            _ => row.text(self.options.column(field)).or_else(|| {
                let result = serde_json::to_value(graded).ok()?;
                let value = field.split('.').try_fold(&result, |value, key| value.get(key));
                value
                    .map(crate::sheet::cell_text)
                    .or_else(|| (field == "pegs").then(|| position.pegs().to_string()))
            }),
        };
        Entry {
            group: self.by.iter().map(value).collect(),
            size: axis(&self.by).0.of(&graded.report),
            tally,
        }
    }
}
