//! Counts the code lines under `src/`: those that are neither blank nor only a comment.

use crate::{Result, TOPICS, files_under, root};
use std::fs;

/// A name, the last stage that it covers, and its ceiling.
pub const BUDGETS: [(&str, usize, usize); 3] =
    [("the core", 0, 450), ("the course", 5, 1900), ("with the extras", 10, 3000)];

/// The stage that first needs each file of `src/lessons/shared/`. The rest count toward 1.
const SHARED: [(&str, usize); 4] =
    [("session.rs", 2), ("listen.rs", 2), ("files.rs", 4), ("window.rs", 6)];

pub fn code_lines(source: &str) -> usize {
    source.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")).count()
}

/// The lines that each stage adds.
pub fn count() -> Result<[usize; 11]> {
    let mut lines = [0; 11];
    for file in files_under(&root().join("src")) {
        if file.extension().is_some_and(|extension| extension == "rs") {
            let name = file.strip_prefix(root())?.to_string_lossy().replace('_', "-");
            lines[stage_of(&name)] += code_lines(&fs::read_to_string(&file)?);
        }
    }
    Ok(lines)
}

fn stage_of(file: &str) -> usize {
    let Some(file) = file.strip_prefix("src/lessons/") else { return 0 };
    let shared = SHARED.iter().find(|(name, _)| file.strip_prefix("shared/") == Some(name));
    let topic = TOPICS.iter().position(|topic| file.starts_with(topic));
    topic.or(shared.map(|(_, stage)| *stage)).unwrap_or(1)
}

/// A table of the lines used, and whether every budget holds.
pub fn report() -> Result<(String, bool)> {
    let lines = count()?;
    let (mut table, mut holds) = (String::new(), true);
    for (stage, topic) in TOPICS.iter().enumerate().filter(|(stage, _)| lines[*stage] > 0) {
        table += &format!("{stage:>2} {topic:<16}{:>5}\n", lines[stage]);
    }
    table += "\n";
    for (name, last_stage, ceiling) in BUDGETS {
        let used: usize = lines[..=last_stage].iter().sum();
        let verdict = if used > ceiling { "  OVER" } else { "" };
        table += &format!("{name:<19}{used:>5} of {ceiling}{verdict}\n");
        holds &= used <= ceiling;
    }
    Ok((table, holds))
}
