//! Answer a model's tool calls.
//!
//! A model cannot run a tool. It writes a block such as
//!     {"type": "tool_use", "id": "call_1", "name": "add", "input": {"a": 2, "b": 3}}
//! and waits for you to send the whole conversation again, with the result.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

use serde_json::{Value, json};
use std::env::var;

/// The two messages to append to the conversation after a reply that calls `add`.
fn next_messages(reply: &Value) -> [Value; 2] {
    // YOUR CODE: first the model's own content, unchanged, in the role "assistant". Then one
    // "user" message with a block for each call:
    //     {"type": "tool_result", "tool_use_id": its id, "content": the sum as a string}
    todo!()
    // END OF YOUR CODE
}

fn round_trip(base: &str, model: &str) -> Value {
    let numbers = json!({"a": {"type": "number"}, "b": {"type": "number"}});
    let schema = json!({"type": "object", "properties": numbers, "required": ["a", "b"]});
    let tools = json!([{"name": "add", "description": "Add two numbers.", "input_schema": schema}]);
    let send = |messages: &[Value]| {
        kit::post(
            base,
            &json!({"model": model, "max_tokens": 4000, "tools": tools, "messages": messages}),
        )
    };
    let mut messages = vec![json!({"role": "user", "content": "Use add to find 1234 + 5678."})];
    messages.extend(next_messages(&send(&messages)));
    send(&messages)
}

fn main() {
    let base = var("ANTHROPIC_BASE_URL").unwrap_or("https://api.anthropic.com".into());
    let model = var("ANTHROPIC_MODEL").unwrap_or("claude-sonnet-5-6".into());
    println!("{:#}", round_trip(&base, &model)["content"]);
}

#[cfg(test)]
#[path = "../checks/round-trip.rs"]
mod checks;
