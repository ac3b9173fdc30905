//! The other tests mean little unless the practice model refuses what the real API refuses.

use crate::support::*;

fn send(scene: &Scene, messages: Value, tool: &str) -> Result<Value, String> {
    let tools = json!([{"name": tool, "input_schema": {"type": "object"}}]);
    let body = json!({"model": "m", "max_tokens": 9, "tools": tools, "messages": messages});
    let request = ureq::post(format!("{}/v1/messages", scene.model.address));
    let request = request.config().proxy(None).build().header("anthropic-version", "2026-10-21");
    match request.send(body.to_string()) {
        Ok(response) => Ok(serde_json::from_reader(response.into_body().as_reader()).unwrap()),
        Err(_) => Err(scene.model.log().refusals.pop().unwrap()),
    }
}

fn user(content: Value) -> Value {
    json!({"role": "user", "content": content})
}

#[test]
fn refuses_what_the_real_api_refuses() {
    let scene = Scene::calling([json!([{"thinking": "hm"}, shell("ls")])]);
    let task = user(json!("go"));
    let reply = send(&scene, json!([task]), "shell").unwrap();
    let said = json!({"role": "assistant", "content": reply["content"]});
    let result = user(json!([{"type": "tool_result", "tool_use_id": reply["content"][1]["id"]}]));
    let cases = [
        (json!([task, said, task]), "shell", "each tool_use needs a tool_result"),
        (json!([task, result]), "shell", "answers no tool_use"),
        (json!([user(json!([{"type": "text", "text": " "}]))]), "shell", "blank text"),
        (json!([task]), "a.b", "illegal tool name"),
        (json!([user(json!("edited")), said, result]), "shell", "a different conversation"),
        (json!([task, said, result]), "other", "a different conversation"),
    ];
    for (messages, tool, why) in cases {
        has(send(&scene, messages, tool).unwrap_err(), why);
    }
    assert!(send(&scene, json!([task, said, result]), "shell").is_ok());
}
