//! The JSON of f-puzzles.com. It has no specification; this follows David Clamage's solvers.
//!
//! A setter's file may record a rule only in a drawing, in the text of its rules, or under a key that we do
//! not know, so all of those are leftovers that may be rules. An unknown key *within* a clue could change
//! what the clue means, so that is an error.

mod cells;
mod clues;
mod drawings;
mod keys;
#[cfg(test)]
mod tests;

use serde_json::Value;

use self::keys::Keys;
use super::claim::{self, Claim};
use super::context::Context;
use crate::formats::text::{Entry, Layout, ReadError, Style};
use crate::puzzle::{Cell, ConstraintKind, Digit, Grid, Puzzle, Variant};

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

/// An object whose `grid` has an object for each cell.
pub fn is_fpuzzles(value: &Value) -> bool {
    value["grid"][0][0].is_object()
}

pub fn read(value: &Value, line: u64, context: &mut Context) -> Result<Entry, ReadError> {
    let mut keys = Keys::of(value, "the f-puzzles puzzle")?;
    let mut leftovers = Vec::new();
    let grid = cells::read(&mut keys, &mut leftovers)?;
    let side = grid.givens.side();
    let mut builder = grid.add_to(context.options.rules(side, Some(grid.shape))?.to_builder());

    for (key, variant) in FLAGS {
        builder = if keys.flag(key)? {
            builder.variant(variant)
        } else {
            builder
        };
    }
    for negative in keys.list("negative")? {
        match negative.as_str() {
            Some("xv") => builder = builder.variant(Variant::NegativeXv),
            Some("ratio") => builder = builder.variant(Variant::NegativeRatio),
            _ => leftovers.push(format!("negative: {negative}")),
        }
    }
    let rules = clues::read(&mut keys, side, builder, &mut leftovers)?.build()?;
    let needs_regions = |kind: &ConstraintKind| {
        matches!(kind, ConstraintKind::RegionSum | ConstraintKind::BoxIndexer)
    };
    if grid.has_no_region()
        && (rules.variants().contains(&Variant::DisjointGroups)
            || rules
                .constraints()
                .iter()
                .any(|clue| needs_regions(clue.kind())))
    {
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
    // The text of the rules is among these.
    leftovers.extend(
        keys.unknown(&HARMLESS)
            .map(|(key, text)| format!("{key}: {text}")),
    );
    leftovers.extend(drawings);

    let remarks = &mut context.remarks;
    title
        .into_iter()
        .for_each(|title| remarks.add(line, title, claim::of_words(title)));
    for leftover in leftovers {
        remarks.add(
            line,
            &leftover,
            [claim::of_words(&leftover), vec![Claim::Unknown]].concat(),
        );
    }
    remarks.solution = solution.clone();

    let title = title.map(|title| Box::new(title.into()));
    let givens = solution.filter(|_| context.options.prefers_solutions);
    let puzzle = Puzzle::new(rules, givens.unwrap_or(grid.givens))?;
    Ok(Entry {
        puzzle,
        line,
        style: Style::plain(Layout::Grid),
        title,
    })
}

/// The setter's solution, which is a flat list. What is no digit is a blank.
fn solution_grid(solution: &Value, givens: &Grid) -> Option<Grid> {
    let (mut grid, side) = (givens.clone(), givens.side());
    let values = solution
        .as_array()
        .filter(|values| values.len() == side * side)?;
    for (cell, value) in Cell::all(side).zip(values) {
        grid.set(
            cell,
            keys::number(value)
                .ok()
                .flatten()
                .and_then(Digit::new)
                .filter(|digit| digit.index() < side),
        );
    }
    Some(grid)
}
