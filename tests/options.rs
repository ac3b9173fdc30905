//! The command line, piped input and exit statuses.

use crate::support::*;

#[test]
fn help_and_version_need_no_model() {
    let scene = Scene::calling([]).env("ANTHROPIC_BASE_URL", "");
    let help = scene.run(&["-h"]).exits(0).stdout.clone();
    has(&help, "--max-steps");
    assert_eq!(help.contains("--mode "), cfg!(feature = "review"));
    assert_eq!(help.contains("--plain"), cfg!(feature = "tui"));
    has(&scene.run(&["--version"]).exits(0).stdout, env!("CARGO_PKG_VERSION"));
}

#[test]
fn bad_usage_is_named_and_sends_nothing() {
    let scene = Scene::calling([]);
    scene.run(&["go", "--yess"]).exits(2).says("unknown option --yess");
    scene.run(&["go", "--model"]).exits(2).says("--model needs a value");
    scene.run(&["--timeout", "soon", "go"]).exits(2).says("--timeout needs a whole number");
    scene.run(&[]).exits(2).says("terminal");
    assert_eq!(scene.requests().len(), 0);
}

#[test]
fn after_two_dashes_everything_is_the_prompt() {
    let scene = Scene::calling([]);
    scene.run(&["-m", "other", "what", "is", "--", "--help", "-y"]).exits(0);
    let request = scene.last_request();
    assert_eq!(request["messages"][0]["content"][0]["text"], "what is --help -y");
    assert_eq!(request["model"], "other");
}

#[test]
fn piped_input_joins_the_prompt_up_to_a_limit() {
    let scene = Scene::calling([]);
    scene.pipe(&[b'x'; 1_000_001], &["go"]).exits(2).says("over 1,000,000 bytes");
    scene.pipe(b"caf\xe9\n", &["explain"]).exits(0);
    assert_eq!(scene.last_request()["messages"][0]["content"][0]["text"], "explain\n\ncaf\u{fffd}");
}

#[test]
fn with_no_model_it_says_how_to_get_one() {
    // Lesson 6 would look for Ollama. The practice model is a server that is not one.
    let scene = Scene::calling([]).env("ANTHROPIC_BASE_URL", "").env("OLLAMA_HOST", "$MODEL");
    let outcome = scene.run(&["go"]);
    outcome.exits(2).says("cargo course demo").says("export ANTHROPIC_API_KEY=").says("ollama");
}

#[test]
fn a_reader_that_goes_away_causes_no_panic() {
    let scene = Scene::new(json!([{"status": 401, "body": "no", "delay_ms": 100}]));
    let mut child = scene.start(&["go"]);
    drop(child.stderr.take());
    scene.finish(child).exits(1);
}
