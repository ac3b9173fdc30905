//! Asking Cargo to build things.

use crate::{Result, root};
use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub fn command() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    // Cargo describes the running package in these. Some build scripts watch them, and would
    // run again each time a learner went from `cargo course` to plain `cargo` and back.
    for (name, _) in std::env::vars() {
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo
}

pub fn build(arguments: &[&str]) -> Result<PathBuf> {
    make(&["build"], arguments)
}

pub fn build_tests(arguments: &[&str]) -> Result<PathBuf> {
    make(&["test", "--no-run"], arguments)
}

/// Builds one program and returns where it is. Cargo's progress and errors go to stderr.
fn make(verb: &[&str], arguments: &[&str]) -> Result<PathBuf> {
    let mut cargo = command();
    cargo.args(verb).arg("--message-format=json-render-diagnostics").args(arguments);
    let output = cargo.stderr(Stdio::inherit()).output()?;
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let program = messages.flatten().filter_map(|it| it["executable"].as_str().map(PathBuf::from));
    Ok(program.last().filter(|_| output.status.success()).ok_or("the build failed")?)
}

pub fn build_stage(stage: usize) -> Result<PathBuf> {
    match stage {
        0 => build(&[]),
        _ => build(&["--features", &format!("lesson{stage}")]),
    }
}
