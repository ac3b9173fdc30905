//! Replace text that occurs exactly once.
//!
//! The error goes to the model, so it must say enough for the next attempt to succeed.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

fn edit(text: &str, from: &str, to: &str) -> Result<String, String> {
    // YOUR CODE: fail with a message that has "empty" in it if `from` is empty, "not found" if
    // it is absent, and "lines 1, 3" (each line where it starts) if it occurs more than once.
    // Matches that overlap count: "aa" is in "aaa" twice.
    todo!()
    // END OF YOUR CODE
}

fn main() {
    println!("{:?}", edit("x = 1\ny = 2\nx = 1\n", "x = 1", "x = 3"));
}

#[cfg(test)]
#[path = "../checks/unique-edit.rs"]
mod checks;
