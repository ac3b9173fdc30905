//! Lesson 7: saving, resuming and reporting.

use crate::support::*;
use agentling::lessons::context::store::records;
use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf};

const FOLDER: &str = "~/.local/state/agentling/conversations";
const SAMPLE: &str = include_str!("fixtures/conversation-v1.jsonl");

pub fn saved(scene: &Scene) -> Vec<PathBuf> {
    course::files_under(&scene.scratch.path(FOLDER))
}

#[test]
fn a_conversation_is_saved_privately_and_goes_on() {
    let scene = Scene::calling([json!([{"thinking": "hm"}, shell("echo once >> log")])]);
    scene.run(&["-y", "first"]).exits(0);
    let file = saved(&scene).remove(0);
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let before = fs::read(&file).unwrap();

    // A changed system prompt would void the saved thinking's signature.
    let scene = scene.again(json!(["again"])).file("AGENTS.md", "Be brief.");
    scene.run(&["--continue", "second"]).exits(0);
    assert_eq!(list(&scene.last_request()["messages"]).len(), 5);
    assert!(fs::read(&file).unwrap().starts_with(&before));
    assert_eq!((saved(&scene).len(), scene.read("log")), (1, "once\n".into()));
}

#[test]
fn continue_takes_this_folders_latest() {
    let scene = Scene::new(json!(vec!["ok"; 4])).file("sub/x", "");
    scene.run(&["--continue", "go"]).exits(2).says("no conversation");
    scene.run(&["--resume", "../x", "go"]).exits(2).says("no saved conversation");
    scene.run(&["older"]).exits(0);
    scene.run(&["newer"]).exits(0);
    let elsewhere =
        scene.command(AGENT).current_dir(scene.scratch.path("sub")).arg("other").spawn();
    scene.finish(elsewhere.unwrap()).exits(0);
    scene.run(&["--continue", "go"]).exits(0);
    assert_eq!(scene.last_request()["messages"][0]["content"][0]["text"], "newer");
}

#[test]
fn the_sample_of_format_1_resumes_however_an_editor_saved_it() {
    for sample in [SAMPLE.to_string(), format!("\u{feff}{}\r\n", SAMPLE.replace('\n', "\r\n"))] {
        let scene = Scene::calling([]).file(&format!("{FOLDER}/old.jsonl"), sample);
        scene.run(&["--resume", "old", "go on"]).exits(0);
        has(&scene.last_request()["messages"][0], "There are two folders.");
        assert_eq!(scene.results()[0], "3\n[exit status: 0]");
        has(&scene.results()[1], "may or may not have run");
    }
}

#[test]
fn a_file_cut_at_any_byte_of_its_last_record_resumes_twice() {
    let last =
        "{\"role\":\"user\",\"content\":[{\"type\":\"text\",\"text\":\"界\\n\",\"x\":true}]}\n";
    let start: String = SAMPLE.split_inclusive('\n').take(5).collect();
    let scene = Scene::new(json!(vec!["ok"; 2 * last.len()]));
    for cut in 0..last.len() {
        let bytes = [start.as_bytes(), &last.as_bytes()[..cut]].concat();
        scene.scratch.write(format!("{FOLDER}/cut.jsonl"), bytes).unwrap();
        scene.run(&["--resume", "cut", "once"]).exits(0);
        scene.run(&["--resume", "cut", "twice"]).exits(0);
        let whole = usize::from(cut == last.len() - 1);
        assert_eq!(list(&scene.last_request()["messages"]).len(), 6 + whole, "cut at {cut}");
    }
}

#[test]
fn any_damage_gives_records_or_an_error_and_a_cut_loses_only_the_end() {
    let scene = Scene::calling([]).file("whole", SAMPLE);
    let (path, whole) =
        (scene.scratch.path("damaged"), records(&scene.scratch.path("whole")).unwrap());
    for mut random in random::cases(1000) {
        let mut bytes = SAMPLE.as_bytes()[..70 + random.below(SAMPLE.len() - 70)].to_vec();
        fs::write(&path, &bytes).unwrap();
        assert!(whole.starts_with(&records(&path).unwrap()));
        let place = random.below(bytes.len());
        bytes[place] = random.pick(b"\n\"{}[],:\\\0\xff7");
        fs::write(&path, &bytes).unwrap();
        match records(&path) {
            Ok(records) => assert!(records.iter().all(Value::is_object)),
            Err(why) => has(why, "damaged"),
        }
    }
}

#[test]
fn damage_and_a_later_format_are_refused_and_left_alone() {
    let cases = [
        (SAMPLE.replace("sub-agent\",", "\"?"), "record 4"),
        (SAMPLE.replace(":1,", ":2,"), "format 1"),
    ];
    for (content, cause) in cases {
        let path = format!("{FOLDER}/old.jsonl");
        let scene = Scene::calling([]).file(&path, &content);
        scene.run(&["--resume", "old", "go"]).exits(2).says("old.jsonl").says(cause);
        assert_eq!(scene.read(&path), content);
    }
}

#[test]
fn after_a_kill_no_tool_runs_twice_and_while_alive_nobody_joins() {
    let scene =
        Scene::calling([json!([shell("echo 1 | tee -a log"), shell("echo 2 >> log; sleep 300")])]);
    let mut agent = scene.start(&["-y", "go"]);
    assert!(eventually(|| scene.exists("log") && scene.read("log") == "1\n2\n"));
    scene.run(&["--continue", "me too"]).exits(2).says("another agent is using");
    agent.kill().and_then(|()| agent.wait()).unwrap();
    scene.run(&["-y", "--continue", "go on"]).exits(0);
    assert_eq!(scene.results()[0], "1\n[exit status: 0]");
    has(&scene.results()[1], "may or may not have run");
    assert_eq!(scene.read("log"), "1\n2\n");
}

#[test]
fn two_agents_in_one_folder_keep_their_own_records() {
    let scene = Scene::new(json!(vec!["ok"; 2]));
    for agent in [scene.start(&["left"]), scene.start(&["right"])] {
        scene.finish(agent).exits(0);
    }
    let lengths: Vec<_> = saved(&scene).iter().map(|file| records(file).unwrap().len()).collect();
    assert_eq!(lengths, [3, 3]);
}

#[test]
fn a_failed_save_is_reported_once() {
    let outcome = Scene::calling([shell("true")]).file("~/.local", "a file").run(&["-y", "go"]);
    assert_eq!(outcome.exits(0).stderr.matches("not being saved").count(), 1);
}

#[test]
fn json_reports_success_and_failure() {
    let usage = json!({"input_tokens": 5, "cache_read_input_tokens": 20, "output_tokens": 7});
    let calls = json!([write("a", "1"), write("../b", "1"), shell("echo wrote c")]);
    let steps = json!([{"content": calls, "usage": usage}, {"content": "é\u{9b}", "usage": usage}]);
    let outcome = Scene::new(steps).run(&["-y", "--json", "go"]);
    let report: Value =
        outcome.exits(0).says("50 in, 40 of them cached, 14 out").stdout.parse().unwrap();
    assert_eq!(
        json!([report["success"], report["answer"], report["calls"]]),
        json!([true, "é\\u{9b}", 3])
    );
    assert_eq!(
        report["files_changed"],
        if cfg!(feature = "files") { json!(["a"]) } else { json!([]) }
    );
    assert_eq!(report["tokens"], json!({"input": 50, "cached": 40, "output": 14}));
    assert!(report["seconds"].is_f64());

    let outcome = Scene::new(json!([{"status": 401, "body": "no"}])).run(&["--json", "go"]);
    let report: Value = outcome.exits(1).stdout.parse().unwrap();
    assert_eq!(report["success"], false);
    has(&report["error"], "401");
}

#[test]
#[cfg(feature = "review")]
fn commands_list_export_and_measure() {
    let routes = json!({"/v1/models/practice": {"max_input_tokens": 50_000}});
    let scene = Scene::new(json!({"replies": [shell("echo hi"), "one", "two"], "routes": routes}));
    let Some(terminal) = scene.conversation(&["-y"]) else { return };
    has(terminal.say("/export"), "nothing has been saved");
    terminal.say("first task");
    has(terminal.say("/usage"), "[#...................] about");
    has(terminal.screen(), "of 50000");
    terminal.say("/export");
    let page = fs::read_to_string(saved(&scene).pop().unwrap()).unwrap();
    has(&page, "**user:** first task");
    has(&page, "    ← hi\n");
    terminal.say("/new");
    terminal.say("second task");
    let listed = terminal.say("/sessions");
    assert!(listed.find("second task").unwrap() < listed.find("first task").unwrap());
}
