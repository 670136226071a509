//! A reply as a file holds it: text, or what an API gave.

use std::fmt;

use anyhow::Result;
use benares::grade::reply_text;
use serde::de::{Deserialize, Deserializer, Visitor};
use serde_json::value::RawValue;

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
        Ok(Text(text)) => Ok(text),
        Err(_) => Ok(reply_text(&serde_json::from_str(json.get())?)?),
    }
}
