//! Finding files and lines. `ignore` and `regex` are the two crates inside ripgrep.

use super::project::{Project, is_secret};
use super::read::{BLOCK_BYTES, PAGE_BYTES, clip, is_private_key, next_line, number, open_text};
use crate::lessons::shared::prelude::*;
use ignore::{DirEntry, WalkBuilder, overrides::OverrideBuilder};

const MORE: &str = "[there is more: narrow the path or the pattern]";

pub fn list_files(project: &Project, input: &Value, agent: &Agent) -> Result<String> {
    let (glob, mut page) = (string(&input["pattern"]), String::new());
    for entry in walk(project, input, glob)? {
        agent.ui.check()?;
        let slash = if entry.file_type().is_some_and(|kind| kind.is_dir()) { "/" } else { "" };
        if page.len() > PAGE_BYTES {
            return Ok(page + MORE);
        } else if slash.is_empty() || entry.depth() > 0 {
            page += &format!("{}{slash}\n", project.name(entry.path()));
        }
    }
    Ok(if page.is_empty() { "no files (for a folder, use path)".into() } else { page })
}

/// Gives `name:7:text` for a match and `name-8-text` for a line around one, as grep does.
pub fn grep(project: &Project, input: &Value, agent: &Agent) -> Result<String> {
    let mut regex = regex::bytes::RegexBuilder::new(argument(input, "pattern")?);
    regex.case_insensitive(input["ignore_case"] == true).multi_line(true).crlf(true);
    let (regex, context) = (regex.build()?, number(input, "context", 0)?.min(100) as usize);
    let glob = input["include"].as_str().filter(|glob| !glob.is_empty()).unwrap_or("*");
    let regular = |entry: &DirEntry| entry.file_type().is_some_and(|kind| kind.is_file());
    let (mut page, mut line) = (String::new(), Vec::new());
    for path in walk(project, input, glob)?.filter(regular).map(DirEntry::into_path) {
        agent.ui.check()?;
        let Ok(mut file) = open_text(&path) else { continue };
        // Most files fit the first block and do not match. One search rules them out.
        let ruled_out = file.buffer().len() < BLOCK_BYTES / 2 && !regex.is_match(file.buffer());
        if ruled_out || is_private_key(file.buffer()) || is_secret(&path) {
            continue;
        }
        let (name, mut before) = (project.name(&path), VecDeque::new());
        let (mut number, mut show_until) = (0, 0);
        while next_line(&mut file, &mut line, 16_000_000)? {
            agent.ui.check()?;
            number += 1;
            if page.len() > PAGE_BYTES {
                return Ok(page + MORE);
            } else if regex.is_match(&line) {
                page.extend(before.drain(..));
                page += &format!("{name}:{number}:{}\n", clip(&line));
                show_until = number + context;
            } else if number <= show_until {
                page += &format!("{name}-{number}-{}\n", clip(&line));
            } else if context > 0 {
                before.push_back(format!("{name}-{number}-{}\n", clip(&line)));
                before.drain(..before.len().saturating_sub(context));
            }
        }
    }
    Ok(if page.is_empty() { "no matches (secrets and binaries are skipped)".into() } else { page })
}

/// What matches the glob anywhere under `path`, or with no glob, what is directly in it.
/// That includes dot files, but not `.git` or what `.gitignore` names.
fn walk(project: &Project, input: &Value, glob: &str) -> Result<impl Iterator<Item = DirEntry>> {
    let start = project.resolve(string(&input["path"]))?;
    start.metadata().map_err(|why| format!("{}: {why}", start.display()))?;
    let globs = OverrideBuilder::new(&start).add(glob.trim_start_matches("./"))?.build()?;
    // Inside a repository, a `.gitignore` above it must not count.
    let in_repository = start.ancestors().any(|folder| folder.join(".git").exists());
    let mut walk = WalkBuilder::new(start);
    walk.hidden(false).require_git(in_repository).max_depth(glob.is_empty().then_some(1));
    walk.sort_by_file_path(|a, b| a.as_os_str().cmp(b.as_os_str()));
    let entries = walk.filter_entry(|entry| entry.file_name() != ".git").build().flatten();
    // Given to the walker, the glob would win over `.gitignore`.
    Ok(entries.filter(move |entry| !globs.matched(entry.path(), false).is_ignore()))
}
