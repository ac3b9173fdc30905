//! A throwaway project and home folder, where an agent can do no harm to yours.

use crate::{Result, files_under, root};
use std::hash::{BuildHasher, RandomState};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::{env, fs, process::Command};

/// Removed when dropped.
pub struct Scratch {
    pub top: PathBuf,
    pub project: PathBuf,
    pub home: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let name = format!("agentling-{:08x}", RandomState::new().hash_one(0) as u32);
        let top = env::temp_dir().canonicalize()?.join(name);
        fs::DirBuilder::new().mode(0o700).create(&top)?;
        let scratch = Scratch { project: top.join("project"), home: top.join("home"), top };
        fs::create_dir(&scratch.project)?;
        fs::create_dir(&scratch.home)?;
        Ok(scratch)
    }

    pub fn with_practice_project() -> Result<Scratch> {
        let scratch = Scratch::new()?;
        let original = root().join("lessons/practice");
        for file in files_under(&original) {
            scratch.write(file.strip_prefix(&original)?, fs::read(&file)?)?;
        }
        Ok(scratch)
    }

    /// Writes a file in the project, or in the home folder if its path starts with `~/`.
    pub fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.top))?;
        Ok(fs::write(path, content)?)
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        match path.as_ref().strip_prefix("~") {
            Ok(rest) => self.home.join(rest),
            Err(_) => self.project.join(path),
        }
    }

    /// An environment with none of the user's keys or settings, in which `rustc` still works.
    pub fn environment(&self, model_address: &str) -> Vec<(String, String)> {
        let kept =
            ["PATH", "TERM", "LANG", "NO_COLOR", "TMPDIR", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"];
        let mut variables: Vec<_> = env::vars().filter(|it| kept.contains(&&*it.0)).collect();
        let home = self.home.display().to_string();
        let ours = [
            ("HOME", &*home),
            ("ANTHROPIC_BASE_URL", model_address),
            ("ANTHROPIC_MODEL", "practice"),
        ];
        variables.extend(ours.map(|(name, value)| (name.to_string(), value.to_string())));
        variables
    }

    pub fn command(&self, program: impl AsRef<Path>, model_address: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.project).env_clear().envs(self.environment(model_address));
        command
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.top).ok();
    }
}
