//! Lesson 10: tool calls for a model that has none. A tool call was only ever text in an
//! agreed format. Here we do the server's part ourselves: ask for the format, and read it.

pub mod parse;
mod prompt;

use crate::lessons::shared::{prelude::*, window::NOTE, window::inquire};

pub fn plug_in(agent: &mut Agent, session: &Session) -> Result<()> {
    let (inner, server) = (agent.model.clone(), Server::new(&session.options)?);
    // llama.cpp drops the tools without a word, so we ask a local server before we start.
    let props = server.address.starts_with("http://").then(|| inquire(&server, "/props"));
    let drops = props.is_some_and(|it| it["chat_template_caps"]["supports_tools"] == false);
    let always = drops || session.options.more.contains_key("--text-tools");
    // Ollama refuses the request instead. We note which models it said that of.
    let toolless = RefCell::new(HashSet::new());
    agent.model = Rc::new(move |request, ui| {
        let (tools, name) = (request["tools"].clone(), request["model"].clone());
        let as_usual = tools.is_null() || !(always || toolless.borrow().contains(&name));
        let mut reply = match as_usual.then(|| inner(request, ui)) {
            Some(reply) if !says(&reply, &["does not support tools"]) => reply?,
            _ => {
                toolless.borrow_mut().insert(name);
                in_text(&inner, request, ui)?
            }
        };
        let blocks = reply["content"].as_array_mut().into_iter().flatten();
        blocks.filter(|it| it["type"] == "tool_use").for_each(|it| parse::repair(it, list(&tools)));
        Ok(reply)
    });
    agent.hooks.push(Rc::new(notice_repeats));
    Ok(())
}

fn says(reply: &Result<Value>, signs: &[&str]) -> bool {
    reply.as_ref().is_err_and(|why| signs.iter().any(|sign| why.to_string().contains(sign)))
}

/// Asks in plain text, and turns the answer into the reply that a model with tools would give.
fn in_text(inner: &Model, request: &Value, ui: &dyn Ui) -> Result<Value> {
    let ask = |with_schema| inner(&mut prompt::request(request, with_schema), ui);
    let reply = ask(prompt::uses("schema"));
    let mut reply = if says(&reply, &["format", "schema"]) { ask(false)? } else { reply? };
    let Some(mut call) = parse::first_call(&model::words(&reply)) else { return Ok(reply) };
    if !call["input"].is_object() {
        // The loop runs nothing from a cut-off reply, and tells the model why.
        reply["stop_reason"] = json!("max_tokens");
        call = json!({"name": "broken_call", "input": {}});
    }
    let id = format!("text_{}", list(&request["messages"]).len());
    (call["type"], call["id"]) = (json!("tool_use"), json!(id));
    reply["content"] = json!([call]);
    Ok(reply)
}

/// The same calls with the same results teach the model nothing new, so it makes them again.
fn notice_repeats(agent: &mut Agent) -> Result<()> {
    let ours = |it: &&Value| it["role"] == "user" && model::words(it).starts_with(NOTE);
    let latest: Vec<_> = agent.messages.iter().rev().filter(|it| !ours(it)).take(20).collect();
    // A step is a reply's calls and their results, without the ids, which always differ.
    let steps = latest.chunks_exact(2).take_while(|step| model::words(step[0]).is_empty());
    let steps = steps.map(|step| {
        let calls = model::calls(step[1]).into_iter().flat_map(|it| [&it["name"], &it["input"]]);
        calls.chain(model::blocks(step[0]).map(|result| &result["content"])).collect()
    });
    let steps: Vec<Vec<&Value>> = steps.collect();
    // The circle may be one step long, or two that take turns.
    let laps = |length| steps.chunks_exact(length).take_while(|it| steps.starts_with(it)).count();
    match if laps(1) > 1 { laps(1) } else { laps(2) } {
        3 => agent.tell(&format!("{NOTE} {}", include_str!("nudge.txt").trim())),
        5.. => return Err("stopped: the model keeps making the same call to no effect".into()),
        _ => {}
    }
    Ok(())
}
