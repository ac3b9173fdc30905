//! The agent's own files: what the user wrote for it, and what it keeps for the user.

use crate::lessons::shared::prelude::*;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};

/// Opens a file for adding to, under the folder where we keep what only the user may read.
pub fn private_file(name: &str) -> Result<(PathBuf, File)> {
    let path = user_folder(STATE).join(name);
    fs::DirBuilder::new().recursive(true).mode(0o700).create(path.parent().unwrap_or(&path))?;
    Ok((path.clone(), File::options().append(true).create(true).mode(0o600).open(path)?))
}

/// Reads a small file that a person wrote, or gives `None` if there is no such file.
pub fn read_text(path: &Path) -> Result<Option<String>> {
    let text = match path.metadata() {
        Err(_) => return Ok(None),
        Ok(file) if file.is_file() && file.len() <= 1_000_000 => fs::read_to_string(path),
        Ok(_) => return Err(format!("{} is not a file of up to 1 MB", path.display()).into()),
    };
    let text = text.map_err(|why| format!("{}: {why}", path.display()))?;
    Ok(Some(text.trim_start_matches('\u{feff}').to_string()))
}

/// Reads a JSON object. A missing file is an empty one.
pub fn read_json(path: &Path) -> Result<Map<String, Value>> {
    let text = read_text(path)?.unwrap_or("{}".to_string());
    Ok(serde_json::from_str(&text).map_err(|why| format!("{}: {why}", path.display()))?)
}
