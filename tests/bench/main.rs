//! `cargo bench`: the release binary against the practice model, beside the floor and beside
//! any peer that is installed. `lessons/performance.md` explains each figure.
//!
//! `cargo bench -- agents` or `cargo bench -- features` runs one half.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod agents;
mod features;
#[path = "../support/mod.rs"]
pub mod support;

use course::scratch::Scratch;
use std::time::Instant;

fn main() {
    let wanted = |half: &str| std::env::args().skip(1).all(|it| it == half || it.starts_with('-'));
    let shelf = Scratch::new().unwrap();
    // Every build lands on the same path, so each is copied aside.
    let [core, lesson10] = [("core", ""), ("lesson10", "lesson10")].map(|(name, features)| {
        let built = course::cargo::build(&["--release", "--features", features]).unwrap();
        std::fs::copy(built, shelf.path(name)).unwrap();
        shelf.path(name).display().to_string()
    });
    if wanted("agents") {
        agents::compare(&core, &lesson10);
    }
    if wanted("features") {
        features::measure(&lesson10);
    }
}

pub fn median(runs: usize, mut measure: impl FnMut() -> f64) -> f64 {
    let mut figures: Vec<f64> = (0..runs).map(|_| measure()).collect();
    figures.sort_by(f64::total_cmp);
    figures[runs / 2]
}

pub fn ms(from: Instant, to: Instant) -> f64 {
    (to - from).as_secs_f64() * 1000.0
}

pub fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    work();
    ms(start, Instant::now())
}
