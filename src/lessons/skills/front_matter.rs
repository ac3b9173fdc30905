//! The top of a SKILL.md. It is meant to be YAML, but people write `description: Use for: x`,
//! which a YAML parser refuses. We need two fields of plain text, so we read just those.

/// The text between the two `---` lines, and the body after them.
pub fn split(text: &str) -> Option<(&str, &str)> {
    let (head, rest) = text.trim_start().strip_prefix("---")?.split_once("\n---")?;
    Some((head, rest.trim()))
}

/// The value of a field, as one line.
pub fn field(head: &str, name: &str) -> Option<String> {
    let named = |line: &str| line.to_lowercase().starts_with(&format!("{name}:"));
    let mut lines = head.lines().skip_while(|line| !named(line));
    let (_, first) = lines.next()?.split_once(':')?;
    // `>` and `|` say only that the value is on the indented lines below.
    let first = if first.trim().starts_with(['>', '|']) { "" } else { first };
    let more = lines.take_while(|line| line.is_empty() || line.starts_with([' ', '\t']));
    let words: Vec<_> = [first].into_iter().chain(more).flat_map(str::split_whitespace).collect();
    let value = words.join(" ");
    match value.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(inside) => Some(inside.replace("''", "'")),
        None => Some(serde_json::from_str(&value).unwrap_or(value)).filter(|it| !it.is_empty()),
    }
}
