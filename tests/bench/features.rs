//! Each lesson's work, at a usual size and at ten times that, through the real binary.

use crate::{agents::peak_mebibytes, median, ms, support::*, time};
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub fn measure(agent: &str) {
    println!("\n| ms | Usual | Ten times |\n|---|--:|--:|");
    let row = |name: &str, usual: usize, measure: &dyn Fn(usize) -> f64| {
        println!("| {name} | {:.2} | {:.2} |", measure(usual), measure(usual * 10));
    };
    let lines = |count: usize, step: usize| -> String {
        (0..count)
            .map(|line| format!("    let value_{} = compute({line});\n", line * step % 9973))
            .collect()
    };
    let tree = |files: usize| {
        let file = |scene: Scene, number| {
            scene.file(&format!("d{}/f{number}.rs", number / 50), lines(100, number))
        };
        (0..files).fold(Scene::calling([]), file)
    };
    for pattern in ["needle", r"(?i)\w+_needle\(\d"] {
        row(&format!("grep `{pattern}` in 5,000 files"), 5000, &|files| {
            last_step(agent, tree(files), &[call("grep", json!({"pattern": pattern}))])
        });
        row("the same with `rg -j1`", 5000, &|files| ripgrep(tree(files), pattern));
    }
    row("list a glob in 5,000 files", 5000, &|files| {
        last_step(agent, tree(files), &[call("list_files", json!({"pattern": "f7.*"}))])
    });
    let log = |megabytes: usize| {
        Scene::calling([]).bash(&format!("yes a line of a log | head -c {megabytes}000000 > log"))
    };
    row("read the first page of 100 MB", 100, &|size| last_step(agent, log(size), &[read("log")]));
    row("grep 100 MB in one file", 100, &|size| {
        last_step(agent, log(size), &[call("grep", json!({"pattern": "needle"}))])
    });
    row("the same with `rg -j1`", 100, &|size| ripgrep(log(size), "needle"));
    row("edit and diff one line of 5,000", 5000, &|count| {
        let scene = Scene::calling([]).file("f", lines(count, 7));
        last_step(agent, scene, &[read("f"), edit("f", "compute(7)", "other(7)")])
    });
    row("rewrite and diff 5,000 lines", 5000, &|count| {
        let new: String = lines(count, 7).split_inclusive('\n').rev().collect();
        last_step(
            agent,
            Scene::calling([]).file("f", lines(count, 7)),
            &[read("f"), write("f", &new)],
        )
    });
    row("stream 10,000 deltas", 10_000, &|count| {
        last_step(
            agent,
            Scene::calling([]),
            &[json!(["word ".repeat(count), call("none", json!({}))])],
        )
    });
    row("stream a 500 kB argument", 25_000, &|count| {
        let text = "nineteen characters ".repeat(count);
        last_step(agent, Scene::calling([]), &[call("none", json!({"text": text}))])
    });

    let server =
        course::cargo::build(&["--quiet", "--package", "course", "--example", "stockroom"])
            .unwrap();
    let with_server = json!({"mcpServers": {"s": {"command": server}}}).to_string();
    row("a whole turn with an MCP call of 100 bytes", 100, &|bytes| {
        let scene = Scene::calling([]).file("~/.config/agentling/mcp.json", &with_server);
        let count = |item: &str| call("mcp__s__count", json!({"item": item.repeat(bytes)}));
        last_step(agent, scene, &[count("a"), count("b")])
    });
    row("a whole turn, saved, with a 1 kB call to no tool", 1000, &|bytes| {
        let step = |text: &str| call("none", json!({"text": text.repeat(bytes)}));
        last_step(agent, Scene::calling([]), &[step("a"), step("b")])
    });
    row("resume 5 MB, to the first request", 5, &|megabytes| resume(agent, megabytes, 1 << 30));
    row("resume 5 MB and compact it", 5, &|megabytes| resume(agent, megabytes, 100_000));
    #[cfg(feature = "tui")]
    row("a key, drawn over 10,000 lines", 10_000, &draw);

    println!("\nA delta reaches stderr in {:.2} ms.", median(21, || first_delta(agent)));
    let memory = [1, 1000].map(|size| memory_after_reading(agent, log(size)));
    println!(
        "Reading a page of 1 MB peaks at {:.1} MiB, and of 1 GB at {:.1}.",
        memory[0], memory[1]
    );
    on_a_terminal(agent);
}

/// NaN if ripgrep is not installed.
fn ripgrep(scene: Scene, pattern: &str) -> f64 {
    let mut ripgrep = Command::new("rg");
    ripgrep.args(["-j1", pattern, "."]).current_dir(&scene.scratch.project);
    if ripgrep.output().is_ok() { median(5, || time(|| ripgrep.output())) } else { f64::NAN }
}

/// A window so large that nothing is compacted unless a row asks for it.
fn script(replies: Value, window: u64) -> Value {
    json!({"replies": replies, "routes": {"/v1/models/practice": {"max_input_tokens": window}}})
}

fn quietly(agent: &str, scene: &Scene, arguments: &[&str]) {
    let mut command = scene.command(agent);
    assert!(
        command
            .args(arguments)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .unwrap()
            .success()
    );
}

/// From the last of these replies being sent to the next request arriving.
fn last_step(agent: &str, scene: Scene, steps: &[Value]) -> f64 {
    let round = [steps, &[json!("done")]].concat();
    let scene = scene.again(script(json!(vec![round; 5].concat()), 1 << 30));
    let original = std::fs::read(scene.scratch.path("f"));
    median(5, || {
        original.iter().for_each(|bytes| scene.scratch.write("f", bytes).unwrap());
        quietly(agent, &scene, &["--yes", "go"]);
        let log = scene.model.log();
        let last = log.requests.len() - 1;
        ms(log.replied[last - 1], log.requests[last].arrived)
    })
}

fn resume(agent: &str, megabytes: usize, window: u64) -> f64 {
    let mut saved = "{\"version\":1}\n{\"role\":\"user\",\"content\":\"go\"}\n".to_string();
    for id in 0..megabytes * 500 {
        let call = json!({"type": "tool_use", "id": id.to_string(), "name": "shell", "input": {}});
        let result = json!({"type": "tool_result", "tool_use_id": id.to_string(), "content": "some output\n".repeat(140)});
        saved += &format!("{}\n", json!({"role": "assistant", "content": [call]}));
        saved += &format!("{}\n", json!({"role": "user", "content": [result]}));
    }
    median(3, || {
        let scene = Scene::new(script(json!(["notes", "done"]), window));
        let scene = scene.file("~/.local/state/agentling/conversations/big.jsonl", &saved);
        let start = Instant::now();
        quietly(agent, &scene, &["--resume", "big", "go"]);
        ms(start, scene.model.log().requests.last().unwrap().arrived)
    })
}

#[cfg(feature = "tui")]
fn draw(lines: usize) -> f64 {
    use agentling::lessons::tui::{app::App, transcript::Kind, view};
    use ratatui::crossterm::event::{Event, KeyCode};
    let mut app = App::default();
    app.transcript.add(
        Kind::Text,
        &"Some **bold** words and `code`, long enough to fill most of a row.\n".repeat(lines),
    );
    let mut terminal = ratatui::Terminal::new(ratatui::backend::TestBackend::new(120, 50)).unwrap();
    let mut keys = [KeyCode::Char('a'), KeyCode::PageUp].into_iter().cycle();
    median(101, || {
        time(|| {
            app.handle(Event::Key(keys.next().unwrap().into()));
            terminal.draw(|frame| view::draw(frame, &mut app)).map(drop)
        })
    })
}

fn first_delta(agent: &str) -> f64 {
    let scene = Scene::new(json!([{"content": "# more", "stall_after": "# "}]));
    let mut child = scene.command(agent).arg("go").spawn().unwrap();
    let stderr = std::io::BufReader::new(child.stderr.take().unwrap());
    stderr.bytes().map_while(Result::ok).find(|byte| *byte == b'#').unwrap();
    let latency = ms(scene.model.log().replied[0], Instant::now());
    child.kill().and_then(|()| child.wait()).unwrap();
    latency
}

fn memory_after_reading(agent: &str, scene: Scene) -> f64 {
    let scene = scene.again(json!([read("log"), {"content": "wait", "delay_ms": 60_000}]));
    let mut child = scene.command(agent).arg("go").spawn().unwrap();
    assert!(eventually(|| scene.model.log().requests.len() == 2));
    let peak = peak_mebibytes(&child.id().to_string());
    child.kill().and_then(|()| child.wait()).unwrap();
    peak
}

/// These include the time that tmux takes to pass on a key and to show its screen.
fn on_a_terminal(agent: &str) {
    let scene = Scene::new(
        json!([{"content": "first second", "stall_after": "first "}, shell("sleep 60")]),
    );
    let variables = scene.scratch.environment(&scene.model.address);
    let start = |command: &[&str]| tmux::Tmux::start(&scene.scratch, &variables, command);
    let Some(terminal) = start(&[agent, "--plain", "--yes"]) else { return };
    for (count, cue, what) in [(1, "first", "a silent stream"), (2, "sleep 60", "a command")] {
        terminal.wait_until("the prompt", |screen| screen.ends_with('>'));
        terminal.enter("go");
        terminal.wait_for(cue);
        let cancel = time(|| {
            terminal.press(&["C-c"]);
            terminal.wait_until("the end", |screen| {
                screen.matches("error: cancelled").count() == count
            });
        });
        println!("Ctrl-C during {what} shows in {cancel:.0} ms.");
    }
    let terminal = start(&[agent]).unwrap();
    terminal.wait_for("Ctrl-O");
    let path = format!("/proc/{}/stat", terminal.agent());
    let ticks = || {
        let stat = std::fs::read_to_string(&path).unwrap_or_default();
        stat.split(' ').skip(13).take(2).flat_map(str::parse::<u64>).sum::<u64>()
    };
    let before = ticks();
    std::thread::sleep(Duration::from_secs(5));
    println!("The idle full screen used {} clock ticks in 5 s.", ticks() - before);
}
