//! Server-sent events: lines of `data: …`, with a blank line after each event.

use crate::lessons::shared::prelude::*;
use crate::model::{Failure, NEVER, Server, broken};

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
    let (server, path, body) = (to.clone(), path.to_string(), body.to_string());
    let worker = thread::spawn(move || forward(server.post(&path, &body)?, sender));
    let idle = variable("AGENTLING_IDLE_SECS").and_then(|it| it.parse().ok()).unwrap_or(300);
    let (mut heard, mut whole) = (Instant::now(), false);
    loop {
        ui.check().map_err(|why| Failure(why.to_string(), NEVER))?;
        match events.recv_timeout(TICK) {
            Ok(event) if !event["error"].is_null() => return Err(Failure(event.to_string(), 0.0)),
            Ok(event) => (heard, whole) = (Instant::now(), take(&event) || whole),
            // We read on to the end, if it comes at once, so that the connection can be reused.
            Err(_) if whole => return Ok(()),
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
            Err(_) if heard.elapsed().as_secs() < idle => {}
            Err(_) => return Err(broken(format!("the server was silent for {idle} s"))),
        }
    }
    worker.join().unwrap_or(Ok(())).and(Err(broken("the reply ended early")))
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

/// Broken arguments are never repaired. Left empty, they earn an error that the model can read.
pub fn arguments(sent: &Value) -> Value {
    let parsed = sent.as_str().map_or(Some(sent.clone()), |text| text.parse().ok());
    parsed.filter(Value::is_object).unwrap_or(json!({}))
}
