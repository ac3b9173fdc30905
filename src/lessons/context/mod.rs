//! Lesson 7: conversations that last. The history is the agent's whole state, so saving it is
//! all that resuming takes. The harder part is that it outgrows what the model can read.

mod compact;
pub mod store;
mod usage;

use crate::lessons::shared::prelude::*;

pub fn plug_in(agent: &mut Agent, session: &mut Session) -> Result<()> {
    let (more, store) = (&session.options.more, Rc::new(store::Store::default()));
    let saver = store.clone();
    listen(agent, move |event, ui| {
        if let Err(why) = saver.hear(&event) {
            ui.show(Event::Notice(&format!("error: this conversation is not being saved: {why}")));
        }
        ui.show(event);
    });
    if let Some(id) = more.get("--resume") {
        store.resume(id, agent)?;
    } else if more.contains_key("--continue") {
        store.resume(&store::here()?.next().ok_or("this folder has no conversation")?.0, agent)?;
    }
    // A thinking block is signed over the tools and the prompt, which may have changed since.
    // Lesson 6's reasoning blocks are not, but only lesson 6's protocols accept them.
    let keeps_reasoning = more.get("--api").is_some_and(|api| api != "messages");
    let stale = |kind: &str| kind.contains("thinking") || (kind == "reasoning" && !keeps_reasoning);
    for blocks in agent.messages.iter_mut().filter_map(|it| it["content"].as_array_mut()) {
        blocks.retain(|block| !stale(string(&block["type"])));
    }

    let window = compact::plug_in(agent, session)?;
    usage::plug_in(agent, session, window);
    session.on("/sessions list this folder's saved conversations", |_, _| {
        let lines = store::here()?.take(20).map(|(id, title)| format!("{id}  {title}\n"));
        Ok(lines.collect::<String>() + "agentling --resume ID goes on with one")
    });
    // The saved file has what compaction took out of the history, so that is what we export.
    let this = store.clone();
    session.on("/export write this conversation as Markdown", move |_, _| {
        let (saved, page) = this.path().map(|it| (it.clone(), it.with_extension("md")))?;
        fs::write(&page, markdown(&store::records(&saved)?))?;
        Ok(format!("wrote {}", page.display()))
    });
    session.on("/new start a new conversation", move |agent, _| {
        agent.messages.clear();
        store.close();
        Ok("this is a new conversation".to_string())
    });
    Ok(())
}

/// A conversation as text, for a person or for a model that is to sum it up.
fn markdown(messages: &[Value]) -> String {
    let indent = |text: String| format!("    {}\n\n", text.replace('\n', "\n    "));
    let part = |role: &str, block: &Value| match string(&block["type"]) {
        "text" => format!("**{role}:** {}\n\n", string(&block["text"])),
        "tool_use" => indent(format!("→ {} {}", string(&block["name"]), block["input"])),
        "tool_result" => indent(format!("← {}", string(&block["content"]))),
        _ => String::new(),
    };
    let parts = |it| model::blocks(it).map(|block| part(string(&it["role"]), block));
    messages.iter().flat_map(parts).collect()
}
