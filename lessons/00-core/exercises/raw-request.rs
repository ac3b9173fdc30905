//! Ask a model one question.
//!
//! A model is a web service: you post JSON and get JSON back. `send` does the posting. Write
//! the request, and pick the words out of the reply.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

use serde_json::{Value, json};
use std::env::var;

fn ask(model: &str, question: &str, send: impl Fn(Value) -> Value) -> String {
    // YOUR CODE: a request needs "model", "max_tokens" and "messages". A message has a "role"
    // and a "content". The reply's "content" is a list of blocks; join those of type "text",
    // with nothing between them.
    todo!()
    // END OF YOUR CODE
}

fn main() {
    let base = var("ANTHROPIC_BASE_URL").unwrap_or("https://api.anthropic.com".into());
    let model = var("ANTHROPIC_MODEL").unwrap_or("claude-sonnet-5-6".into());
    let question = std::env::args().nth(1).unwrap_or("What is a coding agent?".into());
    println!("{}", ask(&model, &question, |request| kit::post(&base, &request)));
}

#[cfg(test)]
#[path = "../checks/raw-request.rs"]
mod checks;
