//! Write a whole agent.
//!
//! It takes a task, offers the model a shell, asks you before each command, and stops when the
//! model has no more calls to make.

use serde_json::{Value, json};
use std::{env, error::Error, io, process::Command};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let task = env::args().nth(1).ok_or("give the task after `--`, in quotes")?;
    // YOUR CODE: start a list of messages with the task. Ask the model, append its reply, and
    // print its text. Run each command that it calls for, and append the results. Repeat until
    // it calls for none.
    let mut messages = vec![json!({"role": "user", "content": task})];
    loop {
        let content = ask_model(&messages)?;
        messages.push(json!({"role": "assistant", "content": content}));
        let mut results = Vec::new();
        for block in &content {
            if let Some(text) = block["text"].as_str() {
                println!("{text}");
            } else if block["type"] == "tool_use" {
                let output = run(block["input"]["command"].as_str().unwrap_or_default())?;
                let id = &block["id"];
                results.push(json!({"type": "tool_result", "tool_use_id": id, "content": output}));
            }
        }
        if results.is_empty() {
            return Ok(());
        }
        messages.push(json!({"role": "user", "content": results}));
    }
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
    println!("Run {command:?}? (y/n)");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    if answer.trim() != "y" {
        return Ok("The user declined.".to_string());
    }
    let output = Command::new("bash").args(["-c", command]).output()?;
    let printed = [output.stdout, output.stderr].concat();
    Ok(format!("{}[{}]", String::from_utf8_lossy(&printed), output.status))
    // END OF YOUR CODE
}

#[cfg(test)]
#[path = "../checks/own-agent.rs"]
mod checks;
