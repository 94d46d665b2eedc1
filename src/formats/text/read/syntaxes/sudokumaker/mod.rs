//! The JSON of sudokumaker.app, as its links hold it.
//!
//! ```text
//! {"formatVersion": "1.5.0", "puzzle": {
//!   "size": 4,
//!   "cells": [{"given": true, "value": 1}, {"value": 2}, {}, ...],     only the 1 is a clue
//!   "constraints": [
//!     {"type": 1, "regions": [0, 0, 1, 1, ...]},                       without it, there are no boxes
//!     {"type": 300, "thermometers": [[1, 2, 6]]}                       read by `elements`
//!   ]
//! }}
//! ```
//!
//! Each item of `constraints` is an *element*, which holds any number of clues of one type. The format has
//! no specification. The names and keys are those in yusitnikov/sudokumaker-mcp, and the meanings are
//! those of SudokuMaker's own solver.

mod elements;
mod ids;
mod lines;
mod marks;
#[cfg(test)]
mod tests;

use serde_json::Value;

use super::editor::draft::Draft;
use super::editor::keys::{Keys, digit, found, number};
use super::editor::{MAX_SIDE, unsupported};
use crate::formats::text::read::beside::remarks::Remarks;
use crate::formats::text::{Entry, ReadError, ReadOptions};
use crate::puzzle::Cell;

/// Credits, and settings for publishing.
const HARMLESS: [&str; 6] = [
    "author",
    "id",
    "creationTimestamp",
    "messages",
    "export",
    "exportSettings",
];
/// What the setter has pencilled in.
const PROGRESS: [&str; 2] = ["candidates", "cornerPencilMarks"];

pub fn is_sudokumaker(value: &Value) -> bool {
    value.get("formatVersion").is_some() && value["puzzle"].is_object()
}

pub fn read(
    value: &Value,
    line: u64,
    options: &ReadOptions,
    remarks: &mut Remarks,
) -> Result<Entry, ReadError> {
    let draft = draft_of(value).map_err(|error| error.about("in SudokuMaker's format"))?;
    let rules = draft.rules(options)?;
    draft.into_entry(rules, line, options, remarks)
}

fn draft_of(value: &Value) -> Result<Draft, ReadError> {
    let version = &value["formatVersion"];
    if !version.as_str().is_some_and(|text| text.starts_with("1.")) {
        return Err(found(version, "a formatVersion such as 1.5.0"));
    }
    let mut keys = Keys::of(&value["puzzle"], "the puzzle".into())?;
    // A custom puzzle has only the rules that it lists, which need not include rows and columns.
    let base = keys.read("type", |value| match value.as_str() {
        Some("custom") => Ok(elements::Base::Nothing),
        Some("sudoku") => Ok(elements::Base::RowsAndColumns),
        _ if value.is_null() => Ok(elements::Base::RowsAndColumns),
        _ => Err(found(value, "sudoku or custom")),
    })?;
    let cells = keys.list("cells")?;
    let mut draft = Draft::new(side_of(&mut keys, cells.len(), base)?)?;
    read_cells(cells, &mut draft)?;
    elements::read(keys.list("constraints")?, base, &mut draft)?;

    draft.title = keys.take("name").as_str().map(String::from);
    // The text of the rules, which is under `comment`, is among the rest.
    let beside = Keys::of(value, "the file".into())?.unknown(&["formatVersion", "puzzle"]);
    for (key, text) in keys.unknown(&HARMLESS).into_iter().chain(beside) {
        draft.leftovers.push(format!("{key}: {text}"));
    }
    Ok(draft)
}

/// The side, if the grid is a square with the digits from 1 to that.
fn side_of(keys: &mut Keys, cell_count: usize, base: elements::Base) -> Result<usize, ReadError> {
    let size = keys.read("size", number)?.unwrap_or(cell_count.isqrt());
    let width: usize = keys.read("width", number)?.unwrap_or(size);
    let height: usize = keys.read("height", number)?.unwrap_or(size);
    if width != height || width > MAX_SIDE {
        return Err(unsupported(&format!(
            "a grid {height} high and {width} wide, rather than a square of side up to {MAX_SIDE}"
        )));
    }
    if cell_count != width * height {
        return Err(ReadError::new(format!(
            "found {cell_count} cells, expected a whole square grid"
        )));
    }
    let usual_largest = match base {
        elements::Base::RowsAndColumns => width,
        elements::Base::Nothing => 9,
    };
    let smallest: usize = keys.read("minDigit", number)?.unwrap_or(1);
    let largest = keys.read("maxDigit", number)?.unwrap_or(usual_largest);
    if (smallest, largest) != (1, width) {
        return Err(unsupported(&format!(
            "the digits {smallest} to {largest} in a {width}×{width} grid"
        )));
    }
    Ok(width)
}

/// A value that is not given is the setter's own solving. If that fills the grid, it is the solution.
fn read_cells(cells: &[Value], draft: &mut Draft) -> Result<(), ReadError> {
    let side = draft.side();
    let mut entered = draft.givens.clone();
    let mut unknown = Vec::new();
    for (cell, value) in Cell::all(side).zip(cells) {
        if value.is_null() {
            continue;
        }
        let mut keys = Keys::of(value, cell.to_string())?;
        let value = keys.take("value");
        if keys.flag("given")? && !value.is_null() {
            draft
                .givens
                .set(cell, Some(keys.read("value", |value| digit(value, side))?));
        }
        entered.set(cell, digit(value, side).ok());
        for (key, text) in keys.unknown(&PROGRESS) {
            if text != "0" {
                unknown.push(format!("{cell} {key} {text}"));
            }
        }
    }
    draft.add_marks_on_cells(&unknown);
    if entered.filled().count() == cells.len() {
        draft.solution = Some(entered);
    }
    Ok(())
}
