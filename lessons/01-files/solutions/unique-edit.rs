//! Replace text that occurs exactly once.
//!
//! The error goes to the model, so it must say enough for the next attempt to succeed.

fn edit(text: &str, from: &str, to: &str) -> Result<String, String> {
    // YOUR CODE: fail with a message that has "empty" in it if `from` is empty, "not found" if
    // it is absent, and "lines 1, 3" (each line where it starts) if it occurs more than once.
    // Matches that overlap count: "aa" is in "aaa" twice.
    if from.is_empty() {
        return Err("the text to replace is empty".to_string());
    }
    let starts = text.char_indices().map(|(at, _)| at).filter(|at| text[*at..].starts_with(from));
    let lines: Vec<_> =
        starts.map(|at| (text[..at].matches('\n').count() + 1).to_string()).collect();
    match lines.len() {
        0 => Err("the text was not found".to_string()),
        1 => Ok(text.replacen(from, to, 1)),
        _ => Err(format!("the text is on lines {}; give more of it", lines.join(", "))),
    }
    // END OF YOUR CODE
}

fn main() {
    println!("{:?}", edit("x = 1\ny = 2\nx = 1\n", "x = 1", "x = 3"));
}

#[cfg(test)]
#[path = "../checks/unique-edit.rs"]
mod checks;
