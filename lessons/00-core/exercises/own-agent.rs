//! Write a whole agent.
//!
//! It takes a task, offers the model a shell, asks you before each command, and stops when the
//! model has no more calls to make.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

use serde_json::{Value, json};
use std::{env, error::Error, io, process::Command};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let task = env::args().nth(1).ok_or("give the task after `--`, in quotes")?;
    // YOUR CODE: start a list of messages with the task. Ask the model, append its reply, and
    // print its text. Run each command that it calls for, and append the results. Repeat until
    // it calls for none.
    todo!()
    // END OF YOUR CODE
}

/// Sends the whole conversation, and returns the blocks of the reply.
fn ask_model(messages: &[Value]) -> Result<Vec<Value>> {
    let base = env::var("ANTHROPIC_BASE_URL").unwrap_or("https://api.anthropic.com".into());
    let model = env::var("ANTHROPIC_MODEL").unwrap_or("claude-sonnet-5-6".into());
    let schema = json!({"type": "object", "properties": {"command": {"type": "string"}}});
    let tools = json!([{"name": "shell", "description": "Run bash.", "input_schema": schema}]);
    let body = json!({"model": model, "max_tokens": 8000, "tools": tools, "messages": messages});
    let key = env::var("ANTHROPIC_API_KEY").unwrap_or_default();
    let mut response = ureq::post(format!("{base}/v1/messages"))
        .header("authorization", format!("Bearer {key}"))
        .header("anthropic-version", "2026-10-21")
        .content_type("application/json")
        // The body of an error says what was wrong with our request, so we read that too.
        .config()
        .http_status_as_error(false)
        .build()
        .send(body.to_string())?;
    let reply: Value = response.body_mut().read_to_string()?.parse()?;
    let blocks = reply["content"].as_array().ok_or(reply["error"].to_string())?;
    Ok(blocks.clone())
}

/// Asks the user, runs the command, and returns what to tell the model.
fn run(command: &str) -> Result<String> {
    // YOUR CODE: show the command and read a line from stdin. Unless it is "y", run nothing
    // and say so. Otherwise run it with `bash -c`, and return its stdout, stderr and status.
    todo!()
    // END OF YOUR CODE
}

#[cfg(test)]
#[path = "../checks/own-agent.rs"]
mod checks;
