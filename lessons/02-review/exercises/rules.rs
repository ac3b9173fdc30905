//! Write allow and deny rules that a compound command cannot slip past.
//!
//! A rule is the first words of a command, such as "git status". The trap is that
//! `git status && rm -rf ~` starts with those words too.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

use std::rc::Rc;

#[derive(Debug, PartialEq)]
enum Verdict {
    Allow,
    Ask,
    Deny,
}

fn judge(command: &str, allow: &[&str], deny: &[&str]) -> Verdict {
    // YOUR CODE: split the command wherever bash could start another. Deny if any part starts
    // with a deny rule. Allow only if every part starts with an allow rule and nothing is
    // substituted or redirected. Otherwise ask.
    todo!()
    // END OF YOUR CODE
}

/// A deny rule is a courtesy, not a wall: `/bin/rm` is not `rm`. What protects you is that
/// anything not allowed is asked about.
fn main() {
    kit::run(|agent| {
        let ask = agent.approve.clone();
        agent.approve = Rc::new(move |action, ui| {
            let command = action.strip_prefix("Run: ");
            match command.map(|command| judge(command, &["ls", "git status"], &["rm", "git push"]))
            {
                Some(Verdict::Allow) => Ok(()),
                Some(Verdict::Deny) => Err("a rule forbids this command".into()),
                _ => ask(action, ui),
            }
        });
    });
}

#[cfg(test)]
#[path = "../checks/rules.rs"]
mod checks;
