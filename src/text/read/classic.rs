//! The tuned reading of a line of 81 cells. What it does not accept is read the general way.

use crate::puzzle::ClassicCells;

/// Accepts `1` to `9`, and `.` or `0` for a blank. It has no branch, and compiles to vector code.
#[inline]
pub fn parse(line: &[u8; 81]) -> Option<ClassicCells> {
    let mut cells = [0; 81];
    let mut largest = 0;
    for (cell, &character) in cells.iter_mut().zip(line) {
        *cell = if character == b'.' { 0 } else { character.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    (largest <= 9).then_some(cells)
}
