//! Lesson 3: streaming. The server sends a reply in pieces as the model writes it. We show each
//! piece, and put the same reply together that the core would have received whole.

pub mod events;
mod live;

use crate::{lessons::shared::prelude::*, model::Failure};

pub fn plug_in(agent: &mut Agent, session: &mut Session) -> Result<()> {
    let server = Arc::new(Server::new(&session.options)?);
    agent.settings["stream"] = json!(true);
    agent.model = Rc::new(move |request, ui| {
        // Claude thinks in silence unless asked for a summary. Older models refuse the request.
        if request["model"] == "claude-sonnet-5-6" || request["output_config"]["effort"].is_string()
        {
            request["thinking"] = json!({"type": "adaptive", "display": "summarized"});
        }
        ui.show(Event::Request(request));
        model::retry(ui, || assemble(&server, request, ui))
    });
    session.on("/thinking set the effort: low, medium, high, xhigh, max or auto", think);
    if session.screen.is_none() {
        live::print_pieces(agent);
    }
    if session.screen.is_none() && session.converses && session.options.prompt.is_empty() {
        live::catch_ctrl_c(agent)?;
    }
    // The loop shows a reply's words when it has them all. By then we have shown them.
    let said = RefCell::new(String::new());
    listen(agent, move |event, ui| {
        match event {
            Event::Delta(delta) => said.borrow_mut().push_str(string(&delta["text"])),
            Event::Text(words) if said.take().trim_end().ends_with(words) => return,
            _ => {}
        }
        ui.show(event);
    });
    Ok(())
}

fn think(agent: &mut Agent, level: &str) -> Result<String> {
    let known = ["low", "medium", "high", "xhigh", "max"].contains(&level);
    match agent.settings.as_object_mut() {
        Some(all) if known => all.insert("output_config".into(), json!({"effort": level})),
        Some(all) if level == "auto" => all.remove("output_config"),
        _ => return Err("the levels are low, medium, high, xhigh, max and auto".into()),
    };
    Ok(format!("the effort is {level}"))
}

/// The reply is built here and returned only if it is whole, so a broken one leaves no trace.
fn assemble(server: &Arc<Server>, request: &Value, ui: &dyn Ui) -> Result<Value, Failure> {
    let (mut blocks, mut reply) = (Vec::<Value>::new(), json!({"usage": {}}));
    events::stream(server, "/v1/messages", request, ui, &mut |event| {
        let block = blocks.get_mut(event["index"].as_u64().unwrap_or(0) as usize);
        match (string(&event["type"]), block) {
            ("content_block_start", _) => blocks.push(event["content_block"].clone()),
            ("content_block_delta", Some(block)) => {
                ui.show(Event::Delta(&event["delta"]));
                for field in ["text", "thinking", "signature", "partial_json"] {
                    events::extend(block, field, &event["delta"][field]);
                }
            }
            ("message_delta", _) => reply["stop_reason"] = event["delta"]["stop_reason"].clone(),
            // New kinds of event appear over time. A client must skip those it does not know.
            _ => {}
        }
        // These counts are running totals, so a later one replaces an earlier one.
        let usage = event.get("usage").unwrap_or(&event["message"]["usage"]).as_object();
        for (name, count) in usage.into_iter().flatten().filter(|(_, count)| count.is_u64()) {
            reply["usage"][name] = count.clone();
        }
        event["type"] == "message_stop" && reply["stop_reason"].is_string()
    })?;
    Ok(events::complete(reply, blocks))
}
