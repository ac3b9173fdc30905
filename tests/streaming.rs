//! Lesson 3: streams that are slow, split or broken, and cancelling.

use crate::support::*;
use agentling::lessons::streaming::events::next_event;
use std::io::BufReader;

fn parse(bytes: &[u8], buffer: usize) -> Vec<String> {
    let mut stream = BufReader::with_capacity(buffer, bytes);
    std::iter::from_fn(|| next_event(&mut stream).ok()?).collect()
}

#[test]
fn any_events_survive_being_split_at_any_byte() {
    for mut random in random::cases(300) {
        let (mut wire, mut sent) = (random.text(&["\u{feff}"], 1), Vec::new());
        let end = random.pick(&["\n", "\r\n"]);
        for _ in 0..random.below(5) {
            let data = random.text(&["a", "界", "🙂", "\n", " ", ":", "data:"], 8);
            for line in data.split('\n') {
                wire += &format!("data: {line}{end}{}", random.text(&[": hi\n", "id: 1\n"], 1));
            }
            wire += &(end.to_string() + &random.text(&["\n", "event: ping\n\n"], 2));
            sent.push(data);
        }
        for split in 1..=wire.len() {
            assert_eq!(parse(wire.as_bytes(), split), sent);
            assert!(sent.starts_with(&parse(&wire.as_bytes()[..split], 64)));
        }
    }
}

#[test]
fn any_bytes_parse_the_same_whole_and_split() {
    for mut random in random::cases(2000) {
        let pieces: [&[u8]; 7] = [b"data:", b"\n", b"\r", b" ", b"\xff", b"\xe7\x95\x8c", b"\n\n"];
        let bytes: Vec<u8> =
            (0..random.below(20)).flat_map(|_| random.pick(&pieces)).copied().collect();
        assert_eq!(parse(&bytes, 1), parse(&bytes, 4096));
    }
}

#[test]
fn a_stream_sent_a_byte_at_a_time_gives_the_same_reply() {
    let reply = course::reply::message(&json!(["界🙂 hi", shell("echo 界 🙂")]), &json!({}), 1);
    let noise = ": comment\n\nevent: novel\ndata: {\"type\": \"novel\"}\n\n";
    let wire = course::reply::events(&reply).join(noise).replace('\n', "\r\n");
    let scene = Scene::calling([json!({"events": wire, "drip": true})]);
    assert_eq!(scene.results_of_run(), ["界 🙂\n[exit status: 0]"]);
    assert_eq!(scene.last_request()["messages"][1]["content"], reply["content"]);
}

#[test]
fn nothing_from_a_broken_stream_runs_or_is_stored() {
    let reply = course::reply::message(&json!([shell("touch broken")]), &json!({}), 1);
    let pieces = course::reply::events(&reply);
    let unfinished = pieces[..pieces.len() - 2].concat();
    let error = "data: {\"type\": \"error\", \"error\": {\"message\": \"Overloaded\"}}\n\n";
    let scene =
        Scene::calling([json!({"events": unfinished}), json!({"events": unfinished + error})]);
    scene.run(&["-y", "go"]).exits(0).says("ended early").says("Overloaded");
    lacks(scene.last_request(), "broken");
    assert!(!scene.exists("broken"));
}

#[test]
fn silence_ends_at_the_idle_limit() {
    let scene = Scene::calling([json!({"content": "one two", "stall_after": "one "})]);
    scene.env("AGENTLING_IDLE_SECS", "1").run(&["go"]).exits(0).says("timeout: per read");
}

#[test]
fn text_and_thinking_show_before_the_reply_is_whole() {
    let content = json!([{"thinking": "let me see"}, "Hello there"]);
    let scene = Scene::new(json!([{"content": content, "stall_after": "Hello "}]));
    let Some(terminal) = scene.terminal(&["go"]) else { return };
    terminal.wait_for("(thinking) let me see\nHello");
    terminal.press(&["C-c"]);
    terminal.exits(130);
}

#[test]
fn very_many_pieces_and_a_very_large_argument_arrive_whole() {
    let (words, filler) = ("word ".repeat(100_000), format!("{} ", "x".repeat(499)).repeat(10_000));
    let scene = Scene::calling([json!([words, call("finished", json!({"summary": filler}))])]);
    let outcome = scene.run(&["go"]);
    assert!(outcome.exits(0).stdout == filler + "\n");
    assert_eq!(outcome.stderr.matches("word ").count(), 100_000);
}

#[test]
#[cfg(feature = "review")]
fn ctrl_c_cancels_whatever_is_waiting_and_the_conversation_goes_on() {
    let three = json!([shell("touch one"), shell("touch two; sleep 300"), shell("touch three")]);
    let waits = [
        (json!({"content": "late", "delay_ms": 300_000}), "asking"),
        (json!({"content": "first second", "stall_after": "first "}), "first"),
        (json!({"status": 429, "headers": {"retry-after": "59"}, "body": ""}), "trying again"),
        (three, "sleep 300"),
    ];
    for (step, cue) in waits {
        let scene = Scene::new(json!([step, "still here"]));
        let Some(terminal) = scene.conversation(&["-y"]) else { return };
        terminal.enter("go");
        terminal.wait_for(cue);
        assert!(eventually(|| scene.model.log().requests.len() == 1));
        terminal.press(&["C-c"]);
        terminal.wait_for("error: cancelled");
        has(terminal.say("hello?"), "still here");
        assert_eq!(scene.results().len(), if cue == "sleep 300" { 3 } else { 0 });
        assert!(!scene.exists("three"));
        terminal.press(&["C-c"]);
        terminal.exits(130);
    }
}

#[test]
#[cfg(feature = "review")]
fn ctrl_c_at_a_question_cancels_the_turn_and_loses_no_line() {
    let scene = Scene::new(json!([[shell("touch a"), shell("touch b")], "still here"]));
    let Some(terminal) = scene.conversation(&[]) else { return };
    terminal.say("go");
    terminal.press(&["C-c"]);
    terminal
        .wait_until("the prompt", |screen| screen.contains("cancelled") && screen.ends_with("\n>"));
    has(terminal.say("y"), "still here");
    assert!(!scene.exists("a") && !scene.exists("b"));
}

#[test]
fn the_thinking_command_sets_the_effort() {
    let scene = Scene::calling([]);
    let Some(terminal) = scene.conversation(&[]) else { return };
    has(terminal.say("/thinking hard"), "the levels are");
    terminal.say("/thinking low");
    terminal.say("go");
    assert_eq!(scene.last_request()["output_config"], json!({"effort": "low"}));
    assert_eq!(scene.last_request()["thinking"]["display"], "summarized");
}

#[test]
fn a_call_with_broken_arguments_does_not_run_without_them() {
    let block = json!({"type": "tool_use", "id": "a", "name": "list_files", "input": {}});
    let delta = json!({"type": "input_json_delta", "partial_json": "{\"path\": \"sr"});
    let scene = Scene::calling([events(&[
        json!({"type": "content_block_start", "index": 0, "content_block": block}),
        json!({"type": "content_block_delta", "index": 0, "delta": delta}),
        json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}}),
        json!({"type": "message_stop"}),
    ])]);
    has(&scene.results_of_run()[0], "not run: broken");
}
