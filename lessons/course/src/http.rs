//! Just enough HTTP/1.1 to play a model's server, and to play it badly on request.

use crate::text;
use serde_json::Value;
use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

/// The most memory that we set aside on the word of a `content-length` header.
const RESERVED_BYTES: u64 = 128 * 1024 * 1024;

#[derive(Clone)]
pub struct Request {
    pub path: String,
    /// By name, in lower case.
    pub headers: HashMap<String, String>,
    pub body: Value,
    pub bytes: usize,
    /// Which connection brought it, counting from 0.
    pub connection: usize,
    pub arrived: Instant,
}

pub fn read_request(reader: &mut impl BufRead, connection: usize) -> Option<Request> {
    let mut lines = reader.lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let path = lines.next()?.split([' ', '?']).nth(1)?.to_string();
    let mut headers = HashMap::new();
    for line in lines {
        let (name, value) = line.split_once(':')?;
        headers.insert(name.to_lowercase(), value.trim().to_string());
    }
    let length = headers.get("content-length").map_or(Ok(0), |length| length.parse()).ok()?;
    // Growing this as we read would count against the agent in the benchmark.
    let mut body = Vec::with_capacity(RESERVED_BYTES.min(length) as usize);
    let bytes = reader.take(length).read_to_end(&mut body).ok()?;
    let arrived = Instant::now();
    let body = serde_json::from_slice(&body).unwrap_or_default();
    Some(Request { path, headers, body, bytes, connection, arrived })
}

pub struct Response {
    pub status: u64,
    pub content_type: &'static str,
    /// The body, in the pieces that a slow stream would come in.
    pub pieces: Vec<String>,
}

impl Response {
    pub fn json(status: u64, body: &Value) -> Response {
        Response { status, content_type: "application/json", pieces: vec![body.to_string()] }
    }

    pub fn events(pieces: Vec<String>) -> Response {
        Response { status: 200, content_type: "text/event-stream", pieces }
    }

    /// Sends the response, with the `headers` and the faults that a step of a script asks for.
    pub fn send(&self, socket: &mut TcpStream, step: &Value, pace: Duration) -> io::Result<()> {
        let mut head = format!("HTTP/1.1 {} Practice\r\n", self.status);
        for (name, value) in step["headers"].as_object().into_iter().flatten() {
            head += &format!("{name}: {}\r\n", text(value));
        }
        let body = self.pieces.concat();
        let kind = self.content_type;
        head += &format!("content-type: {kind}\r\ncontent-length: {}\r\n\r\n", body.len());

        if let Some(marker) = step["cut_after"].as_str().or(step["stall_after"].as_str()) {
            let end = body.find(marker).map_or(0, |start| start + marker.len());
            // A stall comes between events, so that the last one can be seen.
            let rest_of_event = body[end..].find("\n\n").map_or(0, |length| length + 2);
            socket.write_all((head + &body[..end + rest_of_event]).as_bytes())?;
            if step["stall_after"].is_string() {
                io::copy(socket, &mut io::sink())?;
            }
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        if step["drip"] == true {
            return (head + &body).bytes().try_for_each(|byte| socket.write_all(&[byte]));
        }
        if pace.is_zero() {
            return socket.write_all((head + &body).as_bytes());
        }
        socket.write_all(head.as_bytes())?;
        for piece in &self.pieces {
            std::thread::sleep(pace);
            socket.write_all(piece.as_bytes())?;
        }
        Ok(())
    }
}
