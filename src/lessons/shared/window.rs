//! A model can read only so much at once: its window. How large is it, and how full?

use crate::lessons::shared::prelude::*;

/// Starts a message that the agent wrote in the user's place.
pub const NOTE: &str = "[agentling]";

/// No chat model has a smaller window, so below this we need not ask the server about it.
pub const ALWAYS_FITS: u64 = 2000;

/// Only the server can count tokens. This guess errs on the high side: four letters are about
/// a token, but a digit can be a token by itself.
pub fn estimate(value: &Value) -> u64 {
    let quarters = |byte: u8| match byte {
        b'a'..=b'z' | b' ' => 1,
        b'0'..=b'9' => 4,
        _ => 2,
    };
    match value {
        Value::Array(items) => items.iter().map(estimate).sum(),
        Value::Object(fields) => fields.values().map(|field| 3 + estimate(field)).sum(),
        other => string(other).bytes().map(quarters).sum::<u64>() / 4,
    }
}

/// Asks the server about itself. One that does not know the question gives `null`.
pub fn inquire(server: &Server, path: &str) -> Value {
    let url = format!("{}{path}", server.address.trim_end_matches("/v1"));
    let mut request = server.http.get(url).header("anthropic-version", "2026-10-21");
    if let Some(key) = &server.key {
        request = request.header("authorization", format!("Bearer {key}"));
    }
    let request = request.config().timeout_global(Some(Duration::from_secs(3))).build();
    let body = request.call().and_then(|mut response| response.body_mut().read_to_string());
    body.unwrap_or_default().parse().unwrap_or_default()
}

/// Ollama's own API, beside /v1, takes its questions about a model by POST.
pub fn about_model(server: &Server, path: &str, model: &str) -> Option<Value> {
    let url = format!("{}{path}", server.address.trim_end_matches("/v1"));
    let mut response = server.http.post(url).send(json!({"model": model}).to_string()).ok()?;
    response.body_mut().read_to_string().ok()?.parse().ok()
}

/// `None` if the server is not Ollama. It fixes the window as it loads a model, so we have it
/// load the model first.
pub fn of_ollama(server: &Arc<Server>, model: &str, ui: &dyn Ui) -> Result<Option<u64>> {
    let Some(_) = inquire(server, "/api/ps").get("models") else { return Ok(None) };
    // Loading can take a minute, and the user may cancel meanwhile.
    let (ollama, name) = (server.clone(), model.to_string());
    let loading = thread::spawn(move || about_model(&ollama, "/api/generate", &name));
    while !loading.is_finished() {
        ui.check().map(|()| thread::sleep(TICK))?;
    }
    let ours = |it: &&Value| [model, &format!("{model}:latest")].contains(&string(&it["name"]));
    let loaded = inquire(server, "/api/ps")["models"].take();
    let window = list(&loaded).iter().find(ours).and_then(|it| it["context_length"].as_u64());
    Ok(window.or(Some(4096)))
}
