//! The first slash commands. They are for the user: the model never sees them.

use super::{Review, look};
use crate::lessons::{files::write::Change, files::write::contents, shared::prelude::*};

pub(super) fn add(session: &mut Session, review: &Rc<Review>) {
    session.on("/tools list the model's tools", |agent, _| {
        let names: Vec<_> = agent.tools.iter().map(|(spec, _)| string(&spec["name"])).collect();
        Ok(names.join(", "))
    });
    session.on("/model show the model, or switch to the one named", |agent, name| {
        if !name.is_empty() {
            agent.settings["model"] = name.into();
        }
        Ok(format!("the model is {}", agent.settings["model"]))
    });
    session.on("/new start a new conversation", |agent, _| {
        agent.messages.clear();
        Ok("this is a new conversation".to_string())
    });
    let (this, address) = (review.clone(), session.options.address.clone().unwrap_or_default());
    session.on("/status show the model, the mode and the folders", move |agent, _| {
        let (model, mode) = (string(&agent.settings["model"]), this.mode.get());
        let [folder, settings] = [env::current_dir()?, user_folder(CONFIG)];
        let (folder, settings) = (folder.display(), settings.display());
        Ok(format!(include_str!("status.txt"), model, address, mode, folder, settings))
    });
    let this = review.clone();
    session.on("/mode switch to ask, accept-edits or plan", move |_, name| this.set_mode(name));
    let this = review.clone();
    session.on("/diff show what the file tools changed", move |agent, _| diff(&this, agent));
    let this = review.clone();
    session.on("/undo take back the latest write", move |agent, _| undo(&this, agent));
}

/// Compares each file, as it was before its first change, with what it is now.
fn diff(review: &Review, agent: &Agent) -> Result<String> {
    let mut shown = HashSet::new();
    for change in review.changes.borrow().iter().filter(|it| shown.insert(it.name.clone())) {
        let new = contents(&change.path)?.unwrap_or_default();
        agent.ui.show(Event::Diff(&look::diff(&Change { new, ..change.clone() })));
    }
    Ok(format!("files changed: {}", shown.len()))
}

fn undo(review: &Review, agent: &mut Agent) -> Result<String> {
    let change = review.changes.borrow_mut().pop().ok_or("there is nothing to undo")?;
    let (name, written) = (change.name.clone(), Some(change.new));
    if contents(&change.path)? != written {
        return Err(format!("{name} has been edited since, so it is kept as it is").into());
    }
    match change.old {
        Some(before) => Change { old: written, new: before, ..change }.apply()?,
        None => fs::remove_file(change.path)?,
    }
    agent.tell(&format!("[agentling] The user undid your last change to {name}."));
    Ok(format!("undid the last change to {name}"))
}
