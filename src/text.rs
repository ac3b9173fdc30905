//! Making text safe to pass on: no keys in it, not too long, and nothing a terminal obeys.

/// The environment variables that hold keys.
pub const KEYS: [&str; 3] = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY"];

/// An environment variable. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    Some(std::env::var(name).ok()?.trim().to_string()).filter(|value| !value.is_empty())
}

/// A command can find a key in a file, and a server can repeat one in an error.
pub fn redact(text: &str) -> String {
    // A short value is a stand-in such as "ollama". Hiding that word would garble results.
    let keys = KEYS.into_iter().filter_map(variable).filter(|key| key.len() >= 8);
    keys.fold(text.to_string(), |text, key| text.replace(&key, "[redacted]"))
}

/// Keeps the start, which says what a text is, and the end, which says what went wrong.
pub fn shorten(text: &str, limit: usize, note: &str) -> String {
    // Keys go first: half a key would no longer be recognised.
    let text = redact(text);
    if text.len() <= limit {
        return text;
    }
    let head = &text[..text.floor_char_boundary(limit / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - limit / 2)..];
    format!("{head}{note}{tail}")
}

/// Spells out control characters. Left alone they can erase or reorder what is on the
/// screen, so that the command you approve is not the command that runs.
pub fn printable(text: &str) -> String {
    let mut safe = String::new();
    for letter in redact(text).chars() {
        let reorders = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match reorders || (letter.is_control() && letter != '\n' && letter != '\t') {
            true => safe.extend(letter.escape_default()),
            false => safe.push(letter),
        }
    }
    safe
}
