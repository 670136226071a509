//! Writes a graded row: the input's own fields, then ours.

use anyhow::Result;
use benares::grade::{Graded, VERSION};
use serde::Serialize;
use serde::ser::Serializer;

use super::row::Row;
use crate::sheet::{self, Outcome, Sheet};

/// Every key that a result may have. An input field of the same name gets a prefix.
#[rustfmt::skip]
const TAKEN: [&str; 24] = [
    "verdict", "solved", "moves", "length", "minimum", "proven", "remaining", "distances_known", "first_illegal", "first_detour",
    "first_detour_line", "diagnosis", "position", "next_move", "peg_names", "naming", "skipped_lines", "stated_total", "total_agrees",
    "crash_line", "extraction", "first_wrong_log", "grader_version", "message",
];

const OTHER_FIELDS: &str = "other_fields";

#[derive(Serialize)]
struct Whole<'a> {
    #[serde(flatten)]
    own: Own<'a>,
    #[serde(flatten)]
    outcome: Outcome<'a, Graded>,
    grader_version: &'static str,
}

struct Own<'a>(&'a Row);

impl Serialize for Own<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let is_taken = |name: &str| TAKEN.contains(&name);
        serializer.collect_map(
            self.0.fields.iter().map(|(name, value)| (free_name(name, self.0, is_taken), value)),
        )
    }
}

/// `input_solved` for `solved`, with more prefixes if the row has that too.
fn free_name(name: &str, row: &Row, is_taken: impl Fn(&str) -> bool) -> String {
    let mut free = name.to_owned();
    while is_taken(&free) || (free != name && row.fields.iter().any(|(known, _)| *known == free)) {
        free.insert_str(0, "input_");
    }
    free
}

pub fn json(row: &Row, graded: &Result<Graded>) -> Result<Vec<u8>> {
    let mut line = serde_json::to_vec(&Whole {
        own: Own(row),
        outcome: Outcome::new(graded),
        grader_version: VERSION,
    })?;
    line.push(b'\n');
    Ok(line)
}

/// CSV has the fields of the first row as columns, and any others as JSON in a last one.
pub struct Table {
    own: Vec<String>,
    ours: Sheet,
    pub header: Vec<u8>,
}

impl Table {
    pub fn new(first: &Row) -> Result<Table> {
        let extra = ["extraction.status", "extraction.lists", "first_wrong_log.move"];
        let ours = Sheet::new(sheet::REPORT_COLUMNS.into_iter().chain(extra));
        let headings: Vec<String> =
            ours.headings().chain(["grader_version", OTHER_FIELDS].map(String::from)).collect();
        let own: Vec<String> = first.fields.iter().map(|(name, _)| name.clone()).collect();
        let renamed = own
            .iter()
            .map(|name| free_name(name, first, |name| headings.iter().any(|taken| taken == name)));
        Ok(Table { header: sheet::record(renamed.chain(headings.iter().cloned()))?, own, ours })
    }

    pub fn row(&self, row: &Row, graded: &Result<Graded>) -> Result<Vec<u8>> {
        let own = self.own.iter().map(|name| row.text(name).unwrap_or_default());
        let others = row.fields.iter().filter(|(name, _)| !self.own.contains(name));
        let others: std::collections::BTreeMap<_, _> =
            others.map(|(name, value)| (name, value)).collect();
        let others =
            if others.is_empty() { String::new() } else { serde_json::to_string(&others)? };
        sheet::record(
            own.chain(self.ours.cells(&Outcome::new(graded))?).chain([VERSION.into(), others]),
        )
    }
}
