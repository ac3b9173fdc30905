//! The `shell` tool. Running a command takes one line. The rest is for commands that never
//! end, print without end, wait for a keyboard, or leave children behind.

use crate::agent::{RESULT_BYTES, Run, argument};
use crate::{Result, text, ui::TICK};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::{io, io::Read, os::unix::process::CommandExt, rc::Rc, time::Instant};
use wait_timeout::ChildExt;

pub fn tool(timeout: u64) -> Result<(serde_json::Value, Run)> {
    let run: Run = Rc::new(move |input, agent| {
        let command = argument(input, "command")?;
        (agent.approve)(&format!("Run: {command}"), &*agent.ui)?;
        let output = Arc::default();
        let (mut leash, collected) = start(command, Arc::clone(&output))?;
        let started = Instant::now();
        // Wait for the shell, not for its output to end: `server &` keeps that open for ever.
        let ending = loop {
            match (leash.child.wait_timeout(TICK)?, agent.ui.check()) {
                (Some(status), _) => break status.to_string(),
                (None, Err(why)) => break why.to_string(),
                _ if started.elapsed().as_secs() < timeout => continue,
                _ => break format!("timed out after {timeout} s"),
            }
        };
        drop(leash);
        // A daemon that slipped the leash may hold the pipe open, so this wait is short.
        collected.recv_timeout(3 * TICK).ok();
        let output = output.lock().or(Err("the output was lost"))?;
        Ok(format!("{}[{ending}]", String::from_utf8_lossy(&output)))
    });
    // That file is all that the model knows of this tool.
    Ok((include_str!("shell.json").parse()?, run))
}

/// Starts a command, and a thread that collects its output and then signals on the channel.
pub fn start(command: &str, output: Arc<Mutex<Vec<u8>>>) -> Result<(Leash, mpsc::Receiver<()>)> {
    let mut bash = Command::new("bash");
    // Without the trap, a command that reads the terminal would be paused, not refused.
    bash.arg("-c").arg(format!("trap '' TTIN TTOU; {command}"));
    bash.envs([("PAGER", "cat"), ("GIT_EDITOR", "true"), ("GIT_TERMINAL_PROMPT", "0")]);
    // A child inherits our environment, and `env` is one of the first things a model runs.
    bash.envs(text::KEYS.map(|name| (name, "")));
    // One pipe for stdout and stderr keeps their lines in order.
    let (mut pipe, writer) = io::pipe()?;
    bash.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let (done, collected) = mpsc::channel();
    std::thread::spawn(move || {
        let mut chunk = [0; RESULT_BYTES];
        while let (Ok(length @ 1..), Ok(mut kept)) = (pipe.read(&mut chunk), output.lock()) {
            kept.extend(&chunk[..length]);
            // Keep both ends, and more of each than the model will see: the cut that it
            // does see is made later, after keys are hidden, so it cannot split one.
            let tail = kept.len().saturating_sub(RESULT_BYTES);
            kept.drain(RESULT_BYTES.min(tail)..tail);
        }
        done.send(())
    });
    Ok((leash(bash)?, collected))
}

/// A process that cannot outlive us, nor can its children.
///
/// It shares a process group with a guard: a tiny `sh` that waits on a pipe from us and kills
/// the group when the pipe closes. However we die, even by `kill -9`, the kernel closes it.
pub struct Leash {
    pub child: Child,
    guard: Child,
}

pub fn leash(mut command: Command) -> io::Result<Leash> {
    let guard = ["-c", "trap '' HUP INT TERM TTIN TTOU; read _; kill -KILL 0"];
    let guard = Command::new("sh").args(guard).stdin(Stdio::piped()).process_group(0).spawn()?;
    Ok(Leash { child: command.process_group(guard.id() as i32).spawn()?, guard })
}

impl Drop for Leash {
    fn drop(&mut self) {
        // Waiting for the guard closes its pipe. The child may have left the group, as
        // `timeout` does, so it is killed by name too. An error means it is gone already.
        self.guard.wait_timeout(50 * TICK).ok();
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
