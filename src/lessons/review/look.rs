//! A change as a unified diff, and that diff in colour.

use crate::lessons::{files::write::Change, shared::prelude::*};

/// Finding the shortest diff can take minutes. Past the deadline we get a longer, true one.
pub fn diff(change: &Change) -> String {
    let mut differ = similar::TextDiff::configure();
    differ.timeout(Duration::from_millis(500));
    let diff = differ.diff_lines(change.old.as_deref().unwrap_or_default(), &change.new);
    diff.unified_diff().header(&change.name, &change.name).to_string()
}

/// Prints diffs for the line interface, and passes all else on.
pub fn print_diffs(event: Event, ui: &dyn Ui) {
    let Event::Diff(diff) = event else { return ui.show(event) };
    let colour = stderr().is_terminal() && variable("NO_COLOR").is_none();
    // Make the text safe first, and only then add escape codes of our own.
    let safe = printable(&diff.replace("\r\n", "\n"));
    let lines = safe.lines().map(|line| match line.chars().next() {
        Some('+') if colour => format!("\x1b[32m{line}\x1b[0m\n"),
        Some('-') if colour => format!("\x1b[31m{line}\x1b[0m\n"),
        _ => format!("{line}\n"),
    });
    stderr().write_all(lines.collect::<String>().as_bytes()).ok();
}
