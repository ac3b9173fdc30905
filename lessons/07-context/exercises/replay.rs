//! Turn a saved conversation into a regression test that the practice model replays.
//!
//! Run this on a saved .jsonl file, in a fresh copy of the project that it began in. The model
//! says what it said then, the tools really run, and any result that differs is reported.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

use agentling::{Result, agent::Agent, model};
use serde_json::Value;

#[derive(Debug, Default, PartialEq)]
struct Recording {
    task: String,
    /// A script for the practice model: the "content" of each reply.
    replies: Vec<Value>,
    /// The text of each tool result.
    results: Vec<String>,
}

fn read(saved: &str) -> Recording {
    // YOUR CODE: each line is a record. Take the task from the first user message, and stop at
    // the next prompt. Skip lines that are cut off, and roles other than user and assistant.
    // Leave out thinking blocks, whose signatures will not fit the new conversation.
    todo!()
    // END OF YOUR CODE
}

/// Returns each pair of an old result and a new one that differ.
fn replay(recording: &Recording, prepare: impl Fn(&mut Agent)) -> Result<Vec<(String, String)>> {
    let (mut agent, _model) = kit::scripted(recording.replies.clone().into());
    prepare(&mut agent);
    agent.messages.clear();
    agent.max_steps = recording.replies.len() as u64;
    agent.tell(&recording.task);
    agent.run()?;
    let blocks = agent.messages.iter().flat_map(model::blocks);
    let now = blocks.filter_map(|block| block["content"].as_str()).map(String::from);
    Ok(recording.results.iter().cloned().zip(now).filter(|(then, now)| then != now).collect())
}

fn main() -> Result<()> {
    let file = std::env::args().nth(1).ok_or("name a saved conversation after `--`")?;
    let differences = replay(&read(&std::fs::read_to_string(file)?), |agent| {
        agent.ui =
            std::rc::Rc::new(agentling::ui::Terminal { wire: false, unanswered: false.into() });
        agent.approve = std::rc::Rc::new(agentling::ui::confirm);
        agentling::lessons::plug_in(agent, &Default::default()).ok();
    })?;
    differences.iter().for_each(|(then, now)| println!("then: {then:?}\nnow:  {now:?}"));
    if differences.is_empty() { Ok(()) } else { Err("some results have changed".into()) }
}

#[cfg(test)]
#[path = "../checks/replay.rs"]
mod checks;
