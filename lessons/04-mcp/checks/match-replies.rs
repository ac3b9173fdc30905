//! Hint: loop. First look in self.early; if the reply is not there, read one line, and if it
//! is a reply, put it in self.early whatever its id.

use super::*;

fn inbox(lines: &'static str) -> Inbox<impl Iterator<Item = String>> {
    Inbox { lines: lines.lines().map(String::from), early: HashMap::new() }
}

#[test]
fn replies_may_come_in_any_order() {
    let mut inbox = inbox("{\"id\":2,\"result\":\"b\"}\n{\"id\":1,\"result\":\"a\"}\nunread");
    assert_eq!(inbox.wait_for(1), Ok(json!("a")), "the first line answers another request");
    assert_eq!(inbox.wait_for(2), Ok(json!("b")), "keep a reply that comes early");
    assert!(inbox.lines.next().is_some(), "read no more than you need: a real server would block");
}

#[test]
fn noise_is_no_reply() {
    let mut inbox = inbox(
        "Welcome!\n{\"method\":\"log\"}\n{\"id\":1,\"method\":\"ping\"}\n{\"id\":1,\"result\":7}",
    );
    assert_eq!(inbox.wait_for(1), Ok(json!(7)), "a request from the server can have your id");
}

#[test]
fn failures_are_errors() {
    let mut inbox = inbox("{\"id\":1,\"error\":{\"code\":-1,\"message\":\"no\"}}");
    assert_eq!(inbox.wait_for(1), Err("no".to_string()), "return the error's message");
    assert!(inbox.wait_for(2).is_err(), "the server has stopped, so no reply can come");
}
