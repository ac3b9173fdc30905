//! Lesson 7: a history that outgrows the window.

use crate::{context::saved, support::*};
use course::http::Request;

const TASK: &str = "Do  *exactly* this,\nword for word: 界";

fn wants_summary(request: &Request) -> bool {
    list(&request.body["tools"]).is_empty()
}

/// A model that takes `steps` steps of two calls each, with thinking, and gives these summaries.
fn long_task(settings: Value, steps: usize, bytes: usize, mut summaries: Vec<Value>) -> Scene {
    let mut step = 0;
    Scene::thinking(settings, move |request| {
        if wants_summary(request) {
            return summaries.pop().unwrap_or(json!("My notes."));
        }
        assert_eq!(text(&request.body["messages"][0]["content"][0]["text"]).trim_end(), TASK);
        step += 1;
        let calls = json!([{"thinking": "hm"}, shell(&format!("printf 'step {step} %{bytes}s.'")), call("no", json!({}))]);
        if step > steps { json!("done") } else { calls }
    })
}

fn told(window: u64) -> Value {
    json!({"window": window, "routes": {"/v1/models/practice": {"max_input_tokens": window}}})
}

#[test]
fn five_hundred_steps_fit_a_small_window_and_the_file_keeps_them_all() {
    let scene = long_task(told(8000), 500, 200, vec![]);
    lacks(&scene.run(&["-y", "--max-steps", "501", TASK]).exits(0).stderr, "too long");
    let file = std::fs::read_to_string(&saved(&scene)[0]).unwrap();
    assert_eq!(file.matches("\"tool_use\"").count(), 1000);
    assert!(file.matches("\"compacted\"").count() > 5);

    let last = scene.last_request();
    let scene = scene.again(json!(["ok"]));
    scene.run(&["--continue", "more"]).exits(0);
    assert_eq!(scene.last_request()["messages"][0], last["messages"][0]);
}

#[test]
fn compacting_at_any_step_leaves_a_history_that_the_api_accepts() {
    for bytes in [15_000, 6000, 3500, 2500, 1900] {
        let scene = long_task(told(5000), 8, bytes, vec![]);
        scene.run(&["-y", TASK]).exits(0).says("compacting");
        has(&scene.last_request()["messages"][0], "My notes.");
        has(scene.last_request(), "step 8");
    }
}

#[test]
fn an_overflow_error_teaches_it_the_window() {
    let scene = long_task(json!({"window": 8000}), 60, 2000, vec![]);
    scene.run(&["-y", TASK]).exits(0).says("compacting");
    let too_long = scene.requests().into_iter().filter(|it| course::reply::tokens(it) > 8000);
    assert!((1..=3).contains(&too_long.count()));
}

#[test]
fn a_summary_that_overflows_or_is_refused_is_asked_for_again_with_less() {
    let failures = vec![
        json!({"content": "I cannot", "stop_reason": "refusal"}),
        json!({"status": 400, "body": "prompt is too long"}),
    ];
    let scene = long_task(told(5000), 1, 15_000, failures);
    scene.run(&["-y", TASK]).exits(0);
    let log = scene.model.log();
    let sizes: Vec<_> =
        log.requests.iter().filter(|it| wants_summary(it)).map(|it| it.bytes).collect();
    assert!(sizes.len() == 3 && sizes[0] > sizes[1] && sizes[1] > sizes[2], "{sizes:?}");
}

#[test]
fn a_failed_compaction_leaves_the_history_whole() {
    let scene = long_task(told(5000), 9, 15_000, vec![json!([]); 9]);
    scene.run(&["-y", TASK]).exits(1).says("the history is unchanged");
    assert_eq!(scene.requests().len(), 4);
    let scene = scene.again(json!(["ok"]));
    scene.run(&["--continue", "more"]).exits(0);
    assert!(scene.results()[0].len() > 15_000);
}

#[test]
fn a_task_too_long_by_itself_is_an_error_not_a_loop() {
    let scene = Scene::new(json!({"replies": [], "window": 3000}));
    scene.pipe("word ".repeat(9000).as_bytes(), &[]).exits(1).says("too long");
    assert_eq!(scene.requests().len(), 1);
}

#[test]
#[cfg(feature = "providers")]
fn the_window_comes_from_the_settings_if_the_server_does_not_tell() {
    let scene = long_task(json!({}), 3, 9000, vec![]);
    let scene = scene.file("~/.config/agentling/settings.json", "{\"context_tokens\": 5000}");
    scene.run(&["-y", TASK]).exits(0).says("compacting");
}

#[test]
#[cfg(feature = "review")]
fn the_compact_command_keeps_every_prompt() {
    let scene = Scene::new(json!(["one", "two", "My notes.", "three"]));
    let Some(terminal) = scene.conversation(&[]) else { return };
    has(terminal.say("/compact"), "nothing to compact");
    for line in ["first", "second", "/compact", "third"] {
        terminal.say(line);
    }
    let request = scene.last_request();
    let kept: Vec<_> =
        list(&request["messages"][0]["content"]).iter().map(|it| text(&it["text"])).collect();
    assert_eq!(kept[..2], ["first\n\n", "second\n\n"]);
    has(kept[2], "My notes.");
}

#[test]
fn the_models_own_words_are_no_sign_of_an_overflow() {
    let cut = json!({"content": "The function is too long", "stop_reason": "max_tokens"});
    let scene = Scene::calling([shell("true"), cut]);
    lacks(&scene.run(&["-y", "go"]).exits(1).stderr, "compacting");
}
