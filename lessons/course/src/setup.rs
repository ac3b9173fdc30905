//! `cargo course setup` and `cargo course practice`: getting a laptop ready for the day.

use course::{Result, TOPICS, cargo, root, scratch::Scratch};
use std::path::Path;
use std::process::{Command, Stdio};

/// Each program, whether the course can do without it, and how to get it.
const PROGRAMS: [(&str, bool, &str); 5] = [
    ("rustc", true, "install Rust with rustup"),
    (
        "cc",
        true,
        "the TLS library needs it: `apt install build-essential`, or `xcode-select --install`",
    ),
    ("bash", true, "the shell tool needs it: install it with your package manager"),
    ("python3", false, "only the tests need it: install it with your package manager"),
    ("tmux", false, "only the tests need it: `apt install tmux`, or `brew install tmux`"),
];

pub fn setup() -> Result<bool> {
    let mut ready = true;
    for (program, needed, fix) in PROGRAMS {
        let option = if program == "tmux" { "-V" } else { "--version" };
        match Command::new(program).arg(option).output() {
            Ok(found) if found.status.success() => {
                println!(
                    "ok       {}",
                    String::from_utf8_lossy(&found.stdout).lines().next().unwrap_or(program)
                );
            }
            _ => {
                println!("{} {program}: {fix}", if needed { "MISSING " } else { "optional" });
                ready &= !needed;
            }
        }
    }
    if std::fs::read(root().join("lessons/practice/test.sh"))?.contains(&b'\r') {
        println!("BROKEN   this checkout has Windows line endings: clone it again, inside WSL");
        ready = false;
    }
    if !ready {
        return Ok(false);
    }

    println!("\nBuilding every stage, so that none keeps you waiting later.");
    cargo::build(&["--package", "course", "--example", "stockroom"])?;
    cargo::build_tests(&["--package", "exercises", "--bin", "raw-request-solution"])?;
    let mut model = Ok(());
    for stage in (0..TOPICS.len()).rev() {
        let agent = cargo::build_stage(stage)?;
        // Lesson 6 knows every way of naming a model.
        if stage == 6 {
            model = try_model(&agent)?;
        }
    }
    match model {
        Ok(()) => println!("\nok       your model answers"),
        Err(why) if why.contains("no model is set up") => {
            println!("\noptional a model: the demos and exercises need none.");
            println!("         `cargo run` lists the ways to get one.");
        }
        Err(why) => {
            println!("\nBROKEN   your model does not answer. The demos need none.\n\n{why}");
            return Ok(false);
        }
    }
    println!("\nReady. Next: cargo course demo");
    Ok(true)
}

/// Sends one short request. Plan mode means that whatever comes back, nothing runs.
fn try_model(agent: &Path) -> Result<std::result::Result<(), String>> {
    let scratch = Scratch::new()?;
    let mut command = Command::new(agent);
    command.args(["--mode", "plan", "--max-steps", "1", "Reply with the word ok."]);
    let output = command.current_dir(&scratch.project).stdin(Stdio::null()).output()?;
    let said = String::from_utf8_lossy(&output.stderr).to_string();
    Ok(if output.status.success() || said.contains("(--max-steps)") { Ok(()) } else { Err(said) })
}

/// The copy is outside the checkout, so the agent is not at work in its own source.
pub fn practice() -> Result<bool> {
    let scratch = Scratch::with_practice_project()?;
    let manifest = root().join("Cargo.toml").display().to_string().replace('\'', r"'\''");
    let config = manifest.replace("Cargo.toml", ".cargo/config.toml");
    println!("Here is a fresh practice project. To run the agent in it:\n");
    println!("  cd '{}'", scratch.project.display());
    println!("  alias stage=\"cargo run -q --manifest-path '{manifest}' --config '{config}'\"");
    println!("  stage -- \"Make the failing test pass.\"\n");
    println!("`stage` stands for `cargo run`, so for a lesson: stage --features lesson3");
    // Dropping it would remove it.
    std::mem::forget(scratch);
    Ok(true)
}
