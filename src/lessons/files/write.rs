//! Changing a file without losing anything: not the user's own edits, not a line ending, and
//! not the whole file if the disk fills up.

use super::project::{Project, version};
use crate::lessons::shared::prelude::*;
use std::os::unix::fs::{MetadataExt, fchown};

/// A write, worked out in full before anyone is asked about it.
#[derive(Clone)]
pub struct Change {
    pub path: PathBuf,
    pub name: String,
    /// `None` if the file does not exist yet.
    pub old: Option<String>,
    pub new: String,
}

pub fn write_file(project: &Project, input: &Value, agent: &Agent) -> Result<String> {
    let (change, content) = (begin(project, input)?, argument(input, "content")?);
    let old = change.old.as_deref().unwrap_or_default();
    // The model sees neither line endings nor a byte-order mark, so the file keeps its own.
    let mark = if old.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let content = if uses_crlf(old) { with_endings(content, true) } else { content.into() };
    let new = format!("{mark}{}", content.strip_prefix(mark).unwrap_or(&content));
    finish(project, Change { new, ..change }, agent)
}

pub fn edit_file(project: &Project, input: &Value, agent: &Agent) -> Result<String> {
    let (from, to) = (argument(input, "old_string")?, argument(input, "new_string")?);
    let change = begin(project, input)?;
    let old = change.old.as_ref().ok_or("there is no such file")?;
    let new = replace(old, from, to, input["replace_all"] == true)?;
    finish(project, Change { new, ..change }, agent)
}

/// Replaces text that occurs exactly once. Guessing between two places would be worse than
/// failing, and a failure is cheap: the model tries again with more of the surrounding text.
pub fn replace(text: &str, from: &str, to: &str, all: bool) -> Result<String> {
    let from = Some(from).filter(|from| !from.is_empty()).ok_or("old_string is empty")?;
    // Try the file's usual line ending first. A file can have both kinds.
    let mut endings = [uses_crlf(text), !uses_crlf(text)].into_iter();
    let crlf = endings.find(|crlf| text.contains(&with_endings(from, *crlf)));
    let crlf = crlf.ok_or("old_string is not in the file; read it again and copy it exactly")?;
    let (from, to) = (with_endings(from, crlf), with_endings(to, crlf));
    let (first, last) = (text.find(&from).unwrap_or(0), text.rfind(&from).unwrap_or(0));
    if first != last && !all {
        let [first, last] = [first, last].map(|at| text[..at].matches('\n').count() + 1);
        let places = format!("first on line {first} and last on line {last}");
        return Err(format!("old_string is {places}; give more of it, or set replace_all").into());
    }
    Ok(text.replace(&from, &to))
}

fn uses_crlf(text: &str) -> bool {
    text.split_once('\n').is_some_and(|(first_line, _)| first_line.ends_with('\r'))
}

fn with_endings(text: &str, crlf: bool) -> String {
    text.replace("\r\n", "\n").replace('\n', if crlf { "\r\n" } else { "\n" })
}

/// A model may change only what it has seen. Otherwise it would undo the user's own edits.
fn begin(project: &Project, input: &Value) -> Result<Change> {
    let path = project.resolve(argument(input, "path")?)?;
    let (name, old) = (project.name(&path), contents(&path)?);
    if old.is_some() && project.seen.borrow().get(&path) != Some(&version(&path)?) {
        return Err(format!("{name} is unread or has changed since; read it again first").into());
    }
    Ok(Change { path, name, old, new: String::new() })
}

fn finish(project: &Project, change: Change, agent: &Agent) -> Result<String> {
    if change.new.contains("[redacted]") && change.old.iter().any(|old| redact(old) != *old) {
        return Err("[redacted] stands for a key, which this would erase; edit around it".into());
    }
    (project.commit)(&change, agent)?;
    project.seen.borrow_mut().insert(change.path.clone(), version(&change.path)?);
    Ok(format!("wrote {}", change.name))
}

/// Refuses a file that is not UTF-8. Writing back our guess at its text would damage it.
pub fn contents(path: &Path) -> Result<Option<String>> {
    match path.metadata() {
        Err(_) => Ok(None),
        Ok(file) if file.len() > 20_000_000 => Err("the file is over 20 MB".into()),
        Ok(_) => version(path).and_then(|_| Ok(Some(fs::read_to_string(path)?))),
    }
}

impl Change {
    pub fn apply(&self) -> Result<()> {
        // The question may have been on the screen for minutes.
        if contents(&self.path)? != self.old {
            return Err(format!("{} has changed meanwhile; read it again", self.name).into());
        }
        // Write beside the file, then rename, which is atomic: the file is old or new, never half.
        let folder = self.path.parent().unwrap_or(&self.path);
        fs::create_dir_all(folder)?;
        let draft = folder.join(format!(".agentling-{}", std::process::id()));
        let written = self.write_to(&draft).and_then(|()| Ok(fs::rename(&draft, &self.path)?));
        fs::remove_file(draft).ok();
        written
    }

    fn write_to(&self, draft: &Path) -> Result<()> {
        let mut file = fs::File::create_new(draft)?;
        if let Ok(old) = self.path.metadata() {
            if old.permissions().readonly() {
                return Err(format!("{} is read-only", self.name).into());
            }
            // Only root may give a file away, and root is who would otherwise take it.
            fchown(&file, Some(old.uid()), Some(old.gid())).ok();
            file.set_permissions(old.permissions())?;
        }
        file.write_all(self.new.as_bytes())?;
        Ok(file.sync_all()?)
    }
}
