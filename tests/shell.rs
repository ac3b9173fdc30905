//! Commands that hang, flood, leave children or look for keys.

use crate::support::*;

fn result_of(command: &str) -> String {
    Scene::calling([shell(command)]).results_of_run().remove(0)
}

fn timed_out(command: &str) -> (Scene, String) {
    let scene = Scene::calling([shell(command)]);
    scene.run(&["-y", "--timeout", "1", "go"]).exits(0);
    let result = scene.results().remove(0);
    (scene, result)
}

#[test]
fn a_silent_command_still_has_a_result() {
    assert_eq!(result_of("true"), "[exit status: 0]");
}

#[test]
fn stdout_and_stderr_keep_their_order() {
    assert_eq!(
        result_of("echo a; echo b > /dev/stderr; echo c; exit 3"),
        "a\nb\nc\n[exit status: 3]"
    );
}

#[test]
fn a_background_job_neither_delays_the_call_nor_outlives_it() {
    let scene = Scene::calling([shell("sleep 300 & echo $! > pid; echo ok")]);
    assert_eq!(scene.results_of_run(), ["ok\n[exit status: 0]"]);
    ends(&scene, "pid");
    has(&scene.last_request()["tools"][0]["description"], "Background jobs end with it");
}

#[test]
fn nothing_waits_for_a_keyboard_a_pager_or_an_editor() {
    let commands = ["cat", "git log", "touch new; git add new; git commit", "read x < /dev/tty"];
    let scene = Scene::calling(commands.map(shell)).env("EDITOR", "sleep 300").bash(
        "git init -q; git config user.name t; git config user.email t@example.com
         git commit -q --allow-empty -m \"$(seq 500)\"",
    );
    let Some(terminal) = scene.terminal(&["-y", "go"]) else { return };
    terminal.exits(0);
    let results = scene.results();
    assert_eq!(results[0], "[exit status: 0]");
    has(&results[1], "500");
    has(&results[2], "[exit status: 1]");
    has(&results[3], "[exit status: 1]");
}

#[test]
fn a_timeout_keeps_the_output_and_ends_the_children() {
    let (scene, result) = timed_out("echo a; (sleep 300; touch late) & echo $! > pid; wait");
    assert_eq!(result, "a\n[timed out after 1 s]");
    ends(&scene, "pid");
    assert!(!scene.exists("late"));
}

#[test]
fn a_command_that_leaves_the_group_still_times_out() {
    let (scene, result) = timed_out("echo a; echo $$ > pid; exec perl -e 'setpgrp; sleep 300'");
    assert_eq!(result, "a\n[timed out after 1 s]");
    ends(&scene, "pid");
}

#[test]
fn children_end_however_the_agent_dies() {
    for death in ["INT", "HUP", "TERM", "KILL"] {
        let scene = Scene::calling([shell("sleep 300 & echo $! > p; mv p pid; wait")]);
        let Some(terminal) = scene.terminal(&["-y", "go"]) else { return };
        assert!(eventually(|| scene.exists("pid")));
        match death {
            "INT" => terminal.press(&["C-c"]),
            "HUP" => drop(terminal.control(&["kill-server"])),
            _ => signal(death, terminal.agent()),
        }
        ends(&scene, "pid");
        if death == "INT" {
            terminal.exits(130);
        }
    }
}

#[test]
fn a_flood_keeps_its_head_and_tail_in_flat_memory() {
    let flood = "echo FIRST; yes | head -c 200000000; echo BROKEN >&2; exit 1";
    let memory = || shell("ps -o rss= -p $PPID");
    let watch = "yes | head -c 200000000; ps -o rss= -p $PPID";
    let results = Scene::calling([shell(flood), memory(), shell(watch)]).results_of_run();
    assert!(results[0].starts_with("FIRST") && results[0].ends_with("BROKEN\n[exit status: 1]"));
    has(&results[0], "cut");
    assert!(results[0].len() < 16_100);
    let kilobytes =
        |result: &str| result.lines().nth_back(1).unwrap().trim().parse::<u64>().unwrap();
    assert!(kilobytes(&results[2]) < kilobytes(&results[1]) + 4000);
}

#[test]
fn any_bytes_become_valid_text() {
    assert_eq!(result_of(r"printf 'a\377\000b'"), "a\u{fffd}\0b[exit status: 0]");
    let text = "é界🙂".repeat(4);
    for limit in 0..text.len() {
        let short = agentling::text::shorten(&text, limit, "|");
        let (head, tail) = short.split_once('|').unwrap();
        assert!(text.starts_with(head) && text.ends_with(tail) && short.len() <= limit + 1);
    }
}

#[test]
fn keys_reach_no_result_screen_or_file() {
    let other = "sk-other-0123456789";
    // The last command puts a key across the place where a long result is cut.
    let commands = ["env | rev", "env", "cat copy", "head -c 7990 /dev/zero; cat copy; seq 99999"];
    let scene = Scene::calling(commands.map(shell)).file("copy", format!("{KEY} {other}"));
    let scene = scene.env("ANTHROPIC_API_KEY", KEY).env("OPENAI_API_KEY", other);
    let outcome = scene.pipe(KEY.as_bytes(), &["-y", "--wire", "go"]);
    has(&scene.results()[2], "[redacted] [redacted]");
    let saved = course::files_under(&scene.scratch.home).into_iter();
    let saved: String = saved.map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let everything = format!("{}{}{saved}", outcome.exits(0).stderr, scene.last_request());
    for part in ["sk-dummy", "sk-other", "ymmud", "rehto"] {
        lacks(&everything, part);
    }
}
