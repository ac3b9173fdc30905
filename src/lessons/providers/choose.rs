//! Which server, protocol and model to use: options first, then the environment, then the
//! user's settings file, and last an Ollama on this machine. A project has no say in it.

use crate::lessons::shared::{files::read_json, prelude::*, window::about_model, window::inquire};

pub const OPENAI: &str = "https://api.openai.com/v1";

pub fn server(mut options: Options) -> Result<Options> {
    let (mut file, api) = (settings()?, options.more.remove("--api"));
    let openai_key = variable("OPENAI_API_KEY");
    let openai = variable("OPENAI_BASE_URL").or(openai_key.as_ref().map(|_| OPENAI.into()));
    let wants_openai = openai.is_some() && api.as_ref().is_some_and(|api| api != "messages");
    let anthropic = options.address.take().filter(|_| !wants_openai);
    // An address, its key and its model are chosen together, so no key goes to another's server.
    let (address, key, model, usual) = match (anthropic, openai, file.get("address")) {
        (Some(address), ..) => (address, options.key, variable("ANTHROPIC_MODEL"), "messages"),
        (_, Some(address), _) => (address, openai_key, variable("OPENAI_MODEL"), "chat"),
        (.., Some(address)) => (address.clone(), None, None, "chat"),
        _ => find_ollama(file.remove("model"))?,
    };
    let root = |address: &str| address.trim_end_matches('/').trim_end_matches("/v1").to_string();
    if file.get("address").is_some_and(|theirs| root(theirs) != root(&address)) {
        file.retain(|name, _| name != "api" && name != "model");
    }
    // OpenAI's newest models have tools only in the Responses API.
    let hosted = root(&address) == root(OPENAI);
    let api = api.or(file.remove("api")).unwrap_or(if hosted { "responses" } else { usual }.into());
    options.address = Some(match api.as_str() {
        "messages" => root(&address),
        // A bare host has its API under /v1. One with a path, such as Gemini's, says where.
        "chat" | "responses" if root(&address).matches('/').count() == 2 => root(&address) + "/v1",
        "chat" | "responses" => address.trim_end_matches('/').to_string(),
        _ => return Err("--api takes messages, chat or responses".into()),
    });
    let model = model.or(file.remove("model")).or(hosted.then(|| "gpt-6.2-sol".into()));
    (options.key, options.model) = (key, options.model.or(model));
    if options.model.is_none() && api != "messages" {
        let first = models(&Server::new(&options)?).into_iter().find(|it| !it.contains("embed"));
        options.model = Some(first.ok_or("name a model with --model or OPENAI_MODEL")?);
    }
    options.more.extend(file.into_iter().chain([("--api".to_string(), api)]));
    Ok(options)
}

/// A misspelt setting that is silently ignored is worse than one that is refused.
fn settings() -> Result<HashMap<String, String>> {
    let (path, mut settings) = (user_folder(CONFIG).join("settings.json"), HashMap::new());
    for (name, value) in read_json(&path)? {
        let text = value.as_str().map_or(value.to_string(), |text| text.trim().to_string());
        let text = if name == "address" || name == "model" { text } else { text.to_lowercase() };
        let one_of = |words: &'static str| (words.split(", ").any(|word| text == word), words);
        let (fits, wanted) = match name.as_str() {
            "address" | "model" => (value.is_string(), "a string"),
            "api" => one_of("messages, chat, responses"),
            "thinking" => one_of("none, low, medium, high, xhigh, max"),
            "max_tokens" | "context_tokens" => (value.as_u64() > Some(0), "a whole number"),
            "temperature" => (value.is_number(), "a number"),
            _ => return Err(format!("{}: there is no setting `{name}`", path.display()).into()),
        };
        if !fits {
            return Err(format!("{}: `{name}` takes {wanted}", path.display()).into());
        }
        settings.insert(name, text);
    }
    Ok(settings)
}

/// An address, a key, a model and a protocol.
type Choice = (String, Option<String>, Option<String>, &'static str);

/// Picks a model that can call tools, or failing that, one that can at least chat.
fn find_ollama(wanted: Option<String>) -> Result<Choice> {
    let host = variable("OLLAMA_HOST").unwrap_or("127.0.0.1".to_string());
    let host = host.trim_end_matches('/').replace("0.0.0.0", "127.0.0.1");
    let port = if host.contains(':') { "" } else { ":11434" };
    let address = if host.contains("://") { host } else { format!("http://{host}{port}") };
    let server = Server::new(&Options { address: Some(address.clone()), ..Options::default() })?;
    let installed = inquire(&server, "/api/tags")["models"].take();
    let first_with = |ability: &str| {
        let able = |shown: Value| list(&shown["capabilities"]).contains(&json!(ability));
        let mut names = list(&installed).iter().map(|model| string(&model["name"]).to_string());
        names.find(|name| about_model(&server, "/api/show", name).is_some_and(able))
    };
    let help = concat!(include_str!("../../no_model.txt"), include_str!("no_model.txt"));
    let found = first_with("tools").or_else(|| first_with("completion")).ok_or(help)?;
    Ok((address, None, wanted.or(Some(found)), "chat"))
}

pub fn models(server: &Server) -> Vec<String> {
    // Gemini's address has a path of its own, in place of /v1.
    let path = if server.address.ends_with("/openai") { "/models" } else { "/v1/models" };
    list(&inquire(server, path)["data"]).iter().map(|it| string(&it["id"]).to_string()).collect()
}
