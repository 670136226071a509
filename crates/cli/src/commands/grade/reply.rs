//! A reply in JSON: text, or a chat's messages.

use std::fmt;

use serde::de::{Deserialize, Deserializer, SeqAccess, Visitor};

/// Text that is read as bytes, because a reply that is cut off may end in half a character.
pub struct Reply(pub String);

impl<'de> Deserialize<'de> for Reply {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Reply, D::Error> {
        deserializer.deserialize_bytes(Reply(String::new()))
    }
}

impl<'de> Visitor<'de> for Reply {
    type Value = Reply;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a reply, as text or as a list of messages")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Reply, E> {
        Ok(Reply(
            str::from_utf8(bytes)
                .map_or_else(|_| String::from_utf8_lossy(bytes).into_owned(), str::to_owned),
        ))
    }

    /// A chat's messages, of which the assistant's last is the reply; or else the moves themselves, as JSON.
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Reply, A::Error> {
        let items = Vec::<serde_json::Value>::deserialize(
            serde::de::value::SeqAccessDeserializer::new(items),
        )?;
        let content = items.last().is_some_and(|item| item.get("content").is_some()).then(|| {
            let own = items
                .iter()
                .rfind(|message| message["role"].as_str().is_none_or(|role| role == "assistant"));
            own.map(|message| message_text(&message["content"])).unwrap_or_default()
        });
        Ok(Reply(content.unwrap_or_else(|| serde_json::Value::from(items).to_string())))
    }
}

/// A message's content is text, or parts of which some are text.
fn message_text(content: &serde_json::Value) -> String {
    let parts = content.as_array().into_iter().flatten().map(|part| &part["text"]);
    parts.chain([content]).filter_map(serde_json::Value::as_str).collect()
}
