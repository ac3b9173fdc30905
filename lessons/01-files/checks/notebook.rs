//! Hint: notebook["cells"].as_array_mut() and then get_mut(index) reach the cell.
//! source.split_inclusive('\n').collect() makes a JSON list of the lines.

use super::*;

fn notebook() -> Value {
    let code = json!({"cell_type": "code", "id": "c", "source": ["1"], "outputs": [1], "execution_count": 3});
    json!({"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ["# Title"]}, code]})
}

#[test]
fn a_code_cell_gets_lines_and_loses_its_outputs() {
    let mut edited = notebook();
    set_cell(&mut edited, 1, "a = 1\nprint(a)").expect("cell 1 exists");
    let cell = &edited["cells"][1];
    assert_eq!(cell["source"], json!(["a = 1\n", "print(a)"]), "the source is a list of lines");
    assert_eq!(cell["outputs"], json!([]), "the old outputs must go");
    assert_eq!(cell.get("execution_count"), Some(&Value::Null), "the count must be null");
    assert_eq!(cell["id"], "c", "keep the cell's other fields");
    assert_eq!(edited["cells"][0], notebook()["cells"][0], "leave the other cells alone");
}

#[test]
fn a_markdown_cell_has_no_outputs() {
    let mut edited = notebook();
    set_cell(&mut edited, 0, "# New").expect("cell 0 exists");
    let wanted = json!({"cell_type": "markdown", "source": ["# New"]});
    assert_eq!(edited["cells"][0], wanted, "Jupyter refuses outputs on a markdown cell");
}

#[test]
fn a_missing_cell_is_an_error_that_helps() {
    let why = set_cell(&mut notebook(), 7, "x").expect_err("there is no cell 7").to_string();
    assert!(why.contains('2'), "tell the model that there are 2 cells, not {why:?}");
}
