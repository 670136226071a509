//! A reply as a file holds it: text, or what an API gave.

use std::fmt;

use anyhow::{Result, ensure};
use benares::grade::reply_text;
use serde::de::{Deserialize, Deserializer, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

/// Keys that a saved chat or response has, and that an answer in JSON has not.
const MARKS: [&str; 5] = ["role", "choices", "candidates", "content", "parts"];

/// A JSON string that is read as bytes, because a reply that is cut off may end in half a character.
pub struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
        deserializer.deserialize_bytes(Text(String::new()))
    }
}

impl Visitor<'_> for Text {
    type Value = Text;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("text")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Text, E> {
        // The strict reading is several times as fast.
        let lossy = |_| String::from_utf8_lossy(bytes).into_owned();
        Ok(Text(str::from_utf8(bytes).map_or_else(lossy, str::to_owned)))
    }
}

pub fn from_json(json: &RawValue) -> Result<String> {
    match serde_json::from_str(json.get()) {
        Ok(Text(text)) => from_text(text),
        Err(_) => Ok(reply_text(&serde_json::from_str(json.get())?)?),
    }
}

/// A table can hold a chat only as text, which must not be graded as if the model had written it.
pub fn from_text(text: String) -> Result<String> {
    let is_marked = |quote| {
        let opening = text.trim_start().trim_start_matches('[').trim_start().strip_prefix('{');
        opening.is_some_and(|rest| rest.trim_start().starts_with(quote))
            && MARKS.iter().any(|key| text.contains(&format!("{quote}{key}{quote}:")))
    };
    ensure!(
        !is_marked('\''),
        "the reply is Python's printout of a chat or a response; save its text, or save JSON Lines"
    );
    match is_marked('"').then(|| serde_json::from_str::<Value>(&text)) {
        Some(Ok(saved)) => Ok(reply_text(&saved)?),
        _ => Ok(text),
    }
}
