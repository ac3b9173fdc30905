//! Lesson 6: OpenAI's protocols, Ollama and the settings file.

use crate::support::*;

const SETTINGS: &str = "~/.config/agentling/settings.json";

fn unset(scene: Scene) -> Scene {
    scene.env("ANTHROPIC_BASE_URL", "").env("ANTHROPIC_MODEL", "").env("OLLAMA_HOST", "$MODEL")
}

fn openai(script: Value) -> Scene {
    unset(Scene::new(script)).env("OPENAI_BASE_URL", "$MODEL/v1").env("OPENAI_MODEL", "m")
}

fn chunks(deltas: &[Value]) -> Value {
    let mut all: Vec<_> =
        deltas.iter().map(|delta| json!({"choices": [{"delta": delta}]})).collect();
    all.push(json!({"choices": [{"delta": null, "finish_reason": "stop"}], "usage": null}));
    events(&all)
}

fn paths(scene: &Scene) -> Vec<String> {
    scene.model.log().requests.iter().map(|request| request.path.clone()).collect()
}

#[test]
fn the_same_task_works_in_all_three_protocols() {
    for (api, path) in
        [("messages", "messages"), ("chat", "chat/completions"), ("responses", "responses")]
    {
        let first = json!([{"thinking": "let me think"}, "Two at once.", shell("echo a b"), shell("echo c")]);
        let scene = openai(json!([first, finished("all done")])).env("OPENAI_API_KEY", KEY);
        let outcome = scene.run(&["-y", "--api", api, "go"]);
        outcome.exits(0).says("(thinking) let me think\nTwo at once.").says("← a b").says("← c");
        assert_eq!(outcome.stdout, "all done\n");
        assert_eq!(paths(&scene), [format!("/v1/{path}"), format!("/v1/{path}")]);
        let request = scene.last_request();
        has(&request, "let me think");
        has(&request, "You are a coding agent");
        lacks(&request, "temperature");
        assert_eq!(scene.model.log().requests[0].headers["authorization"], format!("Bearer {KEY}"));
    }
}

#[test]
fn a_cut_off_or_broken_reply_runs_nothing_in_either_protocol() {
    for api in ["chat", "responses"] {
        let cut_off = json!({"content": [shell("touch a")], "stop_reason": "max_tokens"});
        let broken = json!({"content": [shell("touch b #"), "x y"], "cut_after": "#"});
        let failed = events(&[json!({"type": "response.failed", "response": {"error": "busy"}})]);
        let scene = openai(json!([cut_off, broken, failed, "done"]));
        scene.run(&["-y", "--api", api, "go"]).exits(0).says("not run").says("trying again");
        assert!(!scene.exists("a") && !scene.exists("b"));
    }
}

#[test]
fn pieces_of_calls_are_sorted_whatever_they_lack() {
    let piece = |index: Value, id: Value, name: Value, arguments: Value| json!({"tool_calls": [{"index": index, "id": id, "function": {"name": name, "arguments": arguments}}]});
    let [one, two] = ["echo 1", "echo 2"].map(|command| json!({"command": command}));
    let [start, end_one, end_two] = ["{\"command\": \"echo ", "1\"}", "2\"}"];
    let streams = [
        json!([
            [null, "a", "shell", start],
            [null, null, null, end_one],
            [null, "b", "shell", two]
        ]),
        json!([[0, "a", null, start], [0, null, "shell", end_one], [1, "b", "shell", two]]),
        json!([[null, null, "shell", one], [null, null, "shell", two.to_string()]]),
        json!([[0, "a", "shell", one], [0, "b", "shell", two]]),
        json!([
            [0, "", "shell", start],
            [1, "", "shell", start],
            [0, "", "", end_one],
            [1, "", "", end_two]
        ]),
    ];
    for stream in streams {
        let pieces = list(&stream)
            .iter()
            .map(|it| piece(it[0].clone(), it[1].clone(), it[2].clone(), it[3].clone()));
        let scene = openai(json!([chunks(&pieces.collect::<Vec<_>>()), "done"]));
        scene.run(&["-y", "go"]).exits(0);
        let request = scene.last_request();
        let results: Vec<_> =
            list(&request["messages"])[3..].iter().map(|it| text(&it["content"])).collect();
        assert_eq!(results, ["1\n[exit status: 0]", "2\n[exit status: 0]"], "{stream}");
    }
}

#[test]
fn reasoning_goes_back_as_it_came() {
    let extra = json!({"google": {"thought_signature": "sig"}});
    let function = json!({"name": "shell", "arguments": "{broken"});
    for field in ["reasoning_content", "reasoning"] {
        let deltas = [
            json!({field: "first ", "content": null}),
            json!({field: "second", "extra_content": {"on": "message"}}),
            json!({"tool_calls": [{"id": "a", "function": function}]}),
            json!({"tool_calls": [{"extra_content": extra}]}),
        ];
        let scene = openai(json!([chunks(&deltas), "done"]));
        scene.run(&["-y", "go"]).exits(0).says("not run: broken");
        let function = json!({"name": "shell", "arguments": "{}"});
        let call =
            json!({"id": "a", "type": "function", "function": function, "extra_content": extra});
        let wanted = json!({
            "role": "assistant", "content": "", field: "first second",
            "extra_content": {"on": "message"}, "tool_calls": [call],
        });
        assert_eq!(scene.last_request()["messages"][2], wanted);
    }
}

#[test]
fn wire_shows_the_translation_without_repeating_it() {
    for api in ["chat", "responses"] {
        let outcome =
            openai(json!([shell("true"), "done"])).run(&["-y", "--wire", "--api", api, "my wish"]);
        outcome.exits(0).says("\"parameters\"").says("call_id");
        assert_eq!(outcome.stderr.matches("my wish").count(), 1);
    }
}

fn ollama(replies: Value) -> Scene {
    let models = json!([{"name": "embedder"}, {"name": "chatty"}, {"name": "handy"}]);
    let routes = json!({
        "/api/tags": {"models": models},
        "/api/show embedder": {"capabilities": ["embedding"]},
        "/api/show chatty": {"capabilities": ["completion"]},
        "/api/show handy": {"capabilities": ["completion", "tools"]},
        "/api/ps": {"models": [{"name": "handy", "context_length": 4096}]},
    });
    unset(Scene::new(json!({"replies": replies, "routes": routes})))
}

#[test]
fn finds_ollama_and_a_model_that_has_tools() {
    let scene = ollama(json!(["done"]));
    let host = scene.model.address.replace("http://", "");
    let scene = scene.env("OLLAMA_HOST", &host);
    scene.run(&["go"]).exits(0);
    assert_eq!(scene.last_request()["model"], "handy");
}

#[test]
fn ollama_is_never_sent_more_than_its_window() {
    let steps = (0..30).map(|step| json!(["notes", shell(&format!("seq {step} 400"))]));
    let scene = ollama(steps.chain(vec![json!("done"); 4]).collect());
    let outcome = scene.run(&["-y", "the task"]);
    if !cfg!(feature = "context") {
        outcome.exits(1).says("OLLAMA_CONTEXT_LENGTH");
    }
    for request in scene.requests() {
        assert!(course::reply::tokens(&request) < 4096);
        has(&request, "the task");
    }
    let scene = ollama(json!([]));
    scene.pipe("123 ".repeat(4000).as_bytes(), &[]).exits(1).says("OLLAMA_CONTEXT_LENGTH");
}

#[test]
fn options_win_over_the_environment_which_wins_over_the_file() {
    let scene = unset(Scene::new(json!(vec!["done"; 3])));
    let settings = json!({
        "api": "Responses", "address": scene.model.address, "model": "file",
        "thinking": "LOW", "max_tokens": 99, "temperature": 0.5,
    });
    let scene = scene.file(SETTINGS, format!("\u{feff}{settings:#}").replace('\n', "\r\n"));
    scene.run(&["go"]).exits(0);
    let scene = scene.env("OPENAI_BASE_URL", "$MODEL/v1/").env("OPENAI_MODEL", "env");
    scene.run(&["go"]).exits(0);
    scene.run(&["--api", "chat", "-m", "option", "go"]).exits(0);
    assert_eq!(paths(&scene), ["/v1/responses", "/v1/responses", "/v1/chat/completions"]);
    let sent = scene.requests();
    assert_eq!([0, 1, 2].map(|run| text(&sent[run]["model"])), ["file", "env", "option"]);
    let first = json!([
        sent[0]["reasoning"]["effort"],
        sent[0]["max_output_tokens"],
        sent[0]["temperature"]
    ]);
    let last = json!([sent[2]["reasoning_effort"], sent[2]["max_tokens"], sent[2]["temperature"]]);
    assert_eq!([first, last], [json!(["low", 99, 0.5]), json!(["low", 99, 0.5])]);
}

#[test]
fn a_key_goes_only_to_its_own_address() {
    let scene = openai(json!(["done"])).env("ANTHROPIC_API_KEY", KEY);
    scene.run(&["--api", "chat", "go"]).exits(0);
    lacks(format!("{:?}", scene.model.log().requests[0].headers), KEY);
    let scene = Scene::calling([]).env("OPENAI_API_KEY", KEY);
    scene.results_of_run();
    lacks(format!("{:?}", scene.model.log().requests[0].headers), KEY);
}

#[test]
fn an_openai_key_alone_is_enough() {
    // /status says where a request would go, without sending one.
    let scene = unset(Scene::calling([])).env("OPENAI_API_KEY", KEY);
    let Some(terminal) = scene.conversation(&[]) else { return };
    has(terminal.screen(), "gpt-");
    if cfg!(feature = "review") {
        has(terminal.say("/status"), "https://api.openai.com/v1");
    }
}

#[test]
fn bad_settings_are_named_and_a_project_has_none() {
    let cases = [
        ("{\n\"model\": }", "line 2"),
        ("{\"modle\": \"x\"}", "no setting `modle`"),
        ("{\"max_tokens\": \"many\"}", "`max_tokens` takes a whole number"),
        ("[]", "expected a map"),
    ];
    for (settings, cause) in cases {
        Scene::calling([])
            .file(SETTINGS, settings)
            .run(&["go"])
            .exits(2)
            .says("settings.json")
            .says(cause);
    }
    Scene::calling([]).run(&["--api", "soap", "go"]).exits(2).says("messages, chat or responses");
    let scene = Scene::calling([])
        .file("agentling/settings.json", "broken")
        .file("settings.json", "broken");
    scene.env("XDG_CONFIG_HOME", ".").run(&["go"]).exits(0);
}

#[test]
fn the_servers_models_are_listed_and_the_first_is_the_default() {
    let routes =
        json!({"/v1/models": {"data": [{"id": "text-embed"}, {"id": "small"}, {"id": "big"}]}});
    let scene = openai(json!({"replies": ["done"], "routes": routes})).env("OPENAI_MODEL", "");
    let Some(terminal) = scene.conversation(&[]) else { return };
    has(terminal.screen(), "small · ask");
    has(terminal.say("/model"), "small\nbig");
    terminal.say("/model big");
    terminal.say("go");
    assert_eq!(scene.last_request()["model"], "big");
}

#[test]
#[ignore = "needs the SDKs that .ci/run installs, in MCP_SERVERS"]
fn requests_fit_the_official_sdk_types() {
    let python = format!("{}/python/bin/python", std::env::var("MCP_SERVERS").unwrap());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/sdk_types.py");
    for api in ["messages", "chat", "responses"] {
        // Chat Completions itself has no field for reasoning. Other servers add theirs.
        let thinking = if api == "chat" { json!("hm") } else { json!({"thinking": "hm"}) };
        let scene = openai(json!([[thinking, "text", shell("true")], "done"]));
        let scene = scene.file(SETTINGS, r#"{"thinking": "low", "max_tokens": 99}"#);
        scene.run(&["-y", "--api", api, "go"]).exits(0);
        let request = scene.last_request().to_string();
        scene.file("request", request).bash(&format!("{python} {script} {api} < request"));
    }
}
