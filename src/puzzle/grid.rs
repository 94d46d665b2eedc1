//! Squares of digits, and of anything else that is kept for each cell.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Cell, Digit, PuzzleError, Shape};

/// A 9×9 as the tuned paths see it: 81 bytes in reading order, 0 for a blank.
pub(crate) type ClassicCells = [u8; 81];

/// A square of digits and blanks: givens, a solution, or something in between.
///
/// It displays as a row a line, with numbers separated by a space and 0 for a blank. Through serde
/// it is rows of numbers.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid(Cells);

/// Inline up to 9×9, so that a stream of classic puzzles does not allocate for each. A `SmallVec` lost: it is
/// larger, and its calls were not inlined.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Cells {
    /// Those past the last cell are 0.
    Inline {
        side: u8,
        values: ClassicCells,
    },
    Boxed {
        side: u8,
        values: Box<[u8]>,
    },
}

impl Grid {
    /// A grid with no digits.
    pub fn blank(shape: Shape) -> Self {
        Self(match shape.side() as u8 {
            side @ ..=9 => Cells::Inline {
                side,
                values: [0; 81],
            },
            side => Cells::Boxed {
                side,
                values: vec![0; shape.side().pow(2)].into(),
            },
        })
    }

    /// A grid from its rows of numbers, with 0 for a blank.
    ///
    /// ```
    /// let grid = sudolab::Grid::from_rows(&[[1, 0], [0, 1]])?;
    /// assert_eq!(grid.to_string(), "1 0\n0 1\n");
    /// assert!(grid.rows().eq([[1, 0], [0, 1]]));
    /// # Ok::<(), sudolab::PuzzleError>(())
    /// ```
    pub fn from_rows(rows: &[impl AsRef<[u8]>]) -> Result<Self, PuzzleError> {
        let (mut grid, side) = (Self::blank(Shape::latin(rows.len())?), rows.len());
        for (number, row) in (1..).zip(rows.iter().map(AsRef::as_ref)) {
            if row.len() != side {
                return Err(PuzzleError(format!(
                    "found {} cells in row {number}, expected {side}",
                    row.len()
                )));
            } else if let Some(value) = row.iter().find(|&&value| usize::from(value) > side) {
                return Err(PuzzleError(format!(
                    "found {value} in row {number}, expected 0 to {side}"
                )));
            }
            grid.values_mut()[(number - 1) * side..][..side].copy_from_slice(row);
        }
        Ok(grid)
    }

    /// The rows of numbers, with 0 for a blank.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.values().chunks(self.side())
    }

    #[inline]
    pub(crate) fn from_classic(cells: &ClassicCells) -> Self {
        Self(Cells::Inline {
            side: 9,
            values: *cells,
        })
    }

    #[inline]
    pub(crate) fn as_classic(&self) -> Option<&ClassicCells> {
        if let Cells::Inline { side: 9, values } = &self.0 {
            Some(values)
        } else {
            None
        }
    }

    /// The number of rows and of columns.
    #[inline]
    pub fn side(&self) -> usize {
        let (Cells::Inline { side, .. } | Cells::Boxed { side, .. }) = self.0;
        side.into()
    }

    /// The digit in a cell, or `None` for a blank.
    ///
    /// # Panics
    /// If the cell is outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.values()[self.position(cell)])
    }

    /// Fills or clears a cell.
    ///
    /// # Panics
    /// If the cell is outside the grid, or the digit is above its side.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        let (position, value) = (self.position(cell), digit.map_or(0, Digit::get));
        assert!(
            usize::from(value) <= self.side(),
            "the digit is above the grid's side"
        );
        self.values_mut()[position] = value;
    }

    /// The filled cells with their digits, in reading order.
    pub fn filled(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.cells()
            .filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The blank cells, in reading order.
    pub fn blanks(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.get(cell).is_none())
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Cell::all(self.side())
    }

    /// Each cell's value in reading order, 0 for a blank.
    #[inline]
    pub(crate) fn values(&self) -> &[u8] {
        match &self.0 {
            Cells::Inline { side, values } => &values[..usize::from(side * side)],
            Cells::Boxed { values, .. } => values,
        }
    }

    #[inline]
    fn values_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Cells::Inline { side, values } => &mut values[..usize::from(*side * *side)],
            Cells::Boxed { values, .. } => values,
        }
    }

    #[inline]
    fn position(&self, cell: Cell) -> usize {
        // A row past the last fails the slice's own bounds check.
        assert!(cell.column() < self.side(), "the cell is outside the grid");
        cell.index(self.side())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("side", &self.side())
            .field("cells", &self.values())
            .finish()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            let numbers: Vec<String> = row.iter().map(u8::to_string).collect();
            writeln!(f, "{}", numbers.join(" "))?;
        }
        Ok(())
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_rows(&Vec::<Vec<u8>>::deserialize(deserializer)?)
            .map_err(serde::de::Error::custom)
    }
}

/// One value for each cell of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PerCell<T> {
    side: usize,
    values: Vec<T>,
}

impl<T> PerCell<T> {
    pub fn from_fn(side: usize, value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(side * side);
        Cell::all(side)
            .map(value)
            .for_each(|value| values.push(value));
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
