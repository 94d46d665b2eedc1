//! The drawings of an f-puzzles puzzle. Most only picture a clue, but one may be a rule's only record.
//!
//! ```text
//! "renban": [{"lines": [["R1C1", "R1C2"]]}],
//! "line": [{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Renban"}],     pictures that clue
//! "circle": [{"cells": ["R2C2"]}]                                          is a leftover
//! ```

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::keys::Keys;

const DRAWINGS: [&str; 5] = ["line", "text", "rectangle", "circle", "cage"];

/// The drawings that picture no clue which was read, as a leftover for each key.
pub fn unexplained(keys: &mut Keys, puzzle: &Value) -> Result<Vec<String>, ReadError> {
    // For each key of the puzzle, the cells that its clues use.
    let mut clued = HashMap::new();
    for (key, clues) in puzzle.as_object().into_iter().flatten() {
        let cells = HashSet::from_iter(cells_in(clues));
        if !cells.is_empty() && !DRAWINGS.contains(&key.as_str()) {
            clued.insert(key.as_str(), cells);
        }
    }

    let mut leftovers = Vec::new();
    for key in DRAWINGS {
        let mut described = Vec::new();
        for drawing in keys.list(key)? {
            if !pictures_a_clue(drawing, &clued) {
                // The value comes first, as a message has room only for the start.
                let value = drawing["value"].as_str().unwrap_or_default();
                described.push(format!("{value} {drawing}").replace('"', ""));
            }
        }
        if !described.is_empty() {
            leftovers.push(format!(
                "drawings under {key}: {}",
                described.join(",").trim()
            ));
        }
    }
    Ok(leftovers)
}

/// Whether a drawing names a kind of clue, and lies only on cells that have such clues. Its name may be
/// longer than the key: `German Whispers` for `whispers`.
fn pictures_a_clue(drawing: &Value, clued: &HashMap<&str, HashSet<&str>>) -> bool {
    let name = drawing["fromConstraint"].as_str().unwrap_or_default();
    let name = name.to_lowercase().replace([' ', '-'], "");
    let drawn = cells_in(drawing);
    clued
        .iter()
        .any(|(key, cells)| name.ends_with(key) && drawn.iter().all(|cell| cells.contains(cell)))
}

/// The names of the cells in a clue or a drawing, or in a list of them.
fn cells_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(name) => vec![name],
        Value::Array(items) => items.iter().flat_map(cells_in).collect(),
        Value::Object(_) => ["cell", "cells", "lines"]
            .map(|key| cells_in(&value[key]))
            .concat(),
        _ => Vec::new(),
    }
}
