//! The `grid` of an f-puzzles puzzle: givens, pencil marks and regions.

use std::collections::BTreeMap;

use super::keys::{Keys, digit, found, list, number};
use crate::puzzle::{Cell, ConstraintKind, Digit, Grid, Rules, RulesBuilder, Shape};
use crate::text::ReadError;

/// What a player has pencilled in.
const PROGRESS: [&str; 2] = ["centerPencilMarks", "cornerPencilMarks"];

pub struct Cells {
    pub givens: Grid,
    /// A Latin square, unless the regions are boxes.
    pub shape: Shape,
    regions: Vec<Vec<Cell>>,
    pencil_marks: Vec<(Cell, Vec<Digit>)>,
    /// How many cells have a colour.
    pub coloured: usize,
}

pub fn read(puzzle: &mut Keys) -> Result<Cells, ReadError> {
    let rows = puzzle.read("grid", |value| value.as_array().ok_or_else(|| found(value, "a list of rows")))?;
    let side = puzzle.read("size", number)?.unwrap_or(rows.len());
    let usual = Rules::new(Shape::new(side)?);
    if rows.len() != side || rows.iter().any(|row| row.as_array().is_none_or(|cells| cells.len() != side)) {
        return Err(ReadError::new(format!(
            "the size is {side}, but the grid is not {side} rows of {side} cells"
        )));
    }
    let (mut givens, mut pencil_marks, mut coloured) = (Grid::blank(usual.shape()), Vec::new(), 0);
    let mut regions = BTreeMap::<usize, Vec<Cell>>::new();
    for (index, usual_box) in usual.blocks().iter().enumerate() {
        for &cell in usual_box {
            let value = &rows[cell.row()][cell.column()];
            let mut keys = Keys::of(value, cell)?;
            // Without `given`, a value is a player's entry.
            let is_given = keys.flag("given")?;
            givens.set(
                cell,
                keys.read("value", |value| {
                    (is_given && !value.is_null()).then(|| digit(value, side)).transpose()
                })?,
            );
            let marks = keys.digits("givenPencilMarks", side)?;
            pencil_marks.extend((!marks.is_empty()).then_some((cell, marks)));
            // A region that is left out is the usual one, but null is none.
            let region = keys.read("region", number)?.or(value.get("region").is_none().then_some(index));
            region.into_iter().for_each(|region| regions.entry(region).or_default().push(cell));
            let colours = ["c", "cArray", "highlight"].map(|key| keys.take(key));
            coloured += usize::from(colours.iter().any(|colour| !list(colour).is_ok_and(<[_]>::is_empty)));
            keys.finish(&PROGRESS)?;
        }
    }
    let mut regions = Vec::from_iter(regions.into_values());
    regions.iter_mut().for_each(|region| region.sort_unstable());
    regions.sort();
    pencil_marks.sort();
    // Boxes of any shape, rows among them, need not be listed.
    let height = regions.first().map_or(1, |first| first[first.len() - 1].row() + 1);
    let boxes =
        Shape::with_boxes(height, side / height).ok().filter(|&shape| Rules::new(shape).blocks() == regions);
    Ok(Cells { givens, shape: boxes.unwrap_or(Shape::latin(side)?), regions, pencil_marks, coloured })
}

impl Cells {
    pub fn has_no_region(&self) -> bool {
        self.regions.is_empty()
    }

    pub fn add_to(&self, mut builder: RulesBuilder) -> RulesBuilder {
        let side = self.givens.side();
        let is_jigsaw = self.regions.len() == side && self.regions.iter().all(|region| region.len() == side);
        let are_boxes = Rules::new(self.shape).blocks() == self.regions;
        for region in self.regions.iter().filter(|_| !are_boxes) {
            let cells = region.iter().copied();
            builder = if is_jigsaw {
                builder.region(cells)
            } else {
                builder.constraint(ConstraintKind::Region, cells)
            };
        }
        for (cell, digits) in &self.pencil_marks {
            builder = builder.constraint(ConstraintKind::PencilMarks { digits: digits.clone() }, [*cell]);
        }
        builder
    }
}
