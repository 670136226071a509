//! The text of a reply that was saved as its API gave it: messages, blocks, or a whole response.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::reply::ANSWER_KEYS;
use crate::model::excerpt;

/// Where the usual APIs and chat formats keep a reply's text, from the outside in.
#[rustfmt::skip]
const TEXT_KEYS: [&str; 12] = [
    "response", "body", "result", "choices", "candidates", "messages", "message", "output", "content", "parts", "text", "value",
];
/// Keys that hold several samples.
const SAMPLES: [&str; 2] = ["choices", "candidates"];
/// What a saved chat or response has, and a model's own answer in JSON has not.
const MARKS: [&str; 6] = [
    "'role':'user'",
    "'role':'assistant'",
    "'role':'model'",
    "'from':'gpt'",
    "'type':'text'",
    "'choices':[{",
];
const OWN_ROLES: [&str; 4] = ["assistant", "model", "gpt", "ai"];
const THINKING: [&str; 3] = ["thinking", "redacted_thinking", "reasoning"];

/// Why what was saved holds no one reply.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MessageError {
    /// There are several samples.
    #[error("this holds {0} replies; give each a row of its own")]
    Several(usize),
    /// The text is under no key that is known. This is how the JSON begins.
    #[error("no reply can be found in {0}; give its text, in a row of its own")]
    Unknown(String),
    /// It is the `repr` of Python's lists and dictionaries.
    #[error("the reply is Python's printout of a chat or a response; save its text, or save JSON")]
    Printout,
}

/// The text to grade: of a chat the model's last message, and of a message all but its thinking.
/// Moves that are given as JSON stay JSON.
///
/// ```
/// let chat = serde_json::json!([{"role": "assistant", "content": [{"type": "text", "text": "A -> C"}]}]);
/// assert_eq!(benares::grade::reply_text(&chat).as_deref(), Ok("A -> C"));
/// ```
pub fn reply_text(saved: &Value) -> Result<String, MessageError> {
    match saved {
        Value::Null => Ok(String::new()),
        Value::String(text) => Ok(text.clone()),
        Value::Array(items) if items.iter().any(|item| role(item).is_some()) => {
            let is_own = |item: &&Value| role(item).is_some_and(|role| OWN_ROLES.contains(&role));
            items.iter().rfind(is_own).map_or(Ok(String::new()), reply_text)
        }
        Value::Array(items) if items.iter().all(Value::is_string) => lines(items),
        Value::Array(items) if items.iter().any(|item| item.as_object().is_some_and(is_block)) => {
            items.iter().map(reply_text).collect()
        }
        Value::Object(object) if !is_answer(object) => text_of(object)
            .unwrap_or_else(|| Err(MessageError::Unknown(excerpt(&saved.to_string())))),
        _ => Ok(saved.to_string()),
    }
}

/// A table can hold a chat or a response only as text, which must not be graded as if the model had
/// written it. Any other text is the reply itself.
pub fn unpacked(text: &str) -> Result<Cow<'_, str>, MessageError> {
    let is_saved = |quote: char| {
        let opening = text.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
        opening.is_some_and(|rest| rest.trim_start().starts_with(quote)) && {
            let bare = text.replace([' ', '\n'], "").replace(quote, "'");
            MARKS.iter().any(|mark| bare.contains(mark))
        }
    };
    match is_saved('"').then(|| serde_json::from_str(text)) {
        Some(Ok(saved)) => reply_text(&saved).map(Cow::Owned),
        _ if is_saved('\'') => Err(MessageError::Printout),
        _ => Ok(text.into()),
    }
}

/// ShareGPT has `from` and `value`, and LangChain `type` and `content`.
fn role(message: &Value) -> Option<&str> {
    let with = |key, text| message.get(text).and(message.get(key));
    let typed = with("type", "content")
        .filter(|kind| ["ai", "human"].contains(&kind.as_str().unwrap_or("")));
    message
        .get("role")
        .or(with("from", "value").filter(|_| message.get("to").is_none()))
        .or(typed)?
        .as_str()
}

fn is_answer(object: &Map<String, Value>) -> bool {
    ANSWER_KEYS.iter().any(|key| object.contains_key(*key))
}

fn is_thinking(block: &Map<String, Value>) -> bool {
    block.get("thought") == Some(&Value::Bool(true))
        || block.get("type").and_then(Value::as_str).is_some_and(|kind| THINKING.contains(&kind))
}

fn is_block(item: &Map<String, Value>) -> bool {
    is_thinking(item) || ["text", "content"].iter().any(|key| item.contains_key(*key))
}

fn text_of(object: &Map<String, Value>) -> Option<Result<String, MessageError>> {
    let found = TEXT_KEYS.iter().find_map(|key| object.get(*key).map(|inner| (key, inner)));
    Some(match found {
        _ if is_thinking(object) => Ok(String::new()),
        Some((key, Value::Array(samples))) if SAMPLES.contains(key) => match &samples[..] {
            [only] => reply_text(only),
            [] => Ok(String::new()),
            several => Err(MessageError::Several(several.len())),
        },
        Some((_, inner)) => reply_text(inner),
        // A tool call or a picture, or a message that has nothing to say.
        None if object.contains_key("type") || object.contains_key("role") => Ok(String::new()),
        None => return None,
    })
}

/// Strings are the lines of one reply, unless they have lines of their own.
fn lines(items: &[Value]) -> Result<String, MessageError> {
    let lines: Vec<&str> = items.iter().filter_map(Value::as_str).collect();
    if lines.len() > 1 && lines.iter().any(|line| line.trim().contains('\n')) {
        return Err(MessageError::Several(lines.len()));
    }
    Ok(lines.join("\n"))
}
