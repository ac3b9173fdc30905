//! Equipment for the course: the practice model, the demos, grading and the line count.
//! None of it is part of the agent.

pub mod budget;
pub mod cargo;
pub mod demo;
pub mod exercise;
pub mod http;
pub mod openai;
pub mod practice;
pub mod reply;
pub mod scratch;
pub mod strict;

use serde_json::Value;
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The Cargo feature of each stage's topic. Stage 0 is the core, which needs none.
pub const TOPICS: [&str; 11] = [
    "core",
    "files",
    "review",
    "streaming",
    "mcp",
    "tui",
    "providers",
    "context",
    "skills",
    "planning",
    "small-models",
];

/// The top of the checkout.
pub fn root() -> &'static Path {
    let this_package = Path::new(env!("CARGO_MANIFEST_DIR"));
    this_package.ancestors().nth(2).unwrap_or(this_package)
}

pub fn chapter(stage: usize) -> PathBuf {
    root().join(format!("lessons/{stage:02}-{}", TOPICS[stage]))
}

/// Every file under a folder, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        match entry.path() {
            path if path.is_dir() => files.extend(files_under(&path)),
            path => files.push(path),
        }
    }
    files.sort();
    files
}

/// Reads JSON that a person wrote, perhaps with an editor that adds a byte-order mark.
pub fn read_json(path: &Path) -> Result<Value> {
    let named = |why: &dyn std::fmt::Display| format!("{}: {why}", path.display());
    let text = std::fs::read_to_string(path).map_err(|why| named(&why))?;
    Ok(serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|why| named(&why))?)
}

/// The items of a JSON array. Anything else has none.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The text of a JSON string. Anything else has none.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
