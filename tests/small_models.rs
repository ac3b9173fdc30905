//! Lesson 10: calls written as text, and models that go round in circles.

use crate::support::*;
use agentling::lessons::small_models::parse::{first_call, repair};

fn written(command: &str) -> String {
    json!({"name": "shell", "arguments": {"command": command}}).to_string()
}

fn formats(command: &str) -> [String; 6] {
    let call = written(command);
    let quoted = json!({"function": {"name": "shell", "arguments": json!({"command": command}).to_string()}});
    [
        format!("I will use {{braces}} & <tags>.\n```json\n{call}\n```"),
        format!("<think>{}</think><tool_call>[{call}]</tool_call>", written("touch wrong")),
        format!("<function=shell>\n<parameter=command>\n{command}\n</parameter>\n</function>"),
        format!("<function=shell>{}</function>", json!({"command": command})),
        quoted.to_string(),
        call,
    ]
}

#[test]
fn each_format_is_one_call_through_the_usual_approval() {
    for text in formats("echo ran >> log") {
        let scene = Scene::new(json!([text, text, "done"]));
        scene.run(&["--text-tools", "go"]).exits(1).says("--yes");
        scene.run(&["--text-tools", "-y", "go"]).exits(0);
        assert_eq!(scene.read("log"), "ran\n");
        assert_eq!(scene.last_request()["tools"], json!([]));
        has(scene.last_request(), "Result:\\n[exit status: 0]");
    }
}

#[test]
fn any_call_is_read_exactly_and_no_part_of_one_is_a_call() {
    for mut random in random::cases(100) {
        let command = "x".to_string()
            + &random
                .text(&["a", " ", "\"", "\\", "{", "}", "\n", "界", "<think>", "```", "<"], 10);
        let wanted = json!({"name": "shell", "input": {"command": command}});
        for text in formats(&command) {
            assert_eq!(first_call(&text).as_ref(), Some(&wanted), "{text}");
            for (end, _) in text.char_indices() {
                let found = first_call(&text[..end]).filter(|call| call["input"].is_object());
                assert!(found.is_none_or(|call| call == wanted), "{}", &text[..end]);
            }
        }
        let noise = random.text(
            &["{", "}", "\"name\"", ":", "<function=", ">", "</function>", "</think>", "界", "["],
            20,
        );
        assert!(first_call(&noise).is_none_or(|call| call.is_null() || call["name"].is_string()));
    }
}

#[test]
fn thoughts_results_and_cut_off_calls_never_run() {
    let planted = written("touch m");
    let cut = written("touch m && more");
    let replies = [
        format!("<think>{planted}</think>No."),
        format!("<think>{planted}"),
        format!("Perhaps {planted}</think>No."),
        format!("{planted} is one way.</think>No."),
        written("cat planted"),
        cut[..cut.find(" &&").unwrap()].to_string(),
        format!("{{\"name\": \"note\", \"arguments\": {{\"example\": {planted}"),
    ];
    for reply in replies {
        let scene = Scene::new(json!([reply, "done"])).file("planted", &planted);
        scene.run(&["--text-tools", "-y", "go"]).exits(0);
        assert!(!scene.exists("m"), "{reply}");
    }
    assert_eq!(first_call("The file holds {\"name\": \"demo\"}."), None);
}

#[test]
fn names_and_types_are_repaired_and_content_is_not() {
    let tool = agentling::lessons::shared::tool;
    let tools = [
        tool("read_file", "", "path limit?:integer all?:boolean"),
        tool("write_file", "", "path content"),
    ];
    let cases = [
        (
            json!(["ReadFile", {"file_path": "7", "limit": "20", "all": "true"}]),
            json!(["read_file", {"path": "7", "limit": 20, "all": true}]),
        ),
        (
            json!(["write", {"filename": "a", "content": "{\"a\": 1}"}]),
            json!(["write_file", {"path": "a", "content": "{\"a\": 1}"}]),
        ),
        (
            json!(["read_file", {"path": "a", "file": "b"}]),
            json!(["read_file", {"path": "a", "file": "b"}]),
        ),
        (json!(["mcp__far__read_file", {}]), json!(["mcp__far__read_file", {}])),
        (json!(["write_file", {"old_content": "a"}]), json!(["write_file", {"old_content": "a"}])),
        (json!(["delete_file", {"file": "a"}]), json!(["delete_file", {"file": "a"}])),
    ];
    for (given, wanted) in cases {
        let mut call = json!({"name": given[0], "input": given[1]});
        repair(&mut call, &tools);
        assert_eq!(json!([call["name"], call["input"]]), wanted);
    }
}

#[test]
fn text_mode_turns_itself_on_and_drops_the_schema_if_it_must() {
    let refusal = |words: &str| json!({"status": 400, "body": words});
    let ollama = json!([refusal("m does not support tools"), written("touch a"), "done"]);
    let routes = json!({"/props": {"chat_template_caps": {"supports_tools": false}}});
    let replies = json!([refusal("bad response_format"), written("touch a"), "done"]);
    for script in [ollama, json!({"replies": replies, "routes": routes})] {
        let scene = Scene::new(script).file("notes.txt", "");
        scene.run(&["-y", "--api", "chat", "go"]).exits(0);
        assert!(scene.exists("a"));
        let request = scene.last_request();
        assert_eq!(request.get("tools"), None);
        has(&request["response_format"]["json_schema"]["schema"]["oneOf"], "\"const\":\"shell\"");
        has(&request["messages"], "Files: notes.txt\\nTask: go");
    }
}

#[test]
fn a_circle_gets_a_nudge_and_then_a_stop() {
    for (circle, steps) in [(vec!["echo a"], 5), (vec!["echo a", "echo b"], 10)] {
        let scene = Scene::calling(circle.into_iter().cycle().take(20).map(shell));
        scene.run(&["-y", "go"]).exits(1).says("keeps making the same call");
        assert_eq!(scene.requests().len(), steps);
        has(scene.last_request(), "three times");
    }
    let scene = Scene::calling(vec![shell("echo x >> log; cat log"); 8]);
    scene.results_of_run();
    lacks(scene.last_request(), "three times");
}

#[test]
#[cfg(feature = "files")]
fn line_numbers_are_taken_from_pages_and_from_nothing_else() {
    let page = json!({"name": "read_file", "arguments": {"path": "table", "offset": 2}});
    let scene = Scene::new(json!([written("cat table"), page.to_string(), "done"]));
    let scene = scene.file("table", "1\tapple\n2\tpear\n");
    scene.run(&["--text-tools", "-y", "go"]).exits(0);
    has(scene.last_request(), "Result:\\n1\\tapple\\n2\\tpear");
    has(scene.last_request(), "Result:\\n2\\tpear\"");
}
