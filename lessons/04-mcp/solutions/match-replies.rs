//! Match JSON-RPC replies to requests by id.
//!
//! The lesson's client has one request open at a time. This one may have several, and a server
//! may answer them in any order, with other lines in between.

use serde_json::{Value, json};
use std::collections::HashMap;

struct Inbox<Lines> {
    /// What the server writes.
    lines: Lines,
    /// Replies that came while we were waiting for another.
    early: HashMap<u64, Value>,
}

impl<Lines: Iterator<Item = String>> Inbox<Lines> {
    /// The "result" of the reply with this id, or the "message" of its "error".
    fn wait_for(&mut self, id: u64) -> Result<Value, String> {
        // YOUR CODE: read lines until the reply is here. Skip what is not JSON, and anything
        // with a "method": that is the server's own request. Fail if the lines run out.
        loop {
            if let Some(reply) = self.early.remove(&id) {
                return match reply["error"]["message"].as_str() {
                    Some(message) => Err(message.to_string()),
                    None => Ok(reply["result"].clone()),
                };
            }
            let line = self.lines.next().ok_or("the server has stopped")?;
            let message: Value = line.parse().unwrap_or_default();
            if let (Some(theirs), None) = (message["id"].as_u64(), message.get("method")) {
                self.early.insert(theirs, message);
            }
        }
        // END OF YOUR CODE
    }
}

fn main() {
    let lines = [json!({"id": 2, "result": "second"}), json!({"id": 1, "result": "first"})];
    let mut inbox = Inbox { lines: lines.iter().map(Value::to_string), early: HashMap::new() };
    println!("{:?}, then {:?}", inbox.wait_for(1), inbox.wait_for(2));
}

#[cfg(test)]
#[path = "../checks/match-replies.rs"]
mod checks;
