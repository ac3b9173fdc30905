//! The line interface, brought to life: pieces appear as they come, and in a conversation
//! Ctrl-C ends the turn instead of the program.

use crate::{lessons::shared::prelude::*, ui::ask_terminal};
use signal_hook::{consts::SIGINT, flag};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Keeps track of which kind of piece is on the unfinished line, so that each starts its own.
pub fn print_pieces(agent: &mut Agent) {
    let open_line = Cell::new("");
    listen(agent, move |event, ui| {
        let (kind, piece) = match event {
            Event::Delta(it) if !string(&it["text"]).is_empty() => ("text", string(&it["text"])),
            Event::Delta(it) if string(&it["thinking"]).is_empty() => return,
            Event::Delta(it) => ("thinking", string(&it["thinking"])),
            _ => ("", ""),
        };
        let last = open_line.replace(kind);
        let end = if last != kind && !last.is_empty() { "\n" } else { "" };
        let start = if last != kind && kind == "thinking" { "(thinking) " } else { "" };
        write!(stderr(), "{end}{start}{}", printable(piece)).ok();
        ui.show(event);
    });
}

struct Interruptible {
    inner: Rc<dyn Ui>,
    /// While this is set, Ctrl-C ends the program as it always did.
    idle: Arc<AtomicBool>,
    cancelled: Arc<AtomicBool>,
    /// The thread of a cancelled question is still reading the keyboard. It serves the next.
    reading: Cell<Option<thread::JoinHandle<Result<String>>>>,
}

pub fn catch_ctrl_c(agent: &mut Agent) -> Result<()> {
    // A signal handler can do almost nothing safely, so ours only sets a flag for `check`.
    let (idle, cancelled) = (Arc::new(AtomicBool::new(true)), Arc::default());
    flag::register_conditional_default(SIGINT, Arc::clone(&idle))?;
    flag::register(SIGINT, Arc::clone(&cancelled))?;
    let inner = agent.ui.clone();
    agent.ui = Rc::new(Interruptible { inner, idle, cancelled, reading: None.into() });
    Ok(())
}

impl Ui for Interruptible {
    fn show(&self, event: Event) {
        self.inner.show(event);
    }

    fn ask(&self, question: &str, choices: &[&str]) -> Result<String> {
        // A question with no choices is the prompt between turns.
        self.idle.store(choices.is_empty(), SeqCst);
        let unfinished = self.reading.take().inspect(|_| eprint!("{}\n> ", printable(question)));
        let (question, owned) = (question.to_string(), choices.join("\n"));
        let ask = move || ask_terminal(&question, &owned.lines().collect::<Vec<_>>());
        let reading = unfinished.unwrap_or_else(|| thread::spawn(ask));
        while !choices.is_empty() && !reading.is_finished() {
            if let Err(why) = self.check() {
                self.reading.set(Some(reading));
                return Err(why);
            }
            thread::sleep(TICK);
        }
        let answer = reading.join().unwrap_or(Err("the question failed".into()));
        self.idle.store(false, SeqCst);
        self.cancelled.store(answer.is_err(), SeqCst);
        answer
    }

    fn check(&self) -> Result<()> {
        if self.cancelled.load(SeqCst) { Err("cancelled by the user".into()) } else { Ok(()) }
    }
}
