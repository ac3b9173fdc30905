//! The request for a model with no tools: a few tools, a few worked examples, the history as
//! plain text, and a schema that leaves the model no way to write anything but a call.

use crate::lessons::shared::{prelude::*, window::NOTE};

/// The shell can do what these do, and each tool is one more wrong choice to make.
const LEFT_OUT: &str = "edit_file list_files grep remember todo ask_user task background job";

/// `AGENTLING_WITHOUT=schema,examples,listing` turns techniques off, to see what each is worth.
pub fn uses(technique: &str) -> bool {
    !variable("AGENTLING_WITHOUT").is_some_and(|names| names.contains(technique))
}

pub fn request(original: &Value, with_schema: bool) -> Value {
    let offered = |tool: &&Value| LEFT_OUT.split(' ').all(|name| tool["name"] != name);
    let mut system = include_str!("format.txt").to_string();
    let mut shapes = Vec::new();
    for tool in list(&original["tools"]).iter().filter(offered) {
        let (name, schema) = (string(&tool["name"]), &tool["input_schema"]);
        let required: Vec<_> = list(&schema["required"]).iter().map(string).collect();
        system += &format!("- {name}({}): {}\n", required.join(", "), string(&tool["description"]));
        let fields = json!({"name": {"const": name}, "arguments": schema});
        shapes.push(json!({"properties": fields, "required": ["name", "arguments"]}));
    }
    // The core's paragraph names the folder, which tempts a small model to misspell long paths.
    // What later lessons added to it stays.
    system += string(&original["system"]).split_once("\n\n").map_or("", |(_, added)| added);
    let mut messages = examples(system.contains("- write_file("));
    let history = list(&original["messages"]);
    messages.extend(history.iter().zip([&Value::Null].into_iter().chain(history)).map(as_text));
    let mut request = original.clone();
    (request["system"], request["messages"]) = (system.into(), messages.into());
    request["tools"] = json!([]);
    // Lesson 6 leaves these to the server, whose dice turn a small model's commands to noise.
    if original["max_tokens"].is_null() {
        request["max_tokens"] = json!(2048);
        request["temperature"] = original.get("temperature").cloned().unwrap_or(json!(0));
    }
    if with_schema {
        let format = json!({"type": "json_schema", "schema": {"oneOf": shapes}});
        request["output_config"]["format"] = format;
    }
    request
}

fn say(role: &str, text: &str) -> Value {
    json!({"role": role, "content": [{"type": "text", "text": text}]})
}

/// A small model copies far better than it follows rules, so the examples are whole turns.
fn examples(has_files: bool) -> Vec<Value> {
    let usable = |example: &&str| uses("examples") && (has_files || !example.contains("_file"));
    let examples = include_str!("examples.txt").split("\n====\n").filter(usable);
    let turns = examples.flat_map(|example| example.trim().split("\n--\n"));
    turns.zip(["user", "assistant"].iter().cycle()).map(|(text, role)| say(role, text)).collect()
}

fn as_text((message, previous): (&Value, &Value)) -> Value {
    let numbered = model::calls(previous).iter().all(|call| call["name"] == "read_file");
    let parts = model::blocks(message).map(|it| match (string(&it["type"]), string(&it["text"])) {
        ("tool_use", _) => json!({"name": it["name"], "arguments": it["input"]}).to_string(),
        ("tool_result", _) if numbered => format!("Result:\n{}", without_numbers(&it["content"])),
        ("tool_result", _) => format!("Result:\n{}", string(&it["content"])),
        (_, text) if message["role"] == "assistant" || text.starts_with(NOTE) => text.to_string(),
        (_, text) => format!("{}Task: {text}", if uses("listing") { &*LISTING } else { "" }),
    });
    say(string(&message["role"]), parts.collect::<Vec<_>>().join("\n").trim())
}

/// A small model would copy the line numbers of `read_file` into what it writes back.
fn without_numbers(page: &Value) -> String {
    let lines = string(page).lines().map(|line| line.split_once('\t').map_or(line, |it| it.1));
    lines.collect::<Vec<_>>().join("\n")
}

/// Saves the model a step, and a guess. It is taken once, so that the server's cache holds.
static LISTING: std::sync::LazyLock<String> = std::sync::LazyLock::new(|| {
    let entries = fs::read_dir(".").into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name().to_string_lossy().to_string());
    let mut names: Vec<_> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    format!("Files: {}\n", shorten(&names.join(", "), 600, " … "))
});
