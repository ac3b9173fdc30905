//! Lesson 1: reading and writing.

use crate::support::*;
use agentling::lessons::files::write::replace;
use std::fs;
use std::os::unix::fs::PermissionsExt;

/// Reads `f`, makes one call, and returns its result and what `f` then holds.
fn after(before: &[u8], call: Value) -> (String, Vec<u8>) {
    let scene = Scene::calling([read("f"), call]).file("f", before);
    (scene.results_of_run().remove(1), fs::read(scene.scratch.path("f")).unwrap())
}

#[test]
fn reads_numbered_pages() {
    let page =
        |offset, limit| call("read_file", json!({"path": "f", "offset": offset, "limit": limit}));
    let calls = [
        read("f"),
        page(json!(2), json!(1)),
        page(json!(9), json!(1)),
        page(json!(-1), json!(1)),
        read("no"),
    ];
    let results = Scene::calling(calls).file("f", "\u{feff}a\r\nb\r\nc").results_of_run();
    assert_eq!(results[0], "1\ta\n2\tb\n3\tc\n");
    assert_eq!(results[1], "2\tb\n[there is more: read on with offset 3]");
    assert_eq!(results[2], "[the file has 3 lines]");
    has(&results[3], "`offset` must be a whole number");
    has(&results[4], "No such file");
}

#[test]
fn awkward_files_neither_hang_nor_flood() {
    let calls =
        [read("fifo"), write("fifo", "x"), read("binary"), read("log"), read("wide"), read(".")];
    let scene = Scene::calling(calls).file("binary", b"a\0b").file("wide", "界".repeat(50_000));
    let scene = scene.file("log", "a line of a log\n".repeat(9000)).bash("mkfifo fifo");
    fs::File::options()
        .write(true)
        .open(scene.scratch.path("log"))
        .unwrap()
        .set_len(1 << 30)
        .unwrap();
    let results = scene.results_of_run();
    let wanted =
        ["not a regular", "not a regular", "binary", "with offset", "goes on", "not a regular"];
    for (result, wanted) in results.iter().zip(wanted) {
        has(result, wanted);
        assert!(result.len() <= 16_000);
    }
}

#[test]
fn a_new_file_gets_its_folders() {
    let scene = Scene::calling([write("a/b/c.txt", "one\n"), edit("a/b/c.txt", "one", "two")]);
    assert_eq!(scene.results_of_run(), ["wrote a/b/c.txt", "wrote a/b/c.txt"]);
    assert_eq!(scene.read("a/b/c.txt"), "two\n");
    assert_eq!(course::files_under(&scene.scratch.project).len(), 1);
}

#[test]
fn bytes_outside_an_edit_never_change() {
    let cases = [
        ("a\r\nb\r\nc\r\n", edit("f", "a\nb", "a\nB"), "a\r\nB\r\nc\r\n"),
        ("a\r\nb\r\n", edit("f", "b", "b\nc"), "a\r\nb\r\nc\r\n"),
        ("a\r\nb\nc\nd\r\n", edit("f", "b\nc", "B\nC"), "a\r\nB\nC\nd\r\n"),
        ("\u{feff}a\nb", edit("f", "a", "A"), "\u{feff}A\nb"),
        ("\u{feff}a\r\n", write("f", "x\ny\n"), "\u{feff}x\r\ny\r\n"),
    ];
    for (before, call, wanted) in cases {
        assert_eq!(after(before.as_bytes(), call), ("wrote f".into(), wanted.into()));
    }
}

#[test]
fn a_file_that_is_not_utf8_is_left_alone() {
    for call in [edit("f", "n=1", "n=2"), write("f", "n=2\n# \u{fffd}ber\n")] {
        let (result, bytes) = after(b"n=1\n# \xFCber\n", call);
        has(result, "UTF-8");
        assert_eq!(bytes, b"n=1\n# \xFCber\n");
    }
}

#[test]
fn an_edit_needs_exactly_one_match_unless_it_wants_all() {
    let twice = "first on line 1 and last on line 3";
    for (from, why) in [("z", "not in the file"), ("", "empty"), ("x", twice), ("yy", "line 2")] {
        let (result, bytes) = after(b"x\nyyy\nx\n", edit("f", from, "new"));
        has(result, why);
        assert_eq!(bytes, b"x\nyyy\nx\n");
    }
    let mut all = edit("f", "x", "z");
    all["input"]["replace_all"] = json!(true);
    assert_eq!(after(b"x\ny\nx\n", all).1, b"z\ny\nz\n");
}

#[test]
fn any_edit_changes_its_match_and_nothing_else() {
    for mut random in random::cases(3000) {
        let ending = random.pick(&["\n", "\r\n"]);
        let pieces = ["a", "b", " ", "界", "\n", "\t"];
        let [before, inside, to, behind] = [20, 5, 5, 20].map(|most| random.text(&pieces, most));
        let from = format!("<{inside}>");
        let file = |middle: &str| format!("top\n{before}{middle}{behind}").replace('\n', ending);
        assert_eq!(replace(&file(&from), &from, &to, false).unwrap(), file(&to));
        assert!(replace(&file(&from.repeat(2)), &from, &to, false).is_err());
    }
}

#[test]
fn modes_and_links_are_kept() {
    let calls = [read("link"), edit("link", "a", "b"), read("locked"), write("locked", "x")];
    let scene = Scene::calling(calls).file("run", "a").file("locked", "a");
    let scene = scene.bash("chmod 755 run; chmod 444 locked; ln -s run link");
    has(&scene.results_of_run()[3], "read-only");
    assert_eq!((scene.read("run"), scene.read("locked")), ("b".into(), "a".into()));
    assert!(scene.scratch.path("link").is_symlink());
    assert_eq!(scene.scratch.path("run").metadata().unwrap().permissions().mode() & 0o777, 0o755);
}

#[test]
fn what_the_model_has_not_seen_is_not_overwritten() {
    let calls = [
        write("f", "x"),
        read("f"),
        shell("echo user > f"),
        write("f", "x"),
        edit("f", "user", "x"),
    ];
    let scene = Scene::calling(calls).file("f", "mine\n");
    let results = scene.results_of_run();
    for refused in [0, 3, 4] {
        has(&results[refused], "read it again");
    }
    assert_eq!(scene.read("f"), "user\n");
}

#[test]
fn an_edit_made_while_the_question_is_open_is_kept() {
    let scene = Scene::calling([read("f"), write("f", "model")]).file("f", "old");
    let Some(terminal) = scene.terminal(&["go"]) else { return };
    terminal.wait_for("Write: f");
    scene.scratch.write("f", "user").unwrap();
    has(terminal.say("y"), "read it again");
    assert_eq!(scene.read("f"), "user");
}

#[test]
fn a_full_disk_or_a_kill_leaves_the_old_file_whole() {
    // Past a limit on file size, a write fails or, unless the signal is ignored, kills us.
    for trap in ["trap '' XFSZ", ":"] {
        let scene = Scene::calling([read("f"), edit("f", "old", "new")]);
        let old = format!("old\n{}", "line\n".repeat(100_000));
        let scene = scene.file("f", &old);
        let script = format!("{trap}; ulimit -c 0 -f 200; exec \"$0\" -y go");
        let outcome =
            scene.finish(scene.command("bash").args(["-c", &script, AGENT]).spawn().unwrap());
        assert!(outcome.status.is_none() || scene.results()[1].contains("too large"));
        assert!(scene.read("f") == old);
    }
}

#[test]
fn no_tool_leaves_the_project() {
    let scene = Scene::calling([]).file("~/secret", "walrus").file("in", "inside");
    let scene = scene.bash("ln -s ../home out; ln -s ../home/new dangling");
    let absolute = |path| scene.scratch.path(path).display().to_string();
    let (outside, inside) = (absolute("~/secret"), absolute("in"));
    let mut calls = Vec::new();
    for path in
        ["../home/secret", &outside, "out/secret", "out/new", "no/../../home/new", "dangling"]
    {
        let search = |name| call(name, json!({"path": path, "pattern": "w"}));
        calls.extend([
            read(path),
            write(path, "x"),
            edit(path, "w", "x"),
            search("grep"),
            search("list_files"),
        ]);
    }
    let scene =
        scene.again(json!([calls, read(&inside), call("grep", json!({"pattern": "wal"})), "done"]));
    let results = scene.results_of_run();
    results[..25].iter().for_each(|result| has(result, "outside the project"));
    results[25..30].iter().for_each(|result| has(result, "error"));
    assert_eq!(results[30], "1\tinside\n");
    has(&results[31], "no matches");
    assert!(scene.read("~/secret") == "walrus" && !scene.exists("~/new"));
}

#[test]
fn reading_needs_no_approval_but_writing_and_secrets_do() {
    Scene::calling([read(".env.example")]).file(".env.example", "A=").run(&["go"]).exits(0);
    Scene::calling([write("f", "x")]).run(&["go"]).exits(1).says("--yes");
    for secret in [".env", ".ENV.local", "id_rsa", "notes", "deploy"] {
        let scene =
            Scene::calling([read(secret)]).file(".env", "walrus").file(".ENV.local", "walrus");
        let scene =
            scene.file("id_rsa", "walrus").file("deploy", "-----BEGIN PRIVATE KEY-----\nwalrus");
        lacks(&scene.bash("ln -s .env notes").run(&["go"]).exits(1).stderr, "walrus");
    }
}

#[test]
fn a_hidden_key_is_not_erased_by_writing_the_file_back() {
    let scene = Scene::calling([read("f"), write("f", "key=[redacted]\nnew\n")]);
    let scene = scene.file("f", format!("key={KEY}\n")).env("ANTHROPIC_API_KEY", KEY);
    has(&scene.results_of_run()[1], "would erase");
    has(scene.read("f"), KEY);
}
