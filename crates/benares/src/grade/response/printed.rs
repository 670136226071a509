//! A client's exception that was saved in place of a reply, as `str(error)`.

use super::{MessageError, loose, walk};

/// An exception is one short line, and a reply is rarely that.
const LONGEST: usize = 4096;

/// What the clients of OpenAI and Anthropic say where no server answered.
const NO_ANSWER: [&str; 2] = ["Connection error.", "Request timed out"];

/// The failure that a text shows. Labels may stand before it, as in `RateLimitError: `.
pub(super) fn failure(text: &str) -> Option<MessageError> {
    let mut rest = Some(text.trim()).filter(|it| it.len() <= LONGEST && !it.contains('\n'))?;
    while !is_message(rest) {
        let (label, after) = rest.split_once([':', '('])?;
        let is_label = ["error", "exception"].iter().any(|it| label.to_lowercase().ends_with(it));
        rest = is_label.then(|| after.trim_start_matches([' ', '"', '\'']))?;
    }
    let body = rest.find('{').and_then(|start| loose::parse(&rest[start..]).ok());
    Some(walk::failed(&body.unwrap_or_else(|| rest.into())))
}

/// OpenAI has `Error code: 429 - ...`, Anthropic `429 ... (path: /v1/messages)`, and Gemini
/// `429 RESOURCE_EXHAUSTED. {'error': ...}`. A bare number may be a model's count of moves.
fn is_message(text: &str) -> bool {
    let is_failure = |status: &str| status.parse().is_ok_and(|it: u16| (400..600).contains(&it));
    let has_status = |text: &str| text.get(..3).is_some_and(is_failure);
    match text.strip_prefix("Error code: ") {
        Some(rest) => has_status(rest),
        None if has_status(text) => [". {'error':", "path: /"].iter().any(|it| text.contains(it)),
        None => NO_ANSWER.iter().any(|words| text.starts_with(words)),
    }
}
