//! The chapters cannot drift from the code: excerpts match the source, transcripts match the
//! demos, and links lead somewhere.

use crate::support::{tmux::Tmux, *};
use course::{chapter, demo::Demo, files_under, root};
use std::fs::{self, read_to_string};
use std::path::{Path, PathBuf};

/// Which of `lesson1` to `lesson10` this build has, and which topics.
const STAGES: [(bool, bool); 10] = [
    (cfg!(feature = "lesson1"), cfg!(feature = "files")),
    (cfg!(feature = "lesson2"), cfg!(feature = "review")),
    (cfg!(feature = "lesson3"), cfg!(feature = "streaming")),
    (cfg!(feature = "lesson4"), cfg!(feature = "mcp")),
    (cfg!(feature = "lesson5"), cfg!(feature = "tui")),
    (cfg!(feature = "lesson6"), cfg!(feature = "providers")),
    (cfg!(feature = "lesson7"), cfg!(feature = "context")),
    (cfg!(feature = "lesson8"), cfg!(feature = "skills")),
    (cfg!(feature = "lesson9"), cfg!(feature = "planning")),
    (cfg!(feature = "lesson10"), cfg!(feature = "small-models")),
];

pub fn pages() -> Vec<(PathBuf, String)> {
    let mut files = files_under(&root().join("lessons"));
    files.retain(|file| file.extension().is_some_and(|extension| extension == "md"));
    files.push(root().join("README.md"));
    files.into_iter().map(|file| (file.clone(), read_to_string(file).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("\n```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A Rust block starts with `// FILE`. A line `// …` stands for lines left out.
#[test]
fn every_rust_block_is_an_excerpt_of_the_file_it_names() {
    let unindent =
        |code: &str| code.lines().map(|line| format!("{}\n", line.trim())).collect::<String>();
    let mut checked = 0;
    for (path, page) in pages() {
        for block in blocks(&page, "rust") {
            let (name, code) = block.split_once('\n').unwrap();
            let file = root().join(name.trim_start_matches("// "));
            let source =
                read_to_string(file).unwrap_or_else(|_| panic!("{path:?}: no file {name}"));
            let source = unindent(&source);
            let mut rest = source.as_str();
            for part in unindent(code).split("// …\n") {
                let found = rest.split_once(part);
                rest = found.unwrap_or_else(|| panic!("{path:?}: not in {name}:\n{part}")).1;
            }
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn every_link_leads_somewhere() {
    for (path, page) in pages() {
        let prose: String = page.split("\n```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            if link.starts_with("https://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{path:?} links to {link}");
            assert!(
                anchor.is_empty() || anchors(&target).contains(&anchor.into()),
                "{path:?}: {link}"
            );
        }
    }
}

#[test]
fn every_exercise_is_set_by_its_chapter_and_every_check_names_one() {
    let exercises = course::exercise::all();
    assert!(!exercises.is_empty());
    for exercise in &exercises {
        let page = read_to_string(chapter(exercise.stage).join("README.md")).unwrap();
        has(page, &format!("cargo course check {}", exercise.name));
        assert!(exercise.hint().starts_with("Hint: "), "{} has no hint", exercise.name);
    }
    for (path, page) in pages() {
        for command in ["cargo course check ", "--bin "] {
            for rest in page.split(command).skip(1).filter(|it| it.starts_with(char::is_lowercase))
            {
                let name =
                    rest.split([' ', '`', '\n']).next().unwrap().trim_end_matches("-solution");
                assert!(exercises.iter().any(|it| it.name == name), "{path:?} names {name}");
            }
        }
    }
}

#[test]
fn the_first_agent_fits_in_80_lines() {
    let source = read_to_string(chapter(0).join("solutions/own-agent.rs")).unwrap();
    assert!(source.lines().count() <= 80);
}

fn anchors(page: &Path) -> Vec<String> {
    let slug = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    read_to_string(page).unwrap().lines().filter(|line| line.starts_with('#')).map(slug).collect()
}

/// Checks the chapter of the stage that was built; CI builds each in turn.
/// After a deliberate change, `BLESS=1 cargo test --features lessonN book` rewrites it.
#[test]
fn the_transcript_is_what_the_demo_prints() {
    let stage = STAGES.iter().filter(|(lesson, _)| *lesson).count();
    let demo = Demo::prepare(stage, 0).unwrap();
    let arguments = demo.arguments(true);
    let command: Vec<_> = [AGENT].into_iter().chain(arguments.iter().map(String::as_str)).collect();
    let Some(terminal) = Tmux::start(&demo.scratch, &demo.environment(), &command) else { return };
    if stage == 5 {
        terminal.control(&["resize-window", "-y", "22"]);
    }
    // Each entry waits for a cue and types a line. One with no line keeps the screen as it is.
    let (mut seen, mut picture) = (0, None);
    for entry in list(&demo.script["typed"]) {
        let cue = text(&entry[0]);
        if stage == 5 {
            terminal.wait_until(cue, |all| all.contains(cue) && all.contains("Ctrl-O"));
        } else {
            terminal.wait_until(cue, |all| all[seen..].contains(cue) && all.ends_with('>'));
            seen = terminal.screen().len();
        }
        match entry[1].as_str() {
            Some(key) if stage == 5 && key.len() == 1 => terminal.type_text(key),
            Some(line) => terminal.enter(line),
            None => picture = Some((terminal.screen(), terminal.with_colours())),
        }
    }
    terminal.exits(0);
    assert_eq!(demo.model.log().refusals, [""; 0]);
    // A topic built alone is no chapter's stage: the demo must work, but may print otherwise.
    if STAGES.iter().any(|(lesson, topic)| lesson != topic) {
        return;
    }

    let (screen, coloured) = picture.unwrap_or((terminal.screen(), String::new()));
    let screen = screen.replace("\n[exit 0]", "");
    let screen = screen.replace(demo.scratch.top.to_str().unwrap(), "/tmp/demo");
    let screen = screen.replace(&demo.model.address, "http://127.0.0.1:8765");
    let heading = format!("$ cargo course demo {stage}\n");
    let path = chapter(stage).join("README.md");
    let page = read_to_string(&path).unwrap();
    let transcripts = blocks(&page, "console");
    let printed = transcripts.iter().find(|block| block.starts_with(&heading)).unwrap();
    if std::env::var_os("BLESS").is_some() {
        if !coloured.is_empty() {
            fs::write(chapter(stage).join("screen.svg"), picture::svg(&coloured)).unwrap();
        }
        return fs::write(path, page.replace(printed, &(heading + &screen))).unwrap();
    }
    // A count of tokens can depend on the length of the scratch folder's name.
    let steady = |text: &str| -> Vec<String> {
        let counts = |line: &str| line.contains("tokens") || line.starts_with("window:");
        text.lines().map(|it| it.replace(|c: char| counts(it) && c.is_ascii_digit(), "")).collect()
    };
    assert!(
        steady(printed) == steady(&(heading + &screen)),
        "{path:?} has drifted. The demo prints:\n{screen}"
    );
}
