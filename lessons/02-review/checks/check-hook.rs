//! Hint: `let [.., reply, results] = &agent.messages[..] else { return Ok(()) };` gets the pair.
//! model::calls(reply) and model::blocks(results) come in the same order, so zip them.

use super::*;
use agentling::{agent::argument, lessons::shared::tool};
use serde_json::{Value, json};
use std::cell::Cell;

/// How often the check ran, and whether the model heard of its failure.
fn after(reply: Value, problem: Option<&'static str>) -> (u32, bool) {
    let (mut agent, model) = kit::scripted(json!([reply, kit::shell("true"), "done"]));
    for name in ["write_file", "edit_file"] {
        let run = |input: &Value, _: &Agent| argument(input, "path").map(String::from);
        agent.tools.push((tool(name, "", "path"), Rc::new(run)));
    }
    let runs = Rc::new(Cell::new(0));
    let counter = runs.clone();
    let check = move || {
        counter.update(|runs| runs + 1);
        problem.map(String::from)
    };
    agent.hooks.push(Rc::new(move |agent| after_edits(agent, &check)));
    agent.run().expect("the agent should finish");
    (runs.get(), kit::requests(&model)[1].to_string().contains("BROKEN"))
}

fn edit(name: &str) -> Value {
    json!({"call": name, "input": {"path": "a"}})
}

#[test]
fn a_failure_after_edits_reaches_the_model() {
    let both = json!([edit("write_file"), edit("edit_file")]);
    assert_eq!(
        after(both, Some("BROKEN")),
        (1, true),
        "run it once a reply, and pass on its words"
    );
    assert_eq!(after(edit("edit_file"), None), (1, false), "edit_file counts as an edit too");
}

#[test]
fn with_no_edit_there_is_no_check() {
    assert_eq!(after(kit::shell("true"), Some("BROKEN")).0, 0, "a command is not an edit");
    let refused = json!([{"call": "write_file", "input": {}}, kit::shell("true")]);
    assert_eq!(after(refused, Some("BROKEN")).0, 0, "an edit that failed changed nothing");
}
