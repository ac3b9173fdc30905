//! Lesson 9: the plan, questions, sub-agents and background jobs.

use crate::support::*;

fn todo(status: &str) -> Value {
    call(
        "todo",
        json!({"items": [{"text": "look", "status": "done"}, {"text": "fix", "status": status}]}),
    )
}

fn task(prompt: &str) -> Value {
    call("task", json!({"prompt": prompt}))
}

#[test]
fn the_plan_is_checked_and_shown() {
    let scene = Scene::calling([todo("in_progress"), todo("soon")]);
    scene.run(&["go"]).exits(0).says("[x] look\n[>] fix");
    has(&scene.results()[1], "needs a status");
}

#[test]
#[cfg(all(feature = "context", feature = "review"))]
fn the_plan_survives_compaction_and_a_sub_agent_but_not_a_new_conversation() {
    let scene = Scene::new(json!([todo("pending"), task("x"), "sub", "ok", "notes", "ok", "ok"]));
    let Some(terminal) = scene.conversation(&[]) else { return };
    terminal.say("go");
    terminal.say("/compact");
    terminal.say("go on");
    has(scene.last_request(), "Your plan is still:\\n[x] look\\n[ ] fix");
    has(terminal.say("/plan"), "[ ] fix");
    terminal.enter("/quit");
    terminal.exits(0);
    let Some(terminal) = scene.conversation(&["--continue"]) else { return };
    has(terminal.say("/plan"), "[ ] fix");
    terminal.say("/new");
    terminal.say("other");
    lacks(scene.last_request(), "Your plan");
    lacks(terminal.say("/plan"), "fix");
}

#[test]
fn a_question_is_answered_by_number_or_in_words_or_by_nobody() {
    let ask = || call("ask_user", json!({"question": "Which?", "options": ["red", "blue"]}));
    has(&Scene::calling([ask()]).results_of_run()[0], "Nobody is there");
    let scene = Scene::calling([ask(), ask()]);
    let Some(terminal) = scene.terminal(&["-y", "go"]) else { return };
    terminal.wait_for("The model asks: Which?\n1 red / 2 blue");
    terminal.say("2");
    terminal.say("green");
    assert_eq!(scene.results(), ["The user answered: 2 blue", "The user answered: green"]);
}

#[test]
fn a_sub_agent_starts_fresh_and_returns_only_its_summary() {
    let steps = [task("look"), shell("echo de''tail"), task("deeper"), finished("found it")];
    let scene = Scene::calling(steps);
    scene.run(&["-y", "parent's task"]).exits(0).says("↳ shell");
    let requests = scene.requests();
    lacks(&requests[1], "parent's task");
    has(&requests[3], "detail");
    has(&requests[3], "no tool named \\\"task\\\"");
    assert_eq!(scene.results(), ["The sub-agent reports:\nfound it"]);
    lacks(&requests[4], "tail");

    if cfg!(feature = "context") {
        let scene = scene.again(json!(["ok"]));
        scene.run(&["--continue", "more"]).exits(0);
        lacks(scene.last_request(), "tail");
    }
}

#[test]
fn a_sub_agent_and_a_job_need_the_same_approvals() {
    let background = call("background", json!({"command": "touch a"}));
    for steps in [vec![task("x"), shell("touch a")], vec![background]] {
        let scene = Scene::calling(steps);
        scene.run(&["go"]).exits(1).says("--yes");
        assert!(!scene.exists("a"));
    }
}

#[test]
fn a_job_outlives_its_call_but_not_a_stop_or_the_agent() {
    let start = |command: &str| call("background", json!({"command": command}));
    let job = |id, stop| call("job", json!({"id": id, "stop": stop}));
    let scene = Scene::calling([
        start("echo up; yes | head -c 9000000; echo last; echo $$ > one; sleep 300"),
        start("sleep 300 & echo $! > two; wait"),
        start("exit 3"),
        shell("until [ -s one ] && [ -s two ]; do sleep 0.1; done"),
        job(1, false),
        job(1, true),
        shell("kill -0 $(cat one)"),
        job(3, false),
        job(9, false),
    ]);
    let results = scene.results_of_run();
    assert!(results[4].starts_with("up\n") && results[4].contains("last\n[job 1: running]"));
    assert!(results[4].len() < 16_100);
    has(&results[5], "[job 1: stopped]");
    has(&results[6], "No such process");
    has(&results[7], "[job 3: exit status: 3]");
    has(&results[8], "the number of a job");
    ends(&scene, "two");
}

#[test]
#[cfg(feature = "review")]
fn jobs_are_limited_and_listed() {
    let start = |number| call("background", json!({"command": format!("sleep 30{number}")}));
    let scene = Scene::calling((1..=9).map(start));
    let Some(terminal) = scene.conversation(&["-y"]) else { return };
    has(terminal.say("go"), "8 jobs are running");
    has(terminal.say("/jobs"), "8 sleep 308 (running)");
}

#[test]
#[cfg(feature = "files")]
fn a_parent_cannot_overwrite_what_its_sub_agent_wrote() {
    let by_sub_agent = [read("a"), write("a", "theirs"), json!("edited")];
    let steps = [&[read("a"), task("edit a")], &by_sub_agent[..], &[write("a", "stale")]].concat();
    let scene = Scene::calling(steps).file("a", "old");
    has(&scene.results_of_run()[2], "read it again");
    assert_eq!(scene.read("a"), "theirs");
}

#[test]
#[cfg(feature = "tui")]
fn the_full_screen_takes_a_typed_answer_whole() {
    let scene = Scene::calling([call("ask_user", json!({"question": "Which database?"}))]);
    let Some(terminal) = scene.terminal(&[]) else { return };
    terminal.wait_for("Ctrl-O");
    terminal.enter("go");
    terminal.wait_for("The model asks");
    terminal.enter("not postgres");
    terminal.wait_for("done");
    assert_eq!(scene.results(), ["The user answered: not postgres"]);
}
