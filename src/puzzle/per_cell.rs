//! A table with an entry for each cell.

use std::ops::{Index, IndexMut};

use super::Cell;

/// One value for each cell of a grid, indexed by [`Cell`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PerCell<T> {
    side: usize,
    /// The values in reading order.
    values: Vec<T>,
}

impl<T> PerCell<T> {
    /// Fills the table by calling `value_of` on each cell, in reading order.
    #[inline]
    pub fn from_fn(side: usize, mut value_of: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(side * side);
        for cell in Cell::all(side) {
            values.push(value_of(cell));
        }
        Self { side, values }
    }
}

impl<T> Index<Cell> for PerCell<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.index(self.side)]
    }
}

impl<T> IndexMut<Cell> for PerCell<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.index(self.side)]
    }
}
