//! Lesson 6: any provider. Inside, the conversation keeps its one shape. Each other protocol
//! is a translation at the edge: one way for the request, and back for the reply.
//!
//! What a server wants sent back, and the Messages API has no place for, is kept in blocks of
//! a type of our own, "reasoning".

mod chat;
pub mod choose;
mod responses;

use crate::lessons::{shared::prelude::*, shared::window, streaming::events::complete};

pub fn plug_in(agent: &mut Agent, session: &mut Session) -> Result<()> {
    let (more, server) = (&session.options.more, Arc::new(Server::new(&session.options)?));
    if let Some(api) = more.get("--api").filter(|api| *api != "messages") {
        let reply = if api == "chat" { chat::reply } else { responses::reply };
        let server = server.clone();
        agent.model = Rc::new(move |request, ui| reply(&server, request, ui));
        // OpenAI's servers need no limit on output, and differ on what to call one.
        agent.settings["max_tokens"] = Value::Null;
    }
    for (name, value) in more {
        match name.as_str() {
            "max_tokens" | "temperature" => agent.settings[name] = value.parse()?,
            // Claude always thinks, and the Messages API has no word for not doing so.
            "thinking" if value == "none" && more["--api"] == "messages" => {}
            "thinking" => agent.settings["output_config"] = json!({"effort": value}),
            _ => {}
        }
    }
    agent.model = guard_ollama(agent.model.clone(), server.clone());
    session.on("/model list the server's models, or switch to one", move |agent, name| {
        if name.is_empty() {
            return Ok(choose::models(&server).join("\n") + "\n/model NAME switches to one");
        }
        agent.settings["model"] = name.into();
        Ok(format!("the model is {}", agent.settings["model"]))
    });
    Ok(())
}

/// Other servers refuse a request that is too long. Ollama drops its oldest messages without
/// a word, and the oldest is the task.
fn guard_ollama(inner: Model, server: Arc<Server>) -> Model {
    let windows = RefCell::new(HashMap::new());
    Rc::new(move |request, ui| {
        let (size, name) = (window::estimate(request), string(&request["model"]));
        if size > window::ALWAYS_FITS && !windows.borrow().contains_key(name) {
            windows.borrow_mut().insert(name.to_string(), window::of_ollama(&server, name, ui)?);
        }
        let window = windows.borrow().get(name).copied().flatten().unwrap_or(u64::MAX);
        if size > window / 10 * 9 {
            let fix = "restart Ollama with OLLAMA_CONTEXT_LENGTH=32000";
            return Err(format!("the prompt is too long for {window} tokens; {fix}").into());
        }
        inner(request, ui)
    })
}

/// Shows the translated request, without the items that earlier requests showed.
fn announce(body: &Value, items: &[Value], ui: &dyn Ui) {
    let by_model = |item: &Value| item["role"] == "assistant" || item["type"] == "function_call";
    ui.show(Event::Request(&match items.iter().rposition(by_model) {
        Some(last) => json!({"model": body["model"], "new": items[last + 1..]}),
        None => json!({"model": body["model"], "body": body}),
    }));
}

/// Servers differ on `null` and `[]`, but all accept that a field is left out.
fn without_empty(object: Value) -> Value {
    let Value::Object(fields) = object else { return object };
    fields.into_iter().filter(|(_, value)| !value.is_null() && *value != json!([])).collect()
}

/// A call, with its arguments still as they were sent.
fn tool_use(id: &Value, call: &Value) -> Value {
    let (name, sent) = (string(&call["name"]), &call["arguments"]);
    json!({"type": "tool_use", "id": id, "name": name, "input": {}, "partial_json": sent})
}

/// A reply in the shape of the Messages API, which does not count cached tokens as input.
fn whole(content: Vec<Value>, stop: &str, [sent, cached, received]: [&Value; 3]) -> Value {
    let fresh = sent.as_u64().unwrap_or(0).saturating_sub(cached.as_u64().unwrap_or(0));
    let mut usage = json!({"input_tokens": fresh, "output_tokens": received});
    usage["cache_read_input_tokens"] = cached.clone();
    complete(json!({"stop_reason": stop, "usage": usage}), content)
}
