//! One term of a sum: a cell, and the weight by which its value is multiplied.

use crate::backtrack::cp::cell_id::CellId;

#[derive(Clone, Copy, Default)]
pub struct Term {
    pub cell: CellId,
    /// Terms with the same number here are one *part*: they have one weight, and are all peers.
    pub part: u16,
    pub weight: i32,
}

impl Term {
    /// Whether the cell is simply added or subtracted.
    pub fn is_unscaled(self) -> bool {
        self.weight.abs() == 1
    }
}
