//! Clues outside the grid. Rows and columns count from 1 here, so that the margin is row or column
//! 0 or n + 1. The clue at (0, 3) looks down column 3, or by the step (1, −1) at r1c2 and r2c1.

use crate::puzzle::Cell;

/// A row and a column.
pub type Place = (isize, isize);

/// So many cells down and to the right.
pub type Step = (isize, isize);

/// The cell at a place, if that is inside the grid.
pub fn cell_at((row, column): Place, side: usize) -> Option<Cell> {
    Cell::new(0, 0).shifted(row - 1, column - 1, side)
}

/// The cells that come after a place, step by step, until the grid ends.
pub fn ray((row, column): Place, (down, right): Step, side: usize) -> Vec<Cell> {
    (1..)
        .map_while(|steps| cell_at((row + steps * down, column + steps * right), side))
        .collect()
}

/// The whole row or column that a place in the margin looks along.
pub fn line_seen_from(place: Place, side: usize) -> Option<Vec<Cell>> {
    [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .into_iter()
        .map(|step| ray(place, step, side))
        .find(|cells| cells.len() == side)
}
