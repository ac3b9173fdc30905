//! One file a conversation, one JSON record a line, only ever added to. Whenever we are
//! killed, every line but the last is whole. `lessons/reference.md` describes the format.

use crate::lessons::shared::{files::private_file, prelude::*};

#[derive(Default)]
pub struct Store {
    file: RefCell<Option<(PathBuf, File)>>,
    /// After one failure we stop, so that the file never has a hole in the middle.
    failed: Cell<bool>,
    /// A result that is in no message yet, because its reply may have more calls to run.
    last_result: Cell<Option<Value>>,
}

impl Store {
    pub fn hear(&self, event: &Event) -> Result<()> {
        let outcome = match (event, self.last_result.take()) {
            _ if self.failed.get() => return Ok(()),
            (Event::Call(..), Some(text)) => self.save(&json!({"role": "result", "content": text})),
            (Event::Message(message), _) => self.save(message),
            _ => Ok(()),
        };
        if let Event::Result(output) = event {
            self.last_result.set(Some(json!(output)));
        }
        outcome.inspect_err(|_| self.failed.set(true))
    }

    fn save(&self, record: &Value) -> Result<()> {
        if self.path().is_err() {
            let now = std::time::UNIX_EPOCH.elapsed()?.as_millis();
            self.open(&format!("{now:x}-{:x}", std::process::id()))?;
            let title = shorten(&model::words(record), 60, "…").replace('\n', " ");
            let folder = env::current_dir()?.display().to_string();
            self.save(&json!({"version": 1, "folder": folder, "title": title}))?;
        }
        Ok(self.write(&redact(&format!("{record}\n")))?)
    }

    /// The lock keeps a second agent from weaving its records into ours.
    fn open(&self, id: &str) -> Result<()> {
        let (path, file) = private_file(&format!("conversations/{id}.jsonl"))?;
        file.try_lock().or(Err(format!("another agent is using conversation {id}")))?;
        self.file.replace(Some((path, file)));
        Ok(())
    }

    fn write(&self, text: &str) -> io::Result<()> {
        self.file.borrow_mut().iter_mut().try_for_each(|(_, file)| file.write_all(text.as_bytes()))
    }

    pub fn path(&self) -> Result<PathBuf> {
        Ok(self.file.borrow().as_ref().ok_or("nothing has been saved yet")?.0.clone())
    }

    pub fn close(&self) {
        self.file.take();
        self.failed.set(false);
    }

    pub fn resume(&self, id: &str, agent: &mut Agent) -> Result<()> {
        let path = user_folder(STATE).join(format!("conversations/{id}.jsonl"));
        if id.contains('/') || !path.is_file() {
            return Err(format!("there is no saved conversation `{id}`").into());
        }
        self.open(id)?;
        let mut results = Vec::new();
        for mut record in records(&path)? {
            if record["role"] == "compacted" {
                agent.messages.clear();
                record["role"] = json!("user");
            }
            if record["role"] == "user" || record["role"] == "assistant" {
                agent.messages.push(record);
                results.clear();
            } else if record["role"] == "result" {
                results.push(record["content"].take());
            }
        }
        // The last line may have been cut short. Ours must not run on from it.
        self.write(if fs::read(&path)?.ends_with(b"\n") { "" } else { "\n" })?;
        // A call with no result may have run, so it is never run again: the model must look.
        let unknown = json!("error: the agent was stopped; this call may or may not have run");
        let results = results.into_iter().chain(std::iter::repeat(unknown));
        let calls = agent.messages.last().map(model::calls).unwrap_or_default();
        let answers = calls.iter().zip(results).map(|(call, text)| {
            json!({"type": "tool_result", "tool_use_id": call["id"], "content": text})
        });
        if !calls.is_empty() {
            agent.append("user", answers.collect());
        }
        agent.ui.show(Event::Notice(&format!("resumed conversation {id}")));
        Ok(())
    }
}

/// A line that merely ends too soon is what a kill leaves behind. Any other damage is an error.
pub fn records(path: &Path) -> Result<Vec<Value>> {
    let mut records = Vec::new();
    for (number, line) in (1..).zip(BufReader::new(File::open(path)?).split(b'\n')) {
        let line = line?;
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
        match serde_json::from_slice(line) {
            Ok(record) => records.push(Value::Object(record)),
            Err(why) if why.is_eof() => {}
            Err(why) => return Err(format!("{}, record {number}: {why}", path.display()).into()),
        }
    }
    let known = records.first().is_some_and(|header| header["version"] == 1);
    if known { Ok(records) } else { Err(format!("{} is not in format 1", path.display()).into()) }
}

/// The id and title of each conversation held in this folder, the latest first.
pub fn here() -> Result<impl Iterator<Item = (String, String)>> {
    let (here, saved) = (env::current_dir()?, user_folder(STATE).join("conversations").read_dir());
    let mut paths: Vec<_> = saved.into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    Ok(paths.into_iter().rev().filter_map(move |path| {
        let first = BufReader::new(File::open(&path).ok()?).lines().next()?.ok()?;
        let header: Value = first.trim_start_matches('\u{feff}').parse().ok()?;
        let id = path.file_stem()?.to_string_lossy().to_string();
        (header["folder"] == *here.to_string_lossy()).then(|| (id, string(&header["title"]).into()))
    }))
}
