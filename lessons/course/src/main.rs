//! `cargo course`: the commands that a learner runs beside the agent.

mod check;
mod puppet;
mod setup;

use course::practice::{self, Brain, PracticeModel};
use course::{Result, TOPICS, budget, cargo, demo::Demo, read_json, text};
use std::io::{IsTerminal, stdin};
use std::process::{Command, ExitCode, Stdio};
use std::sync::{Arc, atomic::AtomicBool};

const USAGE: &str = "\
Usage: cargo course COMMAND

  demo [N] [agent options]   run stage N (0 to 10) against a scripted model
  model [SCRIPT]             serve a script; with none, you are the model
  practice                   make a fresh copy of the practice project
  check [NAME]               grade one exercise, or list all; --solutions grades the solutions
  setup                      check this machine and the model, and build every stage
  budget                     count the lines used against each budget";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments[..] {
        ["demo", ref rest @ ..] => demo(rest),
        ["model"] => model(None),
        ["model", script] => model(Some(script)),
        ["practice"] => setup::practice(),
        ["check", ref rest @ ..] => check::run(rest),
        ["setup"] => setup::setup(),
        ["budget"] => budget::report().map(|(table, holds)| {
            print!("{table}");
            holds
        }),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(true)
        }
        _ => Err(USAGE.into()),
    };
    match outcome {
        Ok(succeeded) => ExitCode::from(u8::from(!succeeded)),
        Err(why) => {
            eprintln!("{why}");
            ExitCode::from(2)
        }
    }
}

fn demo(arguments: &[&str]) -> Result<bool> {
    let (stage, options) = match arguments.split_first() {
        Some((first, rest)) if !first.starts_with('-') => (first.parse().ok(), rest),
        _ => (Some(0), arguments),
    };
    let stage = stage.filter(|stage| *stage < TOPICS.len()).ok_or("the stages are 0 to 10")?;
    let agent = cargo::build_stage(stage)?;
    let demo = Demo::prepare(stage, 30)?;
    let on_terminal = stdin().is_terminal();
    eprintln!("\nThe agent is real. The model is scripted, and works on a throwaway project.");
    eprintln!("The task: {}", text(&demo.script["prompt"]));
    if let Some(advice) = demo.script["advice"].as_str().filter(|_| on_terminal) {
        eprintln!("{advice}");
    }
    eprintln!();
    let mut command = Command::new(agent);
    command.current_dir(&demo.scratch.project).env_clear().envs(demo.environment());
    if !on_terminal {
        command.stdin(Stdio::null());
    }
    // Ctrl-C reaches us as well as the agent. We are its model, so we stay until it ends.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::new(AtomicBool::new(false)))?;
    Ok(command.args(options).args(demo.arguments(on_terminal)).status()?.success())
}

fn model(script: Option<&str>) -> Result<bool> {
    let settings = script.map(|path| read_json(path.as_ref())).transpose()?.unwrap_or_default();
    let brain = || -> Brain {
        if script.is_some() { practice::play(&settings) } else { Box::new(puppet::reply) }
    };
    // The same port each time saves retyping the address. If it is taken, any port will do.
    let model = PracticeModel::serve(8765, settings.clone(), brain())
        .or_else(|_| PracticeModel::serve(0, settings.clone(), brain()))?;
    println!("The practice model is listening. Ctrl-C stops it. In another terminal:\n");
    println!("  export ANTHROPIC_BASE_URL={} ANTHROPIC_MODEL=practice", model.address);
    println!("  cargo run -- \"your prompt\"\n");
    if script.is_none() {
        println!("{}", puppet::HOW);
    }
    loop {
        std::thread::park();
    }
}
