//! Cells as numbers, so that looking one up needs no multiplication.

use crate::puzzle::Cell;

/// A cell's position in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellId(u16);

impl CellId {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn of(cell: Cell, side: usize) -> Self {
        Self::new(cell.index(side))
    }

    pub fn list(cells: &[Cell], side: usize) -> Vec<Self> {
        cells.iter().map(|&cell| Self::of(cell, side)).collect()
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn to_cell(self, side: usize) -> Cell {
        Cell::new(self.index() / side, self.index() % side)
    }
}

/// A list for each cell. The lists lie end to end in one vector.
#[derive(Clone)]
pub struct ListPerCell<T> {
    /// The list of cell `i` is `items[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> ListPerCell<T> {
    pub fn new() -> Self {
        Self {
            starts: vec![0],
            items: Vec::new(),
        }
    }

    /// Adds the list of the next cell in reading order.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    pub fn of(&self, cell: CellId) -> &[T] {
        let start = self.starts[cell.index()] as usize;
        let end = self.starts[cell.index() + 1] as usize;
        &self.items[start..end]
    }
}
