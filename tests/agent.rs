//! The loop: what ends it, and what it does with each kind of reply.

use crate::support::*;

#[test]
fn does_a_task_and_prints_only_the_answer_on_stdout() {
    let scene = Scene::new(json!([["Let me see.", shell("echo hi > a")], finished("Wrote a.")]));
    let outcome = scene.run(&["-y", "write", "a"]);
    outcome.exits(0).says("Let me see.").says("→ shell").says("practice");
    assert_eq!(outcome.stdout, "Wrote a.\n");
    assert_eq!(scene.read("a"), "hi\n");
    assert_eq!(scene.requests()[0]["messages"][0]["content"][0]["text"], "write a");
}

#[test]
fn text_without_calls_ends_the_turn() {
    assert_eq!(Scene::new(json!(["Four."])).run(&["2+2?"]).exits(0).stdout, "Four.\n");
}

#[test]
fn calls_beside_finished_still_run() {
    let scene = Scene::new(json!([[finished("ok"), shell("touch a")]]));
    scene.run(&["-y", "go"]).exits(0);
    assert!(scene.exists("a"));
}

#[test]
fn finished_does_not_stand_beside_a_failed_call() {
    let scene = Scene::new(json!([[call("nope", json!({})), finished("too soon")], "really"]));
    assert_eq!(scene.run(&["-y", "go"]).exits(0).stdout, "really\n");
}

#[test]
fn each_of_several_calls_gets_its_result_in_order() {
    let calls = [shell("echo one"), call("teleport", json!({})), call("shell", json!({}))];
    let results = Scene::calling([json!(calls)]).results_of_run();
    has(&results[0], "one");
    has(&results[1], "no tool named \"teleport\"");
    has(&results[2], "`command` is missing");
}

#[test]
fn a_call_in_a_cut_off_reply_does_not_run() {
    let scene =
        Scene::calling([json!({"content": [shell("touch a")], "stop_reason": "max_tokens"})]);
    has(&scene.results_of_run()[0], "max_tokens");
    assert!(!scene.exists("a"));
}

#[test]
fn a_reply_with_no_whole_answer_is_a_failure() {
    let refusal = json!({"content": [shell("touch a")], "stop_reason": "refusal"});
    let cut = json!({"content": "Half an ans", "stop_reason": "max_tokens"});
    let cases = [
        (json!([]), "end_turn"),
        (json!(" \n"), "end_turn"),
        (refusal, "refusal"),
        (cut, "Half an ans"),
    ];
    for (reply, cause) in cases {
        let scene = Scene::new(json!([reply]));
        assert_eq!(
            scene.run(&["-y", "go"]).exits(1).says("no whole answer").says(cause).stdout,
            ""
        );
        assert!(!scene.exists("a"));
    }
}

#[test]
fn thinking_goes_back_untouched_and_blank_text_does_not() {
    let hidden = json!({"type": "redacted_thinking", "data": "xyz"});
    let first = json!([{"thinking": ""}, hidden, " ", shell("true")]);
    let scene = Scene::calling([first, json!([{"thinking": "hm, so "}, shell("true")])]);
    scene.results_of_run();
    let request = scene.last_request();
    let kept = list(&request["messages"][1]["content"]);
    assert_eq!((kept.len(), &kept[0]["thinking"], &kept[1]), (3, &json!(""), &hidden));
    assert_eq!(request["messages"][3]["content"][0]["thinking"], "hm, so ");
}

#[test]
fn a_model_that_never_finishes_is_stopped() {
    let scene = Scene::new((0..9).map(|step| shell(&format!("echo {step}"))).collect());
    scene.run(&["-y", "--max-steps", "3", "go"]).exits(1).says("limit of 3 steps");
    assert_eq!(scene.requests().len(), 3);
}

#[test]
fn the_first_request_is_small_and_says_where_we_are() {
    let scene = Scene::calling([]).env("ANTHROPIC_MODEL", "");
    scene.results_of_run();
    let request = scene.last_request();
    has(&request["system"], scene.scratch.project.to_str().unwrap());
    has(&request["system"], std::env::consts::OS);
    assert_eq!(request["model"], "claude-sonnet-5-6");
    assert_eq!(request["cache_control"], json!({"type": "ephemeral"}));
    let ceiling =
        match (cfg!(feature = "files"), cfg!(any(feature = "skills", feature = "planning"))) {
            (_, true) => 5000,
            (true, false) => 2700,
            (false, false) => 1000,
        };
    let bytes = scene.model.log().requests[0].bytes;
    assert!(bytes <= ceiling, "{bytes} bytes");
}

#[test]
fn escape_codes_never_reach_the_screen() {
    let evil = "\u{1b}]0;title\u{7}\u{9b}2J\u{202e}\r";
    let script = json!([[evil, shell("printf '\\033[2J'"), call(evil, json!({"a": evil}))], evil]);
    for options in [&["-y", "go"][..], &["-y", "--wire", "go"]] {
        let outcome = Scene::new(script.clone()).run(options);
        for control in ["\u{1b}", "\u{7}", "\u{9b}", "\u{202e}", "\r"] {
            lacks(&outcome.exits(0).stdout, control);
            lacks(&outcome.stderr, control);
        }
    }
}

#[test]
fn wire_shows_each_message_without_repeating_the_history() {
    let scene = Scene::calling([shell("echo first"), shell("echo second")]);
    let outcome = scene.run(&["-y", "--wire", "my wish"]);
    outcome.exits(0).says("\"input_schema\"").says("\"tool_result\"").says("\"stop_reason\"");
    assert_eq!(outcome.stderr.matches("my wish").count(), 1);
    assert_eq!(outcome.stderr.matches(">>> ").count(), 3);
}
