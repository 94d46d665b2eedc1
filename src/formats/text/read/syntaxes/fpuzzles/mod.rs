//! The JSON of f-puzzles.com. It has no specification; this follows David Clamage's solvers.
//!
//! ```text
//! {
//!   "size": 4,
//!   "grid": [[{"value": 1, "given": true}, {}, {}, {}], ...],     read by `cells`
//!   "antiknight": true,
//!   "thermometer": [{"lines": [["R1C2", "R1C3"]]}],               read by `clues`
//!   "circle": [{"cells": ["R2C2"]}]                               judged by `drawings`
//! }
//! ```
//!
//! A setter's file may record a rule only in a drawing, in the text of its rules, or under a key that
//! we do not know, so all of those are leftovers that may be rules. An unknown key *within* a clue
//! could change what the clue means, so that is an error.

mod cells;
mod clues;
mod drawings;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde_json::Value;

use super::editor::keys::{self, Keys};
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::{Entry, ReadError, ReadOptions, ruleset};
use crate::puzzle::{Cell, Grid, Rules, Variant};

const FLAGS: [(&str, Variant); 6] = [
    ("diagonal+", Variant::RisingDiagonal),
    ("diagonal-", Variant::FallingDiagonal),
    ("antiknight", Variant::AntiKnight),
    ("antiking", Variant::AntiKing),
    ("disjointgroups", Variant::DisjointGroups),
    ("nonconsecutive", Variant::NonConsecutive),
];
/// Credits, an editor's settings, and the fog that only hides cells from a player.
const HARMLESS: [&str; 7] = [
    "author",
    "successMessage",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
];

/// Recognises an object whose `grid` has an object for each cell.
pub fn is_fpuzzles(value: &Value) -> bool {
    value["grid"][0][0].is_object()
}

pub fn read(
    value: &Value,
    line: u64,
    options: &ReadOptions,
    remarks: &mut Remarks,
) -> Result<Entry, ReadError> {
    let mut keys = Keys::of(value, "the f-puzzles puzzle".into())?;
    let mut draft = cells::read(&mut keys)?;
    draft.variants = variants(&mut keys, &mut draft.leftovers)?;
    clues::read(&mut keys, &mut draft)?;
    let rules = draft.rules(options)?;

    draft.title = keys.take("title").as_str().map(String::from);
    draft.solution = solution_grid(keys.take("solution"), &draft.givens);
    let drawings = drawings::unexplained(&mut keys, value)?;
    // Every key that we know has been taken by now. The text of the rules is among the rest.
    for (key, mut text) in keys.unknown(&HARMLESS) {
        if key == "ruleset" {
            text = without_own_sentences(&text, &rules);
        }
        if !text.is_empty() {
            draft.leftovers.push(format!("{key}: {text}"));
        }
    }
    draft.leftovers.extend(drawings);
    draft.into_entry(rules, line, options, remarks)
}

/// Drops each line that is just what we would write for one of these rules.
fn without_own_sentences(text: &str, rules: &Rules) -> String {
    let own: HashSet<String> = ruleset::sentences(rules).into_iter().collect();
    let others: Vec<&str> = text.lines().filter(|&line| !own.contains(line)).collect();
    others.join("\n")
}

/// The rules for the whole grid. A negative constraint that we do not know goes to `leftovers`.
fn variants(keys: &mut Keys, leftovers: &mut Vec<String>) -> Result<Vec<Variant>, ReadError> {
    let mut variants = Vec::new();
    for (key, variant) in FLAGS {
        if keys.flag(key)? {
            variants.push(variant);
        }
    }
    for negative in keys.list("negative")? {
        match negative.as_str() {
            Some("xv") => variants.push(Variant::NegativeXv),
            Some("ratio") => variants.push(Variant::NegativeRatio),
            _ => leftovers.push(format!("negative: {negative}")),
        }
    }
    Ok(variants)
}

/// The setter's solution, which is a flat list. What is no digit is a blank.
fn solution_grid(solution: &Value, givens: &Grid) -> Option<Grid> {
    let side = givens.side();
    let values = solution
        .as_array()
        .filter(|values| values.len() == side * side)?;
    let mut grid = givens.clone();
    for (cell, value) in Cell::all(side).zip(values) {
        grid.set(cell, keys::digit(value, side).ok());
    }
    Some(grid)
}
