//! The `grid` of an f-puzzles puzzle: givens, pencil marks, parities and regions.

use std::collections::BTreeMap;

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

/// A cell's colour, and any key of its that we do not know, go to `leftovers`.
pub fn read(puzzle: &mut Keys, leftovers: &mut Vec<String>) -> Result<Cells, ReadError> {
    let rows = puzzle.read("grid", |value| {
        value
            .as_array()
            .ok_or_else(|| found(value, "a list of rows"))
    })?;
    let side = puzzle.read("size", number)?.unwrap_or(rows.len());
    let usual = Rules::new(Shape::new(side)?);
    if rows.len() != side
        || rows
            .iter()
            .any(|row| row.as_array().is_none_or(|cells| cells.len() != side))
    {
        return Err(ReadError::new(format!(
            "the size is {side}, but the grid is not {side} rows of {side} cells"
        )));
    }
    let mut givens = Grid::blank(usual.shape());
    let mut marks = Vec::new();
    let mut unknown = Vec::new();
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
                    (is_given && !value.is_null())
                        .then(|| digit(value, side))
                        .transpose()
                })?,
            );
            let digits = keys.digits("givenPencilMarks", side)?;
            marks.extend(
                (!digits.is_empty()).then_some((cell, ConstraintKind::PencilMarks { digits })),
            );
            match keys
                .take("parity")
                .as_str()
                .map(str::to_lowercase)
                .as_deref()
            {
                Some("odd") => marks.push((cell, ConstraintKind::Odd)),
                Some("even") => marks.push((cell, ConstraintKind::Even)),
                Some("" | "none") => {}
                _ => unknown.extend(
                    value
                        .get("parity")
                        .filter(|parity| !parity.is_null())
                        .map(|parity| format!("{cell} parity {parity}")),
                ),
            }
            // A region that is left out is the usual one, but null or -1 is none.
            let stated = keys.read("region", |region| {
                if *region == -1 || *region == "-1" {
                    Ok(None)
                } else {
                    number(region)
                }
            })?;
            let region = stated.or(value.get("region").is_none().then_some(index));
            region
                .into_iter()
                .for_each(|region| regions.entry(region).or_default().push(cell));
            unknown.extend(
                keys.unknown(&PROGRESS)
                    .map(|(key, text)| format!("{cell} {key} {text}")),
            );
        }
    }
    leftovers.extend(
        (!unknown.is_empty()).then(|| format!("colours or other marks: {}", unknown.join(", "))),
    );
    let mut regions = Vec::from_iter(regions.into_values());
    regions.iter_mut().for_each(|region| region.sort_unstable());
    regions.sort();
    marks.sort_by_key(|&(cell, _)| cell);
    // Boxes of any shape, rows among them, need not be listed.
    let height = regions
        .first()
        .map_or(1, |first| first[first.len() - 1].row() + 1);
    let boxes = Shape::with_boxes(height, side / height)
        .ok()
        .filter(|&shape| Rules::new(shape).blocks() == regions);
    Ok(Cells {
        givens,
        shape: boxes.unwrap_or(Shape::latin(side)?),
        regions,
        marks,
    })
}

impl Cells {
    pub fn has_no_region(&self) -> bool {
        self.regions.is_empty()
    }

    pub fn add_to(&self, mut builder: RulesBuilder) -> RulesBuilder {
        let side = self.givens.side();
        let is_jigsaw =
            self.regions.len() == side && self.regions.iter().all(|region| region.len() == side);
        let are_boxes = Rules::new(self.shape).blocks() == self.regions;
        for region in self.regions.iter().filter(|_| !are_boxes) {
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
