//! A square of digits and blanks.

use std::fmt;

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

/// The cells' values in reading order, with 0 for a blank.
///
/// Grids up to 9×9 are kept inline, so that a stream of classic puzzles does not allocate for each.
/// A `SmallVec` would do that too, but it is larger and slower here.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Cells {
    /// The values past the last cell are 0, so that equal grids compare equal.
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
        let side = shape.side() as u8;
        if side <= 9 {
            let values = [0; 81];
            Self(Cells::Inline { side, values })
        } else {
            let values = vec![0; shape.side().pow(2)].into();
            Self(Cells::Boxed { side, values })
        }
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
        let side = rows.len();
        let mut grid = Self::blank(Shape::latin(side)?);
        for (index, row) in rows.iter().enumerate() {
            let row = row.as_ref();
            let number = index + 1;
            if row.len() != side {
                return Err(PuzzleError(format!(
                    "found {} cells in row {number}, expected {side}",
                    row.len()
                )));
            }
            if let Some(value) = row.iter().find(|&&value| usize::from(value) > side) {
                return Err(PuzzleError(format!(
                    "found {value} in row {number}, expected 0 to {side}"
                )));
            }
            let start = index * side;
            grid.values_mut()[start..start + side].copy_from_slice(row);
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

    /// Returns the 81 values if the side is 9.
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
        match self.0 {
            Cells::Inline { side, .. } | Cells::Boxed { side, .. } => side.into(),
        }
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
        let position = self.position(cell);
        let value = digit.map_or(0, Digit::get);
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
        let rows = Vec::<Vec<u8>>::deserialize(deserializer)?;
        Self::from_rows(&rows).map_err(serde::de::Error::custom)
    }
}
