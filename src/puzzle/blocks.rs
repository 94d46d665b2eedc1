//! The *blocks* of a grid: its boxes, or the regions that replace them.
//!
//! A few rules, such as a region-sum line, speak of "a cell's box or region". A Latin square has
//! neither, so its rows serve as its blocks.

use super::cell::sorted;
use super::stated::Stated;
use super::{Cell, ConstraintKind, PerCell, Shape};

/// The blocks of a grid, and a table to find the block of a cell.
pub(super) struct Blocks {
    /// The cells of each block, in reading order.
    pub cells: Vec<Vec<Cell>>,
    /// Each cell's block, as a position in `cells`. Regions that are stated as constraints may
    /// leave a cell out.
    block_of: PerCell<Option<u16>>,
}

impl Blocks {
    /// The stated regions must be valid: on the grid, and with no cell in two of them.
    pub fn new(stated: &Stated) -> Self {
        let mut cells = regions(stated);
        if cells.is_empty() {
            cells = boxes(stated.shape);
        }
        // There are no more blocks than cells, and 255² fits a `u16`.
        let mut block_of = PerCell::from_fn(stated.shape.side(), |_| None);
        for (index, block) in cells.iter().enumerate() {
            for &cell in block {
                block_of[cell] = Some(index as u16);
            }
        }
        Self { cells, block_of }
    }

    /// The cells of the block that holds `cell`. The list is empty if no block does.
    pub fn of(&self, cell: Cell) -> &[Cell] {
        match self.block_of[cell] {
            Some(index) => &self.cells[usize::from(index)],
            None => &[],
        }
    }
}

/// A jigsaw's regions, and those that are stated as constraints.
pub(super) fn regions(stated: &Stated) -> Vec<Vec<Cell>> {
    let mut regions = stated.regions.clone();
    for constraint in &stated.constraints {
        if constraint.kind == ConstraintKind::Region {
            regions.push(sorted(constraint.cells.iter().copied()));
        }
    }
    regions
}

/// The boxes in reading order, or the rows of a Latin square.
fn boxes(shape: Shape) -> Vec<Vec<Cell>> {
    let side = shape.side();
    let (height, width) = shape.boxes().unwrap_or((1, side));
    let mut boxes = Vec::with_capacity(side);
    for top in (0..side).step_by(height) {
        for left in (0..side).step_by(width) {
            boxes.push(Cell::rectangle(top, left, height, width).collect());
        }
    }
    boxes
}
