//! Cells and digits.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::PuzzleError;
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
        assert!(row < 255 && column < 255, "no grid has such a cell");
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
        // Not two nested ranges, for which every loop over the cells would be compiled several times.
        let first = (side > 0).then_some(Self { row: 0, column: 0 });
        std::iter::successors(first, move |&Self { row, column }| {
            match usize::from(column) + 1 < side {
                true => Some(Self {
                    row,
                    column: column + 1,
                }),
                false => (usize::from(row) + 1 < side).then(|| Self {
                    row: row + 1,
                    column: 0,
                }),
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
        (0..height * width).map(move |i| Self::new(top + i / width, left + i % width))
    }

    /// The cell so far down and to the right, if the grid has it.
    pub(crate) fn shifted(self, down: isize, right: isize, side: usize) -> Option<Self> {
        let (row, column) = (
            self.row().wrapping_add_signed(down),
            self.column().wrapping_add_signed(right),
        );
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
        let (down, right) = (
            end.row as isize - self.row as isize,
            end.column as isize - self.column as isize,
        );
        (down == 0 || right == 0 || down.abs() == right.abs()).then_some(())?;
        let steps = 0..=down.abs().max(right.abs());
        steps
            .map(|step| self.shifted(step * down.signum(), step * right.signum(), 255))
            .collect()
    }

    /// Reads cells that spaces or commas separate. Two that a dash joins stand for the straight line
    /// from one to the other.
    ///
    /// ```
    /// use sudolab::Cell;
    ///
    /// assert_eq!(Cell::parse_list("r3c1-r1c3 r1c4")?, Cell::parse_list("r3c1, r2c2, r1c3, r1c4")?);
    /// # Ok::<(), sudolab::PuzzleError>(())
    /// ```
    pub fn parse_list(text: &str) -> Result<Vec<Self>, PuzzleError> {
        let (mut cells, mut follows_a_dash) = (Vec::new(), false);
        for word in text.split(|character: char| character.is_whitespace() || character == ',') {
            let mut corners = word.split('-').filter(|_| !word.is_empty());
            let Some(mut from) = corners.next().map(str::parse::<Self>).transpose()? else {
                continue;
            };
            if (std::mem::replace(&mut follows_a_dash, word.contains('-')) || follows_a_dash)
                && cells.last() == Some(&from)
            {
                return Err(PuzzleError(format!(
                    "found {from} twice in a row; a line that bends is written r1c1-r1c3-r2c3"
                )));
            }
            cells.push(from);
            for to in corners {
                let to: Self = to.parse()?;
                let line = from.line_to(to).ok_or_else(|| {
                    PuzzleError(format!(
                        "found {from}-{to}, but no row, column or diagonal joins those cells"
                    ))
                })?;
                cells.extend(&line[1..]);
                from = to;
                if cells.len() > super::MAX_CONSTRAINED_CELLS {
                    return Err(PuzzleError::too_many_constraints());
                }
            }
        }
        Ok(cells)
    }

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
        let coordinate =
            |number: &str| Some(usize::from(number.parse::<NonZeroU8>().ok()?.get()) - 1);
        text.strip_prefix(['r', 'R'])
            .and_then(|rest| rest.split_once(['c', 'C']))
            .and_then(|(row, column)| Some(Self::new(coordinate(row)?, coordinate(column)?)))
            .ok_or_else(|| PuzzleError(format!("found {text:?}, expected a cell such as r4c7")))
    }
}

serde_as_text!(Cell);

/// What a cell holds: a number from 1 to the side of its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, or `None` for 0, which stands for a blank.
    #[inline]
    pub fn new(value: u8) -> Option<Self> {
        NonZeroU8::new(value).map(Self)
    }

    /// The value, from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The value, for arithmetic.
    #[inline]
    pub(crate) const fn value(self) -> i64 {
        self.get() as i64
    }

    /// The digit at a zero-based position, below 255, in a table or a bit set.
    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        debug_assert!(index < 255);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.get() as usize - 1
    }

    /// Every digit of a grid with this side, ascending.
    pub fn all(side: usize) -> impl Iterator<Item = Self> + Clone {
        (0..side.min(255)).map(Self::from_index)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Digit {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        text.parse()
            .map(Self)
            .map_err(|_| PuzzleError(format!("found {text:?}, expected a digit from 1 to 255")))
    }
}
