//! The `grid` of an f-puzzles puzzle: givens, pencil marks, parities and regions. A cell looks like
//! `{"value": 5, "given": true, "region": 2}`, and may leave out any key.

use std::collections::BTreeMap;

use serde_json::Value;

use super::keys::{Keys, digit, found, number};
use crate::formats::text::ReadError;
use crate::puzzle::{Cell, ConstraintKind, Grid, Rules, RulesBuilder, Shape};

/// What a player has pencilled in.
const PROGRESS: [&str; 2] = ["centerPencilMarks", "cornerPencilMarks"];

pub struct Cells {
    pub givens: Grid,
    /// A Latin square, unless the regions are boxes.
    pub shape: Shape,
    regions: Vec<Vec<Cell>>,
    /// The constraints on single cells, in reading order.
    marks: Vec<(Cell, ConstraintKind)>,
}

/// Reads the grid. A cell's colour, and any other key of a cell that we do not know, go to `leftovers`.
pub fn read(puzzle: &mut Keys, leftovers: &mut Vec<String>) -> Result<Cells, ReadError> {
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

    let mut givens = Grid::blank(usual.shape());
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
                givens.set(cell, Some(keys.read("value", |value| digit(value, side))?));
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
    if !unknown.is_empty() {
        leftovers.push(format!("colours or other marks: {}", unknown.join(", ")));
    }

    // The cells were visited box by box. Put everything in reading order.
    marks.sort_by_key(|&(cell, _)| cell);
    let mut regions = Vec::from_iter(regions.into_values());
    for region in &mut regions {
        region.sort_unstable();
    }
    regions.sort();
    let shape = match as_boxes(&regions, side) {
        Some(shape) => shape,
        None => Shape::latin(side)?,
    };
    Ok(Cells {
        givens,
        shape,
        regions,
        marks,
    })
}

fn region_number(value: &Value) -> Result<Option<usize>, ReadError> {
    if *value == -1 || *value == "-1" {
        Ok(None)
    } else {
        number(value)
    }
}

/// The shape, if these regions, in reading order, are boxes of any height and width. Rows count too.
fn as_boxes(regions: &[Vec<Cell>], side: usize) -> Option<Shape> {
    let height = regions.first()?.last()?.row() + 1;
    let shape = Shape::with_boxes(height, side / height).ok()?;
    (Rules::new(shape).blocks() == regions).then_some(shape)
}

impl Cells {
    pub fn has_no_region(&self) -> bool {
        self.regions.is_empty()
    }

    /// Adds the regions, and the constraints on single cells.
    pub fn add_to(&self, mut builder: RulesBuilder) -> RulesBuilder {
        let side = self.givens.side();
        let is_jigsaw =
            self.regions.len() == side && self.regions.iter().all(|region| region.len() == side);
        // Boxes come with the shape, and need not be listed.
        let are_boxes = Rules::new(self.shape).blocks() == self.regions;
        let listed = if are_boxes { &[] } else { &self.regions[..] };
        for region in listed {
            let cells = region.iter().copied();
            builder = if is_jigsaw {
                builder.region(cells)
            } else {
                builder.constraint(ConstraintKind::Region, cells)
            };
        }
        for (cell, kind) in &self.marks {
            builder = builder.constraint(kind.clone(), [*cell]);
        }
        builder
    }
}
