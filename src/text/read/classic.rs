//! The tuned reading of a line of 81 cells. What it does not accept is read the general way.

use crate::puzzle::ClassicCells;

/// Accepts `1` to `9`, and `.` or `0` for a blank. It has no branch, and compiles to vector code.
#[inline]
pub fn parse(line: &[u8; 81]) -> Option<ClassicCells> {
    let mut cells = [0; 81];
    let mut largest = 0;
    for i in 0..81 {
        cells[i] = if line[i] == b'.' { 0 } else { line[i].wrapping_sub(b'0') };
        largest = largest.max(cells[i]);
    }
    (largest <= 9).then_some(cells)
}
