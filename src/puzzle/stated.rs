//! Rules as their author states them, before anything is worked out.

use super::{Cell, Constraint, ConstraintKind, Shape, Variant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stated {
    pub shape: Shape,
    /// Sorted.
    pub variants: Vec<Variant>,
    pub regions: Vec<Vec<Cell>>,
    pub cages: Vec<Cage>,
    pub constraints: Vec<Constraint>,
    /// Rules that are set aside while a conflict is narrowed down. They are not simply taken out, as a
    /// dot that went would leave its cells to the negative constraint. Sorted.
    pub waived: Vec<Source>,
}

/// One stated rule, beyond rows, columns and boxes or regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Variant(Variant),
    /// A position among the cages.
    Cage(usize),
    /// A position among the constraints.
    Constraint(usize),
}

impl Stated {
    pub const fn plain(shape: Shape) -> Self {
        Self {
            shape,
            variants: vec![],
            regions: vec![],
            cages: vec![],
            constraints: vec![],
            waived: vec![],
        }
    }

    /// The rules that are in force.
    pub fn sources(&self) -> impl Iterator<Item = Source> {
        (self.variants.iter().copied().map(Source::Variant))
            .chain((0..self.cages.len()).map(Source::Cage))
            .chain((0..self.constraints.len()).map(Source::Constraint))
            .filter(|source| self.waived.binary_search(source).is_err())
    }

    pub fn name_of(&self, source: Source) -> String {
        match source {
            Source::Variant(variant) => format!("the {variant} rule"),
            Source::Cage(index) => format!("the cage at {}", self.cages[index].cells[0]),
            Source::Constraint(index) => self.constraints[index].to_string(),
        }
    }

    /// The boxes, or the regions that replace them, each in reading order. A Latin square's are its rows.
    pub fn blocks(&self) -> Vec<Vec<Cell>> {
        let mut regions = self.regions.clone();
        for region in self
            .constraints
            .iter()
            .filter(|stated| stated.kind == ConstraintKind::Region)
        {
            regions.push(sorted(region.cells.iter().copied()));
        }
        let side = self.shape.side();
        let (height, width) = self.shape.boxes().unwrap_or((1, side));
        // A band has as many boxes as a box has rows.
        let box_at =
            |i| Cell::rectangle(i / height * height, i % height * width, height, width).collect();
        if regions.is_empty() {
            (0..side).map(box_at).collect()
        } else {
            regions
        }
    }
}

pub(crate) fn sorted(cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    cells
}

/// The cells in reading order, each once.
pub(super) fn each_once(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = sorted(cells.iter().copied());
    cells.dedup();
    cells
}

/// Cells whose digits differ and add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Cage {
    pub(super) sum: u32,
    pub(super) cells: Vec<Cell>,
}

impl Cage {
    /// What the digits add up to.
    pub fn sum(&self) -> u32 {
        self.sum
    }

    /// The cells, in reading order. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}
