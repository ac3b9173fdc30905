//! A `Scene` is a scratch project, a practice model, and the agent to run between them.

pub mod picture;
pub mod random;
pub mod tmux;

pub use course::{list, text};
pub use serde_json::{Value, json};

use course::http::Request;
use course::{practice::PracticeModel, scratch::Scratch};
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};
use tmux::Tmux;

pub const AGENT: &str = env!("CARGO_BIN_EXE_agentling");
pub const KEY: &str = "sk-dummy-0123456789abcdef";

/// Long enough for a busy machine. It exists to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Scene {
    pub scratch: Scratch,
    pub model: PracticeModel,
    variables: Vec<(String, String)>,
}

pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scene {
    pub fn new(script: Value) -> Scene {
        Scene::around(PracticeModel::start(script).unwrap())
    }

    /// For a model whose replies depend on what it is sent.
    pub fn thinking(script: Value, brain: impl FnMut(&Request) -> Value + Send + 'static) -> Scene {
        Scene::around(PracticeModel::serve(0, script, Box::new(brain)).unwrap())
    }

    fn around(model: PracticeModel) -> Scene {
        let scratch = Scratch::new().unwrap();
        let mut variables = scratch.environment(&model.address);
        variables.retain(|(name, _)| name != "NO_COLOR");
        Scene { scratch, model, variables }
    }

    /// The model makes these calls, one a reply, and then says "done".
    pub fn calling(calls: impl IntoIterator<Item = Value>) -> Scene {
        Scene::new(calls.into_iter().chain([json!("done")]).collect())
    }

    /// The same folders, with a new script.
    pub fn again(self, script: Value) -> Scene {
        let (old, model) = (self.model.address, PracticeModel::start(script).unwrap());
        let moved = |(name, value): (String, String)| (name, value.replace(&old, &model.address));
        let variables = self.variables.into_iter().map(moved).collect();
        Scene { scratch: self.scratch, model, variables }
    }

    /// `$MODEL` in the value stands for the practice model's address.
    pub fn env(mut self, name: &str, value: &str) -> Scene {
        self.variables.retain(|(known, _)| known != name);
        self.variables.push((name.into(), value.replace("$MODEL", &self.model.address)));
        self
    }

    pub fn file(self, path: &str, content: impl AsRef<[u8]>) -> Scene {
        self.scratch.write(path, content).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.scratch.path(path)).unwrap()
    }

    pub fn exists(&self, path: &str) -> bool {
        self.scratch.path(path).exists()
    }

    /// Runs bash in the project, to set up what `file` cannot.
    pub fn bash(self, script: &str) -> Scene {
        let mut bash = self.scratch.command("bash", "");
        assert!(bash.args(["-ec", script]).status().unwrap().success(), "{script}");
        self
    }

    /// A program with no terminal. If the tests have one, it must not ask its questions there.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        if fs::File::open("/dev/tty").is_ok() {
            command = Command::new("perl");
            command.args(["-MPOSIX", "-e", "setsid; exec @ARGV", "--", program]);
        }
        command.current_dir(&self.scratch.project).env_clear().envs(self.variables.clone());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, arguments: &[&str]) -> Child {
        self.command(AGENT).args(arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.finish(self.start(arguments))
    }

    pub fn pipe(&self, input: &[u8], arguments: &[&str]) -> Outcome {
        let mut child = self.command(AGENT).args(arguments).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input).ok();
        self.finish(child)
    }

    /// Also fails the test if the practice model had to refuse a request.
    pub fn finish(&self, child: Child) -> Outcome {
        let id = child.id();
        let (sender, finished) = std::sync::mpsc::channel();
        thread::spawn(move || sender.send(child.wait_with_output()));
        let output = finished.recv_timeout(PATIENCE).inspect_err(|_| signal("KILL", id));
        let output = output.expect("the agent hung").unwrap();
        assert_eq!(self.model.log().refusals, [""; 0]);
        let (stdout, stderr) = (String::from_utf8(output.stdout), String::from_utf8(output.stderr));
        Outcome { status: output.status.code(), stdout: stdout.unwrap(), stderr: stderr.unwrap() }
    }

    /// Runs with `--yes`, expects success, and returns the result of each call.
    pub fn results_of_run(&self) -> Vec<String> {
        self.run(&["--yes", "go"]).exits(0);
        self.results()
    }

    /// Starts the agent on a real terminal. `None` if tmux is not installed.
    pub fn terminal(&self, arguments: &[&str]) -> Option<Tmux> {
        let command = [&[AGENT], arguments].concat();
        Tmux::start(&self.scratch, &self.variables, &command)
    }

    /// Starts a conversation in the line interface, and waits for its prompt.
    pub fn conversation(&self, arguments: &[&str]) -> Option<Tmux> {
        let plain: &[&str] = if cfg!(feature = "tui") { &["--plain"] } else { &[] };
        self.terminal(&[plain, arguments].concat()).inspect(|terminal| terminal.wait_for(">"))
    }

    pub fn requests(&self) -> Vec<Value> {
        let log = self.model.log();
        assert_eq!(log.refusals, [""; 0]);
        log.requests.iter().map(|request| request.body.clone()).collect()
    }

    pub fn last_request(&self) -> Value {
        self.requests().pop().expect("the model was sent nothing")
    }

    /// The text of every tool result in the latest request.
    pub fn results(&self) -> Vec<String> {
        let request = self.last_request();
        let blocks = list(&request["messages"]).iter().flat_map(|it| list(&it["content"]));
        let results = blocks.filter(|block| block["type"] == "tool_result");
        results.map(|result| text(&result["content"]).to_string()).collect()
    }

    pub fn tool_names(&self) -> Vec<String> {
        let request = self.last_request();
        list(&request["tools"]).iter().map(|tool| text(&tool["name"]).to_string()).collect()
    }
}

impl Outcome {
    #[track_caller]
    pub fn exits(&self, status: i32) -> &Outcome {
        assert_eq!(self.status, Some(status), "stderr:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Outcome {
        has(&self.stderr, words);
        self
    }
}

pub fn call(name: &str, input: Value) -> Value {
    json!({"call": name, "input": input})
}

pub fn shell(command: &str) -> Value {
    call("shell", json!({"command": command}))
}

pub fn finished(summary: &str) -> Value {
    call("finished", json!({"summary": summary}))
}

pub fn read(path: &str) -> Value {
    call("read_file", json!({"path": path}))
}

pub fn write(path: &str, content: &str) -> Value {
    call("write_file", json!({"path": path, "content": content}))
}

pub fn edit(path: &str, from: &str, to: &str) -> Value {
    call("edit_file", json!({"path": path, "old_string": from, "new_string": to}))
}

/// A step of a script that streams exactly these events.
pub fn events(events: &[Value]) -> Value {
    json!({"events": events.iter().map(|event| format!("data: {event}\n\n")).collect::<String>()})
}

#[track_caller]
pub fn has(whole: impl ToString, part: &str) {
    let whole = whole.to_string();
    assert!(whole.contains(part), "{part:?} is missing from:\n{whole:.4000}");
}

#[track_caller]
pub fn lacks(whole: impl ToString, part: &str) {
    let whole = whole.to_string();
    assert!(!whole.contains(part), "{part:?} should not be in:\n{whole:.4000}");
}

pub fn eventually(mut happened: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !happened() {
        if start.elapsed() > PATIENCE / 2 {
            return false;
        }
        thread::sleep(Duration::from_millis(10));
    }
    true
}

pub fn signal(name: &str, process: impl std::fmt::Display) {
    Command::new("sh").arg("-c").arg(format!("kill -{name} {process}")).status().unwrap();
}

/// Waits for the process whose id a command wrote to `file` to be gone.
#[track_caller]
pub fn ends(scene: &Scene, file: &str) {
    let id = scene.read(file);
    let gone = || {
        let state = Command::new("ps").args(["-o", "stat=", "-p", id.trim()]).output().unwrap();
        matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
    };
    assert!(eventually(gone), "process {id} is still running");
}
