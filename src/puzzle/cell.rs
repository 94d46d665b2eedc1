//! Cells: where they are, how they lie to each other, and how they are written.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use super::{MAX_CONSTRAINED_CELLS, PuzzleError, Shape};
use crate::base::names::serde_as_text;

/// A position in a grid. Rows and columns count from 0 in code, and from 1 in text.
///
/// ```
/// let cell: sudolab::Cell = "r4c7".parse()?;
/// assert_eq!((cell.row(), cell.column()), (3, 6));
/// # Ok::<(), sudolab::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at a zero-based row and column.
    ///
    /// # Panics
    /// If either is above 254, the last in the largest grid.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Self {
        assert!(
            row < Shape::MAX_SIDE && column < Shape::MAX_SIDE,
            "no grid has such a cell"
        );
        Self {
            row: row as u8,
            column: column as u8,
        }
    }

    /// The zero-based row.
    #[inline]
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The zero-based column.
    #[inline]
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The position in reading order.
    #[inline]
    pub(crate) const fn index(self, side: usize) -> usize {
        self.row() * side + self.column()
    }

    /// Every cell of a grid, in reading order.
    pub(crate) fn all(side: usize) -> impl Iterator<Item = Self> + Clone {
        // A `flat_map` over rows and columns would be shorter, but the compiler would then make
        // several copies of the body of every loop over the cells.
        let first = (side > 0).then_some(Self { row: 0, column: 0 });
        std::iter::successors(first, move |&Self { row, column }| {
            if usize::from(column) + 1 < side {
                let column = column + 1;
                Some(Self { row, column })
            } else if usize::from(row) + 1 < side {
                let row = row + 1;
                Some(Self { row, column: 0 })
            } else {
                None
            }
        })
    }

    /// The cells of a rectangle, in reading order.
    pub(crate) fn rectangle(
        top: usize,
        left: usize,
        height: usize,
        width: usize,
    ) -> impl Iterator<Item = Self> + Clone {
        let cell_at = move |index| Self::new(top + index / width, left + index % width);
        (0..height * width).map(cell_at)
    }

    /// The cell so far down and to the right, if the grid has it.
    pub(crate) fn shifted(self, down: isize, right: isize, side: usize) -> Option<Self> {
        // A step off the top or the left wraps round to a huge number, which is off the grid too.
        let row = self.row().wrapping_add_signed(down);
        let column = self.column().wrapping_add_signed(right);
        (row < side && column < side).then(|| Self::new(row, column))
    }

    /// The cells that share an edge with this one.
    pub(crate) fn neighbours(self, side: usize) -> impl Iterator<Item = Self> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |(down, right)| self.shifted(down, right, side))
    }

    /// The cells from this one to `end`, if a row, a column or a diagonal joins them.
    pub(crate) fn line_to(self, end: Self) -> Option<Vec<Self>> {
        let down = end.row as isize - self.row as isize;
        let right = end.column as isize - self.column as isize;
        let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
        if !is_straight {
            return None;
        }
        let length = down.abs().max(right.abs());
        let after = |steps| {
            self.shifted(
                steps * down.signum(),
                steps * right.signum(),
                Shape::MAX_SIDE,
            )
        };
        (0..=length).map(after).collect()
    }

    /// Reads cells that spaces or commas separate. Two that a dash joins stand for the straight
    /// line from one to the other.
    ///
    /// ```
    /// use sudolab::Cell;
    ///
    /// let spelt_out = Cell::parse_list("r3c1, r2c2, r1c3, r1c4")?;
    /// assert_eq!(Cell::parse_list("r3c1-r1c3 r1c4")?, spelt_out);
    /// # Ok::<(), sudolab::PuzzleError>(())
    /// ```
    pub fn parse_list(text: &str) -> Result<Vec<Self>, PuzzleError> {
        let is_separator = |character: char| character.is_whitespace() || character == ',';
        let mut cells = Vec::new();
        let mut previous_was_line = false;
        for word in text.split(is_separator).filter(|word| !word.is_empty()) {
            let mut corners = word.split('-');
            let mut from: Self = corners.next().unwrap_or(word).parse()?;

            // `r1c1-r1c3 r1c3-r2c3` has r1c3 twice, which is surely not what its author meant.
            let is_line = word.contains('-');
            if (is_line || previous_was_line) && cells.last() == Some(&from) {
                return Err(PuzzleError(format!(
                    "found {from} twice in a row; a line that bends is written r1c1-r1c3-r2c3"
                )));
            }
            previous_was_line = is_line;

            cells.push(from);
            for corner in corners {
                let to: Self = corner.parse()?;
                let Some(line) = from.line_to(to) else {
                    return Err(PuzzleError(format!(
                        "found {from}-{to}, but no row, column or diagonal joins those cells"
                    )));
                };
                cells.extend(&line[1..]);
                if cells.len() > MAX_CONSTRAINED_CELLS {
                    return Err(PuzzleError::too_many_constraints());
                }
                from = to;
            }
        }
        Ok(cells)
    }

    /// Whether a grid of this side has the cell.
    pub(crate) fn is_within(self, side: usize) -> bool {
        self.row() < side && self.column() < side
    }

    /// Names cells in a sentence: "r1c1, r1c2 and r2c1". A long list is cut short.
    pub(crate) fn list(cells: &[impl ToString]) -> String {
        const MOST_NAMED: usize = 12;
        let mut names: Vec<String> = cells
            .iter()
            .take(MOST_NAMED)
            .map(ToString::to_string)
            .collect();
        if cells.len() > MOST_NAMED {
            names.push(format!("{} more", cells.len() - MOST_NAMED));
        }
        match names.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl FromStr for Cell {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        parse_cell(text)
            .ok_or_else(|| PuzzleError(format!("found {text:?}, expected a cell such as r4c7")))
    }
}

fn parse_cell(text: &str) -> Option<Cell> {
    let (row, column) = text.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    let row: NonZeroU8 = row.parse().ok()?;
    let column: NonZeroU8 = column.parse().ok()?;
    Some(Cell {
        row: row.get() - 1,
        column: column.get() - 1,
    })
}

serde_as_text!(Cell);

/// The cells in reading order.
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
