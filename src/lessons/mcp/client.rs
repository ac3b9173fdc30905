//! JSON-RPC with a child process: one JSON message a line, on its stdin and stdout.

use super::config::expand;
use crate::{lessons::shared::prelude::*, shell, text};

type Check<'a> = &'a dyn Fn() -> Result<()>;

pub struct Client {
    /// The server's tools, resources and prompts, under those names.
    pub offers: BTreeMap<String, Vec<Value>>,
    outgoing: Sender<Value>,
    replies: Receiver<Value>,
    /// Ends when the server does, with the last line of its log.
    pub log: thread::JoinHandle<String>,
    last_id: Cell<u64>,
    /// Since 2026-07-28 there is no handshake. Each request says who is asking instead.
    modern: bool,
    timeout: u64,
    _leash: shell::Leash,
}

impl Client {
    pub fn start(entry: &Value, timeout: u64) -> Result<Client> {
        let program = entry.get("command").ok_or("skipped: it is remote, or has no command")?;
        let mut command = std::process::Command::new(expand(program));
        command.args(list(&entry["args"]).iter().map(expand));
        command.envs(text::KEYS.map(|name| (name, "")));
        let variables = entry["env"].as_object().into_iter().flatten();
        command.envs(variables.map(|(name, value)| (name, expand(value))));
        let (mut stdin, stdout, stderr) = (io::pipe()?, io::pipe()?, io::pipe()?);
        command.stdin(stdin.0).stdout(stdout.1).stderr(stderr.1);
        let _leash = shell::leash(command).map_err(|why| format!("{program}: {why}"))?;

        // Any of the three pipes can block, so each has a thread, and we touch only channels.
        let ((outgoing, unsent), (sender, replies)) = (mpsc::channel(), mpsc::channel());
        let write = move |message: Value| stdin.1.write_all(format!("{message}\n").as_bytes());
        thread::spawn(move || unsent.into_iter().try_for_each(write));
        let answers = outgoing.clone();
        thread::spawn(move || sort_messages(stdout.0, sender, answers));
        let log = thread::spawn(move || lines(stderr.0).last().unwrap_or_default());

        let (offers, last_id, modern) = (BTreeMap::new(), Cell::new(0), false);
        let mut new = Client { offers, outgoing, replies, log, last_id, modern, timeout, _leash };
        let Err(why) = new.introduce() else { return Ok(new) };
        // Ending the server ends its log, whose last line often says what is wrong.
        drop(new._leash);
        thread::sleep(TICK);
        let log = if new.log.is_finished() { new.log.join().ok() } else { None };
        Err(format!("{why} {}", shorten(&log.unwrap_or_default(), 300, "…")).into())
    }

    /// Finds out which revision the server speaks, and what it offers.
    fn introduce(&mut self) -> Result<()> {
        let limit = variable("MCP_TIMEOUT").and_then(|ms| ms.parse().ok()).unwrap_or(10_000);
        let start = Instant::now();
        let check = || within(start, Duration::from_millis(limit));
        let us = json!({"name": "agentling", "version": env!("CARGO_PKG_VERSION")});
        let hello = json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": us});
        let server = if let Ok(server) = self.request("initialize", hello, &check) {
            send(&self.outgoing, json!({"method": "notifications/initialized"}));
            server
        } else {
            self.modern = true;
            self.request("server/discover", json!({}), &check)?
        };
        for kind in ["tools", "resources", "prompts"] {
            let mut params = server["capabilities"].get(kind).map(|_| json!({}));
            while let Some(next_page) = params {
                let page = self.request(&format!("{kind}/list"), next_page, &check);
                // A server that fails to list its extras may still have working tools.
                let page = if kind == "tools" { page? } else { page.unwrap_or_default() };
                // A tool that only works as a long-running task cannot simply be called.
                let usable = |it: &&Value| it["execution"]["taskSupport"] != "required";
                let items = list(&page[kind]).iter().filter(usable).cloned();
                self.offers.entry(kind.to_string()).or_default().extend(items);
                params = page["nextCursor"].as_str().map(|cursor| json!({"cursor": cursor}));
            }
        }
        Ok(())
    }

    pub fn call(&self, method: &str, params: Value, ui: &dyn Ui) -> Result<Value> {
        let start = Instant::now();
        self.request(method, params, &|| {
            ui.check().and(within(start, Duration::from_secs(self.timeout)))
        })
    }

    /// Sends a request, and waits for the reply with the same id until `check` fails.
    fn request(&self, method: &str, mut params: Value, check: Check) -> Result<Value> {
        check()?;
        self.last_id.update(|id| id + 1);
        let id = self.last_id.get();
        if self.modern {
            let version = "io.modelcontextprotocol/protocolVersion";
            let capabilities = "io.modelcontextprotocol/clientCapabilities";
            params["_meta"] = json!({version: "2026-07-28", capabilities: {}});
        }
        send(&self.outgoing, json!({"id": id, "method": method, "params": params}));
        let mut reply = loop {
            match (self.replies.recv_timeout(TICK), check()) {
                (Ok(reply), _) if reply["id"] == id => break reply,
                (Err(Disconnected), _) => return Err("the server has stopped.".into()),
                (_, Err(why)) if method == "initialize" => return Err(why),
                (_, Err(why)) => {
                    let (method, params) = ("notifications/cancelled", json!({"requestId": id}));
                    send(&self.outgoing, json!({"method": method, "params": params}));
                    return Err(why);
                }
                // Nothing yet, or a late reply to a request that we gave up on.
                _ => {}
            }
        };
        let complete = matches!(reply["result"]["resultType"].as_str(), None | Some("complete"));
        match complete && reply["result"].is_object() {
            true => Ok(reply["result"].take()),
            false => Err(format!("the server refused, or wants input we lack: {reply}").into()),
        }
    }
}

/// If the server has gone, whoever waits for its reply finds out.
fn send(outgoing: &Sender<Value>, mut message: Value) {
    message["jsonrpc"] = json!("2.0");
    outgoing.send(message).ok();
}

fn within(start: Instant, limit: Duration) -> Result<()> {
    if start.elapsed() < limit { Ok(()) } else { Err(format!("no reply in {limit:?}.").into()) }
}

/// A server may also print a banner, send notifications, and make requests of its own.
fn sort_messages(stdout: impl Read, replies: Sender<Value>, outgoing: Sender<Value>) {
    for message in lines(stdout).filter_map(|line| serde_json::from_str::<Value>(&line).ok()) {
        let (id, unknown) = (&message["id"], json!({"code": -32601, "message": "not supported"}));
        // Look at the method first: the server numbers its requests as we do ours.
        match message["method"].as_str() {
            _ if id.is_null() => {}
            Some("ping") => send(&outgoing, json!({"id": id, "result": {}})),
            Some(_) => send(&outgoing, json!({"id": id, "error": unknown})),
            None => _ = replies.send(message),
        }
    }
}

/// Reads lines of up to 64 MB, so that a server which never ends one cannot fill our memory.
fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = pipe.by_ref().take(64_000_000).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).trim_end().to_string())
    })
}
