//! Chat Completions, which most servers speak, each with an accent of its own.

use super::{announce, tool_use, whole, without_empty};
use crate::lessons::streaming::events::{extend, stream};
use crate::{lessons::shared::prelude::*, model::Failure};

pub fn reply(server: &Arc<Server>, request: &Value, ui: &dyn Ui) -> Result<Value> {
    let mut messages = vec![json!({"role": "system", "content": request["system"]})];
    messages.extend(list(&request["messages"]).iter().flat_map(translate));
    let tools = list(&request["tools"]).iter().map(|tool| {
        let (name, about, schema) = (&tool["name"], &tool["description"], &tool["input_schema"]);
        let function = json!({"name": name, "description": about, "parameters": schema});
        json!({"type": "function", "function": function})
    });
    let openai = server.address == super::choose::OPENAI;
    let limit = if openai { "max_completion_tokens" } else { "max_tokens" };
    let shape = |it| json!({"type": "json_schema", "json_schema": {"name": "call", "schema": it}});
    let mut body = without_empty(json!({
        "model": request["model"], "tools": Value::from_iter(tools), limit: request["max_tokens"],
        "stream": true, "stream_options": {"include_usage": true},
        "temperature": request["temperature"],
        "reasoning_effort": request["output_config"]["effort"],
        "response_format": request["output_config"]["format"].get("schema").map(shape),
    }));
    body["messages"] = messages.into();
    announce(&body, list(&body["messages"]), ui);
    model::retry(ui, || assemble(server, &body, ui))
}

/// One message may become several, since each result is a message of its own here.
fn translate(message: &Value) -> Vec<Value> {
    let mut said = json!({"role": message["role"], "content": model::words(message)});
    let (mut messages, mut calls) = (Vec::new(), Vec::new());
    for block in model::blocks(message) {
        if let Some(id) = block.get("tool_use_id") {
            messages.push(json!({"role": "tool", "tool_call_id": id, "content": block["content"]}));
        } else if block["type"] == "tool_use" {
            let function = json!({"name": block["name"], "arguments": block["input"].to_string()});
            calls.push(json!({"id": block["id"], "type": "function", "function": function}));
        } else if let Value::Object(fields) = &block["fields"] {
            // What we kept goes back where it came from: on the call before it, or the message.
            let owner = calls.last_mut().unwrap_or(&mut said);
            fields.iter().for_each(|(name, value)| owner[name] = value.clone());
        }
    }
    said["tool_calls"] = calls.into();
    if said["role"] == "assistant" || said["content"] != "" {
        messages.push(without_empty(said));
    }
    messages
}

fn assemble(server: &Arc<Server>, body: &Value, ui: &dyn Ui) -> Result<Value, Failure> {
    let (mut text, mut kept, mut calls) = (String::new(), json!({}), Vec::new());
    let (mut finish, mut usage) = (String::new(), Value::Null);
    stream(server, "/chat/completions", body, ui, &mut |chunk| {
        let (choice, delta) = (&chunk["choices"][0], &chunk["choices"][0]["delta"]);
        let thinking = delta.get("reasoning_content").unwrap_or(&delta["reasoning"]);
        ui.show(Event::Delta(&json!({"thinking": thinking, "text": delta["content"]})));
        text += string(&delta["content"]);
        for name in ["reasoning_content", "reasoning", "extra_content"] {
            extend(&mut kept, name, &delta[name]);
        }
        list(&delta["tool_calls"]).iter().for_each(|piece| add_to_calls(&mut calls, piece));
        finish = choice["finish_reason"].as_str().unwrap_or(&finish).to_string();
        // The count of tokens comes after the finish, in a chunk of its own.
        usage = chunk.get("usage").filter(|it| it.is_object()).unwrap_or(&usage).clone();
        !finish.is_empty()
    })?;

    let reasoning = |kept: &Value| json!({"type": "reasoning", "fields": kept});
    let mut content = vec![json!({"type": "text", "text": text})];
    content.extend((kept != json!({})).then(|| reasoning(&kept)));
    for (number, call) in calls.iter().enumerate() {
        let invented = format!("call_{}_{number}", list(&body["messages"]).len());
        content.push(tool_use(call.get("id").unwrap_or(&json!(invented)), call));
        content.extend(call.get("kept").filter(|kept| **kept != json!({})).map(reasoning));
    }
    // Some servers finish with "stop" even after a call, so only the bad endings matter.
    let stop = match finish.as_str() {
        "length" => "max_tokens",
        "content_filter" => "refusal",
        _ => "end_turn",
    };
    let cached = &usage["prompt_tokens_details"]["cached_tokens"];
    Ok(whole(content, stop, [&usage["prompt_tokens"], cached, &usage["completion_tokens"]]))
}

/// Works out which call a piece belongs to. It should have an index, but may have only an id,
/// or neither.
fn add_to_calls(calls: &mut Vec<Value>, piece: &Value) {
    let (index, function) = (&piece["index"], &piece["function"]);
    let both = |ours: &Value, new: &Value| !string(ours).is_empty() && !string(new).is_empty();
    let fits = |call: &Value| match both(&call["id"], &piece["id"]) {
        true => call["id"] == piece["id"],
        // A call has one name, so a second name starts a second call.
        false if both(&call["name"], &function["name"]) => false,
        false => index.is_null() || call["index"] == *index,
    };
    if !calls.iter().any(fits) {
        calls.push(json!({"index": index, "kept": {}}));
    }
    let Some(call) = calls.iter_mut().rfind(|call| fits(call)) else { return };
    for (field, value) in [("id", &piece["id"]), ("name", &function["name"])] {
        if !string(value).is_empty() {
            call[field] = value.clone();
        }
    }
    extend(call, "arguments", &function["arguments"]);
    extend(&mut call["kept"], "extra_content", &piece["extra_content"]);
}
