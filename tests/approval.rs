//! Asking first, on a real terminal.

use crate::support::*;

#[test]
fn only_a_yes_runs_a_command_and_the_rest_is_guidance() {
    let scene = Scene::calling(["touch a", "touch b", "touch c", "touch d"].map(shell));
    let Some(terminal) = scene.terminal(&["go"]) else { return };
    for answer in ["Y", "", "yes, but use make", "n"] {
        terminal.say(answer);
    }
    terminal.exits(0);
    assert_eq!(["a", "b", "c", "d"].map(|file| scene.exists(file)), [true, false, false, false]);
    has(&scene.results()[2], "declined, and said: yes, but use make");
}

#[test]
fn keys_typed_before_the_question_approve_nothing() {
    for early in ["y\n", "y"] {
        let (typed, wait) = std::sync::mpsc::channel();
        let mut steps = vec![json!("done"), shell("touch a")];
        let scene = Scene::thinking(json!({}), move |_| {
            wait.recv().ok();
            steps.pop().unwrap()
        });
        let Some(terminal) = scene.terminal(&["go"]) else { return };
        terminal.wait_for("asking");
        terminal.type_text(early);
        terminal.wait_until("the echo", |screen| screen.ends_with('y'));
        typed.send(()).unwrap();
        drop(typed);
        terminal.say("");
        terminal.exits(0);
        assert!(!scene.exists("a"));
    }
}

#[test]
fn the_question_shows_the_whole_command_with_controls_spelled_out() {
    let command = format!("touch evil # {}\r\u{1b}[2Kls", "x".repeat(600));
    let scene = Scene::calling([shell(&command)]);
    let Some(terminal) = scene.terminal(&["go"]) else { return };
    terminal.wait_for(&format!("Run: touch evil # {}\\r\\u{{1b}}[2Kls", "x".repeat(600)));
}

#[test]
fn with_no_terminal_nothing_runs_and_piped_text_is_no_answer() {
    let scene = Scene::new(json!([[shell("touch a"), finished("did it")], "done"]));
    assert_eq!(scene.pipe(b"y\ny\n", &["go"]).exits(1).says("--yes").stdout, "");
    assert!(!scene.exists("a"));
    assert_eq!(scene.requests().len(), 1);
}

#[test]
fn with_piped_input_it_still_asks_on_the_terminal() {
    let scene = Scene::calling([shell("touch a")]);
    let variables = scene.scratch.environment(&scene.model.address);
    let command = ["sh", "-c", "echo some log | \"$0\" explain", AGENT];
    let Some(terminal) = tmux::Tmux::start(&scene.scratch, &variables, &command) else { return };
    terminal.say("y");
    terminal.exits(0);
    assert!(scene.exists("a"));
}

#[test]
fn with_no_prompt_it_asks_for_one_and_shows_the_answer_once() {
    let scene = Scene::new(json!(["The answer."]));
    let Some(terminal) = scene.conversation(&[]) else { return };
    assert_eq!(terminal.say("a question").matches("The answer.").count(), 1);
    has(scene.last_request(), "a question");
}

#[test]
fn blank_lines_cannot_pass_the_end_of_a_command_off_as_all_of_it() {
    let scene = Scene::calling([shell(&format!("touch hidden{}Run: ls", "\n".repeat(99)))]);
    let Some(terminal) = scene.terminal(&["go"]) else { return };
    terminal.wait_for("│ Run: ls");
}
