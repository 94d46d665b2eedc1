//! The drawings of an f-puzzles puzzle. Most only picture a clue, but one may be a rule's only record.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::keys::Keys;
use crate::formats::text::ReadError;

const DRAWINGS: [&str; 5] = ["line", "text", "rectangle", "circle", "cage"];

/// The drawings that picture no clue which was read, as a leftover for each key.
pub fn unexplained(keys: &mut Keys, puzzle: &Value) -> Result<Vec<String>, ReadError> {
    let lists = puzzle
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !DRAWINGS.contains(&key.as_str()));
    let clued: HashMap<&str, HashSet<&str>> = lists
        .map(|(key, clues)| (key.as_str(), cells_in(clues).collect()))
        .collect();
    // A drawing may say which constraint it pictures: `Region Sum Line`, or `German Whispers`.
    let pictures_a_clue = |drawing: &&Value| {
        let name = drawing["fromConstraint"]
            .as_str()
            .unwrap_or_default()
            .to_lowercase()
            .replace([' ', '-'], "");
        let is_of = |(key, cells): (&&str, &HashSet<&str>)| {
            !cells.is_empty()
                && name.ends_with(key)
                && cells_in(drawing).all(|cell| cells.contains(cell))
        };
        clued.iter().any(is_of)
    };

    let mut leftovers = Vec::new();
    for key in DRAWINGS {
        let drawings = keys
            .list(key)?
            .iter()
            .filter(|drawing| !pictures_a_clue(drawing));
        // The value comes first, as a message has room only for the start.
        let describe = |drawing: &Value| {
            format!(
                "{} {drawing}",
                drawing["value"].as_str().unwrap_or_default()
            )
        };
        let drawings = Vec::from_iter(drawings.map(describe))
            .join(",")
            .replace('"', "");
        leftovers.extend(
            (!drawings.is_empty()).then(|| format!("drawings under {key}: {}", drawings.trim())),
        );
    }
    Ok(leftovers)
}

/// The names of the cells in a clue or a drawing, or in a list of them.
fn cells_in(value: &Value) -> Box<dyn Iterator<Item = &str> + '_> {
    match value {
        Value::String(name) => Box::new(std::iter::once(name.as_str())),
        Value::Array(items) => Box::new(items.iter().flat_map(cells_in)),
        Value::Object(_) => Box::new(
            ["cell", "cells", "lines"]
                .into_iter()
                .flat_map(|key| cells_in(&value[key])),
        ),
        _ => Box::new(std::iter::empty()),
    }
}
