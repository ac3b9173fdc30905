//! A real terminal: a tmux server of the test's own, with one pane.

use super::eventually;
use course::scratch::Scratch;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Tmux {
    socket: PathBuf,
}

/// Runs the command, then shows how it ended and whether it left the terminal as it was.
const WRAPPER: &str = r#"trap : INT; before=$(stty -g); "$@"; status=$?
[ "$before" = "$(stty -g)" ] || echo "[terminal not restored]"; echo "[exit $status]"; exec cat"#;

impl Tmux {
    pub fn start(scratch: &Scratch, env: &[(String, String)], command: &[&str]) -> Option<Tmux> {
        if Command::new("tmux").arg("-V").output().is_err() {
            assert!(std::env::var_os("CI").is_none(), "CI must have tmux");
            // Not `eprintln!`, which the test runner would hide.
            std::io::stderr().write_all(b"SKIPPED a terminal test: install tmux\n").ok();
            return None;
        }
        static STARTED: AtomicUsize = AtomicUsize::new(0);
        let socket = scratch.top.join(format!("t{}", STARTED.fetch_add(1, Ordering::Relaxed)));
        let (tmux, folder) = (Tmux { socket }, scratch.project.to_str()?);
        let env: Vec<_> = env.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let mut arguments = vec!["new-session", "-d", "-x", "96", "-y", "32", "-c", folder];
        arguments.extend(["env", "-i"].into_iter().chain(env.iter().map(String::as_str)));
        arguments.extend(["TERM=screen-256color", "bash", "-c", WRAPPER, "bash"]);
        tmux.control(&[&arguments, command].concat());
        Some(tmux)
    }

    pub fn control(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        tmux.args(["-u", "-f", "/dev/null", "-S"]).arg(&self.socket).args(arguments);
        String::from_utf8_lossy(&tmux.output().unwrap().stdout).to_string()
    }

    /// What is on the screen and has scrolled off it, with wrapped lines joined.
    pub fn screen(&self) -> String {
        let screen = self.control(&["capture-pane", "-p", "-J", "-S", "-"]);
        screen.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").trim_end().to_string()
    }

    pub fn with_colours(&self) -> String {
        self.control(&["capture-pane", "-p", "-e"])
    }

    pub fn wait_until(&self, what: &str, holds: impl Fn(&str) -> bool) {
        assert!(eventually(|| holds(&self.screen())), "never saw {what:?}:\n{}", self.screen());
    }

    pub fn wait_for(&self, words: &str) {
        self.wait_until(words, |screen| screen.contains(words));
    }

    /// Keys by their tmux names, such as `C-c` or `Up`.
    pub fn press(&self, keys: &[&str]) {
        self.control(&[&["send-keys"], keys].concat());
    }

    pub fn type_text(&self, text: &str) {
        self.press(&["-l", "--", text]);
    }

    pub fn enter(&self, line: &str) {
        self.type_text(line);
        self.press(&["Enter"]);
    }

    /// In the line interface: enters a line, and returns what was printed up to the next `>`.
    pub fn say(&self, line: &str) -> String {
        self.wait_until("a prompt", |screen| screen.ends_with('>'));
        let before = self.screen().len();
        self.enter(line);
        let asks_again = |screen: &str| {
            let new = screen.get(before..).unwrap_or_default();
            new.contains('\n') && (new.ends_with("\n>") || new.ends_with("do >") || ended(new))
        };
        self.wait_until("the next prompt", asks_again);
        self.screen()[before..].to_string()
    }

    pub fn exits(&self, status: i32) {
        self.wait_until("the end", ended);
        super::has(self.screen(), &format!("[exit {status}]"));
        super::lacks(self.screen(), "[terminal not restored]");
    }

    /// The process id of the agent, which is the wrapper's child.
    pub fn agent(&self) -> String {
        let wrapper = self.control(&["display", "-p", "#{pane_pid}"]);
        let found = Command::new("pgrep").args(["-P", wrapper.trim()]).output().unwrap();
        String::from_utf8_lossy(&found.stdout).trim().to_string()
    }
}

fn ended(screen: &str) -> bool {
    let status = |rest: &str| rest.starts_with(|first: char| first.is_ascii_digit());
    screen.split("[exit ").skip(1).any(status)
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.control(&["kill-server"]);
    }
}
