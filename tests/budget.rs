//! The line budgets, and the rules that keep the count honest.

use crate::support::*;
use course::{budget, files_under, root};
use std::fs::read_to_string;

fn sources() -> impl Iterator<Item = (String, String)> {
    let files = files_under(&root().join("src")).into_iter();
    let files = files.filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.map(|file| (file.display().to_string(), read_to_string(file).unwrap()))
}

#[test]
fn every_budget_holds() {
    let (table, holds) = budget::report().unwrap();
    assert!(holds, "\n{table}");
}

#[test]
fn the_loop_fits_one_screen() {
    let source = read_to_string(root().join("src/agent.rs")).unwrap();
    let run = source.lines().skip_while(|line| !line.contains("pub fn run("));
    let lines = run.take_while(|line| *line != "    }").count() + 1;
    assert!((10..=40).contains(&lines), "Agent::run has {lines} lines");
}

#[test]
fn nothing_defeats_the_count() {
    assert_eq!(
        read_to_string(root().join(".rustfmt.toml")).unwrap(),
        "use_small_heuristics = \"Max\"\n"
    );
    for (file, source) in sources() {
        for trick in ["rustfmt::skip", "include!(", "#[path", "#[test]"] {
            assert!(!source.contains(trick), "{file} has {trick}");
        }
        for line in source.lines() {
            assert!(line.chars().count() <= 100, "{file} has a line over 100 columns:\n{line}");
        }
        assert!(budget::code_lines(&source) <= 250, "{file} is long enough to split");
    }
}

#[test]
fn only_the_table_of_contents_names_a_feature() {
    for (file, source) in sources().filter(|(file, _)| !file.ends_with("src/lessons/mod.rs")) {
        assert!(!source.contains("feature ="), "{file} names a feature");
    }
}

#[test]
fn the_core_has_three_crates() {
    let mut cargo = course::cargo::command();
    let output = cargo.args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let package = list(&metadata["packages"]).iter().find(|it| it["name"] == "agentling").unwrap();
    let crates = list(&package["dependencies"]).iter();
    let crates = crates.filter(|it| it["optional"] == false && it["kind"].is_null());
    let names: Vec<_> = crates.map(|it| text(&it["name"])).collect();
    assert_eq!(names, ["serde_json", "ureq", "wait-timeout"]);
}
