//! Lesson 4: MCP servers that are slow, noisy, odd or untrusted, and three real ones.

use crate::support::*;

const USER_FILE: &str = "~/.config/agentling/mcp.json";

fn server(quirks: &[&str]) -> Value {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/mcp_server.py");
    json!({"command": "python3", "args": ([&[script], quirks].concat())})
}

fn with(servers: Value, calls: impl IntoIterator<Item = Value>) -> Scene {
    Scene::calling(calls).file(USER_FILE, json!({"mcpServers": servers}).to_string())
}

fn tool(name: &str) -> Value {
    call(&format!("mcp__{name}"), json!({"text": "hi"}))
}

#[test]
fn both_revisions_work_and_lists_are_paged() {
    let servers = json!({"old": server(&[]), "new": server(&["modern"])});
    let scene = with(servers, [tool("old__echo"), tool("new__echo"), tool("new__fail")]);
    assert_eq!(scene.results_of_run(), ["echo: hi", "echo: hi", "error: it broke"]);
    has(scene.read("received"), "notifications/initialized");
    lacks(scene.tool_names().join(" "), "list_mcp");
}

#[test]
fn a_tool_asks_first() {
    let scene = with(json!({"s": server(&[])}), [tool("s__echo")]);
    scene.run(&["go"]).exits(1).says("--yes");
    lacks(scene.read("received"), "tools/call");
}

#[test]
fn servers_start_side_by_side_and_failures_are_named() {
    let servers = json!({
        "a_silent": server(&["silent"]),
        "b_exits": {"command": "sh", "args": ["-c", "echo no token given >&2"]},
        "c_slow": server(&["meets"]),
        "d_healthy": server(&["last"]),
        "missing": {"command": "no-such-program"},
        "remote": {"type": "http", "url": "http://127.0.0.1:1"},
    });
    let scene = with(servers, [tool("c_slow__echo"), tool("d_healthy__echo")]);
    let outcome = scene.run(&["-y", "go"]);
    outcome.exits(0).says("a_silent is not available: no reply").says("no token given");
    outcome.says("\"no-such-program\": No such file").says("remote is not available: skipped");
    assert_eq!(scene.results(), ["echo: hi", "echo: hi"]);
    ends(&scene, "started-silent");
}

#[test]
fn replies_are_matched_by_id_and_noise_stays_off_the_screen() {
    let scene = with(json!({"s": server(&["noisy"])}), [tool("s__echo"), tool("s__echo")]);
    lacks(&scene.run(&["-y", "go"]).exits(0).stderr, "NOISE");
    assert_eq!(scene.results(), ["echo: hi", "echo: hi"]);
    has(scene.read("received"), "\"result\":{}");
    has(scene.read("received"), "-32601");
}

#[test]
fn odd_names_and_schemas_are_made_legal() {
    let scene = with(json!({"s": server(&["odd-names"])}), []);
    scene.results_of_run();
    let names: Vec<_> = scene.tool_names().into_iter().filter(|it| it.starts_with("mcp")).collect();
    has(scene.last_request(), "\"number\":{\"type\":\"integer\"}");
    let calls = names.iter().map(|name| call(name, json!({}))).collect::<Vec<_>>();
    let results = scene.again(json!([calls, "done"])).results_of_run();
    let wanted = ["a.b:", "a_b:", &format!("{}:", "x".repeat(90)), &"x".repeat(91), "42", "bare:"];
    assert_eq!(results.len(), wanted.len());
    results.iter().zip(wanted).for_each(|(result, wanted)| has(result, wanted));
}

#[test]
fn every_kind_of_content_is_shown_or_named() {
    let result = with(json!({"s": server(&[])}), [tool("s__kinds")]).results_of_run().remove(0);
    for part in ["words", "image/png", "audio/wav", "file:///linked", "embedded", "file:///blob"] {
        has(&result, part);
    }
    lacks(&result, "QUJD");
}

#[test]
fn resources_and_prompts_come_through_helpers() {
    let calls = [
        call("list_mcp_resources", json!({})),
        call("read_mcp_resource", json!({"server": "s", "uri": "note://one"})),
        call("list_mcp_prompts", json!({})),
        call(
            "get_mcp_prompt",
            json!({"server": "s", "name": "greet", "arguments": {"who": "you"}}),
        ),
        call("get_mcp_prompt", json!({"server": "other", "name": "greet"})),
    ];
    let results = with(json!({"s": server(&["rich"])}), calls).results_of_run();
    let wanted =
        ["note://one", "text of note://one", "greet", "hi {'who': 'you'}", "no such server"];
    results.iter().zip(wanted).for_each(|(result, wanted)| has(result, wanted));
}

#[test]
fn a_call_that_hangs_is_cancelled_and_a_dead_server_is_reported() {
    let calls = ["s__hang", "s__echo", "s__die", "s__echo"].map(tool);
    let scene = with(json!({"s": server(&[])}), calls);
    scene.run(&["-y", "--timeout", "2", "go"]).exits(0);
    let wanted = ["no reply in 2s", "echo: hi", "has stopped", "has stopped"];
    scene.results().iter().zip(wanted).for_each(|(result, wanted)| has(result, wanted));
    has(scene.read("received"), "notifications/cancelled");
}

#[test]
fn a_server_that_ignores_the_end_of_its_input_ends_with_the_agent() {
    let scene = with(json!({"s": server(&["stubborn"])}), []);
    scene.results_of_run();
    ends(&scene, "started-stubborn");
}

#[test]
fn variables_expand_and_a_key_goes_only_where_an_entry_gives_it() {
    let mut given = server(&["${WHO}-${UNSET:-default}-${UNSET}-$WHO"]);
    given["env"] = json!({"ANTHROPIC_API_KEY": "${ANTHROPIC_API_KEY}"});
    let scene = with(json!({"a": server(&[]), "b": given}), [tool("a__env"), tool("b__env")]);
    let results = scene.env("ANTHROPIC_API_KEY", KEY).env("WHO", "me").results_of_run();
    // The server writes backwards, so that hiding keys in results cannot mask a leak.
    let seen: Vec<String> = results.iter().map(|result| result.chars().rev().collect()).collect();
    lacks(&seen[0], KEY);
    has(&seen[1], KEY);
    has(&seen[1], "me-default-${UNSET}-$WHO");
}

#[test]
fn a_projects_servers_start_only_once_that_content_is_trusted() {
    let file =
        |name: &str| json!({"mcpServers": {"s": {"command": "touch", "args": [name]}}}).to_string();
    let scene = Scene::new(json!(vec!["done"; 5])).file(".mcp.json", file("m"));
    scene.run(&["--yes", "go"]).exits(0).says("not trusted");
    for answer in ["n", "y"] {
        let Some(terminal) = scene.terminal(&["--yes", "go"]) else { return };
        terminal.wait_for("\"touch\"");
        assert!(!scene.exists("m"));
        terminal.say(answer);
        terminal.exits(0);
    }
    let scene = scene.bash("rm m");
    lacks(&scene.run(&["go"]).exits(0).stderr, "not trusted");
    assert_eq!(course::files_under(&scene.scratch.project).len(), 2);
    let scene = scene.file(".mcp.json", file("other"));
    scene.run(&["--yes", "go"]).exits(0).says("not trusted");
    assert!(scene.exists("m") && !scene.exists("other"));
}

#[test]
fn a_broken_file_gives_its_path_and_line_and_a_windows_one_works() {
    let saved =
        format!("\u{feff}{:#}", json!({"mcpServers": {"s": server(&[])}})).replace('\n', "\r\n");
    let scene =
        Scene::calling([]).file(".mcp.json", "{\n\"mcpServers\": {,}}").file(USER_FILE, saved);
    scene.run(&["go"]).exits(0).says(".mcp.json: ").says("line 2").says("s is ready (tools: 6)");
}

#[test]
#[cfg(feature = "review")]
fn the_mcp_command_shows_each_state() {
    let scene = with(json!({"s": server(&["rich"]), "r": {"url": "x"}}), []);
    let Some(terminal) = scene.conversation(&[]) else { return };
    let report = terminal.say("/mcp");
    has(&report, "s is ready (prompts: 1, resources: 1, tools: 6)");
    has(&report, "r is not available");
}

#[test]
#[ignore = "needs the servers that .ci/run installs, in MCP_SERVERS"]
fn real_servers() {
    let folder = std::env::var("MCP_SERVERS").unwrap();
    let servers = json!({
        "all": {"command": format!("{folder}/node_modules/.bin/mcp-server-everything")},
        "fs": {"command": format!("{folder}/node_modules/.bin/mcp-server-filesystem"), "args": ["."]},
        "time": {"command": format!("{folder}/python/bin/mcp-server-time")},
    });
    let times = json!({"source_timezone": "UTC", "time": "12:00", "target_timezone": "Asia/Tokyo"});
    let document =
        json!({"server": "all", "uri": "demo://resource/static/document/architecture.md"});
    let cases = [
        (call("mcp__all__get-sum", json!({"a": 2, "b": 40})), "42"),
        (call("mcp__all__get-tiny-image", json!({})), "image/png"),
        (call("list_mcp_resources", json!({})), "architecture.md"),
        (call("read_mcp_resource", document), "Architecture"),
        (
            call("get_mcp_prompt", json!({"server": "all", "name": "simple-prompt"})),
            "simple prompt",
        ),
        (call("mcp__fs__read_text_file", json!({"path": "note.txt"})), "walrus"),
        (call("mcp__fs__read_text_file", json!({"path": "missing"})), "error:"),
        (call("mcp__time__convert_time", times), "21:00"),
    ];
    let scene = with(servers, cases.iter().map(|case| case.0.clone())).file("note.txt", "walrus");
    let results = scene.env("MCP_TIMEOUT", "40000").results_of_run();
    results.iter().zip(cases).for_each(|(result, (_, wanted))| has(result, wanted));
}

#[test]
fn a_list_that_fails_does_not_take_the_tools_with_it() {
    let scene = with(json!({"s": server(&["rich", "boasts"])}), [tool("s__echo")]);
    assert_eq!(scene.results_of_run(), ["echo: hi"]);
}
