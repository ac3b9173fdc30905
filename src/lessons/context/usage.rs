//! What a run has cost and done: after each turn, in `/usage`, and for scripts in `--json`.

use super::compact::{Window, fullness};
use crate::lessons::shared::{prelude::*, tokens};

#[derive(Default)]
struct Ledger {
    /// Sent, received, and the part of those sent that was cached.
    tokens: [u64; 3],
    calls: u64,
    /// The path of each write, by the id of its call, until its result says how it went.
    writing: HashMap<Value, String>,
    changed: std::collections::BTreeSet<String>,
}

impl Ledger {
    fn hear(&mut self, event: &Event) {
        let (Event::Reply(it) | Event::Message(it)) = event else { return };
        let ((sent, received), cached) = (tokens(it), &it["usage"]["cache_read_input_tokens"]);
        let more = [sent, received, cached.as_u64().unwrap_or(0).min(sent)];
        self.tokens = [0, 1, 2].map(|kind| self.tokens[kind] + more[kind]);
        for block in model::blocks(it).filter(|_| matches!(event, Event::Message(_))) {
            self.calls += u64::from(block["type"] == "tool_use");
            if block["name"] == "write_file" || block["name"] == "edit_file" {
                let path = printable(string(&block["input"]["path"]).trim_start_matches("./"));
                self.writing.insert(block["id"].clone(), path);
            }
            let path = self.writing.remove(&block["tool_use_id"]);
            self.changed.extend(path.filter(|_| block["is_error"] == false));
        }
    }

    fn line(&self) -> String {
        let [sent, received, cached] = self.tokens;
        format!("tokens: {sent} in, {cached} of them cached, {received} out")
    }
}

pub fn plug_in(agent: &mut Agent, session: &mut Session, window: Rc<Window>) {
    let ledger = Rc::new(RefCell::new(Ledger::default()));
    let this = ledger.clone();
    listen(agent, move |event, ui| {
        this.borrow_mut().hear(&event);
        ui.show(event);
    });
    let this = ledger.clone();
    session.on("/usage show the tokens spent, and how full the window is", move |agent, _| {
        let (used, size) = (fullness(agent), window.size(agent)?.max(1));
        let bar = "#".repeat((20 * used).div_ceil(size).min(20) as usize);
        Ok(format!("{}\nwindow: [{bar:.<20}] about {used} of {size}", this.borrow().line()))
    });

    let (turn, start) = (session.turn.clone(), Instant::now());
    let json = session.options.more.contains_key("--json");
    session.turn = Rc::new(move |agent, prompt| {
        let outcome = turn(agent, prompt);
        let spent = format!("({})", ledger.borrow().line());
        agent.ui.show(Event::Notice(&spent));
        let ledger = ledger.borrow();
        let [input, output, cached] = ledger.tokens;
        let report = json!({
            "success": outcome.is_ok(), "answer": outcome.as_ref().ok().map(|it| printable(it)),
            "error": outcome.as_ref().err().map(|why| printable(&why.to_string())),
            "calls": ledger.calls, "files_changed": ledger.changed,
            "tokens": {"input": input, "output": output, "cached": cached},
            "seconds": start.elapsed().as_secs_f64(),
        });
        // The report stands in for the answer. A failure has none, so then we print it here.
        match outcome {
            Ok(_) if json => Ok(report.to_string()),
            Err(why) if json => Err(writeln!(stdout(), "{report}").map(|()| why)?),
            outcome => outcome,
        }
    });
}
