//! A chapter's demo: the real binary, the practice project, and the chapter's `demo.json`.

use crate::{Result, chapter, list, practice::PracticeModel, read_json, scratch::Scratch, text};
use serde_json::{Value, json};
use std::path::Path;

pub struct Demo {
    pub script: Value,
    pub scratch: Scratch,
    pub model: PracticeModel,
}

impl Demo {
    /// `pace_ms` is the pause before each piece of a reply.
    pub fn prepare(stage: usize, pace_ms: u64) -> Result<Demo> {
        let mut script = read_json(&chapter(stage).join("demo.json"))?;
        script["pace_ms"] = json!(pace_ms);
        script["if_error"] = json!(
            "That call failed or was declined. A real model would think again here, \
             but I am a script, so I stop."
        );
        let scratch = Scratch::with_practice_project()?;
        for (path, content) in script["files"].as_object().into_iter().flatten() {
            scratch.write(path, content.as_str().map_or(content.to_string(), String::from))?;
        }
        if let Some(source) = script["compile"].as_str() {
            compile(&chapter(stage).join(source), &scratch)?;
        }
        Ok(Demo { model: PracticeModel::start(script.clone())?, script, scratch })
    }

    /// The agent's arguments. With nobody to ask, it approves everything and takes the
    /// script's first prompt even if the demo is a conversation.
    pub fn arguments(&self, on_terminal: bool) -> Vec<String> {
        let mut arguments: Vec<_> = list(&self.script["options"]).iter().map(text).collect();
        if !on_terminal {
            arguments.push("--yes");
        }
        if !on_terminal || self.script["conversation"] != true {
            arguments.push(text(&self.script["prompt"]));
        }
        arguments.into_iter().map(String::from).collect()
    }

    pub fn environment(&self) -> Vec<(String, String)> {
        let mut variables = self.scratch.environment(&self.model.address);
        for (name, value) in self.script["env"].as_object().into_iter().flatten() {
            variables.push((name.clone(), text(value).replace("$MODEL", &self.model.address)));
        }
        variables
    }
}

/// Builds an example of the `course` package, and puts it in the project under its own name.
fn compile(source: &Path, scratch: &Scratch) -> Result<()> {
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    let program = crate::cargo::build(&["--package", "course", "--example", &name])?;
    std::os::unix::fs::symlink(program, scratch.path(&*name))?;
    Ok(())
}
