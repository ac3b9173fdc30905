//! Lesson 5: the full-screen interface, on a real terminal.

use crate::support::{tmux::Tmux, *};
use agentling::lessons::tui::{app::App, transcript, view};
use ratatui::{Terminal, backend::TestBackend, crossterm::event::Event, text::Line};

fn open(scene: &Scene, arguments: &[&str]) -> Option<Tmux> {
    scene.terminal(arguments).inspect(|terminal| terminal.wait_for("Ctrl-O"))
}

fn prompts(scene: &Scene) -> Vec<String> {
    let last = |request: &Value| list(&request["messages"]).last().map(agentling::model::words);
    scene.requests().iter().filter_map(last).collect()
}

fn paste(terminal: &Tmux, scene: &Scene, text: &str) {
    scene.scratch.write("~/paste", text).unwrap();
    terminal.control(&["load-buffer", scene.scratch.path("~/paste").to_str().unwrap()]);
    terminal.control(&["paste-buffer", "-p"]);
}

#[test]
fn shows_a_turn_with_styles_and_folds_results() {
    let answer = "# Title\nSome **bold** and `code`.\n```\nlet x;\n```\nafter \u{1b}[2J";
    for no_colour in ["", "1"] {
        let scene = Scene::new(json!([shell("echo hid''den"), answer])).env("NO_COLOR", no_colour);
        let Some(terminal) = open(&scene, &["-y"]) else { return };
        terminal.enter("go");
        terminal
            .wait_until("the end", |it| it.contains("after \\u{1b}[2J") && it.contains("Ctrl-O"));
        assert_eq!(terminal.screen().matches("Some bold and code.").count(), 1);
        has(terminal.screen(), "practice · ask");
        lacks(terminal.screen(), " 0 tokens");
        has(terminal.with_colours(), "\u{1b}[1mbold");
        assert_eq!(terminal.with_colours().contains("mcode"), no_colour.is_empty());
        lacks(terminal.screen(), "hidden");
        terminal.press(&["C-o"]);
        terminal.wait_for("hidden");
    }
}

#[test]
fn approves_by_arrow_or_letter_and_a_no_takes_guidance() {
    let scene = Scene::calling(["touch a", "touch b", "touch c"].map(shell));
    let Some(terminal) = open(&scene, &[]) else { return };
    terminal.enter("go");
    terminal.wait_for("Run: touch a");
    terminal.press(&["Left", "Enter"]);
    terminal.wait_for("Run: touch b");
    terminal.press(&["Enter"]);
    terminal.wait_for("Say what to do");
    terminal.enter("yes");
    terminal.wait_for("Run: touch c");
    terminal.press(&["y"]);
    terminal.wait_for("done");
    assert_eq!(["a", "b", "c"].map(|file| scene.exists(file)), [true, false, true]);
    has(&scene.results()[1], "said: no: yes");
}

#[test]
fn a_long_command_scrolls_by_key_and_wheel() {
    let command = format!("echo START {}END", "filler ".repeat(2000));
    let scene = Scene::calling([shell(&command)]);
    let Some(terminal) = open(&scene, &[]) else { return };
    terminal.enter("go");
    terminal.wait_for("[no]");
    lacks(terminal.screen(), "START");
    terminal.press(&["PageUp"; 12]);
    terminal.wait_for("Run: echo START");
    terminal.type_text(&"\u{1b}[<65;5;5M".repeat(60));
    terminal.wait_until("the end", |screen| screen.contains("END") && !screen.contains("START"));
}

#[test]
fn escape_cancels_and_a_draft_typed_meanwhile_is_kept() {
    let stalls = json!({"content": "first second", "stall_after": "first "});
    let scene = Scene::new(json!([stalls, shell("touch a"), "still here"]));
    let Some(terminal) = open(&scene, &[]) else { return };
    terminal.enter("go");
    terminal.wait_until("the stream", |it| it.contains("first") && it.contains("Esc cancels"));
    terminal.enter("my draft");
    terminal.press(&["Escape"]);
    terminal.wait_until("the prompt", |it| it.contains("cancelled") && it.contains("Ctrl-O"));
    terminal.press(&["Enter"]);
    terminal.wait_for("Run: touch a");
    terminal.press(&["C-c"]);
    terminal.wait_until("the prompt", |it| {
        it.matches("cancelled").count() == 3 && it.contains("Ctrl-O")
    });
    terminal.enter("again");
    terminal.wait_for("still here");
    assert_eq!(prompts(&scene), ["go", "my draft", "again"]);
    assert!(!scene.exists("a"));
}

#[test]
fn a_letter_typed_as_a_question_appears_is_no_answer() {
    let mut app = App::default();
    let key = |letter| Event::Key(ratatui::crossterm::event::KeyCode::Char(letter).into());
    app.handle(key('h'));
    let answer = app.pose("Run: rm x", &["yes", "no"]);
    app.handle(key('y'));
    assert!(answer.try_recv().is_err());
    assert_eq!(app.draft.lines(), ["hy"]);
}

#[test]
fn edits_recalls_and_completes() {
    let scene = Scene::new(json!(["reply one", "reply two"]));
    let Some(terminal) = open(&scene, &[]) else { return };
    terminal.press(&["b", "x", "BSpace", "C-a", "a", "C-e", "C-j", "c", "Enter"]);
    terminal.wait_until("a reply", |it| it.contains("reply one") && it.contains("Ctrl-O"));
    terminal.press(&["Up", "!", "Enter"]);
    terminal.wait_until("a reply", |it| it.contains("reply two") && it.contains("Ctrl-O"));
    assert_eq!(prompts(&scene), ["ab\nc", "ab\nc!"]);
    terminal.type_text("/q");
    terminal.wait_for("/quit      leave");
    terminal.press(&["Tab", "Enter"]);
    terminal.exits(0);
}

#[test]
fn a_paste_is_one_draft_sent_only_on_enter() {
    for text in ["one\ntwo\nlast".to_string(), "a line\n".repeat(15_000) + "last"] {
        let scene = Scene::calling([]);
        let Some(terminal) = open(&scene, &[]) else { return };
        paste(&terminal, &scene, &text);
        terminal.wait_for("last");
        assert_eq!(scene.requests().len(), 0);
        terminal.press(&["Enter"]);
        terminal.wait_for("done");
        assert!(prompts(&scene) == [text]);
    }
}

#[test]
fn wrapping_and_the_cursor_go_by_cells() {
    let text = format!("{}👩‍💻e\u{301}", "界".repeat(40));
    let rows = transcript::wrap(&Line::raw(&text), 21);
    assert_eq!(rows.iter().map(Line::width).collect::<Vec<_>>(), [20, 20, 20, 20, 3]);
    assert_eq!(rows.iter().map(Line::to_string).collect::<String>(), text);

    let mut app = App::default();
    app.handle(Event::Paste(text));
    let mut terminal = Terminal::new(TestBackend::new(21, 12)).unwrap();
    let screen = terminal.draw(|frame| view::draw(frame, &mut app)).unwrap().buffer;
    let cursor = screen
        .content
        .iter()
        .position(|cell| cell.modifier.contains(ratatui::style::Modifier::REVERSED));
    assert_eq!(cursor.map(|index| screen.pos_of(index)), Some((3, 10)));
    assert_eq!((screen[(0, 10)].symbol(), screen[(2, 10)].symbol()), ("👩‍💻", "e\u{301}"));
}

#[test]
fn every_size_draws_and_the_draft_survives() {
    let mut app = App::default();
    app.transcript.add(transcript::Kind::Text, "# 界界界 words and **more** words");
    app.handle(Event::Paste("my 界 draft\nline".into()));
    let _answer = app.pose("Run: ls", &["yes", "no"]);
    for (width, height) in (1..30).flat_map(|width| (1..14).map(move |height| (width, height))) {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| view::draw(frame, &mut app)).unwrap();
        app.transcript.up(2);
    }
    assert_eq!(app.draft.lines(), ["my 界 draft", "line"]);

    let scene = Scene::calling([]);
    let Some(terminal) = open(&scene, &[]) else { return };
    terminal.type_text("my draft");
    for size in ["1", "2", "5", "21", "80"] {
        terminal.control(&["resize-window", "-x", size, "-y", size]);
    }
    terminal.wait_until("the draft", |it| it.contains("my draft") && it.contains("Ctrl-O"));
}

#[track_caller]
fn restored(terminal: &Tmux, status: i32) {
    terminal.exits(status);
    let modes =
        terminal.control(&["display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"]);
    assert_eq!(modes.trim(), "0 0 1");
}

#[test]
fn the_terminal_is_restored_however_it_ends() {
    let scene = Scene::calling([]);
    let Some(terminal) = open(&scene, &[]) else { return };
    terminal.press(&["C-d"]);
    restored(&terminal, 0);

    let terminal = open(&scene, &[]).unwrap();
    signal("TERM", terminal.agent());
    restored(&terminal, 143);

    if cfg!(feature = "review") {
        let terminal = scene.terminal(&["--mode", "wild"]).unwrap();
        restored(&terminal, 2);
        has(terminal.screen(), "the modes are");
    }

    let this = std::env::current_exe().unwrap();
    let command = [this.to_str().unwrap(), "--ignored", "--nocapture", "panics_on_purpose"];
    let variables = [scene.scratch.environment(""), vec![("PANIC".into(), "1".into())]].concat();
    let terminal = Tmux::start(&scene.scratch, &variables, &command).unwrap();
    restored(&terminal, 101);
    has(terminal.screen(), "on purpose, with the screen open");
}

#[test]
#[ignore = "run by the test above, on a terminal"]
fn panics_on_purpose() {
    use agentling::{agent::Agent, lessons, options::Options};
    let address = Some("http://127.0.0.1:1".to_string());
    let options = Options { address, ..Options::default() };
    let mut agent = Agent::new(&options).unwrap();
    let mut session = lessons::shared::session::Session::new(options, true);
    if std::env::var_os("PANIC").is_some() {
        lessons::tui::plug_in(&mut agent, &mut session).unwrap();
        assert!(session.screen.is_none(), "on purpose, with the screen open");
    }
}

#[test]
fn closing_the_terminal_ends_the_agent() {
    let scene = Scene::calling([]);
    let Some(terminal) = open(&scene, &[]) else { return };
    scene.scratch.write("pid", terminal.agent()).unwrap();
    terminal.control(&["kill-server"]);
    ends(&scene, "pid");
}

#[test]
fn advice_typed_at_a_question_approves_nothing() {
    let scene = Scene::calling([shell("touch ran")]);
    let Some(terminal) = open(&scene, &[]) else { return };
    terminal.enter("go");
    terminal.wait_for("[no]");
    terminal.enter("wait, stop");
    terminal.wait_for("done");
    has(&scene.results()[0], "said: no: wait, stop");
    assert!(!scene.exists("ran"));
}

#[test]
fn a_question_scrolls_into_view() {
    let mut app = App::default();
    (app.transcript.width, app.transcript.height) = (40, 5);
    app.transcript.add(transcript::Kind::Text, &"old\n".repeat(50));
    app.transcript.up(20);
    app.pose("Run: touch a\n\nRun: ls", &["yes", "no"]);
    let rows: Vec<_> = app.transcript.visible().iter().map(Line::to_string).collect();
    assert_eq!(rows[2..], ["Run: touch a", "│ ", "│ Run: ls"]);
}
