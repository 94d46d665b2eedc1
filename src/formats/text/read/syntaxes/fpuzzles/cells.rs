//! The `grid` of an f-puzzles puzzle: givens, pencil marks, parities and regions. A cell looks like
//! `{"value": 5, "given": true, "region": 2}`, and may leave out any key.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::formats::text::ReadError;
use crate::formats::text::read::syntaxes::editor::draft::Draft;
use crate::formats::text::read::syntaxes::editor::keys::{
    Keys, digit, found, number, region_number,
};
use crate::puzzle::{Cell, ConstraintKind, Rules, Shape};

/// What a player has pencilled in.
const PROGRESS: [&str; 2] = ["centerPencilMarks", "cornerPencilMarks"];

/// Reads the grid. A cell's colour, and any other key of a cell that we do not know, are leftovers.
pub fn read(puzzle: &mut Keys) -> Result<Draft, ReadError> {
    let rows = puzzle.read("grid", |value| {
        value
            .as_array()
            .ok_or_else(|| found(value, "a list of rows"))
    })?;
    let side = puzzle.read("size", number)?.unwrap_or(rows.len());
    let usual = Rules::new(Shape::new(side)?);
    let is_whole_row = |row: &Value| row.as_array().is_some_and(|cells| cells.len() == side);
    if rows.len() != side || !rows.iter().all(is_whole_row) {
        return Err(ReadError::new(format!(
            "the size is {side}, but the grid is not {side} rows of {side} cells"
        )));
    }

    let mut draft = Draft::new(side)?;
    let mut marks = Vec::new();
    let mut unknown = Vec::new();
    let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
    for (usual_region, usual_box) in usual.blocks().iter().enumerate() {
        for &cell in usual_box {
            let value = &rows[cell.row()][cell.column()];
            let mut keys = Keys::of(value, cell.to_string())?;
            // Without `given`, a value is a player's entry.
            let is_given = keys.flag("given")?;
            let has_value = !keys.take("value").is_null();
            if is_given && has_value {
                draft
                    .givens
                    .set(cell, Some(keys.read("value", |value| digit(value, side))?));
            }
            let digits = keys.digits("givenPencilMarks", side)?;
            if !digits.is_empty() {
                marks.push((cell, ConstraintKind::PencilMarks { digits }));
            }
            let parity = keys.take("parity");
            match parity.as_str().map(str::to_lowercase).as_deref() {
                Some("odd") => marks.push((cell, ConstraintKind::Odd)),
                Some("even") => marks.push((cell, ConstraintKind::Even)),
                Some("" | "none") => {}
                _ if parity.is_null() => {}
                _ => unknown.push(format!("{cell} parity {parity}")),
            }
            // A region that is left out is the usual one, but null or -1 is none.
            let region = match value.get("region") {
                Some(_) => keys.read("region", region_number)?,
                None => Some(usual_region),
            };
            if let Some(region) = region {
                regions.entry(region).or_default().push(cell);
            }
            for (key, text) in keys.unknown(&PROGRESS) {
                unknown.push(format!("{cell} {key} {text}"));
            }
        }
    }
    draft.add_marks_on_cells(&unknown);
    draft.regions = regions.into_values().collect();

    // The cells were visited box by box. Put their marks in reading order.
    marks.sort_by_key(|&(cell, _)| cell);
    for (cell, kind) in marks {
        draft.add(kind, vec![cell]);
    }
    Ok(draft)
}
