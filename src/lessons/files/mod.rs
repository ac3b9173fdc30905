//! Lesson 1: file tools. The shell can do all this, but we cannot tell what a command will do.
//! A tool with one job can be checked, so reading needs no question and writing can be exact.

pub mod project;
mod read;
mod search;
pub mod write;

use crate::lessons::shared::prelude::*;
use {project::Commit, project::Project, write::Change};

/// `commit` decides on each change and makes it. Lesson 2 brings a better one than ours.
pub fn plug_in(agent: &mut Agent, commit: Commit) -> Result<()> {
    let root = env::current_dir()?.canonicalize()?;
    let project = Rc::new(Project { root, seen: RefCell::default(), commit });
    let mut add = |spec, run: fn(&Project, &Value, &Agent) -> Result<String>| {
        let project = project.clone();
        agent.tools.push((spec, Rc::new(move |input, agent| run(&project, input, agent))));
    };

    let about = "Read a text file as numbered lines, starting at line `offset`.";
    add(tool("read_file", about, "path offset?:integer limit?:integer"), read::read_file);

    let about = "Create a file and its folders, or replace a file that you have read.";
    add(tool("write_file", about, "path content"), write::write_file);

    let about = "Replace text in a file that you have read. old_string must match exactly once.";
    let arguments = "path old_string new_string replace_all?:boolean";
    add(tool("edit_file", about, arguments), write::edit_file);

    let about = "List a folder, or the files below it that match a glob such as *.rs.";
    add(tool("list_files", about, "path? pattern?"), search::list_files);

    let about = "Search files for a regex. include is a glob; context is lines around a match.";
    let arguments = "pattern path? include? ignore_case?:boolean context?:integer";
    add(tool("grep", about, arguments), search::grep);

    // In a new conversation, the model no longer knows what it once read.
    agent.hooks.push(Rc::new(move |agent| {
        if agent.messages.iter().all(|message| model::calls(message).is_empty()) {
            project.seen.take();
        }
        Ok(())
    }));
    Ok(())
}

pub fn ask_and_write(change: &Change, agent: &Agent) -> Result<()> {
    (agent.approve)(&format!("Write: {}", change.name), &*agent.ui)?;
    change.apply()
}
