//! A coding agent small enough to read in an afternoon. Start with `agent.rs`.

#[cfg(not(unix))]
compile_error!("agentling needs Linux or macOS. On Windows, use WSL or the dev container.");

pub mod agent;
pub mod lessons;
pub mod model;
pub mod options;
pub mod shell;
pub mod text;
pub mod ui;

/// Nearly every error ends as words for the user or the model, so any error type will do.
pub type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;
