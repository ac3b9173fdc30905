//! Compaction: the model sums up the history, and the summary takes its place.

use super::markdown;
use crate::lessons::shared::prelude::*;
use crate::lessons::shared::window::{ALWAYS_FITS, NOTE, estimate, inquire, of_ollama};

/// Servers have no common code for a request that is too long, only words like these.
const OVERFLOWS: &str = "too long,too_large,context_,context length,context window,token count";

pub struct Window {
    server: Arc<Server>,
    setting: Option<u64>,
    /// In tokens, for each model that we have asked about.
    known: RefCell<HashMap<Value, u64>>,
}

impl Window {
    pub fn size(&self, agent: &Agent) -> Result<u64> {
        let (server, model) = (&self.server, &agent.settings["model"]);
        if !self.known.borrow().contains_key(model) {
            let ask = |path: &str, field: &str| inquire(server, path).pointer(field)?.as_u64();
            let llama = || ask("/props", "/default_generation_settings/n_ctx");
            let claude = || ask(&format!("/v1/models/{}", string(model)), "/max_input_tokens");
            let told = of_ollama(server, string(model), &*agent.ui)?.or_else(llama).or_else(claude);
            let size = told.filter(|it| *it > 0).or(self.setting).unwrap_or(128_000);
            self.known.borrow_mut().insert(model.clone(), size.min(1 << 30));
        }
        Ok(self.known.borrow()[model])
    }
}

pub fn fullness(agent: &Agent) -> u64 {
    let tools = agent.tools.iter().map(|(spec, _)| spec);
    agent.messages.iter().chain(tools).chain([&agent.settings]).map(estimate).sum()
}

pub fn plug_in(agent: &mut Agent, session: &mut Session) -> Result<Rc<Window>> {
    let setting = session.options.more.get("context_tokens").and_then(|it| it.parse().ok());
    let server = Arc::new(Server::new(&session.options)?);
    let window = Rc::new(Window { server, setting, known: RefCell::default() });

    // Compact early: the reply needs room too, and so does the request for a summary.
    let this = window.clone();
    agent.hooks.push(Rc::new(move |agent| {
        let used = fullness(agent);
        let full = used > ALWAYS_FITS && used > this.size(agent)? * 3 / 4;
        if full { compact(agent, &this).map(drop) } else { Ok(()) }
    }));

    // We may be wrong about the window. If the server says so, learn from it and go on.
    let (this, turn) = (window.clone(), session.turn.clone());
    session.turn = Rc::new(move |agent, prompt| {
        let mut outcome = turn(agent, prompt);
        for _ in 0..3 {
            let why = outcome.as_ref().err().map(|why| why.to_string()).unwrap_or_default();
            // An error can end with the model's own words, which prove nothing.
            let cause = why.split("It said:").next().unwrap_or_default();
            if OVERFLOWS.split(',').any(|sign| cause.contains(sign)) {
                let size = this.size(agent)?.min(fullness(agent));
                this.known.borrow_mut().insert(agent.settings["model"].clone(), size);
                outcome = if compact(agent, &this)? { agent.run() } else { outcome };
            }
        }
        outcome
    });

    let this = window.clone();
    session.on("/compact replace the history with a summary", move |agent, _| {
        Ok(if compact(agent, &this)? { "compacted" } else { "there is nothing to compact" }.into())
    });
    Ok(window)
}

/// The new history is a single message, so no call is parted from its result and no signed
/// thinking is left behind. The old one is kept until the summary is in hand.
fn compact(agent: &mut Agent, window: &Window) -> Result<bool> {
    if agent.messages.iter().all(|message| message["role"] == "user") {
        return Ok(false);
    }
    agent.ui.show(Event::Notice("compacting the history"));
    let room = window.size(agent)? as usize;
    let summary = shorten(&summarise(agent, room)?, room / 2, " … ");
    let latest = markdown(&agent.messages[agent.messages.len().saturating_sub(2)..]);
    let latest = shorten(&latest, (room / 4).min(RESULT_BYTES), "\n[… cut …]\n");

    // A summary of a task is a different task, so the user's words are kept as they are:
    // always the first and the latest prompt, and as many others as there is room for.
    let users = agent.messages.iter().filter(|message| message["role"] == "user");
    let texts = users.flat_map(model::blocks).filter_map(|block| block["text"].as_str());
    // Some servers join blocks with nothing between them.
    let block = |text: &str| json!({"type": "text", "text": format!("{}\n\n", text.trim_end())});
    let mut content: Vec<Value> = texts.filter(|it| !it.starts_with(NOTE)).map(block).collect();
    let mut size: u64 = content.iter().map(estimate).sum();
    while content.len() > 2 && size > room as u64 / 8 {
        size -= estimate(&content.remove(1));
    }
    content.push(block(&format!("{NOTE} The work so far:\n{summary}\n\nLatest step:\n{latest}")));
    agent.ui.show(Event::Message(&json!({"role": "compacted", "content": content})));
    agent.messages = vec![json!({"role": "user", "content": content})];
    Ok(true)
}

/// The request for a summary can itself be too long, so each attempt sends half of the last.
fn summarise(agent: &Agent, room: usize) -> Result<String> {
    let (history, mut request) = (markdown(&agent.messages), agent.settings.clone());
    request["system"] = include_str!("summarise.txt").into();
    let mut attempt = |bytes| -> Result<String> {
        let text = shorten(&history, bytes, "\n[… cut …]\n") + "Now write the notes.";
        let content = json!([{"type": "text", "text": text}]);
        request["messages"] = json!([{"role": "user", "content": content}]);
        let reply = agent.ui.check().and_then(|()| (agent.model)(&mut request, &*agent.ui))?;
        agent.ui.show(Event::Reply(&reply));
        model::content(&reply).map(|_| model::words(&reply))
    };
    let summary = attempt(room * 2).or_else(|_| attempt(room)).or_else(|_| attempt(room / 2));
    Ok(summary.map_err(|why| format!("could not compact, so the history is unchanged: {why}"))?)
}
