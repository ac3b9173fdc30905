//! Turns a step of a script into a reply of the Messages API, whole or as a stream.

use crate::{list, strict, text};
use serde_json::{Value, json};

/// The size of a request, at four bytes a token. The system prompt is left out: it names a
/// folder, and a demo should print the same figures wherever it runs.
pub fn tokens(request: &Value) -> u64 {
    let messages = list(request.get("messages").unwrap_or(&request["input"])).iter();
    let counted = messages.filter(|message| message["role"] != "system").chain([&request["tools"]]);
    counted.map(|part| part.to_string().len() as u64).sum::<u64>() / 4
}

pub fn message(step: &Value, request: &Value, number: usize) -> Value {
    let parts = match step.get("content").unwrap_or(step) {
        Value::Array(parts) => parts.clone(),
        single => vec![single.clone()],
    };
    let mut content = Vec::new();
    for (index, part) in parts.into_iter().enumerate() {
        content.push(if part.is_string() {
            json!({"type": "text", "text": part})
        } else if let Some(name) = part.get("call") {
            let id = format!("call_{number}_{index}");
            json!({"type": "tool_use", "id": id, "name": name, "input": part["input"]})
        } else if let Some(thinking) = part["thinking"].as_str() {
            let signature = strict::signature(request, list(&request["messages"]), thinking);
            json!({"type": "thinking", "thinking": thinking, "signature": signature})
        } else {
            part
        });
    }
    let calls = content.iter().any(|block| block["type"] == "tool_use");
    let stop = step["stop_reason"].as_str().unwrap_or(if calls { "tool_use" } else { "end_turn" });
    let written = content.iter().map(|block| block.to_string().len()).sum::<usize>() / 4;
    let usage = json!({"input_tokens": tokens(request), "output_tokens": written});
    json!({
        "id": format!("msg_{number}"), "type": "message", "role": "assistant",
        "model": request["model"], "content": content, "stop_reason": stop,
        "usage": step.get("usage").unwrap_or(&usage),
    })
}

pub fn events(message: &Value) -> Vec<String> {
    let mut start = message.clone();
    start["content"] = json!([]);
    start["stop_reason"] = Value::Null;
    start["usage"]["output_tokens"] = json!(1);
    let mut events = vec![event("message_start", json!({"message": start}))];
    for (index, block) in list(&message["content"]).iter().enumerate() {
        let mut empty = block.clone();
        let mut deltas = Vec::new();
        for field in ["text", "thinking", "signature"] {
            if let Some(whole) = block[field].as_str() {
                empty[field] = json!("");
                let kind = format!("{field}_delta");
                deltas.extend(words(whole).map(|word| json!({"type": kind, field: word})));
            }
        }
        if block["type"] == "tool_use" {
            empty["input"] = json!({});
            let delta = |piece| json!({"type": "input_json_delta", "partial_json": piece});
            deltas.extend(words(&block["input"].to_string()).map(delta));
        }
        events.push(event("content_block_start", json!({"index": index, "content_block": empty})));
        for delta in deltas {
            events.push(event("content_block_delta", json!({"index": index, "delta": delta})));
        }
        events.push(event("content_block_stop", json!({"index": index})));
    }
    let delta = json!({"stop_reason": text(&message["stop_reason"])});
    events.push(event("message_delta", json!({"delta": delta, "usage": message["usage"]})));
    events.push(event("message_stop", json!({})));
    events
}

pub fn event(kind: &str, mut data: Value) -> String {
    data["type"] = json!(kind);
    format!("event: {kind}\ndata: {data}\n\n")
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(' ')
}
