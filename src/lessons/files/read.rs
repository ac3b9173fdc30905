//! Reading a page at a time, so that a huge file costs no more than a small one.

use super::project::{Project, is_secret, version};
use crate::lessons::shared::{LENT, prelude::*};

/// A page ends before the cap on results, leaving room for one more line and a note.
pub const PAGE_BYTES: usize = RESULT_BYTES - 3000;
/// How much of a file is in memory at once.
pub const BLOCK_BYTES: usize = 512 * 1024;

pub fn read_file(project: &Project, input: &Value, agent: &Agent) -> Result<String> {
    let name = argument(input, "path")?;
    let lent = |path: &PathBuf| LENT.with_borrow(|all| all.iter().any(|it| path.starts_with(it)));
    let path = fs::canonicalize(name).ok().filter(lent).map_or(project.resolve(name), Ok)?;
    let version = version(&path)?;
    let mut file = open_text(&path)?;
    if is_secret(&path) || is_secret(name.as_ref()) || is_private_key(file.buffer()) {
        (agent.approve)(&format!("Send a secret to the model: {name}"), &*agent.ui)?;
    }
    let first = number(input, "offset", 1)?.max(1);
    let end = first.saturating_add(number(input, "limit", u64::MAX)?);
    let (mut page, mut line, mut count) = (String::new(), Vec::new(), 0);
    while next_line(&mut file, &mut line, 16_000)? {
        agent.ui.check()?;
        count += 1;
        if count >= end || page.len() > PAGE_BYTES {
            page += &format!("[there is more: read on with offset {count}]");
            break;
        } else if count >= first {
            page += &format!("{count}\t{}\n", clip(&line));
        }
    }
    project.seen.borrow_mut().insert(path, version);
    Ok(if page.is_empty() { format!("[the file has {count} lines]") } else { page })
}

pub fn number(input: &Value, name: &str, default: u64) -> Result<u64> {
    let number = if input[name].is_null() { Some(default) } else { input[name].as_u64() };
    Ok(number.ok_or(format!("`{name}` must be a whole number"))?)
}

/// Opens a file with its first block already read, and a byte-order mark skipped.
pub fn open_text(path: &Path) -> Result<BufReader<File>> {
    let mut file = BufReader::with_capacity(BLOCK_BYTES, File::open(path)?);
    if file.fill_buf()?.chunks(8000).next().is_some_and(|start| start.contains(&0)) {
        return Err("this file is binary or UTF-16; look at it with the shell".into());
    }
    if file.buffer().starts_with("\u{feff}".as_bytes()) {
        file.consume(3);
    }
    Ok(file)
}

pub fn is_private_key(start: &[u8]) -> bool {
    let armoured = start.trim_ascii_start().starts_with(b"-----BEGIN");
    armoured && start.windows(11).any(|words| words == b"PRIVATE KEY")
}

/// Reads a line without its ending. It keeps at most `limit` bytes, for a file may be one
/// line of a gigabyte.
pub fn next_line(file: &mut impl BufRead, line: &mut Vec<u8>, limit: u64) -> Result<bool> {
    line.clear();
    let length = file.take(limit).read_until(b'\n', line)?;
    if line.pop_if(|byte| *byte == b'\n').is_none() {
        file.skip_until(b'\n')?;
    }
    line.pop_if(|byte| *byte == b'\r');
    Ok(length > 0)
}

/// A long line would crowd out all the others.
pub fn clip(line: &[u8]) -> String {
    let line = redact(&String::from_utf8_lossy(line));
    let note = if line.len() > 2000 { " [the line goes on: use the shell to see it]" } else { "" };
    format!("{}{note}", &line[..line.floor_char_boundary(2000)])
}
