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
