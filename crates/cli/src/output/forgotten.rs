//! In `-o class/*.py`, the name of the output is forgotten, and the shell puts the first input there.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};

use super::target::has_ending;

/// The endings that people give to results.
const RESULTS: [&str; 8] = ["csv", "tsv", "json", "jsonl", "txt", "md", "log", "out"];

/// Every result of `check`, `test` and `grade` has one of these in its first line.
#[rustfmt::skip]
const SIGNS: [&str; 21] = [
    "\"grader_version\":", ",grader_version,", "  95% interval", "{\"file\":", "file,verdict,",
    "file,passed,", "\"failed_at\":", "passes with ", "  passes", "fails with ", "  error: ",
    "optimal: solved in ", " would do", "; the best known is ", "; the fewest possible is not",
    "illegal: move ", "wrong peg: after ", "no moves: nothing", ": the list ", "crashed: line ",
    "unfinished: after ",
];
const LONGEST_LINE: u64 = 1 << 20;

/// Refuses an output that stands right before an input, and may well be one itself.
pub fn refuse_forgotten_name(arguments: &[OsString]) -> Result<()> {
    for words in arguments.windows(3).filter(|words| words[0] == "-o" || words[0] == "--output") {
        let [output, next] = [&words[1], &words[2]].map(Path::new);
        let is_of_one_pattern = || is_alike(output, next) || begins_folder(output, arguments);
        if holds_something(output) && next.is_file() && is_of_one_pattern() && !is_result(output) {
            let name = output.display();
            bail!(
                "{name} looks like one of the inputs, and would be lost; give -o the name of a new file, or write --output={name} to replace it"
            );
        }
    }
    Ok(())
}

/// Whether the arguments hold all that `folder/*` gives, with the output first.
fn begins_folder(output: &Path, arguments: &[OsString]) -> bool {
    let entries = Path::new(".").join(output.with_file_name("")).read_dir();
    let names = entries.into_iter().flatten().flatten().map(|entry| entry.file_name());
    let mut paths =
        names.filter(|it| it.as_encoded_bytes()[0] != b'.').map(|it| output.with_file_name(it));
    let folded = |path: &Path| path.to_string_lossy().to_lowercase();
    let is_later = |path: &Path| path >= output || folded(path) >= folded(output);
    paths.all(|path| is_later(&path) && arguments.iter().any(|word| Path::new(word) == path))
}

fn holds_something(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0)
}

/// Whether their endings fail to tell a result from an input.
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
    let line = text.lines().next().unwrap_or_default();
    !line.contains("\"response\":") && SIGNS.iter().any(|sign| line.contains(sign))
}
