//! Write an event-stream parser that is fed bytes as they arrive.
//!
//! The lesson's parser pulls whole lines from a reader. This one is pushed whatever the network
//! gave, which may end in the middle of a line, or of a character.

// Until the gap is filled, some of this is unused.
#![allow(unused)]

#[derive(Default)]
struct Parser {
    /// The bytes of a line whose end has not come yet.
    line: Vec<u8>,
    /// The `data:` lines of an event whose blank line has not come yet.
    data: Vec<String>,
}

impl Parser {
    /// Returns the data of each event that these bytes complete.
    fn feed(&mut self, bytes: &[u8]) -> Vec<String> {
        // YOUR CODE: lines end in \n or \r\n. "data:" and one optional space start a line of
        // data, and a blank line ends the event, if it has any data. Join its lines with \n.
        // Ignore all other lines.
        todo!()
        // END OF YOUR CODE
    }
}

fn main() {
    let mut parser = Parser::default();
    for piece in ["data: Hel", "lo\n", "\n: a comment\ndata: world\n\n"] {
        println!("{piece:?} completes {:?}", parser.feed(piece.as_bytes()));
    }
}

#[cfg(test)]
#[path = "../checks/event-parser.rs"]
mod checks;
