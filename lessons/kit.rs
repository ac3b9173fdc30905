//! What the exercises share: an agent to plug your code into, for real or for a check.

use agentling::ui::{Event, Ui};
use agentling::{Result, agent::Agent, lessons, options::Options, text::printable};
use course::{practice::PracticeModel, scratch::Scratch};
use serde_json::{Value, json};
use std::io::Write;
use std::process::{Output, Stdio};
use std::{cell::RefCell, rc::Rc};

/// A whole program: the core and lesson 1, changed by `customise`, given the command line's task.
pub fn run(customise: impl FnOnce(&mut Agent)) {
    let attempt = || -> Result<String> {
        let options = Options::read()?;
        if options.prompt.is_empty() {
            return Err("give the task after `--`, in quotes".into());
        }
        let mut agent = Agent::new(&options)?;
        lessons::plug_in(&mut agent, &options)?;
        customise(&mut agent);
        agent.tell(&options.prompt);
        agent.run()
    };
    match attempt() {
        Ok(answer) => println!("{}", printable(&answer)),
        Err(why) => {
            eprintln!("error: {}", printable(&why.to_string()));
            std::process::exit(1)
        }
    }
}

/// For checks: an agent that has been told a task, and the scripted model that it talks to.
pub fn scripted(replies: Value) -> (Agent, PracticeModel) {
    let model = PracticeModel::start(replies).expect("the practice model starts");
    let address = Some(model.address.clone());
    let options = Options { address, yes: true, timeout: 10, max_steps: 30, ..Options::default() };
    let mut agent = Agent::new(&options).expect("the agent starts");
    agent.ui = Rc::new(Answering::with("yes"));
    agent.tell("the task");
    (agent, model)
}

/// For checks: runs the exercise as a program, in an empty project, with `typed` as its input.
pub fn run_program(model: &str, arguments: &[&str], typed: &str) -> (Output, Scratch) {
    let program = std::env::var("PROGRAM").expect("run this through `cargo course check`");
    let scratch = Scratch::new().expect("a scratch folder can be made");
    let mut command = scratch.command(program, model);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the program starts");
    child.stdin.take().map(|mut stdin| stdin.write_all(typed.as_bytes()));
    let output = child.wait_with_output().expect("the program ends");
    assert!(output.status.success(), "it failed:\n{}", String::from_utf8_lossy(&output.stderr));
    (output, scratch)
}

/// The bodies of the requests that a model got. Fails if it had to refuse one.
pub fn requests(model: &PracticeModel) -> Vec<Value> {
    let log = model.log();
    assert!(log.refusals.is_empty(), "the model refused a request: {}", log.refusals[0]);
    log.requests.iter().map(|request| request.body.clone()).collect()
}

/// A step of a script.
pub fn shell(command: &str) -> Value {
    json!({"call": "shell", "input": {"command": command}})
}

/// A user who always gives the same answer, and remembers what was asked.
pub struct Answering {
    answer: &'static str,
    pub asked: RefCell<Vec<String>>,
}

impl Answering {
    pub fn with(answer: &'static str) -> Answering {
        Answering { answer, asked: RefCell::default() }
    }
}

impl Ui for Answering {
    fn show(&self, _: Event) {}

    fn ask(&self, question: &str, _: &[&str]) -> Result<String> {
        self.asked.borrow_mut().push(question.to_string());
        Ok(self.answer.to_string())
    }

    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// Posts a request to the Messages API, with the key in the environment. Stops on any error.
pub fn post(base: &str, request: &Value) -> Value {
    let key = agentling::text::variable("ANTHROPIC_API_KEY");
    let options = Options { address: Some(base.to_string()), key, ..Options::default() };
    let server = agentling::model::Server::new(&options);
    let reply = server.and_then(|server| server.reply(request, &Answering::with("no")));
    reply.unwrap_or_else(|why| panic!("{}", printable(&why.to_string())))
}
