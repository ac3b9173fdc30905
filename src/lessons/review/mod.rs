//! Lesson 2: review. A question is only as good as what it shows, and a user who is asked too
//! often stops reading. So we show the exact change, and let one answer cover several.

mod commands;
pub mod look;

use crate::lessons::{files, files::write::Change, shared::prelude::*};

const PLAN: &str = include_str!("plan.txt");

#[derive(Default)]
struct Review {
    yes: bool,
    mode: Rc<Cell<&'static str>>,
    /// Whole actions, such as "Run: git status". No prefix of a command is safe, for any
    /// command can be followed by `&& rm -rf ~`.
    always: RefCell<HashSet<String>>,
    files_this_turn: RefCell<HashSet<String>>,
    all_this_turn: Cell<bool>,
    changes: RefCell<Vec<Change>>,
}

pub fn plug_in(agent: &mut Agent, session: &mut Session) -> Result<()> {
    let (yes, mode) = (session.options.yes, session.mode.clone());
    let review = Rc::new(Review { yes, mode, ..Review::default() });
    review.set_mode(session.options.more.get("--mode").map_or("ask", String::as_str))?;
    commands::add(session, &review);
    if session.screen.is_none() {
        listen(agent, look::print_diffs);
    }

    let this = review.clone();
    agent.approve = Rc::new(move |action, ui| this.approve(action, ui));
    let this = review.clone();
    files::plug_in(agent, Box::new(move |change, agent| this.commit(change, &*agent.ui)))?;

    let turn = session.turn.clone();
    session.turn = Rc::new(move |agent, prompt| {
        review.files_this_turn.take();
        review.all_this_turn.set(false);
        match review.mode.get() {
            "plan" => turn(agent, &format!("{prompt}\n\n({PLAN})")),
            _ => turn(agent, prompt),
        }
    });
    Ok(())
}

impl Review {
    fn set_mode(&self, name: &str) -> Result<String> {
        let mode = ["ask", "accept-edits", "plan"].into_iter().find(|mode| *mode == name);
        self.mode.set(mode.ok_or("the modes are ask, accept-edits and plan")?);
        Ok(format!("the mode is {name}"))
    }

    fn approve(&self, action: &str, ui: &dyn Ui) -> Result<()> {
        let allowed = self.always.borrow().contains(action);
        if self.decide(allowed, action, &["yes", "no", "always (exactly this)"], ui)? == 'a' {
            self.always.borrow_mut().insert(action.to_string());
        }
        Ok(())
    }

    fn commit(&self, change: &Change, ui: &dyn Ui) -> Result<()> {
        let (name, diff) = (&change.name, look::diff(change));
        ui.show(Event::Diff(&diff));
        // A git hook or an MCP server is a program, so writing one is running one.
        let runs = name.to_lowercase().split('/').any(|part| part == ".git" || part == ".mcp.json");
        let all = self.all_this_turn.get() || self.mode.get() == "accept-edits";
        let allowed = (all && !runs) || self.files_this_turn.borrow().contains(name);
        // If progress goes to a file, the diff must come with the question.
        let unseen = if stderr().is_terminal() { "" } else { &diff };
        let choices = ["yes", "no", "file (this turn)", "all edits (this turn)"];
        match self.decide(allowed, &format!("{unseen}Write: {name}"), &choices, ui)? {
            'f' => _ = self.files_this_turn.borrow_mut().insert(name.clone()),
            'a' => self.all_this_turn.set(true),
            _ => {}
        }
        change.apply()?;
        self.changes.borrow_mut().push(change.clone());
        Ok(())
    }

    /// Returns the first letter of the choice made. Any kind of no is an error.
    fn decide(&self, allowed: bool, question: &str, choices: &[&str], ui: &dyn Ui) -> Result<char> {
        if self.mode.get() == "plan" {
            return Err(PLAN.into());
        } else if allowed || self.yes {
            return Ok('y');
        }
        let answer = ui.ask(question, choices)?;
        // A choice is picked whole, by its first word, or by its first letter.
        // "all but the tests" is guidance.
        let typed = answer.to_lowercase();
        let mut names = choices.iter().flat_map(|it| it.split(' ').take(1).chain([*it, &it[..1]]));
        match typed.chars().next() {
            Some(letter) if letter != 'n' && names.any(|it| it == typed) => Ok(letter),
            _ => Err(format!("the user declined, and said: {answer}").into()),
        }
    }
}
