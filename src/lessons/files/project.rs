//! The folder that the file tools may touch, and what the model has seen of it.

use crate::lessons::shared::prelude::*;
use std::os::unix::fs::MetadataExt;

pub type Commit = Box<dyn Fn(&super::write::Change, &Agent) -> Result<()>>;

pub struct Project {
    pub root: PathBuf,
    /// The version of each file that the model last read or wrote.
    pub seen: RefCell<HashMap<PathBuf, String>>,
    pub commit: Commit,
}

impl Project {
    /// Where a path really leads. Checking its text would miss a link that leaves the project.
    pub fn resolve(&self, path: &str) -> Result<PathBuf> {
        let wanted = self.root.join(path);
        // Only what exists can be a link, so follow that part, and add the rest back.
        let existing = wanted.ancestors().find(|part| part.symlink_metadata().is_ok());
        let existing = existing.unwrap_or(&self.root);
        let mut real = existing.canonicalize().map_err(|why| format!("{path}: {why}"))?;
        real.extend(wanted.strip_prefix(existing)?);
        if !real.starts_with(&self.root) || real.iter().any(|part| part == "..") {
            return Err(format!("{path} is outside the project").into());
        }
        Ok(real)
    }

    pub fn name(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).display().to_string()
    }
}

/// Differs after any change to a file, and costs the same however large the file is.
pub fn version(path: &Path) -> Result<String> {
    let file = path.metadata().map_err(|why| format!("{}: {why}", path.display()))?;
    // Opening a named pipe would wait for ever.
    if !file.is_file() {
        return Err(format!("{} is not a regular file", path.display()).into());
    }
    Ok(format!("{} {} {}.{}", file.ino(), file.len(), file.ctime(), file.ctime_nsec()))
}

/// Whatever a tool reads goes to the model's server.
pub fn is_secret(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let endings = ".env .netrc .npmrc .pem .key .p12 .ppk _rsa _dsa _ecdsa _ed25519";
    let template = name.ends_with(".example") || name.ends_with(".sample");
    endings.split(' ').any(|end| name.ends_with(end)) || (name.starts_with(".env") && !template)
}
