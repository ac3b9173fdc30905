//! Lesson 1: listing and searching.

use crate::support::*;

fn in_project(tool: &str, input: Value) -> String {
    let files = [
        (".gitignore", "target/\r\n*.log\r\n"),
        (".github/ci.yml", "needle\n"),
        (".git/config", "needle\n"),
        (".env", "needle\n"),
        ("src/deep/.env-local", "needle\n"),
        ("src/deep/deploy", "\n-----BEGIN PRIVATE KEY-----\nneedle\n"),
        ("binary", "needle\0"),
        ("run.log", "needle\n"),
        ("target/made.rs", "needle\n"),
        ("src/a.rs", "\u{feff}one\r\ntwo\r\nNeedle\r\nfour\r\nfive\r\n"),
        ("src/deep/b.rs", "needle"),
    ];
    let scene = Scene::calling([call(tool, input)]);
    let scene = files.iter().fold(scene, |scene, (path, text)| scene.file(path, text));
    scene.bash("mkfifo src/pipe").results_of_run().remove(0)
}

#[test]
fn lists_a_folder_or_a_glob() {
    assert_eq!(in_project("list_files", json!({})), ".env\n.github/\n.gitignore\nbinary\nsrc/\n");
    assert_eq!(in_project("list_files", json!({"path": "src"})), "src/a.rs\nsrc/deep/\nsrc/pipe\n");
    assert_eq!(in_project("list_files", json!({"pattern": "*.rs"})), "src/a.rs\nsrc/deep/b.rs\n");
    assert_eq!(in_project("list_files", json!({"pattern": "./src/*.rs"})), "src/a.rs\n");
    has(in_project("list_files", json!({"pattern": "*.log"})), "no files");
    has(in_project("list_files", json!({"path": "nowhere"})), "No such file");
}

#[test]
fn grep_sees_dot_files_and_skips_what_it_should() {
    let found = in_project("grep", json!({"pattern": "needle"}));
    assert_eq!(found, ".github/ci.yml:1:needle\nsrc/deep/b.rs:1:needle\n");
    has(in_project("grep", json!({"pattern": "needle", "path": ".env"})), "no matches");
}

#[test]
fn grep_takes_a_regex_a_glob_a_case_and_context() {
    let input = json!({"pattern": "^ne+dle$", "include": "a.*", "ignore_case": true, "context": 1});
    assert_eq!(in_project("grep", input), "src/a.rs-2-two\nsrc/a.rs:3:Needle\nsrc/a.rs-4-four\n");
    let input = json!({"pattern": "^one", "path": "src/a.rs"});
    assert_eq!(in_project("grep", input), "src/a.rs:1:one\n");
    has(in_project("grep", json!({"pattern": "("})), "unclosed group");
}

#[test]
fn grep_reaches_the_end_of_a_large_file_and_caps_what_it_returns() {
    let grep = |pattern| call("grep", json!({"pattern": pattern}));
    let wide = format!("{}\n", "x".repeat(50_000)).repeat(200) + "last";
    let results = Scene::calling([grep("x"), grep("last")]).file("wide", wide).results_of_run();
    assert!(results[0].len() <= 16_000 && results[0].ends_with("narrow the path or the pattern]"));
    assert_eq!(results[1], "wide:201:last\n");
}

#[test]
fn a_gitignore_above_the_repository_hides_nothing() {
    let scene = Scene::calling([call("grep", json!({"pattern": "needle"}))]);
    let scene = scene.file("../.gitignore", "*").file(".git/HEAD", "").file("a", "needle");
    assert_eq!(scene.results_of_run(), ["a:1:needle\n"]);
}
