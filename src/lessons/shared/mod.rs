//! Small helpers that several lessons use.

pub mod files;
pub mod listen;
pub mod prelude;
pub mod session;
pub mod window;

use prelude::*;

/// Describes a tool. Its arguments are written as in "path limit?:integer": a `?` makes one
/// optional, and each is a string unless it names another JSON type.
pub fn tool(name: &str, about: &str, arguments: &str) -> Value {
    let (mut properties, mut required) = (json!({}), Vec::new());
    for argument in arguments.split_whitespace() {
        let (name, kind) = argument.split_once(':').unwrap_or((argument, "string"));
        properties[name.trim_end_matches('?')] = json!({"type": kind});
        required.extend(Some(name).filter(|name| !name.ends_with('?')));
    }
    let schema = json!({"type": "object", "properties": properties, "required": required});
    json!({"name": name, "description": about, "input_schema": schema})
}

/// The text of a JSON string. Anything else has none.
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The items of a JSON array. Anything else has none.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The tokens that a reply cost: those sent, cached or not, and those received.
pub fn tokens(reply: &Value) -> (u64, u64) {
    let count = |name: &str| reply["usage"][name].as_u64().unwrap_or(0).min(u32::MAX.into());
    let cached = count("cache_creation_input_tokens") + count("cache_read_input_tokens");
    (count("input_tokens") + cached, count("output_tokens"))
}

pub const CONFIG: (&str, &str) = ("XDG_CONFIG_HOME", ".config");
pub const STATE: (&str, &str) = ("XDG_STATE_HOME", ".local/state");

/// Where the user's settings (`CONFIG`) or our records (`STATE`) live.
/// A relative path would land in the project, whose files we must not trust as the user's.
pub fn user_folder((name, usual): (&str, &str)) -> PathBuf {
    let named = variable(name).map(PathBuf::from).filter(|folder| folder.is_absolute());
    named.unwrap_or(env::home_dir().unwrap_or("/".into()).join(usual)).join("agentling")
}

// Folders outside the project that a later lesson has opened to `read_file`.
thread_local!(pub static LENT: RefCell<Vec<PathBuf>> = RefCell::default());
