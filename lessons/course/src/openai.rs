//! The same replies in OpenAI's two protocols, Chat Completions and Responses.

use crate::reply::{event, words};
use crate::{list, text};
use serde_json::{Value, json};

fn chat_call(block: &Value, arguments: &str) -> Value {
    let function = json!({"name": block["name"], "arguments": arguments});
    json!({"id": block["id"], "type": "function", "function": function})
}

fn finish_reason(message: &Value) -> &str {
    match text(&message["stop_reason"]) {
        "tool_use" => "tool_calls",
        "max_tokens" => "length",
        "refusal" => "content_filter",
        _ => "stop",
    }
}

fn chat_usage(message: &Value) -> Value {
    let usage = &message["usage"];
    json!({"prompt_tokens": usage["input_tokens"], "completion_tokens": usage["output_tokens"]})
}

pub fn chat_completion(message: &Value) -> Value {
    let blocks = list(&message["content"]);
    let content: String = blocks.iter().map(|block| text(&block["text"])).collect();
    let calls = blocks.iter().filter(|block| block["type"] == "tool_use");
    let calls: Value = calls.map(|call| chat_call(call, &call["input"].to_string())).collect();
    let said = json!({"role": "assistant", "content": content, "tool_calls": calls});
    json!({
        "id": message["id"], "object": "chat.completion", "model": message["model"],
        "choices": [{"index": 0, "message": said, "finish_reason": finish_reason(message)}],
        "usage": chat_usage(message),
    })
}

pub fn chat_events(message: &Value) -> Vec<String> {
    let mut deltas = vec![json!({"role": "assistant"})];
    let mut index = 0;
    for block in list(&message["content"]) {
        let thinking = words(text(&block["thinking"]));
        deltas.extend(thinking.map(|word| json!({"reasoning_content": word})));
        deltas.extend(words(text(&block["text"])).map(|word| json!({"content": word})));
        if block["type"] == "tool_use" {
            let mut first = chat_call(block, "");
            first["index"] = json!(index);
            deltas.push(json!({"tool_calls": [first]}));
            for piece in words(&block["input"].to_string()) {
                let call = json!({"index": index, "function": {"arguments": piece}});
                deltas.push(json!({"tool_calls": [call]}));
            }
            index += 1;
        }
    }
    let mut chunks: Vec<_> = deltas.iter().map(|it| json!({"choices": [{"delta": it}]})).collect();
    chunks.push(json!({"choices": [{"delta": {}, "finish_reason": finish_reason(message)}]}));
    chunks.push(json!({"choices": [], "usage": chat_usage(message)}));
    let events = chunks.iter().map(|chunk| format!("data: {chunk}\n\n"));
    events.chain(["data: [DONE]\n\n".to_string()]).collect()
}

pub fn response_events(message: &Value) -> Vec<String> {
    let mut events = vec![event("response.created", json!({"response": {"id": message["id"]}}))];
    let mut output = Vec::new();
    for (index, block) in list(&message["content"]).iter().enumerate() {
        let mut item = match text(&block["type"]) {
            "tool_use" => json!({
                "type": "function_call", "call_id": block["id"], "name": block["name"],
                "arguments": block["input"].to_string(),
            }),
            "thinking" => json!({
                "type": "reasoning", "encrypted_content": block["signature"],
                "summary": [{"type": "summary_text", "text": block["thinking"]}],
            }),
            _ => json!({
                "type": "message", "role": "assistant",
                "content": [{"type": "output_text", "text": block["text"], "annotations": []}],
            }),
        };
        item["id"] = json!(format!("{}_{index}", text(&message["id"])));
        let whole = json!({"output_index": index, "item": item});
        events.push(event("response.output_item.added", whole.clone()));
        for (field, kind) in [("thinking", "reasoning_summary_text"), ("text", "output_text")] {
            let delta = |word| event(&format!("response.{kind}.delta"), json!({"delta": word}));
            events.extend(words(text(&block[field])).map(delta));
        }
        events.push(event("response.output_item.done", whole));
        output.push(item);
    }
    let status = if message["stop_reason"] == "max_tokens" { "incomplete" } else { "completed" };
    let mut usage = message["usage"].clone();
    usage["total_tokens"] = usage["input_tokens"].clone();
    let response = json!({"id": message["id"], "status": status, "output": output, "usage": usage});
    events.push(event(&format!("response.{status}"), json!({"response": response})));
    events
}
