//! `cargo course model` with no script: you are the model.

use course::{http::Request, list, text};
use serde_json::{Value, json};
use std::io::{Write, stdin, stdout};

pub const HOW: &str = "\
You are the model. Answer each request with one line:
  $ ls -l                        call the shell tool
  finished {\"summary\": \"Done\"}   call any tool, with its arguments in JSON
  anything else                  say it, which ends the turn";

pub fn reply(request: &Request) -> Value {
    let body = &request.body;
    let messages = list(body.get("messages").unwrap_or(&body["input"]));
    let tools = list(&body["tools"]).iter().map(|tool| tool.get("function").unwrap_or(tool));
    let tools: Vec<_> = tools.map(|tool| text(&tool["name"])).collect();
    // JSON spells out control characters, so a tool's output cannot command this terminal.
    if messages.len() == 1 {
        println!("\nsystem: {}\ntools: {}", body["system"], tools.join(", "));
    }
    println!("\nmessage {}: {:#}", messages.len(), messages.last().unwrap_or(&Value::Null));
    loop {
        print!("model> ");
        stdout().flush().ok();
        let Some(Ok(line)) = stdin().lines().next() else { std::process::exit(0) };
        let line = line.trim();
        if let Some(command) = line.strip_prefix('$') {
            return json!({"call": "shell", "input": {"command": command.trim()}});
        }
        match line.split_once(" {").filter(|(name, _)| !name.contains(' ')) {
            Some((name, rest)) => match serde_json::from_str::<Value>(&format!("{{{rest}")) {
                Ok(input) => return json!({"call": name, "input": input}),
                Err(why) => println!("those arguments are not JSON: {why}"),
            },
            None if line.is_empty() => println!("{HOW}"),
            None => return json!(line),
        }
    }
}
