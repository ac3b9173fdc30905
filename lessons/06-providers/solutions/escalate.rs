//! Escalate to a stronger model after repeated failures, under a spending cap.
//!
//! Start with a cheap model (--model), and name the strong one in STRONG_MODEL.

use agentling::lessons::shared::{list, tokens};
use agentling::{agent::Model, model};
use serde_json::Value;
use std::{cell::Cell, rc::Rc};

/// Whether a message holds results, and all of them are errors or failed commands.
fn failed(message: &Value) -> bool {
    let bad = |result: &Value| {
        let output = result["content"].as_str().unwrap_or_default();
        result["is_error"] == true
            || (output.contains("[exit status: ") && !output.ends_with(" 0]"))
    };
    model::blocks(message).all(bad)
}

/// Wraps a model. `cap` is the number of tokens, in and out, that the strong one may use.
fn escalating(inner: Model, strong: String, cap: u64) -> Model {
    let spent = Cell::new(0);
    Rc::new(move |request, ui| {
        // YOUR CODE: if the last two messages from the user both `failed`, and less than the cap
        // is spent, put the strong model's name in the request and count what its reply costs.
        let users = list(&request["messages"]).iter().rev().filter(|it| it["role"] == "user");
        let escalate = users.take_while(|it| failed(it)).count() >= 2 && spent.get() < cap;
        if escalate {
            request["model"] = strong.clone().into();
        }
        let reply = inner(request, ui)?;
        if escalate {
            let (sent, received) = tokens(&reply);
            spent.set(spent.get() + sent + received);
        }
        Ok(reply)
        // END OF YOUR CODE
    })
}

fn main() {
    let strong = std::env::var("STRONG_MODEL").unwrap_or("claude-opus-5-6".into());
    kit::run(|agent| agent.model = escalating(agent.model.clone(), strong, 50_000));
}

#[cfg(test)]
#[path = "../checks/escalate.rs"]
mod checks;
