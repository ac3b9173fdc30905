//! Wraps the interface, for a lesson that cares only about events.

use crate::lessons::shared::prelude::*;

/// `listener` gets each event first, and the interface to pass it on to if it wishes.
pub fn listen(agent: &mut Agent, listener: impl Fn(Event, &dyn Ui) + 'static) {
    agent.ui = Rc::new(Listening(listener, agent.ui.clone()));
}

struct Listening<F>(F, Rc<dyn Ui>);

impl<F: Fn(Event, &dyn Ui)> Ui for Listening<F> {
    fn show(&self, event: Event) {
        (self.0)(event, &*self.1);
    }

    fn ask(&self, question: &str, choices: &[&str]) -> Result<String> {
        self.1.ask(question, choices)
    }

    fn check(&self) -> Result<()> {
        self.1.check()
    }
}
