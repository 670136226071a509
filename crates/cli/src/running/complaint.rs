//! What a run that ended badly said about it on standard error.

use std::process::ExitStatus;

use benares::program::Halt;

pub const MOST_ERROR_BYTES: u64 = 16 << 10;
const LONGEST_COMPLAINT: usize = 200;

/// How programs report what the kernel refuses. With no sockets, no name can be looked up either.
const REFUSALS: [&str; 9] = [
    "permission denied",
    "operation not permitted",
    "eacces",
    "accessdenied",
    "temporary failure in name resolution",
    "could not resolve",
    "unknownhost",
    "eai_again",
    "cross-device link",
];

/// `None` for a run that ended well.
pub fn crash(status: ExitStatus, errors: &str) -> Option<Halt> {
    (!status.success()).then(|| match complaint(errors) {
        complaint if complaint.is_empty() => Halt::Died(status.to_string()),
        complaint => Halt::Died(format!("{complaint} ({status})")),
    })
}

/// The last line which says that something was refused.
pub fn refusal(errors: &str) -> Option<String> {
    let is_refusal = |line: &&str| REFUSALS.iter().any(|it| line.to_lowercase().contains(it));
    errors.lines().filter(|line| !is_quoted(line)).rfind(is_refusal).map(short)
}

/// Compilers and tracebacks indent the source that they quote.
fn is_quoted(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

fn short(line: &str) -> String {
    line.trim().chars().take(LONGEST_COMPLAINT).collect()
}

/// The line that best says what went wrong.
pub fn complaint(errors: &str) -> String {
    /// How linkers name a cause. They do not call it an error.
    const LINK_FAULTS: [&str; 4] =
        ["undefined reference", "undefined symbol", "Undefined symbols", "multiple definition"];
    const FAULTS: [&str; 3] = ["error", "Error", "Exception"];
    /// Lines that only say that an earlier step has failed.
    const SUMMARIES: [&str; 3] = ["ld returned", "linker command failed", "*** ["];
    let has = |line: &str, signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    let lines = errors.lines().filter(|line| !line.trim().is_empty() && !has(line, &SUMMARIES));
    let is_fault = |line: &&str| has(line, &FAULTS) && !is_quoted(line);
    let line = lines.clone().find(|line| has(line, &LINK_FAULTS));
    let line = line.or(lines.clone().find(is_fault)).or(lines.clone().next_back());
    short(line.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    /// Each is what a tool prints, with `>` before the line to show.
    const ERRORS: [&str; 5] = [
        "/usr/bin/ld: x.o: in function `main':\n>x.c:(.text+0x5): undefined reference to `hanio'\ncollect2: error: ld returned 1 exit status",
        ">/usr/bin/ld: cannot find -lmath\ncollect2: error: ld returned 1 exit status\nmake: *** [Makefile:2: x] Error 1",
        ">ld.lld: error: undefined symbol: hanio\nclang: error: linker command failed with exit code 1",
        "x.c:3:5: warning: unused value\n    3 |     perror;\n>x.c:4:1: error: expected ';'",
        "Traceback (most recent call last):\n    raise ValueError(n)\n>ValueError: 3",
    ];

    #[test]
    fn the_complaint_is_the_cause() {
        for errors in ERRORS {
            let cause = errors.lines().find_map(|line| line.strip_prefix('>')).unwrap();
            assert_eq!(super::complaint(&errors.replace('>', "")), cause);
        }
    }
}
