//! Give the agent a tool that edits a Jupyter notebook's cells.
//!
//! A notebook is JSON: {"cells": [{"cell_type": "code", "source": ["a\n", "b"], "outputs": […],
//! "execution_count": 3}, …]}. Editing that as text means escaping code inside JSON inside JSON.

use agentling::lessons::files::{ask_and_write, project::Project, write::Change, write::contents};
use agentling::{Result, agent::Agent, agent::argument, lessons::shared::tool};
use serde_json::{Value, json};
use std::rc::Rc;

fn set_cell(notebook: &mut Value, index: usize, source: &str) -> Result<()> {
    // YOUR CODE: store `source` in cell `index`, as a list of lines that keep their "\n". A code
    // cell's old outputs are now a lie: empty them, and set its execution_count to null. If there
    // is no such cell, say how many there are.
    let cells = notebook["cells"].as_array_mut().ok_or("this is not a notebook")?;
    let count = cells.len();
    let cell = cells.get_mut(index).ok_or(format!("there are {count} cells, counted from 0"))?;
    cell["source"] = source.split_inclusive('\n').collect();
    if cell["cell_type"] == "code" {
        cell["outputs"] = json!([]);
        cell["execution_count"] = Value::Null;
    }
    Ok(())
    // END OF YOUR CODE
}

/// Lesson 1's parts keep the path inside the project, ask first, and write atomically.
fn edit_notebook(input: &Value, agent: &Agent) -> Result<String> {
    let root = std::env::current_dir()?.canonicalize()?;
    let project = Project { root, seen: Default::default(), commit: Box::new(ask_and_write) };
    let path = project.resolve(argument(input, "path")?)?;
    let old = contents(&path)?.ok_or("there is no such file")?;
    let mut notebook = Value::Object(serde_json::from_str(old.trim_start_matches('\u{feff}'))?);
    let index = input["cell"].as_u64().ok_or("`cell` must be a number")?;
    set_cell(&mut notebook, index as usize, argument(input, "source")?)?;
    let (name, new) = (project.name(&path), format!("{notebook:#}\n"));
    ask_and_write(&Change { path, name, old: Some(old), new }, agent)?;
    Ok(format!("replaced cell {index}"))
}

fn main() {
    let about = "Replace the source of a notebook's cell, counted from 0.";
    let spec = tool("edit_notebook", about, "path cell:integer source");
    kit::run(|agent| agent.tools.push((spec, Rc::new(edit_notebook))));
}

#[cfg(test)]
#[path = "../checks/notebook.rs"]
mod checks;
