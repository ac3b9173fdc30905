//! The agent: a list of messages, and the one loop that makes it longer.
//!
//! The model remembers nothing and can do nothing. We send it the whole conversation, it
//! answers with the tools it would like run, and we run them. `run` is all there is to it.

use crate::ui::{self, Event, Terminal, Ui};
use crate::{Result, model, options::Options, shell, text};
use serde_json::{Value, json};
use std::{env::consts, env::current_dir, mem::take, rc::Rc};

/// The most of one result that the model sees. It pays for each byte again at every step.
pub const RESULT_BYTES: usize = 16_000;

/// Turns a request into a reply. Both have the shape of Anthropic's Messages API.
/// It may adjust the request on the way, but the messages in it are the history itself.
pub type Model = Rc<dyn Fn(&mut Value, &dyn Ui) -> Result<Value>>;
/// Runs a tool on the arguments that the model wrote. The model gets the text or the error.
pub type Run = Rc<dyn Fn(&Value, &Agent) -> Result<String>>;
/// Decides on an action such as "Run: ls". An error means no, and says why.
pub type Approve = Rc<dyn Fn(&str, &dyn Ui) -> Result<()>>;
/// Runs before each step, and may change anything about the agent.
pub type Hook = Rc<dyn Fn(&mut Agent) -> Result<()>>;

/// The first five fields are the seams: a lesson adds to one, wraps it or replaces it.
/// `Rc` shares them, so a clone is a second agent on the same screen.
#[derive(Clone)]
pub struct Agent {
    pub model: Model,
    pub ui: Rc<dyn Ui>,
    pub approve: Approve,
    /// A tool is a description that the model reads, and a function that we run.
    pub tools: Vec<(Value, Run)>,
    pub hooks: Vec<Hook>,
    /// Every field of a request but the tools and the messages.
    pub settings: Value,
    /// The conversation, in the very JSON that goes over the wire.
    pub messages: Vec<Value>,
    pub max_steps: u64,
}

impl Agent {
    pub fn new(options: &Options) -> Result<Agent> {
        let server = model::Server::new(options)?;
        let system = format!(include_str!("system.txt"), current_dir()?.display(), consts::OS);
        let model = options.model.clone().or(text::variable("ANTHROPIC_MODEL"));
        let model = model.unwrap_or("claude-sonnet-5-6".to_string());
        let mut settings = json!({"model": model, "system": system, "max_tokens": 20_000});
        // Each request starts with the whole of the last one. Cached, that part is cheap.
        settings["cache_control"] = json!({"type": "ephemeral"});
        let finished = include_str!("finished.json").parse()?;
        let finish: Run = Rc::new(|input, _| argument(input, "summary").map(|_| "done".into()));
        Ok(Agent {
            model: Rc::new(move |request, ui| server.reply(request, ui)),
            ui: Rc::new(Terminal { wire: options.wire, unanswered: false.into() }),
            approve: if options.yes { Rc::new(|_, _| Ok(())) } else { Rc::new(ui::confirm) },
            tools: vec![shell::tool(options.timeout)?, (finished, finish)],
            hooks: Vec::new(),
            settings,
            messages: Vec::new(),
            max_steps: options.max_steps,
        })
    }

    /// Works on the conversation until the model is done, and returns its last words.
    pub fn run(&mut self) -> Result<String> {
        for _ in 0..self.max_steps {
            self.ui.check()?;
            for hook in self.hooks.clone() {
                hook(self)?;
            }

            // 1. Ask the model.
            let reply = self.ask_model()?;
            self.ui.show(Event::Reply(&reply));
            self.append("assistant", model::content(&reply)?);
            let (words, calls) = (model::words(&reply), model::calls(&reply));
            if calls.is_empty() {
                return Ok(words);
            }
            self.ui.show(Event::Text(&words));

            // 2. Run the tools it called.
            let results: Vec<Value> = calls.iter().map(|call| self.answer(call, &reply)).collect();
            let failed = results.iter().any(|result| result["is_error"] == true);

            // 3. Append the results, and go round again. The model wrote its summary before
            // it saw these results, so if one is an error the summary cannot stand.
            self.append("user", results);
            if !failed && let Some(call) = calls.iter().find(|call| call["name"] == "finished") {
                return Ok(argument(&call["input"], "summary")?.to_string());
            }
        }
        Err(format!("stopped at the limit of {} steps (--max-steps)", self.max_steps).into())
    }

    /// Adds the user's words to the conversation.
    pub fn tell(&mut self, words: &str) {
        self.append("user", vec![json!({"type": "text", "text": text::redact(words)})]);
    }

    pub fn append(&mut self, role: &str, content: Vec<Value>) {
        let message = json!({"role": role, "content": content});
        self.ui.show(Event::Message(&message));
        self.messages.push(message);
    }

    /// Every request holds the whole history. It is lent, since a copy would cost more each step.
    fn ask_model(&mut self) -> Result<Value> {
        let mut request = self.settings.clone();
        request["tools"] = self.tools.iter().map(|(spec, _)| spec.clone()).collect();
        request["messages"] = Value::Array(take(&mut self.messages));
        let reply = (self.model)(&mut request, &*self.ui);
        self.messages = request["messages"].as_array_mut().map(take).unwrap_or_default();
        reply
    }

    /// The API refuses a conversation in which a call has no result, so a failure is a result
    /// too. The model reads it and tries something else.
    fn answer(&self, call: &Value, reply: &Value) -> Value {
        self.ui.show(Event::Call(call["name"].as_str().unwrap_or_default(), &call["input"]));
        let outcome = match self.tools.iter().find(|(spec, _)| spec["name"] == call["name"]) {
            // Half of `rm -rf build/tmp` is `rm -rf build`.
            _ if model::cut_off(reply) => Err("not run: broken, or cut off at max_tokens".into()),
            Some((_, run)) => self.ui.check().and_then(|()| run(&call["input"], self)),
            None => Err(format!("there is no tool named {}", call["name"]).into()),
        };
        let (id, failed) = (&call["id"], outcome.is_err());
        let output = outcome.unwrap_or_else(|why| format!("error: {why}"));
        let output = text::shorten(&output, RESULT_BYTES, "\n[… cut: ask for a smaller part …]\n");
        self.ui.show(Event::Result(&output));
        json!({"type": "tool_result", "tool_use_id": id, "content": output, "is_error": failed})
    }
}

/// The schema is a request, not a guarantee: a model can leave out or mistype any argument.
pub fn argument<'a>(input: &'a Value, name: &str) -> Result<&'a str> {
    Ok(input[name].as_str().ok_or(format!("the argument `{name}` is missing or not a string"))?)
}
