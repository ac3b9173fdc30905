//! Hint: walk the assistant's messages from the start, with the latest plan and a counter.
//! model::calls(reply) gives a reply's calls, and model::words(&agent.messages[0]) the task.

use super::*;
use serde_json::json;

/// A letter is a `todo` call with that plan, and a dot is a command. Returns after how many
/// steps each reminder came.
fn reminders(steps: &str) -> Vec<usize> {
    let step = |letter| match letter {
        '.' => kit::shell("true"),
        plan => json!({"call": "todo", "input": {"plan": plan}}),
    };
    let (mut agent, model) =
        kit::scripted(steps.chars().map(step).chain([json!("done")]).collect());
    plug_in(&mut agent);
    agent.run().expect("the agent should finish");
    let requests = kit::requests(&model);
    let last = |step: usize| course::list(&requests[step]["messages"]).last().map(model::words);
    (1..requests.len())
        .filter(|step| last(*step).is_some_and(|it| it.contains("the task")))
        .collect()
}

#[test]
fn a_stalled_plan_brings_the_task_back_now_and_then() {
    let steps = reminders("a.........");
    assert_eq!(steps, [5, 9], "these are the steps with a reminder; the plan came at step 1");
}

#[test]
fn only_a_changed_plan_is_progress() {
    assert_eq!(reminders("a...b..."), [0; 0], "the plan changed at step 5");
    assert_eq!(reminders("a..a."), [5], "the plan at step 4 was the same plan");
}

#[test]
fn no_plan_cannot_stall() {
    assert_eq!(reminders("......"), [0; 0], "there was never a plan");
}
