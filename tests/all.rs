//! Every test. Nearly all run the real binary against the practice model. A lesson's tests
//! are built when the lesson is, and the core's tests run again at every stage.

// In a test, a panic is how a failure is reported.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

pub mod support;

mod agent;
mod approval;
mod book;
mod budget;
mod network;
mod options;
mod practice_model;
mod shell;

#[cfg(feature = "context")]
mod compaction;
#[cfg(feature = "context")]
mod context;
#[cfg(feature = "files")]
mod files;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "planning")]
mod planning;
#[cfg(feature = "providers")]
mod providers;
#[cfg(feature = "review")]
mod review;
#[cfg(feature = "files")]
mod search;
#[cfg(feature = "skills")]
mod skills;
#[cfg(feature = "small-models")]
mod small_models;
#[cfg(feature = "streaming")]
mod streaming;
#[cfg(feature = "tui")]
mod tui;
