//! Making a guess on a [`Board`].
//!
//! To put a digit in a cell, clear its bit in the four segments of the box that miss the cell. Two
//! masks from tables do that: one has those segments for every digit, and the other has that digit
//! in every segment. For 5 in row 0 of the first box, the row segments change like this:
//!
//! ```text
//! byte                  0          1          2          3 ..
//! parallel segments     00000000   11111111   11111111   00000000
//! the digit's bits      00010000   00010000   00010000   00010000
//! cleared: both         00000000   00010000   00010000   00000000
//! ```

use fearless_simd::{prelude::*, u8x32};

use super::board::{Board, Half, NINES, PackedCell, SEGMENTS};
use super::threes::{others, table};

/// For each segment, every digit's bit in the two segments parallel to it. This table and the next
/// are padded to a power of two, so that a look-up needs no bounds check.
static PARALLEL_SEGMENTS: [Half; 32] = table!(32, [0; 32], |own| {
    let mut half = [0; 32];
    if own < SEGMENTS {
        let first_of_box = own / 3 * 3;
        add_segment(&mut half, first_of_box + others(own).0);
        add_segment(&mut half, first_of_box + others(own).1);
    }
    half
});

const fn add_segment(half: &mut Half, segment: usize) {
    half[segment] = u8::MAX;
    half[NINES + segment / 8] |= 1 << (segment % 8);
}

/// For each digit, counted from 0, its bit in every segment.
static BITS_OF_DIGIT: [Half; 16] = table!(16, [0; 32], |digit| table!(32, 0, |byte| {
    match digit {
        0..8 if byte < NINES => 1 << digit,
        8 if byte >= NINES => u8::MAX,
        _ => 0,
    }
}));

/// The boards that a guess in one cell can lead to.
pub struct Guesses<S: Simd> {
    rows: u8x32<S>,
    columns: u8x32<S>,
    /// The row segments of the cell's box that miss the cell.
    other_rows: u8x32<S>,
    other_columns: u8x32<S>,
}

impl<S: Simd> Guesses<S> {
    #[inline(always)]
    pub fn new(simd: S, rows: &Half, columns: &Half, cell: PackedCell) -> Self {
        let (row, column) = cell.segments();
        Self {
            rows: u8x32::simd_from(simd, *rows),
            columns: u8x32::simd_from(simd, *columns),
            other_rows: u8x32::simd_from(simd, PARALLEL_SEGMENTS[row]),
            other_columns: u8x32::simd_from(simd, PARALLEL_SEGMENTS[column]),
        }
    }

    /// Returns the board in which a digit, counted from 0, is confined to the cell.
    #[inline(always)]
    pub fn board_with(&self, digit: u32) -> Board {
        let bits = u8x32::simd_from(self.rows.simd, BITS_OF_DIGIT[digit as usize % 16]);
        Board {
            rows: (self.rows & !(bits & self.other_rows)).into(),
            columns: (self.columns & !(bits & self.other_columns)).into(),
        }
    }
}
