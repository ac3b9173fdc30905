//! Notice a plan that has stalled, and put the task back in front of the model.
//!
//! Deep in a long history, the task is far away and the latest error is close. Models drift.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

use agentling::agent::{Agent, argument};
use agentling::lessons::shared::tool;
use agentling::{Result, model};
use std::rc::Rc;

const PATIENCE: usize = 4;

fn remind(agent: &mut Agent) -> Result<()> {
    // YOUR CODE: count the replies since the plan last changed, which is a `todo` call whose
    // input differs from the one before. When the count reaches PATIENCE, twice that, and so on,
    // tell the agent its task again, word for word. With no plan at all, do nothing.
    todo!()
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
