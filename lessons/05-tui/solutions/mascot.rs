//! Write a `Ui` of your own: a mascot that reacts to events, with a theme and translated labels.
//!
//! Try it with MASCOT_THEME=cat and MASCOT_LANGUAGE=es.

use agentling::Result;
use agentling::text::{printable, shorten, variable};
use agentling::ui::{Event, Ui};
use std::rc::Rc;

/// Each list has an entry for these moods, in order: thinking, working, pleased, worried.
type Moods = [&'static str; 4];

const OWL: Moods = ["(o.o)?", "(>.<)", "(^.^)", "(;.;)"];
const CAT: Moods = ["=o.o=", "=>.<=", "=^.^=", "=;.;="];
const ENGLISH: Moods = ["thinking", "using", "done", "oh no"];
const SPANISH: Moods = ["pensando", "usando", "hecho", "ay"];

struct Mascot {
    faces: Moods,
    labels: Moods,
    /// Questions are the hard part of an interface, so the plain one still asks them.
    plain: Rc<dyn Ui>,
}

impl Mascot {
    /// The line to print for an event, if any: "FACE LABEL", and for some, a detail after that.
    fn react(&self, event: &Event) -> Option<String> {
        // YOUR CODE: a request is thinking. A call is working, with the tool's name as the
        // detail. A result is pleased, unless it starts with "error". That, or a notice, is
        // worried, with its text as the detail. Details come from outside: make them printable.
        let (mood, detail) = match *event {
            Event::Request(_) => (0, ""),
            Event::Call(name, _) => (1, name),
            Event::Result(output) if !output.starts_with("error") => (2, ""),
            Event::Result(words) | Event::Notice(words) => (3, words),
            _ => return None,
        };
        let detail = printable(&shorten(detail, 200, "…"));
        Some(format!("{} {} {detail}", self.faces[mood], self.labels[mood]).trim().to_string())
        // END OF YOUR CODE
    }
}

impl Ui for Mascot {
    fn show(&self, event: Event) {
        if let Some(line) = self.react(&event) {
            eprintln!("{line}");
        }
    }

    fn ask(&self, question: &str, choices: &[&str]) -> Result<String> {
        self.plain.ask(question, choices)
    }

    fn check(&self) -> Result<()> {
        self.plain.check()
    }
}

fn main() {
    let faces = if variable("MASCOT_THEME").as_deref() == Some("cat") { CAT } else { OWL };
    let spanish = variable("MASCOT_LANGUAGE").as_deref() == Some("es");
    let labels = if spanish { SPANISH } else { ENGLISH };
    kit::run(|agent| agent.ui = Rc::new(Mascot { faces, labels, plain: agent.ui.clone() }));
}

#[cfg(test)]
#[path = "../checks/mascot.rs"]
mod checks;
