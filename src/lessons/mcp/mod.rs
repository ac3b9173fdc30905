//! Lesson 4: the Model Context Protocol. A server is a program that lists some tools and runs
//! them on request. We pass its list to the model, and the model's calls to it.

mod client;
mod config;

use crate::lessons::shared::prelude::*;
use client::Client;

type Servers = BTreeMap<String, Rc<Client>>;

pub fn plug_in(agent: &mut Agent, session: &mut Session) {
    let (entries, mut states) = config::entries(&*agent.ui);
    // Start them all before waiting for any, so that we wait only as long as the slowest.
    let timeout = session.options.timeout;
    let start = |(name, entry)| (name, thread::spawn(move || Client::start(&entry, timeout)));
    let mut servers = Servers::new();
    for (name, starting) in entries.into_iter().map(start).collect::<Vec<_>>() {
        match starting.join().unwrap_or(Err("it could not be started".into())).map(Rc::new) {
            Ok(client) => {
                let counts = client.offers.iter().map(|(kind, it)| format!("{kind}: {}", it.len()));
                states.push(format!("{name} is ready ({})", counts.collect::<Vec<_>>().join(", ")));
                for offer in client.offers.get("tools").into_iter().flatten() {
                    add_tool(agent, &name, offer, client.clone());
                }
                servers.insert(name, client);
            }
            Err(why) => states.push(format!("{name} is not available: {why}")),
        }
    }
    add_helpers(agent, &servers, ["resource", "read", "server uri"]);
    add_helpers(agent, &servers, ["prompt", "get", "server name arguments?:object"]);
    let report: String = states.iter().map(|state| format!("MCP: {state}\n")).collect();
    agent.ui.show(Event::Notice(report.trim_end()));
    session.on("/mcp show the MCP servers", move |_, _| {
        let running = servers.iter().filter(|(_, client)| !client.log.is_finished());
        Ok(format!("{report}running now: {:?}", running.map(|(name, _)| name).collect::<Vec<_>>()))
    });
}

/// One illegal name or schema would make the API refuse every request, so each is repaired.
fn add_tool(agent: &mut Agent, server: &str, offer: &Value, client: Rc<Client>) {
    let original = string(&offer["name"]).to_string();
    let illegal = |letter: char| !letter.is_ascii_alphanumeric() && letter != '-';
    let mut name = format!("{:.64}", format!("mcp__{server}__{original}").replace(illegal, "_"));
    if agent.tools.iter().any(|(spec, _)| spec["name"] == name) {
        name = format!("{name:.56}__{}", agent.tools.len());
    }
    // The root of a schema must be a plain object, so pool the properties of any alternatives.
    let (given, mut spec) = (&offer["inputSchema"], tool(&name, string(&offer["description"]), ""));
    for part in ["anyOf", "oneOf", "allOf"].iter().flat_map(|it| list(&given[it])).chain([given]) {
        for (argument, shape) in part["properties"].as_object().into_iter().flatten() {
            spec["input_schema"]["properties"][argument] = shape.clone();
        }
    }
    for kept in ["required", "$defs", "definitions"].into_iter().filter(|it| !given[it].is_null()) {
        spec["input_schema"][kept] = given[kept].clone();
    }
    let run = move |input: &Value, agent: &Agent| {
        (agent.approve)(&format!("Call: {name} {input}"), &*agent.ui)?;
        let params = json!({"name": original, "arguments": input});
        let result = client.call("tools/call", params, &*agent.ui)?;
        if result["isError"] == true { Err(render(&result).into()) } else { Ok(render(&result)) }
    };
    agent.tools.push((spec, Rc::new(run)));
}

/// Resources are documents and prompts are templates. The model reaches each kind through
/// two tools: one lists them, and one fetches.
fn add_helpers(agent: &mut Agent, servers: &Servers, [kind, verb, arguments]: [&str; 3]) {
    let (kinds, method, servers) = (format!("{kind}s"), format!("{kind}s/{verb}"), servers.clone());
    let lists = servers.iter().filter_map(|(name, it)| Some((name, it.offers.get(&kinds)?)));
    let listing = json!(lists.collect::<BTreeMap<_, _>>()).to_string();
    if listing == "{}" {
        return;
    }
    let spec = tool(&format!("list_mcp_{kinds}"), &format!("List each server's {kinds}."), "");
    agent.tools.push((spec, Rc::new(move |_, _| Ok(listing.clone()))));
    let fetch: Run = Rc::new(move |input, agent| {
        let client = servers.get(argument(input, "server")?).ok_or("there is no such server")?;
        (agent.approve)(&format!("Call: {method} {input}"), &*agent.ui)?;
        Ok(render(&client.call(&method, input.clone(), &*agent.ui)?))
    });
    let spec = tool(&format!("{verb}_mcp_{kind}"), &format!("Fetch a server's {kind}."), arguments);
    agent.tools.push((spec, fetch));
}

/// Our results are text. What is not text is named, so that the model knows it was there.
fn render(result: &Value) -> String {
    let messages = list(&result["messages"]).iter().map(|message| &message["content"]);
    let parts = list(&result["content"]).iter().chain(list(&result["contents"])).chain(messages);
    let lines = parts.map(|part| part.get("resource").unwrap_or(part)).map(|part| {
        let label = ["type", "mimeType", "uri"].map(|field| string(&part[field])).join(" ");
        part["text"].as_str().map_or(format!("[not shown: {}]", label.trim()), String::from)
    });
    let text = lines.collect::<Vec<_>>().join("\n");
    if text.trim().is_empty() { result.to_string() } else { text }
}
