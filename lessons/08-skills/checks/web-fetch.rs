//! Hint: (agent.approve)(&format!("Fetch: {url}"), &*agent.ui)? asks. client().get(url).call()?
//! fetches. response.into_body().into_reader().take(n) stops reading after n bytes.

use super::*;
use serde_json::json;
use std::{io::Write, net::TcpListener, thread};

/// Fetches from a server that sends `start`, and then, if `endless`, never stops.
fn fetch(answer: &'static str, start: &'static [u8], endless: bool) -> (Result<String>, bool) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/page?secret=1", listener.local_addr().unwrap());
    let (sender, visited) = std::sync::mpsc::channel();
    thread::spawn(move || {
        let (mut socket, _) = listener.accept().unwrap();
        sender.send(socket.read(&mut [0; 4096]).is_ok()).ok();
        socket.write_all(start).ok();
        while endless && socket.write_all(&[b'x'; 1000]).is_ok() {
            thread::sleep(Duration::from_millis(1));
        }
    });
    let (mut agent, _) = kit::scripted(json!([]));
    let user = Rc::new(kit::Answering::with(answer));
    (agent.ui, agent.approve) = (user.clone(), Rc::new(agentling::ui::confirm));
    let outcome = web_fetch(&json!({"url": url}), &agent);
    assert!(user.asked.borrow().concat().contains(&url), "ask first, and show the whole address");
    (outcome, visited.try_recv().is_ok())
}

#[test]
fn fetches_only_after_a_yes() {
    let page = b"HTTP/1.1 200 OK\r\ncontent-length: 4\r\n\r\ncaf\xe9";
    assert_eq!(fetch("yes", page, false).0.unwrap(), "caf\u{fffd}", "a page need not be UTF-8");
    let (outcome, visited) = fetch("no", page, false);
    assert!(outcome.is_err() && !visited, "the user said no, so nothing may be sent");
}

#[test]
fn stops_reading_at_the_cap() {
    let page = fetch("yes", b"HTTP/1.1 200 OK\r\n\r\n", true).0.expect("this page never ends");
    assert_eq!(page.matches('x').count(), MOST_BYTES, "return MOST_BYTES of it");
    assert!(page.ends_with("[cut]"), "tell the model that there was more");
}

#[test]
fn reports_a_redirect() {
    let moved = b"HTTP/1.1 302 Found\r\nlocation: /elsewhere\r\ncontent-length: 0\r\n\r\n";
    let result = fetch("yes", moved, false).0.expect("a redirect is no failure");
    assert!(result.contains("/elsewhere"), "say where the page has moved");
}
