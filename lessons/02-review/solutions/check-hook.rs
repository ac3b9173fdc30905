//! Write a hook that runs a check after each edit.
//!
//! A model often forgets to run the tests. A hook runs before every step, and cannot forget.

use agentling::{Result, agent::Agent, model, text::shorten};
use std::rc::Rc;

/// `check` gives what is wrong, or `None` if all is well.
fn after_edits(agent: &mut Agent, check: &dyn Fn() -> Option<String>) -> Result<()> {
    // YOUR CODE: before the first step there is only the task. After that, the last two messages
    // are a reply and its results. If a write_file or edit_file call in that reply succeeded,
    // run the check once, and tell the agent of a failure.
    let [.., reply, results] = &agent.messages[..] else { return Ok(()) };
    let edited =
        model::calls(reply).into_iter().zip(model::blocks(results)).any(|(call, result)| {
            (call["name"] == "write_file" || call["name"] == "edit_file")
                && result["is_error"] == false
        });
    if edited && let Some(problem) = check() {
        agent.tell(&format!("After your edit, the check fails:\n{problem}"));
    }
    Ok(())
    // END OF YOUR CODE
}

/// This runs code that the model wrote, so in earnest you would ask first.
fn run_tests() -> Option<String> {
    let mut bash = std::process::Command::new("bash");
    bash.arg("test.sh").envs(agentling::text::KEYS.map(|name| (name, "")));
    let output = bash.output().ok().filter(|output| !output.status.success())?;
    Some(shorten(&String::from_utf8_lossy(&[output.stdout, output.stderr].concat()), 2000, "…"))
}

fn main() {
    kit::run(|agent| agent.hooks.push(Rc::new(|agent| after_edits(agent, &run_tests))));
}

#[cfg(test)]
#[path = "../checks/check-hook.rs"]
mod checks;
