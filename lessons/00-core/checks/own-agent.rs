//! Hint: the body of the loop is `round-trip` again. Collect the results in a Vec, and return
//! when it is empty. In `run`, Command::new("bash").args(["-c", command]).output() does the work.

use kit::shell;
use serde_json::{Value, json};

/// What the agent printed, whether it made the file `a`, and the last history that it sent.
fn try_it(script: Value, typed: &str) -> (String, bool, String) {
    let (_, model) = kit::scripted(script);
    let (output, scratch) = kit::run_program(&model.address, &["the task"], typed);
    let sent = kit::requests(&model).pop().expect("the model was sent nothing");
    let printed = String::from_utf8_lossy(&output.stdout).to_string();
    (printed, scratch.path("a").exists(), sent["messages"].to_string())
}

#[test]
fn goes_round_until_the_model_is_done() {
    let script =
        json!([[shell("touch a"), shell("expr 40 + 2")], shell("ls no''where"), "All done."]);
    let (printed, made, sent) = try_it(script, "y\ny\ny\n");
    assert!(made, "the approved command did not run");
    assert!(sent.contains("42\\n"), "the model was not sent the second command's output");
    assert!(sent.contains("nowhere"), "the model needs stderr too, to learn what went wrong");
    assert!(printed.contains("All done."), "print the model's text");
}

#[test]
fn runs_nothing_without_a_yes() {
    for typed in ["n\n", "\n", ""] {
        let (printed, made, _) = try_it(json!([shell("touch a"), "Very well."]), typed);
        assert!(!made, "the answer was {typed:?}, and the command ran");
        assert!(printed.contains("touch a"), "show the command before you ask");
        assert!(printed.contains("Very well."), "a declined call still needs a result");
    }
}
