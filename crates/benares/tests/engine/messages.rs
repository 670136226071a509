//! Replies as the APIs give them.

use benares::grade::{MessageError, reply_text, unpacked};
use serde_json::json;

#[test]
fn the_models_last_words_are_found_without_its_thinking() {
    let blocks = json!([
        {"type": "thinking", "thinking": "no", "signature": "x"},
        {"type": "text", "text": "y"},
        {"type": "tool_use", "input": {}},
        {"type": "text", "text": "es"},
    ]);
    let message = json!({"role": "assistant", "content": "yes", "reasoning_content": "no"});
    let completion = json!({"id": "1", "choices": [{"index": 0, "message": message}]});
    let parts =
        json!({"role": "model", "parts": [{"text": "no", "thought": true}, {"text": "yes"}]});
    let output = json!([
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "no"}]},
        {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "yes"}]},
    ]);
    for saved in [
        json!("yes"),
        json!(["yes"]),
        json!([{"role": "assistant", "content": "no"}, message, {"role": "user", "content": "no"}]),
        json!([{"from": "gpt", "value": "yes"}, {"from": "human", "value": "no"}]),
        json!([{"type": "human", "content": "no"}, {"type": "ai", "content": "yes"}]),
        json!({"type": "message", "role": "assistant", "content": blocks}),
        json!({"status_code": 200, "body": completion}),
        json!({"choices": [{"text": "yes"}]}),
        json!({"candidates": [{"content": parts}]}),
        json!({"output": output, "text": {"format": {"type": "text"}}}),
        json!({"model": "m", "message": message, "done": true}),
        json!([parts]),
        blocks,
        completion,
    ] {
        assert_eq!(reply_text(&saved).as_deref(), Ok("yes"), "{saved}");
    }
    for silent in
        [json!(null), json!([]), json!([{"role": "user", "content": "no"}]), json!({"choices": []})]
    {
        assert_eq!(reply_text(&silent).as_deref(), Ok(""), "{silent}");
    }
}

#[test]
fn moves_stay_moves_and_what_is_unclear_is_refused() {
    for moves in [
        json!([[1, 0, 2]]),
        json!([{"value": 1, "from": "A", "to": "C"}]),
        json!({"content": "So:", "moves": ["AC"]}),
    ] {
        assert_eq!(reply_text(&moves), Ok(moves.to_string()));
    }
    assert_eq!(reply_text(&json!(["A -> B", "B -> C"])).as_deref(), Ok("A -> B\nB -> C"));
    for samples in
        [json!(["A -> B\nB -> C", "A -> C"]), json!({"choices": [{"text": "a"}, {"text": "b"}]})]
    {
        assert_eq!(reply_text(&samples), Err(MessageError::Several(2)));
    }
    assert!(matches!(reply_text(&json!({"0": "A -> C"})), Err(MessageError::Unknown(_))));
}

#[test]
fn a_chat_in_a_cell_is_unpacked_and_a_models_own_json_is_not() {
    let chat = json!([{"role": "user", "content": "no"}, {"role": "assistant", "content": "yes"}]);
    for saved in [chat.to_string(), format!("{chat:#}")] {
        assert_eq!(unpacked(&saved).as_deref(), Ok("yes"));
        assert_eq!(unpacked(&saved.replace('"', "'")), Err(MessageError::Printout));
    }
    for own in [
        r#"{"content": "My plan", "steps": ["A -> C"]}"#,
        r#"{"pegs": [{"name": "A", "role": "source"}], "steps": ["A -> C"]}"#,
        "{'moves': [('A', 'C')], 'content': 'ok'}",
        r#"As in {"role": "assistant"}: A -> C"#,
    ] {
        assert_eq!(unpacked(own).as_deref(), Ok(own));
    }
}
