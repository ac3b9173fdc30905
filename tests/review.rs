//! Lesson 2: diffs, answers, modes and slash commands.

use crate::support::*;
use agentling::lessons::{files::write::Change, review::look::diff};

#[test]
fn a_write_shows_its_diff_in_colour_before_it_happens() {
    for no_colour in ["", "1"] {
        let scene = Scene::calling([read("f"), edit("f", "b", "\u{1b}[2J")]).file("f", "a\nb\n");
        let scene = scene.env("NO_COLOR", no_colour);
        let Some(terminal) = scene.terminal(&["go"]) else { return };
        terminal.wait_for("@@ -1,2 +1,2 @@\n a\n-b\n+\\u{1b}[2J\nWrite: f");
        assert_eq!(terminal.with_colours().contains("\u{1b}[31m-b"), no_colour.is_empty());
        assert_eq!(scene.read("f"), "a\nb\n");
        terminal.say("y");
        assert_eq!(scene.read("f"), "a\n\u{1b}[2J\n");
    }
}

/// Applies a unified diff, checking each line that it says the old text has.
fn apply(diff: &str, old: &str) -> String {
    let old: Vec<&str> = old.split_inclusive('\n').collect();
    let (mut new, mut at) = (String::new(), 0);
    let mut lines = diff.split_inclusive('\n').skip(2).peekable();
    while let Some(line) = lines.next() {
        let unended = lines.next_if(|next| next.starts_with('\\')).is_some();
        let (mark, text) = line[..line.len() - usize::from(unended)].split_at(1);
        if mark == "@" {
            let start: usize = line[4..].split([',', ' ']).next().unwrap().parse().unwrap();
            new.extend(old[at..start.max(1) - 1].iter().copied());
            at = start.max(1) - 1;
            continue;
        }
        if mark != "+" {
            assert_eq!(old[at], text);
            at += 1;
        }
        new += if mark == "-" { "" } else { text };
    }
    new + &old[at..].concat()
}

fn diff_of(old: &str, new: &str) -> String {
    diff(&Change { path: "f".into(), name: "f".into(), old: Some(old.into()), new: new.into() })
}

#[test]
fn any_diff_turns_the_old_text_into_the_new() {
    for mut random in random::cases(2000) {
        let pieces = ["a\n", "b\n", "c\r\n", "\n", "-- x\n", "+", "界"];
        let same = random.text(&pieces, 30);
        let [old, new] = [0; 2].map(|_| random.text(&pieces, 4) + &same + &random.text(&pieces, 4));
        assert_eq!(apply(&diff_of(&old, &new), &old), new);
    }
}

#[test]
fn a_huge_rewrite_still_has_a_true_diff() {
    let text =
        |step: usize| (0..50_000).map(|n| format!("{}\n", n * step % 9973)).collect::<String>();
    assert!(apply(&diff_of(&text(7), &text(11)), &text(7)) == text(11));
}

#[test]
fn one_answer_can_cover_a_file_or_all_edits_for_the_turn() {
    let turn = [write("a", "1"), write("a", "2"), write("b", "1"), write("c", "1"), json!("done")];
    let scene = Scene::calling(turn.into_iter().chain([write("a", "3"), write("d", "1")]));
    let Some(terminal) = scene.conversation(&[]) else { return };
    has(terminal.say("go"), "Write: a");
    let next = terminal.say("f");
    assert!(next.contains("Write: b") && !next.contains("Write: a"), "{next}");
    lacks(terminal.say("all"), "Write:");
    has(terminal.say("again"), "Write: a");
    has(terminal.say("all but this one"), "Write: d");
    terminal.say("n");
    assert!(scene.read("a") == "2" && scene.exists("c") && !scene.exists("d"));
    has(&scene.results()[4], "said: all but this one");
}

#[test]
fn always_covers_one_exact_command() {
    let scene = Scene::calling(["git status", "git status", "git status && touch m"].map(shell));
    let Some(terminal) = scene.terminal(&["go"]) else { return };
    let next = terminal.say("a");
    assert_eq!(next.matches("Run:").count(), 1);
    has(next, "Run: git status && touch m");
    assert!(!scene.exists("m"));
}

#[test]
fn accept_edits_still_asks_before_anything_that_runs() {
    let arguments = ["--mode", "accept-edits", "go"];
    let scene = Scene::calling([write("src/a", "x")]);
    scene.run(&arguments).exits(0).says("+x");
    assert!(scene.exists("src/a"));
    for path in [".git/hooks/pre-commit", ".mcp.json", "sub/../.MCP.json", "hooks/pre-push"] {
        let scene = Scene::calling([write(path, "x")])
            .bash("mkdir -p sub .git/hooks; ln -s .git/hooks hooks");
        scene.run(&arguments).exits(1).says("--yes");
        assert!(!scene.exists(path));
    }
    Scene::calling([shell("ls")]).run(&arguments).exits(1);
}

#[test]
fn plan_mode_changes_and_runs_nothing_even_with_yes() {
    let scene = Scene::calling([read("f"), write("f", "new"), shell("touch m")]).file("f", "old");
    scene.run(&["--yes", "--mode", "plan", "go"]).exits(0);
    has(&scene.requests()[0]["messages"], "Plan mode");
    assert_eq!(scene.results().iter().filter(|result| result.contains("Plan mode")).count(), 2);
    assert!(scene.read("f") == "old" && !scene.exists("m"));
    scene.run(&["--mode", "wild", "go"]).exits(2).says("ask, accept-edits and plan");
}

#[test]
fn slash_commands_are_for_the_user_and_the_rest_is_for_the_model() {
    let scene = Scene::new(json!(["one", [], "two", "three"]));
    let Some(terminal) = scene.conversation(&[]) else { return };
    let help = terminal.say("/help");
    for name in "/help /tools /status /model /mode /diff /undo /new /quit".split(' ') {
        has(&help, &format!("\n{name} "));
    }
    has(terminal.say("/tools"), "shell, finished, read_file");
    has(terminal.say("/oops now"), "no such command");
    terminal.say("/model other");
    terminal.say("/mode accept-edits");
    let status = terminal.say("/status");
    for part in ["other", &scene.model.address, "accept-edits", "/project", ".config/agentling"] {
        has(&status, part);
    }
    assert_eq!(scene.requests().len(), 0);

    has(terminal.say("/src/main.rs is broken"), "one");
    has(terminal.say("say nothing"), "no whole answer");
    has(terminal.say("and now?"), "two");
    assert_eq!(list(&scene.last_request()["messages"]).len(), 4);
    terminal.say("/new");
    terminal.say("fresh");
    assert_eq!(list(&scene.last_request()["messages"]).len(), 1);
    assert_eq!(scene.last_request()["model"], "other");
    terminal.press(&["C-d"]);
    terminal.exits(0);
}

#[test]
fn undo_takes_back_writes_but_never_the_users_edits() {
    let calls = [write("kept", "1\n"), write("new", "1\n"), read("old"), edit("old", "a", "b")];
    let scene = Scene::calling(calls).file("old", "a\r\n");
    let Some(terminal) = scene.conversation(&["-y"]) else { return };
    terminal.say("go");
    has(terminal.say("/diff"), "-a\n+b\nfiles changed: 3");
    scene.scratch.write("kept", "mine").unwrap();
    has(terminal.say("/undo"), "undid the last change to old");
    terminal.say("/undo");
    has(terminal.say("/undo"), "kept has been edited since");
    has(terminal.say("/undo"), "nothing to undo");
    assert!(scene.read("old") == "a\r\n" && !scene.exists("new") && scene.read("kept") == "mine");
}

#[test]
fn a_new_conversation_must_read_again() {
    let scene = Scene::calling([read("f"), json!("read it"), write("f", "x")]).file("f", "old");
    let Some(terminal) = scene.conversation(&["-y"]) else { return };
    terminal.say("read");
    terminal.say("/new");
    has(terminal.say("write"), "read it again");
}
