//! All that the agent needs from a person: to show them things, and to ask.
//!
//! The answer goes to stdout and all else to stderr, so that `agentling … > answer.txt` works.
//! Questions use the terminal itself, so that they work when input is piped.

use crate::{Result, text::printable, text::shorten};
use serde_json::Value;
use std::io::{self, BufRead, BufReader, Write};
use std::{cell::Cell, fs::File, process::Command, time::Duration};

/// How often anything that waits should call `Ui::check`.
pub const TICK: Duration = Duration::from_millis(20);

const NOBODY: &str = "needed an answer, but got none from a terminal (--yes approves everything)";

pub enum Event<'a> {
    Request(&'a Value),
    /// A piece of a reply that is still arriving.
    Delta(&'a Value),
    Reply(&'a Value),
    /// This has joined the history.
    Message(&'a Value),
    /// What the model said beside its calls.
    Text(&'a str),
    /// A tool's name and arguments.
    Call(&'a str, &'a Value),
    Result(&'a str),
    /// A change to a file, as a unified diff.
    Diff(&'a str),
    Notice(&'a str),
}

pub trait Ui {
    fn show(&self, event: Event);
    /// Returns what the user typed, which need not be one of the choices.
    fn ask(&self, question: &str, choices: &[&str]) -> Result<String>;
    /// An error means that the turn must end.
    fn check(&self) -> Result<()>;
}

/// Only a yes is a yes. Anything else may be advice, such as "use cargo test".
pub fn confirm(action: &str, ui: &dyn Ui) -> Result<()> {
    let answer = ui.ask(action, &["yes", "no"])?;
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(format!("the user declined, and said: {answer}").into()),
    }
}

pub struct Terminal {
    pub wire: bool,
    /// Once a question has found nobody to answer it, there is no point in going on.
    pub unanswered: Cell<bool>,
}

impl Ui for Terminal {
    fn show(&self, event: Event) {
        let lines = match event {
            Event::Request(request) if self.wire => format!(">>> {:#}", news(request)),
            Event::Reply(reply) if self.wire => format!("<<< {reply:#}"),
            Event::Request(request) => format!("… asking {}", request["model"]),
            Event::Call(name, input) => shorten(&format!("→ {name} {input}"), 160, " … "),
            Event::Result(output) => shorten(&format!("← {output}"), 500, "\n…\n"),
            Event::Text(words) | Event::Notice(words) if !words.is_empty() => words.to_string(),
            _ => return,
        };
        // `eprintln!` would panic if the reader has gone, as `head` does.
        writeln!(io::stderr(), "{}", printable(&lines)).ok();
    }

    fn ask(&self, question: &str, choices: &[&str]) -> Result<String> {
        let answer = ask_terminal(question, choices);
        self.unanswered.set(answer.is_err());
        answer
    }

    fn check(&self) -> Result<()> {
        if self.unanswered.get() { Err(NOBODY.into()) } else { Ok(()) }
    }
}

/// The first request is shown whole. After that, only the last message is new.
fn news(request: &Value) -> Value {
    match request["messages"].as_array().map(Vec::as_slice) {
        Some([_, .., last]) => serde_json::json!({"messages": ["(as before)", last]}),
        _ => request.clone(),
    }
}

pub fn ask_terminal(question: &str, choices: &[&str]) -> Result<String> {
    let mut tty = File::options().read(true).write(true).open("/dev/tty").or(Err(NOBODY))?;
    let mut text = format!("{question}\n> ");
    if !choices.is_empty() {
        // A `y` typed before the question approves nothing. With line editing off, reading
        // takes what was typed, even half a line, and does not wait for more.
        Command::new("stty").args(["-icanon", "min", "0"]).stdin(tty.try_clone()?).status()?;
        io::copy(&mut tty, &mut io::sink())?;
        Command::new("stty").args(["icanon", "min", "1"]).stdin(tty.try_clone()?).status()?;
        // The margin shows where a question goes on, so blank lines cannot hide its start.
        let question = question.replace('\n', "\n│ ");
        text = format!("{question}\n{} / or say what to do > ", choices.join(" / "));
    }
    tty.write_all(printable(&text).as_bytes())?;
    Ok(BufReader::new(tty).lines().next().ok_or(NOBODY)??.trim().to_string())
}
