//! The parts of an f-puzzles puzzle that may carry a rule which no program can read.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::keys::Keys;
use crate::text::ReadError;
use crate::wording::plural;

const DRAWINGS: [&str; 5] = ["line", "text", "rectangle", "circle", "cage"];

/// Says what went unused, if anything did.
pub fn describe(keys: &mut Keys, puzzle: &Value, coloured: usize) -> Result<Option<String>, ReadError> {
    let lists = puzzle.as_object().into_iter().flatten().filter(|(key, _)| !DRAWINGS.contains(&key.as_str()));
    let clued: HashMap<&str, HashSet<&str>> =
        lists.map(|(key, clues)| (key.as_str(), cells_in(clues).collect())).collect();
    // A drawing may say which constraint it pictures: `Region Sum Line`, or `German Whispers`.
    let pictures_a_clue = |drawing: &&Value| {
        let name =
            drawing["fromConstraint"].as_str().unwrap_or_default().to_lowercase().replace([' ', '-'], "");
        let is_of = |(key, cells): (&&str, &HashSet<&str>)| {
            !cells.is_empty() && name.ends_with(key) && cells_in(drawing).all(|cell| cells.contains(cell))
        };
        clued.iter().any(is_of)
    };

    let mut unused = Vec::new();
    if Some(keys.take("ruleset"))
        .is_some_and(|prose| !prose.is_null() && prose.as_str().is_none_or(|text| !text.trim().is_empty()))
    {
        unused.push("the prose in \"ruleset\"".to_string());
    }
    for key in DRAWINGS {
        let count = keys.list(key)?.iter().filter(|drawing| !pictures_a_clue(drawing)).count();
        unused.extend((count > 0).then(|| format!("{} under {key:?}", plural(count, "drawing"))));
    }
    unused.extend((coloured > 0).then(|| format!("the colour of {}", plural(coloured, "cell"))));
    Ok((!unused.is_empty())
        .then(|| format!("not used: {}; a rule that is stated only there is not applied", unused.join(", "))))
}

/// The names of the cells in a clue or a drawing, or in a list of them.
fn cells_in(value: &Value) -> Box<dyn Iterator<Item = &str> + '_> {
    match value {
        Value::String(name) => Box::new(std::iter::once(name.as_str())),
        Value::Array(items) => Box::new(items.iter().flat_map(cells_in)),
        Value::Object(_) => {
            Box::new(["cell", "cells", "lines"].into_iter().flat_map(|key| cells_in(&value[key])))
        }
        _ => Box::new(std::iter::empty()),
    }
}
