//! Which servers to start. An entry is a command line, so a project's needs the user's trust:
//! otherwise cloning a repository and starting the agent would run a stranger's program.

use crate::lessons::shared::{files::private_file, files::read_json, prelude::*};

/// The entries by name, and what is wrong with any file that could not be used.
pub fn entries(ui: &dyn Ui) -> (Map<String, Value>, Vec<String>) {
    let project = read(".mcp.json".as_ref()).and_then(|servers| trusted(servers, ui));
    let (mut entries, mut problems) = (Map::new(), Vec::new());
    for file in [read(&user_folder(CONFIG).join("mcp.json")), project] {
        match file {
            Ok(servers) => entries.extend(servers),
            Err(why) => problems.push(why.to_string()),
        }
    }
    (entries, problems)
}

fn read(path: &Path) -> Result<Map<String, Value>> {
    let mut file = read_json(path)?;
    match file.remove("mcpServers") {
        Some(Value::Object(servers)) => Ok(servers),
        None if file.is_empty() => Ok(Map::new()),
        _ => Err(format!("{} needs an object named mcpServers", path.display()).into()),
    }
}

/// Trust covers these entries in this folder, and is kept where the project cannot write.
/// `--yes` does not give it.
fn trusted(servers: Map<String, Value>, ui: &dyn Ui) -> Result<Map<String, Value>> {
    if servers.is_empty() {
        return Ok(servers);
    }
    let record = json!([env::current_dir()?.to_string_lossy(), servers]);
    let (path, mut file) = private_file("trusted.jsonl")?;
    let same = |line: &str| line.parse::<Value>().is_ok_and(|trusted| trusted == record);
    if !fs::read_to_string(path)?.lines().any(same) {
        let question = format!("{:#}\nTrust this .mcp.json to run these programs?", json!(servers));
        let asked = File::open("/dev/tty").is_ok() && crate::ui::confirm(&question, ui).is_ok();
        if !asked {
            return Err("this project's .mcp.json is not trusted, so it was skipped".into());
        }
        file.write_all(format!("\n{record}").as_bytes())?;
    }
    Ok(servers)
}

/// Fills in `${NAME}` and `${NAME:-default}`. One that is not set stays as it is.
pub fn expand(value: &Value) -> String {
    let text = value.as_str().map_or(value.to_string(), String::from);
    let mut expanded = text.clone();
    for (inside, _) in text.split("${").skip(1).filter_map(|rest| rest.split_once('}')) {
        let written = format!("${{{inside}}}");
        let (name, default) = inside.split_once(":-").unwrap_or((inside, &written));
        expanded = expanded.replace(&written, &variable(name).unwrap_or(default.to_string()));
    }
    expanded
}
