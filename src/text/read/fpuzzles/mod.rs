//! The JSON of f-puzzles.com. It has no specification; this follows David Clamage's solvers.
//!
//! A key that is not understood may be a rule, so it is an error, at any depth. What is known to hold no
//! readable rule, but may be a rule's only record, is reported.

mod cells;
mod clues;
mod keys;
#[cfg(test)]
mod tests;
mod unused;

use serde_json::Value;

use self::keys::Keys;
use super::context::Context;
use crate::puzzle::{Cell, ConstraintKind, Digit, Grid, Puzzle, Variant};
use crate::text::{Entry, Layout, Note, ReadError, Style};
use crate::wording::quote;

const FLAGS: [(&str, Variant); 6] = [
    ("diagonal+", Variant::RisingDiagonal),
    ("diagonal-", Variant::FallingDiagonal),
    ("antiknight", Variant::AntiKnight),
    ("antiking", Variant::AntiKing),
    ("disjointgroups", Variant::DisjointGroups),
    ("nonconsecutive", Variant::NonConsecutive),
];
const HARMLESS: [&str; 4] = ["author", "successMessage", "disabledlogic", "truecandidatesoptions"];

/// An object whose `grid` has an object for each cell.
pub fn is_fpuzzles(value: &Value) -> bool {
    value["grid"][0][0].is_object()
}

pub fn read(value: &Value, line: u64, context: &mut Context) -> Result<Entry, ReadError> {
    let mut keys = Keys::of(value, "the f-puzzles puzzle")?;
    let grid = cells::read(&mut keys)?;
    let side = grid.givens.side();
    let mut builder = grid.add_to(context.options.rules(side, Some(grid.shape))?.to_builder());

    for (key, variant) in FLAGS {
        builder = if keys.flag(key)? { builder.variant(variant) } else { builder };
    }
    for negative in keys.list("negative")? {
        builder = builder.variant(match negative.as_str() {
            Some("xv") => Variant::NegativeXv,
            Some("ratio") => Variant::NegativeRatio,
            _ => {
                let found = quote(negative.as_str().unwrap_or(&negative.to_string()));
                return Err(ReadError::new(format!(
                    "unknown f-puzzles negative {found}; expected xv or ratio"
                )));
            }
        });
    }
    let rules = clues::read(&mut keys, side, builder)?.build()?;
    let needs_regions =
        |kind: &ConstraintKind| matches!(kind, ConstraintKind::RegionSum | ConstraintKind::BoxIndexer);
    if grid.has_no_region()
        && (rules.variants().contains(&Variant::DisjointGroups)
            || rules.constraints().iter().any(|clue| needs_regions(clue.kind())))
    {
        return Err(ReadError::new("found a rule about regions, but no cell has a region"));
    }

    let title =
        keys.take("title").as_str().filter(|title| !title.is_empty()).map(|title| Box::new(title.into()));
    let solution = keys.take("solution");
    let unused = unused::describe(&mut keys, value, grid.coloured)?;
    keys.finish(&HARMLESS)?;
    context.remarks.notes.extend(unused.map(|message| Note { line, message: message.into() }));

    let givens = solution_grid(solution, &grid.givens).filter(|_| context.options.prefers_solutions);
    let puzzle = Puzzle::new(rules, givens.unwrap_or(grid.givens))?;
    Ok(Entry { puzzle, line, style: Style::plain(Layout::Grid), title })
}

/// The setter's solution, which is a flat list. What is no digit is a blank.
fn solution_grid(solution: &Value, givens: &Grid) -> Option<Grid> {
    let (mut grid, side) = (givens.clone(), givens.side());
    let values = solution.as_array().filter(|values| values.len() == side * side)?;
    for (cell, value) in Cell::all(side).zip(values) {
        grid.set(
            cell,
            keys::number(value).ok().flatten().and_then(Digit::new).filter(|digit| digit.index() < side),
        );
    }
    Some(grid)
}
