//! Notices where a program's output shows that it crashed.

/// How Python, Java, Rust, a shell and Node.js begin such a report.
const OPENINGS: [&[u8]; 7] = [
    b"Traceback (most recent call last)",
    b"Exception in thread ",
    b"thread 'main'",
    b"Segmentation fault",
    b"RangeError: ",
    b"ReferenceError: ",
    b"TypeError: ",
];

#[derive(Default)]
pub(super) struct Crash {
    /// Where the first report begins.
    pub line: Option<u64>,
    pub is_in_report: bool,
}

impl Crash {
    /// Whether a line belongs to a report, whose indented lines quote the program's source.
    pub fn takes(&mut self, number: u64, line: &[u8]) -> bool {
        let opens = OPENINGS.iter().any(|opening| line.starts_with(opening));
        self.line = self.line.or(opens.then_some(number));
        self.is_in_report = opens || (self.is_in_report && matches!(line, [b' ' | b'\t', ..]));
        self.is_in_report
    }
}
