//! Finding and grading the exercises. Each is three files of one name beside its chapter:
//! in `exercises/`, in `solutions/`, and the tests that both share in `checks/`.

use crate::{Result, TOPICS, cargo, chapter, files_under, root, scratch::Scratch};
use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub struct Exercise {
    pub name: String,
    pub stage: usize,
}

pub enum Grade {
    /// With the number of tests that ran.
    Passes(usize),
    /// With what the tests printed.
    Fails(String),
    DoesNotCompile,
}

pub fn all() -> Vec<Exercise> {
    let mut exercises = Vec::new();
    for stage in 0..TOPICS.len() {
        // In the order in which the chapter sets them.
        let page = fs::read_to_string(chapter(stage).join("README.md")).unwrap_or_default();
        let files = files_under(&chapter(stage).join("checks"));
        let names = files.iter().filter_map(|file| file.file_name()?.to_str()?.strip_suffix(".rs"));
        let mut names: Vec<_> = names.collect();
        names.sort_by_key(|name| page.find(&format!("check {name}")));
        exercises.extend(names.iter().map(|name| Exercise { name: name.to_string(), stage }));
    }
    exercises
}

impl Exercise {
    /// `folder` is "exercises", "solutions" or "checks". The path starts at the checkout.
    pub fn file(&self, folder: &str) -> String {
        format!("lessons/{:02}-{}/{folder}/{}.rs", self.stage, TOPICS[self.stage], self.name)
    }

    /// The comment at the top of the checks.
    pub fn hint(&self) -> String {
        let checks = fs::read_to_string(root().join(self.file("checks"))).unwrap_or_default();
        checks.lines().map_while(|line| line.strip_prefix("//! ")).collect::<Vec<_>>().join("\n")
    }

    pub fn grade(&self, solution: bool) -> Result<Grade> {
        let name = format!("{}{}", self.name, if solution { "-solution" } else { "" });
        let target = ["--quiet", "--package", "exercises", "--bin", &name];
        let Ok(program) = cargo::build(&target) else { return Ok(Grade::DoesNotCompile) };
        let Ok(tests) = cargo::build_tests(&target) else { return Ok(Grade::DoesNotCompile) };

        let scratch = Scratch::new()?;
        let log = File::create(scratch.top.join("log"))?;
        let mut command: Command = scratch.command(tests, "");
        command.env("PROGRAM", program).stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log);
        let (mut child, start) = (command.spawn()?, Instant::now());
        while child.try_wait()?.is_none() {
            if start.elapsed() > Duration::from_secs(30) {
                child.kill().and_then(|()| child.wait())?;
                return Ok(Grade::Fails("The checks ran for 30 s. Does a loop never end?".into()));
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        let printed = String::from_utf8_lossy(&fs::read(scratch.top.join("log"))?).to_string();
        let passed = printed.lines().filter(|line| line.ends_with("... ok")).count();
        // Code that exits early, or checks that are no longer included, must not count as a pass.
        let passes = passed > 0 && printed.contains("test result: ok.");
        Ok(if passes { Grade::Passes(passed) } else { Grade::Fails(printed) })
    }
}
