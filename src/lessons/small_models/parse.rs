//! Reading a call out of plain text. We forgive the wrapping and small slips in names and
//! types. We never guess at what a model did not finish writing.

use crate::lessons::shared::prelude::*;

/// Gives `{"name": …, "input": {…}}`, or `null` for a call that is broken or cut off.
///
/// Only the first call counts: whatever follows was written without seeing its result.
/// Fences and `<tool_call>` tags need no code of their own, since the JSON is inside them.
pub fn first_call(text: &str) -> Option<Value> {
    // A model that thinks about a call has not made it. Some templates write the opening tag
    // themselves, so that the reply has only the closing one.
    let plain = text.parse::<Value>().is_ok() || text.contains("<think>");
    let mut rest = text.split_once("</think>").filter(|_| !plain).map_or(text, |(_, rest)| rest);
    loop {
        rest = &rest[rest.find(['{', '<'])?..];
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<Value>();
        rest = match (values.next(), rest.strip_prefix("<function=")) {
            _ if rest.starts_with("<think>") => rest.split_once("</think>")?.1,
            (_, Some(tagged)) => return Some(from_tags(tagged).unwrap_or_default()),
            (Some(Ok(value)), _) if from_json(&value).is_some() => return from_json(&value),
            (Some(Ok(_)), _) => &rest[values.byte_offset()..],
            // Whatever is inside broken JSON is an argument, not a call of its own.
            _ if rest[1..].trim_start().starts_with('"') => {
                return rest.find("\"name\"").map(|_| Value::Null);
            }
            _ => &rest[1..],
        };
    }
}

fn from_json(value: &Value) -> Option<Value> {
    let call = value.get("function").filter(|inner| inner.is_object()).unwrap_or(value);
    let name = call.get("name").or(call.get("tool"))?.as_str()?;
    let input = ["arguments", "parameters", "input", "args"].iter().find_map(|it| call.get(it))?;
    let input = input.as_str().map_or(Some(input.clone()), |text| text.parse().ok());
    Some(json!({"name": name, "input": input}))
}

/// `NAME><parameter=KEY>VALUE</parameter></function>`, or JSON in place of the parameters.
fn from_tags(text: &str) -> Option<Value> {
    let (name, inside) = text.split_once("</function>")?.0.split_once('>')?;
    let mut input = inside.parse().ok().filter(Value::is_object).unwrap_or(json!({}));
    for parameter in inside.split("<parameter=").skip(1) {
        let (key, value) = parameter.split_once("</parameter>")?.0.split_once('>')?;
        let value = value.strip_prefix('\n').unwrap_or(value);
        input[key] = value.strip_suffix('\n').unwrap_or(value).into();
    }
    Some(json!({"name": name.trim(), "input": input}))
}

/// Fits a call to its tool's schema. A string that should be a string is never touched.
pub fn repair(call: &mut Value, tools: &[Value]) {
    let name = closest(string(&call["name"]), tools.iter().map(|it| string(&it["name"])).collect());
    let Some(tool) = tools.iter().find(|tool| tool["name"] == name) else { return };
    let (shapes, mut input) = (&tool["input_schema"]["properties"], Map::new());
    let keys: Vec<_> = shapes.as_object().into_iter().flat_map(Map::keys).map(|it| &**it).collect();
    for (key, value) in call["input"].as_object().into_iter().flatten() {
        let meant = closest(key, keys.clone());
        let key = if call["input"].get(meant).is_some() { key } else { meant };
        let is_text = matches!(string(&shapes[key]["type"]), "string" | "");
        let parsed = value.as_str().filter(|_| !is_text).and_then(|text| text.parse().ok());
        input.insert(key.to_string(), parsed.unwrap_or(value.clone()));
    }
    (call["name"], call["input"]) = (tool["name"].clone(), input.into());
}

/// The one name that `given` could stand for, as `file_path` does for `path`, or else itself.
fn closest<'a>(given: &'a str, mut names: Vec<&'a str>) -> &'a str {
    let bare =
        |name: &str| name.to_lowercase().replace(['_', '-', ' '], "").replace("filename", "file");
    let aliases = [("bash", "shell"), ("cmd", "command"), ("file", "path"), ("filepath", "path")];
    let alias = aliases.iter().find(|(alias, _)| *alias == bare(given));
    let meant = alias.map_or(bare(given), |(_, name)| name.to_string());
    // A shortened name is safe. A longer one, such as `old_content`, may mean something else.
    names.retain(|name| meant.len() > 3 && bare(name).starts_with(&meant));
    if let [only] = names[..] { only } else { given }
}
