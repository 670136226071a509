//! Notices where a program's output shows that it crashed.

const TRACEBACK: &[u8] = b"Traceback (most recent call last):";

/// How Java, Rust, a shell and Node.js begin such a report.
const OPENINGS: [&[u8]; 6] = [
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
    /// The indented lines of Python's report quote the program's source.
    pub is_in_traceback: bool,
}

impl Crash {
    /// Whether a line is nothing but part of a report.
    pub fn takes(&mut self, number: u64, line: &[u8]) -> bool {
        let is_source = self.is_in_traceback && line.starts_with(b" ");
        let opens = OPENINGS.iter().any(|opening| line.starts_with(opening));
        // A prompt or a move may stand before it.
        self.is_in_traceback = is_source || line.ends_with(TRACEBACK);
        if opens || self.is_in_traceback {
            self.line.get_or_insert(number);
        }
        opens || is_source
    }
}
