//! Write allow and deny rules that a compound command cannot slip past.
//!
//! A rule is the first words of a command, such as "git status". The trap is that
//! `git status && rm -rf ~` starts with those words too.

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
    let parts = command.split([';', '&', '|', '\n', '(', ')', '`']);
    let parts: Vec<Vec<&str>> = parts.map(|part| part.split_whitespace().collect()).collect();
    let matches = |rules: &[&str], words: &[&str]| {
        rules.iter().any(|rule| words.starts_with(&rule.split(' ').collect::<Vec<_>>()))
    };
    let plain = !command.contains(['$', '`', '<', '>', '(', '\\']);
    if parts.iter().any(|words| matches(deny, words)) {
        Verdict::Deny
    } else if plain && parts.iter().all(|words| words.is_empty() || matches(allow, words)) {
        Verdict::Allow
    } else {
        Verdict::Ask
    }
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
