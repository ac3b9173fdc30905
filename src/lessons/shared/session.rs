//! A conversation is the same loop run again: ask for a prompt, take a turn, repeat.

use crate::lessons::shared::prelude::*;

/// Takes what the user typed and returns what to show them. A turn is one; so is a command.
pub type Handler = Rc<dyn Fn(&mut Agent, &str) -> Result<String>>;

pub struct Session {
    pub options: Options,
    /// Lessons wrap this, to do something before or after each turn.
    pub turn: Handler,
    commands: HashMap<String, Handler>,
    /// A line of help for each command.
    pub menu: Rc<RefCell<String>>,
    pub mode: Rc<Cell<&'static str>>,
    /// Whether to ask for another prompt after the first.
    pub converses: bool,
    /// Set while a lesson has taken over the terminal. Dropping it gives the terminal back.
    pub screen: Option<Box<dyn std::any::Any>>,
}

impl Session {
    pub fn new(options: Options, converses: bool) -> Session {
        let turn: Handler = Rc::new(|agent, prompt| {
            agent.tell(prompt);
            agent.run()
        });
        let menu = Rc::new(RefCell::new("/help      list the commands\n/quit      leave".into()));
        let (commands, mode) = (HashMap::new(), Rc::new(Cell::new("ask")));
        Session { options, turn, commands, menu, mode, converses, screen: None }
    }

    /// `help` is the command's name and then what it does. A later lesson may replace one.
    pub fn on(&mut self, help: &str, run: impl Fn(&mut Agent, &str) -> Result<String> + 'static) {
        let (name, about) = help.split_once(' ').unwrap_or((help, ""));
        if self.commands.insert(name.to_string(), Rc::new(run)).is_none() {
            self.menu.borrow_mut().push_str(&format!("\n{name:<11}{about}"));
        }
    }

    pub fn drive(self, mut agent: Agent) -> Result<()> {
        if !self.options.prompt.is_empty() {
            return self.take_turn(&mut agent, &self.options.prompt);
        }
        loop {
            let status = format!("{} · {}", string(&agent.settings["model"]), self.mode.get());
            // The end of input, Ctrl-D, is a way to leave.
            let Ok(line) = agent.ui.ask(&format!("\n{status} · /help"), &[]) else {
                return Ok(());
            };
            let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            // "/src/main.rs is broken" is a prompt, and so is "/tmp is full".
            let path = name.contains('.') || name.rfind('/') > Some(0) || Path::new(name).exists();
            let outcome = match (name, self.commands.get(name)) {
                ("", _) => continue,
                ("/quit", _) => return Ok(()),
                ("/help", _) => Ok(self.menu.borrow().clone()),
                (_, Some(run)) => run(&mut agent, rest.trim()),
                _ if name.starts_with('/') && !path => Err("no such command; see /help".into()),
                _ if !self.converses => return self.take_turn(&mut agent, &line),
                _ => self.take_turn(&mut agent, &line).map(|()| String::new()),
            };
            agent.ui.show(Event::Notice(&outcome.unwrap_or_else(|why| format!("error: {why}"))));
        }
    }

    fn take_turn(&self, agent: &mut Agent, prompt: &str) -> Result<()> {
        let answer = (self.turn)(agent, prompt)?;
        match self.screen.is_some() || (stdout().is_terminal() && stderr().is_terminal()) {
            // The interface knows whether the answer is on the screen already.
            true => agent.ui.show(Event::Text(&answer)),
            false => writeln!(stdout(), "{}", printable(&answer))?,
        }
        Ok(())
    }
}
