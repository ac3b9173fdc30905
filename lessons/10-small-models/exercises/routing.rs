//! Route in two stages: the model picks a kind of tool before it sees any schemas.
//!
//! Choosing among three words is easier than choosing among twelve schemas, and cheaper.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

use agentling::{agent::Model, lessons::shared::list, model};
use serde_json::{Value, json};
use std::rc::Rc;

const KINDS: [(&str, &[&str]); 3] = [
    ("look", &["read_file", "list_files", "grep"]),
    ("change", &["write_file", "edit_file"]),
    ("run", &["shell"]),
];

/// The first stage's request: the task and the latest message as plain text, and no tools.
fn question(request: &Value) -> Value {
    let messages = list(&request["messages"]);
    let (task, latest) = (model::words(&messages[0]), &messages[messages.len() - 1]["content"]);
    let text =
        format!("Task: {task}\nLatest: {latest}\nWhat next? Say one word: look, change or run.");
    json!({"model": request["model"], "max_tokens": 2000, "messages": [{"role": "user", "content": text}]})
}

/// Changing the tools voids signed thinking, so this is for models that have none.
fn routed(inner: Model) -> Model {
    Rc::new(move |request, ui| {
        // YOUR CODE: ask the `question`. If the answer, in any letter case, names exactly one
        // kind, keep only that kind's tools and `finished`; if not, keep all. Then send the request.
        todo!()
        // END OF YOUR CODE
    })
}

fn main() {
    kit::run(|agent| agent.model = routed(agent.model.clone()));
}

#[cfg(test)]
#[path = "../checks/routing.rs"]
mod checks;
