//! The program: read the options, put an agent together, give it the task.

use agentling::{agent::Agent, lessons, options::Options, text::printable};
use std::io::{Write, stderr, stdout};

fn main() {
    let mut options = or_exit(2, Options::read());
    let mut agent = or_exit(2, Agent::new(&options));
    // A lesson may take over from here, to hold a longer conversation.
    if let Some(session) = or_exit(2, lessons::plug_in(&mut agent, &options)) {
        return or_exit(1, session.drive(agent));
    }
    while options.prompt.is_empty() {
        options.prompt = or_exit(2, agent.ui.ask("What should I do?", &[]));
    }
    agent.tell(&options.prompt);
    let answer = or_exit(1, agent.run());
    or_exit(1, writeln!(stdout(), "{}", printable(&answer)));
}

/// The status tells a script whether we were started wrongly (2), or tried and failed (1).
fn or_exit<T>(status: i32, outcome: Result<T, impl ToString>) -> T {
    outcome.unwrap_or_else(|why| {
        writeln!(stderr(), "error: {}", printable(&why.to_string())).ok();
        std::process::exit(status)
    })
}
