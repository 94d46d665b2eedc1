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
mod keys;
#[cfg(test)]
mod tests;

use serde_json::Value;

use self::keys::Keys;
use crate::formats::text::read::beside::claim::{self, Claim};
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::{Entry, Layout, ReadError, ReadOptions, Style};
use crate::puzzle::{Cell, ConstraintKind, Grid, Puzzle, Rules, Variant};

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
    let mut leftovers = Vec::new();
    let grid = cells::read(&mut keys, &mut leftovers)?;
    let side = grid.givens.side();

    let mut builder = options.rules(side, Some(grid.shape))?.to_builder();
    builder = grid.add_to(builder);
    for variant in variants(&mut keys, &mut leftovers)? {
        builder = builder.variant(variant);
    }
    let rules = clues::read(&mut keys, side, builder, &mut leftovers)?.build()?;
    if grid.has_no_region() && needs_regions(&rules) {
        return Err(ReadError::new(
            "found a rule about regions, but no cell has a region",
        ));
    }

    let title = keys
        .take("title")
        .as_str()
        .filter(|title| !title.is_empty());
    let solution = solution_grid(keys.take("solution"), &grid.givens);
    let drawings = drawings::unexplained(&mut keys, value)?;
    // Every key that we know has been taken by now. The text of the rules is among the rest.
    for (key, text) in keys.unknown(&HARMLESS) {
        leftovers.push(format!("{key}: {text}"));
    }
    leftovers.extend(drawings);

    if let Some(title) = title {
        remarks.add(line, title, claim::of_words(title));
    }
    for leftover in leftovers {
        let mut claims = claim::of_words(&leftover);
        claims.push(Claim::Unknown);
        remarks.add(line, &leftover, claims);
    }
    remarks.solution = solution.clone();

    let givens = match solution {
        Some(solution) if options.prefers_solutions => solution,
        _ => grid.givens,
    };
    Ok(Entry {
        puzzle: Puzzle::new(rules, givens)?,
        line,
        style: Style::plain(Layout::Grid),
        title: title.map(|title| Box::new(title.into())),
    })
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

fn needs_regions(rules: &Rules) -> bool {
    let mut kinds = rules
        .constraints()
        .iter()
        .map(|constraint| constraint.kind());
    rules.variants().contains(&Variant::DisjointGroups)
        || kinds.any(|kind| matches!(kind, ConstraintKind::RegionSum | ConstraintKind::BoxIndexer))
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
