//! Hint: one `match method` with five arms. An inputSchema looks like
//! {"type": "object", "properties": {"text": {"type": "string"}}}. The count goes as a string.

use super::*;

fn result(method: &str, params: Value) -> Value {
    answer(method, &params).unwrap_or_else(|| panic!("{method} needs an answer"))
}

#[test]
fn shakes_hands() {
    let hello = result("initialize", json!({}));
    assert_eq!(hello["protocolVersion"], "2025-11-25", "say which revision you speak");
    assert!(hello["capabilities"]["tools"].is_object(), "without this, no client asks for tools");
    let info = &hello["serverInfo"];
    assert!(info["name"].is_string() && info["version"].is_string(), "give a name and a version");
    assert_eq!(result("ping", json!({})), json!({}), "a ping gets an empty object");
    assert_eq!(answer("server/discover", &json!({})), None, "do not claim what you lack");
}

#[test]
fn lists_its_tool() {
    let tool = &result("tools/list", json!({}))["tools"][0];
    assert_eq!(tool["name"], "count_words", "list the tool under its name");
    assert!(tool["description"].is_string(), "the description is all that a model knows of it");
    assert_eq!(tool["inputSchema"]["type"], "object", "a schema's root is an object");
    assert_eq!(tool["inputSchema"]["properties"]["text"]["type"], "string", "describe `text`");
}

#[test]
fn counts_or_says_why_not() {
    let call =
        |name, arguments| result("tools/call", json!({"name": name, "arguments": arguments}));
    let counted = call("count_words", json!({"text": " one  two\nthree"}));
    assert_eq!(counted["content"], json!([{"type": "text", "text": "3"}]), "there are three words");
    assert_ne!(counted["isError"], true, "that call was fine");
    assert_eq!(call("count_words", json!({}))["isError"], true, "the text is missing");
    assert_eq!(call("other", json!({"text": "a"}))["isError"], true, "there is no such tool");
}
