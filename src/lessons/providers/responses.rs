//! The Responses API. Its history is a flat list of items: a message, a call, a result.

use super::{announce, tool_use, whole, without_empty};
use crate::lessons::streaming::events::stream;
use crate::{lessons::shared::prelude::*, model::Failure};

pub fn reply(server: &Arc<Server>, request: &Value, ui: &dyn Ui) -> Result<Value> {
    // Left strict, the server would require every optional argument.
    let tools = list(&request["tools"]).iter().map(|tool| {
        let (name, about, schema) = (&tool["name"], &tool["description"], &tool["input_schema"]);
        json!({"type": "function", "name": name, "description": about, "parameters": schema,
               "strict": false})
    });
    let effort = request["output_config"].get("effort").map(|effort| json!({"effort": effort}));
    // We keep the history ourselves, so the server hands us its reasoning, sealed, to keep too.
    let mut body = without_empty(json!({
        "model": request["model"], "instructions": request["system"], "stream": true,
        "tools": Value::from_iter(tools), "max_output_tokens": request["max_tokens"],
        "store": false, "include": ["reasoning.encrypted_content"], "reasoning": effort,
        "temperature": request["temperature"],
    }));
    body["input"] = list(&request["messages"]).iter().flat_map(items).collect();
    announce(&body, list(&body["input"]), ui);
    model::retry(ui, || assemble(server, &body, ui))
}

fn items(message: &Value) -> impl Iterator<Item = Value> {
    model::blocks(message).filter_map(|block| match string(&block["type"]) {
        "text" => Some(json!({"role": message["role"], "content": block["text"]})),
        "tool_use" => Some(json!({"type": "function_call", "call_id": block["id"],
                                  "name": block["name"], "arguments": block["input"].to_string()})),
        "tool_result" => Some(json!({"type": "function_call_output",
                                     "call_id": block["tool_use_id"], "output": block["content"]})),
        _ => block.get("item").cloned(),
    })
}

/// Each item arrives once more when it is done, so the pieces are only for showing.
fn assemble(server: &Arc<Server>, body: &Value, ui: &dyn Ui) -> Result<Value, Failure> {
    let (mut content, mut end) = (Vec::new(), Value::Null);
    stream(server, "/responses", body, ui, &mut |event| {
        let show = |kind: &str| ui.show(Event::Delta(&json!({kind: event["delta"]})));
        match string(&event["type"]).trim_start_matches("response.") {
            "output_text.delta" => show("text"),
            "reasoning_summary_text.delta" | "reasoning_text.delta" => show("thinking"),
            "output_item.done" => content.push(block(&event["item"])),
            "completed" | "incomplete" | "failed" | "error" => end = event.clone(),
            _ => {}
        }
        !end.is_null()
    })?;
    let stop = match string(&end["type"]) {
        "response.completed" => "end_turn",
        "response.incomplete" => "max_tokens",
        _ => return Err(Failure(end["response"].get("error").unwrap_or(&end).to_string(), 0.0)),
    };
    let usage = &end["response"]["usage"];
    let cached = &usage["input_tokens_details"]["cached_tokens"];
    Ok(whole(content, stop, [&usage["input_tokens"], cached, &usage["output_tokens"]]))
}

fn block(item: &Value) -> Value {
    let parts = list(&item["content"]).iter().map(|it| it.get("refusal").unwrap_or(&it["text"]));
    match string(&item["type"]) {
        "function_call" => tool_use(&item["call_id"], item),
        "message" => json!({"type": "text", "text": parts.map(string).collect::<String>()}),
        _ => json!({"type": "reasoning", "item": item}),
    }
}
