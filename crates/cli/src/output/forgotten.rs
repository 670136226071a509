//! In `-o class/*.py`, the name of the output is forgotten, and the shell puts the first input there.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};

use super::target::has_ending;

/// The endings that people give to results.
const RESULTS: [&str; 8] = ["csv", "tsv", "json", "jsonl", "txt", "md", "log", "out"];

/// How the results of `check`, `test` and `grade` begin: as JSON or CSV, or as a report for people,
/// in which the name of a file may come first.
#[rustfmt::skip]
const OPENINGS: [&str; 15] = [
    "{\"file\":", "file,verdict,", "file,passed,", "passes", "fails with ", "error: ",
    "optimal: solved in ", "solved in ", "illegal: move ", "wrong peg: after ", "no moves: ",
    "outline: the list ", "wrong total: the list ", "crashed: line ", "unfinished: after ",
];
/// The first line of `grade` begins with the user's own fields, and has one of these.
const GRADED: [&str; 3] = ["\"grader_version\":", ",grader_version,", "  95% interval"];
const LONGEST_LINE: u64 = 1 << 20;

/// Refuses an output that stands right before an input, and may well be one itself.
pub fn refuse_forgotten_name(arguments: &[OsString]) -> Result<()> {
    for words in arguments.windows(3).filter(|words| words[0] == "-o" || words[0] == "--output") {
        let [output, next] = [&words[1], &words[2]].map(Path::new);
        if holds_something(output) && next.exists() && is_alike(output, next) && !is_result(output)
        {
            let name = output.display();
            bail!(
                "{name} looks like one of the inputs, and would be lost; give -o the name of a new file, or write --output={name} to replace it"
            );
        }
    }
    Ok(())
}

fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}

/// Whether one pattern may have given both.
fn is_alike(output: &Path, input: &Path) -> bool {
    match output.extension().and_then(|ending| ending.to_str()) {
        Some(ending) if RESULTS.iter().any(|it| has_ending(output, it)) => {
            has_ending(input, ending)
        }
        Some(_) => true,
        None => input.extension().is_none(),
    }
}

fn is_result(path: &Path) -> bool {
    let mut bytes = Vec::new();
    // What cannot be read is not known to be a result.
    let _ = File::open(path).and_then(|file| file.take(LONGEST_LINE).read_to_end(&mut bytes));
    let text = String::from_utf8_lossy(&bytes);
    let line = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
    let after_name = line.split_once("  ").map_or("", |(_, rest)| rest.trim_start());
    let opens = |opening: &&str| line.starts_with(opening) || after_name.starts_with(opening);
    let has_reply = line.contains("\"response\":");
    !has_reply && (OPENINGS.iter().any(opens) || GRADED.iter().any(|sign| line.contains(sign)))
}
