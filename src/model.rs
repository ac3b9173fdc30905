//! The model: one HTTP POST a step, tried again when the trouble may pass.

use crate::ui::{Event, TICK, Ui};
use crate::{Result, options::Options, text};
use serde_json::Value;
use std::{hash::BuildHasher, hash::RandomState, thread, time::Duration};
use ureq::tls::{RootCerts, TlsConfig};

pub struct Server {
    pub address: String,
    pub key: Option<String>,
    /// Keeps the connection open from step to step. ("Agent" is ureq's word for a client.)
    pub http: ureq::Agent,
}

/// What went wrong, and how many seconds to wait before trying again.
pub struct Failure(pub String, pub f64);
pub const NEVER: f64 = f64::INFINITY;

pub fn broken(error: impl std::fmt::Display) -> Failure {
    Failure(format!("the connection failed: {error}"), 0.0)
}

impl Server {
    pub fn new(options: &Options) -> Result<Server> {
        let address = options.address.clone().ok_or(include_str!("no_model.txt"))?;
        let uri = address.parse::<ureq::http::Uri>().ok().filter(|uri| uri.scheme().is_some());
        let uri = uri.ok_or(format!("{address} is not an address like http://localhost:11434"))?;
        // A company's proxy cannot reach a server on this machine.
        let host = uri.host().unwrap_or_default();
        let local = host.starts_with("127.") || ["localhost", "[::1]", "0.0.0.0"].contains(&host);
        let idle = text::variable("AGENTLING_IDLE_SECS").and_then(|secs| secs.parse::<u32>().ok());
        let config = ureq::Agent::config_builder()
            .proxy(if local { None } else { ureq::Proxy::try_from_env() })
            // A redirect would carry the key to whichever host it names.
            .max_redirects(0)
            // The body of an error holds the server's explanation, so we read it ourselves.
            .http_status_as_error(false)
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_per_write(Some(Duration::from_secs(120)))
            .timeout_per_read(Some(Duration::from_secs(idle.unwrap_or(600).into())));
        Ok(Server { address, key: options.key.clone(), http: config.build().new_agent() })
    }

    /// Makes one attempt, and returns the body of a successful response, not yet read.
    pub fn post(&self, path: &str, body: &str) -> Result<ureq::Body, Failure> {
        let url = format!("{}{path}", self.address);
        let mut request = self.http.post(&url).header("anthropic-version", "2026-10-21");
        if let Some(key) = &self.key {
            request = request.header("authorization", format!("Bearer {key}"));
            // Some gateways look for an API key only under its older name.
            if self.key == text::variable("ANTHROPIC_API_KEY") {
                request = request.header("x-api-key", key);
            }
        }
        let response = request.content_type("application/json").send(body).map_err(broken)?;
        let wait = response.headers().get("retry-after").and_then(|wait| wait.to_str().ok());
        let status = response.status().as_u16();
        let wait = match status {
            200 => return Ok(response.into_body()),
            408 | 409 | 429 | 500.. => wait.and_then(|wait| wait.parse().ok()).unwrap_or(0.0),
            _ => NEVER,
        };
        let words = response.into_body().read_to_string().unwrap_or_default();
        Err(Failure(format!("{url} answered {status}: {words}"), wait))
    }

    pub fn reply(&self, request: &Value, ui: &dyn Ui) -> Result<Value> {
        ui.show(Event::Request(request));
        let request = serde_json::to_string(request)?;
        retry(ui, || {
            let body = self.post("/v1/messages", &request)?.read_to_string().map_err(broken)?;
            let reply: Value = serde_json::from_str(&body).unwrap_or_default();
            // Status 200 is not enough: the login page of a hotel's network has that too.
            let wrong = Failure(format!("this is not a model's reply: {body}"), NEVER);
            if reply["content"].is_array() { Ok(reply) } else { Err(wrong) }
        })
    }
}

/// Makes up to five attempts, and waits twice as long after each.
pub fn retry(ui: &dyn Ui, attempt: impl Fn() -> Result<Value, Failure>) -> Result<Value> {
    let mut backoff = 0.5;
    loop {
        let (why, wait) = match attempt() {
            Ok(reply) => return Ok(reply),
            Err(Failure(why, wait)) => (text::shorten(&why, 1000, " … "), wait.max(backoff)),
        };
        ui.check()?;
        if backoff > 4.0 || wait > 60.0 {
            return Err(format!("{why}\n{}", include_str!("what_to_check.txt")).into());
        }
        // A roomful of agents that failed together must not all come back together.
        // The standard library has no random numbers, but it does have random hashers.
        let wait = wait + (RandomState::new().hash_one(0) % 250) as f64 / 1000.0;
        ui.show(Event::Notice(&format!("{why}; trying again in {wait:.1} s")));
        for _ in 0..(wait / TICK.as_secs_f64()).ceil() as u32 {
            ui.check().map(|()| thread::sleep(TICK))?;
        }
        backoff *= 2.0;
    }
}

/// The blocks of a reply to keep in the history. Thinking blocks are signed, so they stay
/// untouched. Fails if there is nothing to act on.
pub fn content(reply: &Value) -> Result<Vec<Value>> {
    let (stop, words) = (&reply["stop_reason"], words(reply));
    if stop == "refusal" || (calls(reply).is_empty() && (words.is_empty() || cut_off(reply))) {
        return Err(format!("the model gave no whole answer ({stop}). It said: {words}").into());
    }
    // The API can send a blank text block, yet refuses to be sent one.
    let blank = |block: &Value| block["text"].as_str().is_some_and(|text| text.trim().is_empty());
    Ok(blocks(reply).filter(|block| !blank(block)).cloned().collect())
}

pub fn cut_off(reply: &Value) -> bool {
    !matches!(reply["stop_reason"].as_str(), None | Some("end_turn" | "tool_use" | "stop_sequence"))
}

pub fn blocks(message: &Value) -> impl Iterator<Item = &Value> {
    message["content"].as_array().into_iter().flatten()
}

pub fn calls(message: &Value) -> Vec<&Value> {
    blocks(message).filter(|block| block["type"] == "tool_use").collect()
}

pub fn words(message: &Value) -> String {
    let words: String = blocks(message).filter_map(|block| block["text"].as_str()).collect();
    words.trim().to_string()
}
