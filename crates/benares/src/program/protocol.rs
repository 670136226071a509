//! What is asked of the probe, and what it answers.

use serde::{Deserialize, Serialize};

use super::Halt;
use super::syntax::Node;

#[derive(Default, Serialize)]
pub(super) struct Request {
    /// Sources whose syntax trees are wanted.
    pub parse: Vec<String>,
    pub runs: Vec<Run>,
}

#[derive(Serialize)]
pub(super) struct Run {
    pub source: String,
    /// A statement to run after it, or nothing.
    pub call: String,
    pub input: String,
    pub arguments: Vec<String>,
    #[serde(flatten)]
    pub limits: Limits,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Limits {
    /// Calls and rounds of loops, together.
    pub ticks: u64,
    /// Calls that are open at once.
    pub depth: u64,
    /// Bytes printed.
    pub output: u64,
    /// How many events are recorded. The run goes on after the last.
    pub events: usize,
}

#[derive(Deserialize)]
pub(super) struct Answer {
    /// `None` for a source that does not parse.
    pub trees: Vec<Option<Node>>,
    pub runs: Vec<Ran>,
}

/// What a run did.
#[derive(Default, Deserialize)]
pub(super) struct Ran {
    pub output: String,
    /// What the function under test returned, yielded or added to a list, one item a line.
    pub result: String,
    /// `None` if it ended well.
    pub ending: Option<Ending>,
    /// The last thing that its confinement refused, even if it went on after that.
    pub refused: Option<Ending>,
    pub read_input: bool,
    pub events: Vec<Event>,
    /// The longest lists that it built. Item k is that of the k-th [`What::Item`].
    pub lists: Vec<Vec<usize>>,
}

impl From<Halt> for Ran {
    fn from(halt: Halt) -> Ran {
        let (kind, text) = match halt {
            Halt::Time => (EndingKind::Time, String::new()),
            Halt::Output => (EndingKind::Flood, String::new()),
            Halt::Died(text) => (EndingKind::Died, text),
            Halt::Outside(text) => (EndingKind::Outside, text),
        };
        Ran { ending: Some(Ending { kind, text, lines: Vec::new() }), ..Ran::default() }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Ending {
    pub kind: EndingKind,
    #[serde(default)]
    pub text: String,
    /// The line that each open call had reached, outermost first.
    pub lines: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum EndingKind {
    Syntax,
    Exception,
    Recursion,
    Memory,
    /// It ran out of ticks.
    Endless,
    /// It printed too much.
    Flood,
    Time,
    Died,
    /// Its confinement stopped it.
    Outside,
}

impl Ending {
    /// What happened, as a clause about the program.
    pub fn clause(&self) -> String {
        let place = self.lines.last().map(|line| format!(" on line {line}")).unwrap_or_default();
        match self.kind {
            EndingKind::Syntax => format!("Python cannot read it: {}{place}", self.text),
            EndingKind::Exception => format!("it crashes{place} with {}", self.text),
            EndingKind::Recursion => "the recursion never ends".into(),
            EndingKind::Memory => "it runs out of memory".into(),
            EndingKind::Endless => "it runs on and on, and was stopped".into(),
            EndingKind::Flood => "it prints on and on, and was stopped".into(),
            EndingKind::Time => "it was stopped at the time limit".into(),
            EndingKind::Died => format!("it crashes: {}", self.text),
            EndingKind::Outside => {
                format!("it was stopped{place} for reaching outside its folder: {}", self.text)
            }
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Event {
    #[serde(rename = "event")]
    pub what: What,
    /// The call in which it happens. Calls are numbered as they begin, and the script is 0.
    pub call: usize,
    pub line: u32,
    /// What is printed, returned or yielded.
    #[serde(default)]
    pub text: String,
    #[serde(default)]
    pub variables: Vec<(String, String)>,
    /// The function that is called.
    #[serde(default)]
    pub function: String,
    /// The line of that function's `def`.
    #[serde(default)]
    pub first_line: u32,
    #[serde(default)]
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum What {
    Call,
    Line,
    Print,
    /// Something new has appeared in a list.
    Item,
    Yield,
    Return,
    /// The call under test begins, and what was printed so far is dropped.
    Restart,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Argument {
    pub name: String,
    /// Its value, or for a list or an object, what the program first called it.
    pub text: String,
    /// Its value if it is a whole number, or its length if it is a list.
    pub size: Option<i64>,
}
