//! Write an event-stream parser that is fed bytes as they arrive.
//!
//! The lesson's parser pulls whole lines from a reader. This one is pushed whatever the network
//! gave, which may end in the middle of a line, or of a character.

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
        let mut events = Vec::new();
        for byte in bytes {
            if *byte != b'\n' {
                self.line.push(*byte);
                continue;
            }
            let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).to_string();
            let line = line.strip_suffix('\r').unwrap_or(&line);
            if let Some(value) = line.strip_prefix("data:") {
                self.data.push(value.strip_prefix(' ').unwrap_or(value).to_string());
            } else if line.is_empty() && !self.data.is_empty() {
                events.push(std::mem::take(&mut self.data).join("\n"));
            }
        }
        events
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
