//! The rules that real servers enforce. A lenient stand-in would let bugs through that a
//! learner meets only later, with a paid key.

use crate::{http::Request, list, text};
use serde_json::Value;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

type Verdict = Result<(), String>;

fn require(holds: bool, rule: &str) -> Verdict {
    if holds { Ok(()) } else { Err(rule.to_string()) }
}

pub fn check(request: &Request) -> Verdict {
    let body = &request.body;
    require(!text(&body["model"]).is_empty(), "model: a name is required")?;
    let mut names = HashSet::new();
    for tool in list(&body["tools"]) {
        check_tool(tool.get("function").unwrap_or(tool), &mut names)?;
    }
    if request.path == "/v1/messages" {
        let version = request.headers.get("anthropic-version");
        let version = version.ok_or("the anthropic-version header is required")?;
        let sampled = ["temperature", "top_p", "top_k"].iter().any(|it| body.get(it).is_some());
        require(version != "2026-10-21" || !sampled, "this version has no sampling parameters")?;
        return check_messages(body);
    }
    for field in ["system", "cache_control", "output_config", "thinking"] {
        require(body.get(field).is_none(), &format!("unknown parameter: {field}"))?;
    }
    check_openai(list(body.get("messages").unwrap_or(&body["input"])))
}

fn check_tool<'a>(tool: &'a Value, names: &mut HashSet<&'a str>) -> Verdict {
    let name = text(&tool["name"]);
    let legal = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_' || it == '-');
    require(legal && (1..=64).contains(&name.len()), &format!("illegal tool name `{name}`"))?;
    require(names.insert(name), &format!("two tools are named {name}"))?;
    let Some(schema) = tool.get("input_schema").or(tool.get("parameters")) else {
        return require(tool.get("type").is_some(), &format!("{name} needs an input_schema"));
    };
    let plain = ["oneOf", "anyOf", "allOf"].iter().all(|word| schema.get(word).is_none());
    require(plain && schema["type"] == "object", &format!("{name}: the schema must be an object"))
}

fn check_messages(body: &Value) -> Verdict {
    let known = "model messages max_tokens system tools tool_choice stream thinking metadata \
                 output_config cache_control stop_sequences temperature top_p top_k";
    for field in body.as_object().into_iter().flat_map(|body| body.keys()) {
        require(known.split(' ').any(|it| it == field), &format!("unknown field: {field}"))?;
    }
    require(body["max_tokens"].is_u64(), "max_tokens: a number is required")?;
    let messages = list(&body["messages"]);
    let last = messages.last().ok_or("messages: at least one is required")?;
    require(last["role"] == "user", "messages: the last must be the user's")?;
    let mut unanswered: Vec<&Value> = Vec::new();
    for (index, message) in messages.iter().enumerate() {
        let at = |rule: &str| format!("messages.{index}: {rule}");
        let blocks = list(&message["content"]);
        let known = message["role"] == "user" || message["role"] == "assistant";
        require(known, &at("the role must be user or assistant"))?;
        let filled = !blocks.is_empty() || !text(&message["content"]).trim().is_empty();
        require(filled, &at("the content is empty"))?;
        let results = blocks.iter().take_while(|block| block["type"] == "tool_result").count();
        for result in &blocks[..results] {
            let call = unanswered.iter().position(|id| **id == result["tool_use_id"]);
            unanswered.remove(call.ok_or(at("a tool_result answers no tool_use"))?);
        }
        require(unanswered.is_empty(), &at("each tool_use needs a tool_result, first thing"))?;
        for block in &blocks[results..] {
            match text(&block["type"]) {
                "text" => require(!text(&block["text"]).trim().is_empty(), &at("blank text"))?,
                "tool_use" => {
                    require(block["input"].is_object(), &at("an input must be an object"))?;
                    unanswered.push(&block["id"]);
                }
                "thinking" => {
                    let wanted = signature(body, &messages[..index], text(&block["thinking"]));
                    let why = at("this thinking is bound to a different conversation");
                    require(block["signature"] == wanted, &why)?;
                }
                "redacted_thinking" | "image" => {}
                other => return Err(at(&format!("a `{other}` block cannot stand here"))),
            }
        }
    }
    Ok(())
}

/// Chat messages and Responses items pair calls with results in the same way.
fn check_openai(items: &[Value]) -> Verdict {
    let mut unanswered: Vec<&Value> = Vec::new();
    for item in items {
        if item["role"] == "tool" || item["type"] == "function_call_output" {
            let id = item.get("tool_call_id").unwrap_or(&item["call_id"]);
            let call = unanswered.iter().position(|open| *open == id);
            unanswered.remove(call.ok_or("a result answers no call")?);
        } else if item["type"] == "function_call" {
            unanswered.push(&item["call_id"]);
        } else {
            require(unanswered.is_empty(), "each call needs a result straight after it")?;
            unanswered.extend(list(&item["tool_calls"]).iter().map(|call| &call["id"]));
        }
    }
    require(!items.is_empty(), "at least one message is required")?;
    require(unanswered.is_empty(), "each call needs a result")
}

/// Covers the system prompt, the tools and the messages before a thought, as a real one does.
/// Earlier thinking is not covered, since the API allows it to be removed.
pub fn signature(request: &Value, earlier: &[Value], thinking: &str) -> String {
    let mut hasher = DefaultHasher::new();
    (&request["system"], &request["tools"], thinking).hash(&mut hasher);
    for message in earlier {
        text(&message["content"]).hash(&mut hasher);
        let blocks = list(&message["content"]).iter();
        let signed = blocks.filter(|block| !text(&block["type"]).ends_with("thinking"));
        signed.for_each(|block| block.hash(&mut hasher));
    }
    format!("{:016x}", hasher.finish())
}
