//! The table of contents. Each lesson is a module that a Cargo feature switches on, and this
//! is the only file that knows which are on.

// Lesson 1: read, write, edit, list and search files.
#[cfg(feature = "files")]
pub mod files;
// Lesson 2: a diff before each write, permission modes, undo, a conversation.
#[cfg(feature = "review")]
pub mod review;
// Lesson 3: show a reply as it arrives, and cancel a turn.
#[cfg(feature = "streaming")]
pub mod streaming;
// Lesson 4: borrow tools from other programs.
#[cfg(feature = "mcp")]
pub mod mcp;
// Lesson 5: a full-screen interface.
#[cfg(feature = "tui")]
pub mod tui;
// Lesson 6: OpenAI's two protocols, finding Ollama, a settings file.
#[cfg(feature = "providers")]
pub mod providers;
// Lesson 7: saved conversations, compaction, token use.
#[cfg(feature = "context")]
pub mod context;
// Lesson 8: AGENTS.md, skills, notes that last.
#[cfg(feature = "skills")]
pub mod skills;
// Lesson 9: a to-do list, questions, sub-agents, background jobs.
#[cfg(feature = "planning")]
pub mod planning;
// Lesson 10: tool calls for models that have none.
#[cfg(feature = "small-models")]
pub mod small_models;

pub mod shared;

use crate::{Result, agent::Agent, options::Options};
use shared::session::Session;

/// The options that lessons add: whether this build has each, and its line in `--help`.
const OPTIONS: [(bool, &str, &str); 7] = [
    (cfg!(feature = "review"), "--mode MODE", "ask (the default), accept-edits or plan"),
    (cfg!(feature = "tui"), "--plain", "converse line by line, not full screen"),
    (cfg!(feature = "providers"), "--api API", "messages, chat or responses"),
    (cfg!(feature = "context"), "--continue", "go on with this folder's latest conversation"),
    (cfg!(feature = "context"), "--resume ID", "go on with a conversation from /sessions"),
    (cfg!(feature = "context"), "--json", "print the outcome as one JSON object"),
    (cfg!(feature = "small-models"), "--text-tools", "for a model with no tool support"),
];

/// Lets a lesson choose the server, before the agent is made.
pub fn configure(options: Options) -> Result<Options> {
    #[cfg(feature = "providers")]
    let options = providers::choose::server(options)?;
    Ok(options)
}

/// Lets each lesson change the agent. Returns a session if one of them needs to drive it.
// With no lesson on, nothing here is used or changed.
#[allow(unused_mut, unused_variables)]
pub fn plug_in(agent: &mut Agent, options: &Options) -> Result<Option<Session>> {
    let converses = cfg!(any(feature = "review", feature = "tui"));
    let mut session = Session::new(options.clone(), converses);
    // Each wraps what came before it, so those nearest the screen and the network go first.
    #[cfg(feature = "tui")]
    tui::plug_in(agent, &mut session)?;
    #[cfg(feature = "streaming")]
    streaming::plug_in(agent, &mut session)?;
    #[cfg(all(feature = "files", not(feature = "review")))]
    files::plug_in(agent, Box::new(files::ask_and_write))?;
    #[cfg(feature = "review")]
    review::plug_in(agent, &mut session)?;
    #[cfg(feature = "mcp")]
    mcp::plug_in(agent, &mut session);
    #[cfg(feature = "providers")]
    providers::plug_in(agent, &mut session)?;
    #[cfg(feature = "context")]
    context::plug_in(agent, &mut session)?;
    #[cfg(feature = "skills")]
    skills::plug_in(agent, &mut session)?;
    #[cfg(feature = "planning")]
    planning::plug_in(agent, &mut session);
    #[cfg(feature = "small-models")]
    small_models::plug_in(agent, &session)?;
    let drives = converses || cfg!(any(feature = "streaming", feature = "context"));
    // With neither a prompt nor a terminal there is nothing to drive, and `main` says so.
    let possible = !options.prompt.is_empty() || std::fs::File::open("/dev/tty").is_ok();
    Ok((drives && possible).then_some(session))
}

pub fn help(core: &str) -> String {
    let ours = OPTIONS.iter().filter(|(built, ..)| *built);
    let lines = ours.map(|(_, usage, about)| format!("      {usage:<18}{about}\n"));
    core.to_string() + &lines.collect::<String>()
}

/// Reads an option that the core does not know, and its value if it takes one.
pub fn option(options: &mut Options, name: &str, args: impl Iterator<Item = String>) -> Result<()> {
    let mut ours = OPTIONS.iter().filter(|(built, ..)| *built).map(|(_, usage, _)| usage);
    let usage = ours.find(|usage| usage.split(' ').next() == Some(name));
    let usage = usage.ok_or(format!("unknown option {name} (see --help)"))?;
    options.more.insert(name.into(), args.take(usage.matches(' ').count()).collect());
    Ok(())
}
