//! Notice a plan that has stalled, and put the task back in front of the model.
//!
//! Deep in a long history, the task is far away and the latest error is close. Models drift.

use agentling::agent::{Agent, argument};
use agentling::lessons::shared::tool;
use agentling::{Result, model};
use std::rc::Rc;

const PATIENCE: usize = 4;

fn remind(agent: &mut Agent) -> Result<()> {
    // YOUR CODE: count the replies since the plan last changed, which is a `todo` call whose
    // input differs from the one before. When the count reaches PATIENCE, twice that, and so on,
    // tell the agent its task again, word for word. With no plan at all, do nothing.
    let (mut plan, mut stalled) = (None, 0);
    for reply in agent.messages.iter().filter(|message| message["role"] == "assistant") {
        stalled += 1;
        for call in model::calls(reply) {
            if call["name"] == "todo" && plan != Some(&call["input"]) {
                (plan, stalled) = (Some(&call["input"]), 0);
            }
        }
    }
    if plan.is_some() && stalled > 0 && stalled % PATIENCE == 0 {
        let task = model::words(&agent.messages[0]);
        agent.tell(&format!("Your plan has not moved for {stalled} steps. The task was:\n{task}"));
    }
    Ok(())
    // END OF YOUR CODE
}

/// A plainer `todo` than the lesson's: the plan is just text.
fn plug_in(agent: &mut Agent) {
    let spec = tool("todo", "Write down your plan, and again whenever it changes.", "plan");
    agent.tools.push((spec, Rc::new(|input, _| argument(input, "plan").map(|_| "noted".into()))));
    agent.hooks.push(Rc::new(remind));
}

fn main() {
    kit::run(plug_in);
}

#[cfg(test)]
#[path = "../checks/stalled-plan.rs"]
mod checks;
