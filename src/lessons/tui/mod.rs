//! Lesson 5: a full-screen interface. It is one more `Ui`, and the loop does not know.
//!
//! Two threads share one `App`. The agent's adds to it. The other owns the terminal: it draws
//! the `App`, and edits it as keys arrive.

pub mod app;
pub mod transcript;
pub mod view;

use crate::lessons::shared::{prelude::*, tokens};
use ratatui::crossterm::{cursor, event, execute, terminal::is_raw_mode_enabled};
use signal_hook::{consts::SIGHUP, consts::SIGINT, consts::SIGTERM, iterator::Signals};
use std::{panic::AssertUnwindSafe, panic::catch_unwind, sync::LazyLock, sync::MutexGuard};
use {app::App, transcript::Kind};

/// There is one terminal, so there is one `App`.
fn app() -> MutexGuard<'static, App> {
    static APP: LazyLock<Mutex<App>> = LazyLock::new(Mutex::default);
    APP.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub fn plug_in(agent: &mut Agent, session: &mut Session) -> Result<()> {
    let options = &session.options;
    let plain = options.more.contains_key("--plain") || options.wire || !options.prompt.is_empty();
    if !plain && stdin().is_terminal() && stdout().is_terminal() {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGTERM])?;
        let terminal = AssertUnwindSafe(ratatui::try_init()?);
        session.screen = Some(Box::new(Restorer));
        execute!(stdout(), event::EnableMouseCapture, event::EnableBracketedPaste)?;
        agent.ui = Rc::new(Screen(session.menu.clone()));
        thread::spawn(move || signals.forever().for_each(|signal| leave(128 + signal)));
        // If this thread fails, nobody can reach the agent any more, so the program must end.
        thread::spawn(|| leave(if catch_unwind(|| own(terminal)).is_ok() { 1 } else { 101 }));
    }
    Ok(())
}

/// Draws and reads keys, for as long as the terminal works.
fn own(mut terminal: AssertUnwindSafe<ratatui::DefaultTerminal>) -> io::Result<()> {
    let mut drawn = Instant::now();
    loop {
        let mut now = app();
        let busy = now.question.is_none();
        // Only the sign of work needs a clock. A thousand changes cause one drawing.
        if !now.closed && (now.changed || (busy && drawn.elapsed() > 5 * TICK)) {
            terminal.draw(|frame| view::draw(frame, &mut now))?;
            (now.changed, drawn) = (false, Instant::now());
        }
        drop(now);
        // While the agent waits for us, only a key can change anything, and that wakes us.
        if event::poll(if busy { TICK / 8 } else { Duration::from_secs(60) })? {
            app().handle(event::read()?);
        }
    }
}

/// `exit` drops nothing, so we do that first.
fn leave(status: i32) {
    drop(Restorer);
    std::process::exit(status)
}

/// Gives the terminal back when dropped, which a return, an error and a panic all do.
struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        app().closed = true;
        let (mouse, paste) = (event::DisableMouseCapture, event::DisableBracketedPaste);
        execute!(stdout(), mouse, paste, cursor::Show).ok();
        // On a panic ratatui has done the rest, and doing it twice would erase the message.
        is_raw_mode_enabled().is_ok_and(|raw| raw).then(ratatui::try_restore);
    }
}

/// The agent's side. It holds the menu of slash commands, which later lessons still add to.
struct Screen(Rc<RefCell<String>>);

impl Ui for Screen {
    fn show(&self, event: Event) {
        let App { transcript, spent, changed, .. } = &mut *app();
        *changed = true;
        match event {
            Event::Delta(delta) => {
                transcript.stream(Kind::Thinking, string(&delta["thinking"]));
                transcript.stream(Kind::Text, string(&delta["text"]));
            }
            Event::Reply(reply) => *spent += tokens(reply).0 + tokens(reply).1,
            Event::Text(words) => transcript.add(Kind::Text, words),
            Event::Call(name, input) => {
                transcript.add(Kind::Call, &shorten(&format!("→ {name} {input}"), 160, " … "))
            }
            Event::Result(text) if !text.starts_with("error") => transcript.add(Kind::Folded, text),
            Event::Result(text) | Event::Notice(text) => transcript.add(Kind::Notice, text),
            Event::Diff(diff) => transcript.add(Kind::Diff, diff),
            Event::Request(_) | Event::Message(_) => {}
        }
    }

    fn ask(&self, question: &str, choices: &[&str]) -> Result<String> {
        app().menu = self.0.borrow().clone();
        let answer = app().pose(question, choices);
        Ok(answer.recv().or(Err("cancelled by the user"))?)
    }

    fn check(&self) -> Result<()> {
        if app().cancelled { Err("cancelled by the user".into()) } else { Ok(()) }
    }
}
