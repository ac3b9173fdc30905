//! The practice model: a server on loopback that is as strict as the real API, and that plays
//! a script instead of thinking. `lessons/reference.md` describes scripts.

use crate::http::{Request, Response, read_request};
use crate::{Result, list, openai, reply, strict, text};
use serde_json::{Value, json};
use std::io::BufReader;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// Chooses the step that answers a request.
pub type Brain = Box<dyn FnMut(&Request) -> Value + Send>;

/// What has happened so far.
#[derive(Default)]
pub struct Log {
    /// Every request for a reply, accepted or not.
    pub requests: Vec<Request>,
    /// Why each malformed request was refused.
    pub refusals: Vec<String>,
    /// When each response began to be sent.
    pub replied: Vec<Instant>,
}

#[derive(Clone)]
pub struct PracticeModel {
    pub address: String,
    script: Arc<Value>,
    brain: Arc<Mutex<Brain>>,
    log: Arc<Mutex<Log>>,
}

impl PracticeModel {
    /// Plays a script on a free port.
    pub fn start(script: Value) -> Result<PracticeModel> {
        PracticeModel::serve(0, script.clone(), play(&script))
    }

    /// Takes its settings from `script` and its replies from `brain`.
    pub fn serve(port: u16, script: Value, brain: Brain) -> Result<PracticeModel> {
        let listener = TcpListener::bind(("127.0.0.1", port))?;
        let model = PracticeModel {
            address: format!("http://{}", listener.local_addr()?),
            script: Arc::new(script),
            brain: Arc::new(Mutex::new(brain)),
            log: Arc::default(),
        };
        let server = model.clone();
        std::thread::spawn(move || {
            for (connection, socket) in listener.incoming().flatten().enumerate() {
                let server = server.clone();
                std::thread::spawn(move || server.talk(socket, connection));
            }
        });
        Ok(model)
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn talk(&self, mut socket: TcpStream, connection: usize) -> Result<()> {
        socket.set_nodelay(true)?;
        let mut reader = BufReader::new(socket.try_clone()?);
        let pace = Duration::from_millis(self.script["pace_ms"].as_u64().unwrap_or(0));
        while let Some(request) = read_request(&mut reader, connection) {
            let endpoints = ["/v1/messages", "/v1/chat/completions", "/v1/responses"];
            if !endpoints.contains(&request.path.as_str()) {
                // A route can be for one model, as in "/api/show NAME".
                let routes = &self.script["routes"];
                let for_model = format!("{} {}", request.path, text(&request.body["model"]));
                let response = match routes.get(for_model).or(routes.get(&request.path)) {
                    Some(body) => Response::json(200, body),
                    None => error(404, &format!("nothing is served at {}", request.path)),
                };
                response.send(&mut socket, &Value::Null, Duration::ZERO)?;
                continue;
            }
            // A benchmark sends gigabytes in all, and looks only at sizes and times.
            let body =
                if self.script["forgetful"] == true { Value::Null } else { request.body.clone() };
            let (path, headers) = (request.path.clone(), request.headers.clone());
            self.log().requests.push(Request { path, headers, body, ..request });
            let (response, step) = self.answer(&request);
            drop(request);
            std::thread::sleep(Duration::from_millis(step["delay_ms"].as_u64().unwrap_or(0)));
            self.log().replied.push(Instant::now());
            response.send(&mut socket, &step, pace)?;
        }
        Ok(())
    }

    fn answer(&self, request: &Request) -> (Response, Value) {
        if let Err(why) = strict::check(request) {
            self.log().refusals.push(why.clone());
            return (error(400, &why), Value::Null);
        }
        let size = reply::tokens(&request.body);
        if let Some(window) = self.script["window"].as_u64().filter(|window| size > *window) {
            let why = format!("prompt is too long: {size} tokens > {window} maximum");
            return (error(400, &why), Value::Null);
        }
        let step = self.brain.lock().map(|mut brain| brain(request)).unwrap_or_default();
        let response = if let Some(body) = step["body"].as_str() {
            let status = step["status"].as_u64().unwrap_or(200);
            Response { status, content_type: "text/html", pieces: vec![body.to_string()] }
        } else if let Some(events) = step["events"].as_str() {
            Response::events(vec![events.to_string()])
        } else if step.is_null() {
            error(400, "the practice model has come to the end of its script")
        } else {
            let message = reply::message(&step, &request.body, self.log().requests.len());
            match (request.path.as_str(), request.body["stream"] == true) {
                ("/v1/messages", false) => Response::json(200, &message),
                ("/v1/messages", true) => Response::events(reply::events(&message)),
                ("/v1/responses", _) => Response::events(openai::response_events(&message)),
                (_, true) => Response::events(openai::chat_events(&message)),
                (_, false) => Response::json(200, &openai::chat_completion(&message)),
            }
        };
        (response, step)
    }
}

/// Gives the script's replies in order.
pub fn play(script: &Value) -> Brain {
    let mut steps = Vec::from(list(script.get("replies").unwrap_or(script))).into_iter();
    let if_error = script["if_error"].clone();
    Box::new(move |request| {
        let step = steps.next().unwrap_or_default();
        let last = list(&request.body["messages"]).last().unwrap_or(&Value::Null);
        let failed = list(&last["content"]).iter().any(|block| block["is_error"] == true)
            || text(&last["content"]).starts_with("error:");
        match step.get("if_error").unwrap_or(&if_error) {
            other if failed && !other.is_null() && step["expects_error"] != true => other.clone(),
            _ => step,
        }
    })
}

fn error(status: u64, message: &str) -> Response {
    let error = json!({"type": "invalid_request_error", "message": message});
    Response::json(status, &json!({"type": "error", "error": error}))
}
