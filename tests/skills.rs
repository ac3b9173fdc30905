//! Lesson 8: AGENTS.md, skills and notes.

use crate::support::*;
use agentling::lessons::skills::front_matter::{field, split};

fn system(scene: &Scene) -> String {
    text(&scene.last_request()["system"]).to_string()
}

fn skill(name: &str, about: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: {about}\n---\nBody of {name}.\n\n---\n\nAfter a rule.\n"
    )
}

fn run_in(scene: &Scene, folder: &str) -> Outcome {
    scene.finish(
        scene.command(AGENT).current_dir(scene.scratch.path(folder)).arg("go").spawn().unwrap(),
    )
}

#[test]
fn instructions_join_from_the_root_down() {
    let scene = Scene::calling([]).file(".git/HEAD", "").file("../AGENTS.md", "above");
    let scene = scene.file("AGENTS.md", "\u{feff}outer\r\nrule").file("a/b/agents.md", "inner");
    let scene = scene.file("c/AGENTS.md", "beside");
    run_in(&scene, "a/b").exits(0);
    let system = system(&scene);
    assert!(system.find(":\nouter\nrule").unwrap() < system.find("inner").unwrap());
    assert!(!system.contains("above") && !system.contains("beside"));
}

#[test]
fn instructions_are_capped_and_the_nearest_survive() {
    let scene = Scene::calling([]).file(".git/HEAD", "").file("AGENTS.md", "界".repeat(20_000));
    let scene = scene.file("a/AGENTS.md", "nearest");
    run_in(&scene, "a").exits(0).says("cut, since instructions may take 32000 bytes");
    assert!(system(&scene).len() < 33_000 && system(&scene).ends_with("nearest"));
}

#[test]
fn instructions_cannot_be_a_link_to_a_secret() {
    for target in ["../home/secret.md", ".env"] {
        let scene = Scene::calling([]).file("~/secret.md", "walrus").file(".env", "walrus");
        let scene = scene.bash(&format!("ln -s {target} AGENTS.md"));
        scene.run(&["go"]).exits(0).says("skipped");
        lacks(system(&scene), "walrus");
    }
}

#[test]
fn skills_are_listed_from_every_shelf_and_loaded_on_demand() {
    let shelves = [".agents", ".claude", "~/.agents", "~/.claude", "~/.config/agentling"];
    let mut scene =
        Scene::calling(["s3", "nope"].map(|name| call("load_skill", json!({"name": name}))));
    for (number, shelf) in shelves.iter().enumerate() {
        let name = format!("s{number}");
        scene =
            scene.file(&format!("{shelf}/skills/{name}/SKILL.md"), skill(&name, "Use for: tests"));
    }
    let scene = scene.file("~/.agents/skills/s0/SKILL.md", skill("s0", "the loser"));
    let scene = scene.file(".agents/skills/bad/SKILL.md", "---\nname: bad\n---\n");
    scene.run(&["go"]).exits(0).says("bad/SKILL.md: it has no description");
    assert_eq!(system(&scene).matches(": Use for: tests").count(), 5);
    assert!(!system(&scene).contains("Body") && !system(&scene).contains("loser"));
    has(&scene.results()[0], "Body of s3.\n\n---\n\nAfter a rule.");
    has(&scene.results()[1], "no such skill");
}

#[test]
fn a_long_skill_is_cut_at_its_end_and_says_where_to_read_on() {
    let steps: String = (1..=3000).map(|number| format!("step {number}\n")).collect();
    let scene = Scene::calling([call("load_skill", json!({"name": "s"}))]);
    let scene = scene.file(".agents/skills/s/SKILL.md", skill("s", "x") + &steps);
    let result = &scene.results_of_run()[0];
    let line = result.rsplit_once("from line ").unwrap().1.trim_end_matches(']');
    let next = scene.read(".agents/skills/s/SKILL.md");
    has(result, next.lines().nth(line.parse::<usize>().unwrap() - 1).unwrap());
    lacks(result, "cut: ask");
}

#[test]
fn a_skill_saved_on_windows_loads() {
    let saved = "\u{feff}---\r\nDescription: >-\r\n  Two\r\n  lines\r\n---\r\nBody\r\n";
    let scene = Scene::calling([]).file(".claude/skills/folder/skill.md", saved);
    scene.results_of_run();
    assert!(system(&scene).ends_with("- folder: Two lines"));
}

#[test]
#[cfg(feature = "files")]
fn loading_a_skill_opens_its_folder_for_reading_only() {
    let [inside, link] =
        ["guide.md", "link"].map(|name| format!("../home/.agents/skills/s/{name}"));
    let load = call("load_skill", json!({"name": "s"}));
    let scene =
        Scene::calling([read(&inside), load, read(&inside), write(&inside, "x"), read(&link)]);
    let scene = scene.file("~/.agents/skills/s/SKILL.md", skill("s", "x")).file(&inside, "guide");
    let results =
        scene.file("~/secret", "walrus").bash(&format!("ln -s ~/secret {link}")).results_of_run();
    assert_eq!(results[2], "1\tguide\n");
    [0, 3, 4].iter().for_each(|refused| has(&results[*refused], "outside the project"));
}

#[test]
fn any_description_is_read_in_any_style() {
    for mut random in random::cases(2000) {
        let mut words = vec!["Use"];
        words.extend(
            (0..random.below(8))
                .map(|_| random.pick(&["for:", "it's", "\"x\"", "界", "---", "#1", "name:"])),
        );
        let about = words.join(" ");
        let written = match random.below(5) {
            0 => about.clone(),
            1 => json!(about).to_string(),
            2 => format!("'{}'", about.replace('\'', "''")),
            3 => words.join("\n  "),
            _ => format!("{}\n  {}", random.pick(&[">", ">-", "|", "|-"]), words.join("\n  ")),
        };
        let text = format!(
            "---\nmetadata:\n  name: inner\ndescription: {written}\nname: n\n---\nbody\n---"
        );
        let (head, body) = split(&text).unwrap();
        assert_eq!(
            (field(head, "description"), field(head, "name")),
            (Some(about), Some("n".into()))
        );
        assert_eq!(body, "body\n---");

        let noise = random.text(&["---", "\n", "name:", " ", "'", "\"", ">", "İ", "\r"], 12);
        let name = split(&noise).and_then(|(head, _)| field(head, "name"));
        assert!(name.is_none_or(|name| !name.contains('\n')));
    }
}

#[test]
fn notes_ask_first_and_last_for_this_project_alone() {
    let note = |text: &str| call("remember", json!({"note": text}));
    let scene = Scene::new(json!([
        note("unapproved"),
        note("use make"),
        note(&"x".repeat(9000)),
        "ok",
        "ok",
        "ok"
    ]));
    scene.run(&["go"]).exits(1).says("--yes");
    has(&scene.results_of_run()[1], "the notes are full");
    scene.run(&["go"]).exits(0);
    assert!(system(&scene).ends_with("Your notes:\n- use make"));
    assert_eq!(course::files_under(&scene.scratch.project).len(), 0);
    run_in(&scene, "~").exits(0);
    lacks(system(&scene), "use make");
}

#[test]
#[cfg(feature = "review")]
fn commands_show_skills_and_notes() {
    let scene = Scene::calling([call("remember", json!({"note": "use make"}))]);
    let scene = scene.file(".agents/skills/s/SKILL.md", skill("s", "For tests"));
    let Some(terminal) = scene.conversation(&["-y"]) else { return };
    has(terminal.say("/skills"), "- s: For tests");
    terminal.say("go");
    has(terminal.say("/memory"), "notes.md:\n- use make");
}

#[test]
#[cfg(feature = "files")]
fn a_linked_skill_does_not_open_the_folder_of_its_target() {
    let scene = Scene::calling([call("load_skill", json!({"name": "s"})), read("../home/diary")]);
    let scene = scene.file("~/s.md", skill("s", "x")).file("~/diary", "walrus");
    let scene = scene.bash("mkdir -p .claude/skills/s; ln -s ~/s.md .claude/skills/s/SKILL.md");
    let results = scene.results_of_run();
    has(&results[0], "Body of s.");
    has(&results[1], "outside the project");
}
