//! Server-sent events: lines of `data: …`, with a blank line after each event.

use crate::lessons::shared::prelude::*;
use crate::model::{Failure, NEVER, broken};

/// Far more than any model writes. It stops a server that never ends from filling our memory.
const REPLY_BYTES: u64 = 256_000_000;

/// The data of the next event, or `None` at the end. The network may split the bytes anywhere,
/// even inside a character, so nothing is read as text until its line is whole.
pub fn next_event(stream: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut data = Vec::new();
    for line in stream.lines() {
        let line = line?;
        if let Some(value) = line.trim_start_matches('\u{feff}').strip_prefix("data:") {
            data.push(value.strip_prefix(' ').unwrap_or(value).to_string());
        } else if line.is_empty() && !data.is_empty() {
            return Ok(Some(data.join("\n")));
        }
        // What is left is a comment, or a field such as `event:` that the data repeats.
    }
    Ok(None)
}

/// Takes an event, and says whether the reply is now whole.
type Take<'a> = &'a mut dyn FnMut(&Value) -> bool;
type Attempt = Result<(), Failure>;

/// Posts a request and hands each event to `take`.
///
/// Nothing can interrupt a thread that is waiting on the network. So a worker does the
/// waiting, and this thread, which only waits on a channel, is free to walk away.
pub fn stream(to: &Arc<Server>, path: &str, body: &Value, ui: &dyn Ui, take: Take) -> Attempt {
    let (sender, events) = mpsc::sync_channel(256);
    let (server, path) = (to.clone(), path.to_string());
    let body = serde_json::to_string(body).map_err(broken)?;
    let worker = thread::spawn(move || forward(server.post(&path, &body)?, sender));
    let (mut heard, mut whole) = (Instant::now(), false);
    loop {
        ui.check().map_err(|why| Failure(why.to_string(), NEVER))?;
        match events.recv_timeout(TICK) {
            Ok(event) if !event["error"].is_null() => return Err(Failure(event.to_string(), 0.0)),
            Ok(event) => (heard, whole) = (Instant::now(), take(&event) || whole),
            Err(Disconnected) => break,
            // We read on for a moment: a count of tokens may follow, and a connection that is
            // read to its end can be used again.
            Err(_) if whole && heard.elapsed() > 25 * TICK => break,
            Err(_) => {}
        }
    }
    // If the worker met trouble, that is the better explanation.
    let trouble = || worker.join().unwrap_or(Ok(())).and(Err(broken("the reply ended early")));
    if whole { Ok(()) } else { trouble() }
}

/// Runs on the worker. If nobody is listening any more, it hangs up, which stops the model.
fn forward(mut body: ureq::Body, sender: mpsc::SyncSender<Value>) -> Attempt {
    if body.mime_type() != Some("text/event-stream") {
        let words = body.read_to_string().map_err(broken)?;
        return Err(Failure(format!("this is not a model's stream: {words}"), NEVER));
    }
    let mut stream = BufReader::new(body.into_reader().take(REPLY_BYTES));
    while let Some(data) = next_event(&mut stream).map_err(broken)? {
        // Every event that we need is a JSON object. Some servers add a bare `[DONE]`.
        let event = if data.starts_with('{') { serde_json::from_str(&data) } else { Ok(json!({})) };
        sender.send(event.map_err(broken)?).map_err(broken)?;
    }
    Ok(())
}

/// Appends a piece to a text field in place. Building a new string for each piece would make
/// a long reply take quadratic time.
pub fn extend(object: &mut Value, field: &str, piece: &Value) {
    if let (Some(Value::String(text)), Some(piece)) = (object.get_mut(field), piece.as_str()) {
        text.push_str(piece);
    } else if object.is_object() && !piece.is_null() && piece != "" {
        object[field] = piece.clone();
    }
}

/// A call's arguments come as pieces of JSON text, which mean nothing until the last. Broken
/// ones are never repaired: the reply then counts as cut off, and the loop runs none of it.
pub fn complete(mut reply: Value, mut blocks: Vec<Value>) -> Value {
    for block in blocks.iter_mut().filter_map(Value::as_object_mut) {
        let sent = block.remove("partial_json").unwrap_or_default();
        match sent.as_str().map_or(Ok(sent.clone()), str::parse) {
            _ if sent.is_null() || sent == "" => {}
            Ok(input @ Value::Object(_)) => _ = block.insert("input".to_string(), input),
            _ => reply["stop_reason"] = json!("max_tokens"),
        }
    }
    reply["content"] = Value::Array(blocks);
    reply
}
