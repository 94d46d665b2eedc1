//! The state of a search on a classic 9×9 grid. The `fast` engine has several versions of its
//! search, called *kernels*, and this is the form that they all share.
//!
//! A *segment* is the three cells that a box shares with a row or a column, so a box has six. A
//! *line* is a row or a column of a box, numbered from 0 to 2.
//!
//! ```text
//!                 column  0   1   2
//!                       +---+---+---+
//!                 row 0 |   |   |   |
//!                       +---+---+---+
//!                 row 1 |   |   | x |    x: row segment 1 and column segment 2
//!                       +---+---+---+
//!                 row 2 |   |   |   |
//!                       +---+---+---+
//! ```
//!
//! A board says only which segments of each box each digit may still use. A digit is *placed* in a
//! box when it is down to one row segment and one column segment, and it then *owns* the cell where
//! they cross. A digit is a candidate in a cell if it may use both segments that cross there, and
//! no other digit owns the cell.
//!
//! That takes 9 boxes × 6 segments × 9 digits = 486 bits, where a bit for each cell and digit takes
//! 729. Nothing is lost, because every deduction that the kernels make removes whole segments. So
//! does every guess: it places a digit, and if that fails, the next digit is tried on a saved copy.
//!
//! A *band* is three boxes side by side, and a *stack* is three boxes one above another. Both are
//! numbered from 0 to 2. The row segments are numbered from 0 to 26, box by box in reading order.
//! The column segments are numbered separately, in the same way.
//!
//! # Example
//!
//! Let 5 be given in r1c5, the fifth cell of the top row. That is row 0 and column 1 of the second
//! box, whose segments of each kind are numbered 3, 4 and 5. Each segment has a byte, in which
//! digit 5 is bit 4. So four bits of the board are cleared:
//!
//! ```text
//! byte         3          4          5
//! digit     87654321   87654321   87654321
//! rows      11111111   11101111   11101111     5 may use only row 0
//! columns   11101111   11111111   11101111     5 may use only column 1
//! ```

use super::threes::table;

/// The row segments, or the column segments, of all nine boxes. A set bit means that the digit may
/// use the segment.
///
/// ```text
/// byte   0 1 2   3 4 5   ..   24 25 26     27      28 29 30 31
///        box 1   box 2          box 9     spare
///        \___________________________/             \_________/
///         byte s, bit d: digit d + 1                bit s of this 32-bit word:
///         may use segment s                         digit 9 may use segment s
/// ```
///
/// Digit 9 is kept apart so that a segment fits in a byte. The processor can hold these 32 bytes as
/// one *vector*, and has instructions, called *shuffles*, that rearrange many bytes at once.
pub type Half = [u8; 32];

/// How many segments a [`Half`] has.
pub const SEGMENTS: usize = 27;
/// The byte of a [`Half`] that holds no segment.
pub const SPARE: usize = 27;
/// The first of the four bytes for digit 9.
pub const NINES: usize = 28;

/// Returns a segment's number, which is the position of its byte in a [`Half`].
#[inline(always)]
pub const fn segment(band: usize, stack: usize, line: usize) -> usize {
    9 * band + 3 * stack + line
}

/// A position in the search. Its 64 bytes fill one *cache line*, the block in which the processor
/// reads memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Board {
    pub(super) rows: Half,
    pub(super) columns: Half,
}

/// A cell, packed into a byte.
///
/// ```text
/// bit    7  6    5  4    3  2    1  0
///        band    stack   row     column      r1c5 is 00 01 00 01
/// ```
///
/// The row and the column are those within the box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedCell(pub u8);

impl PackedCell {
    /// Returns `4 * band + stack`, which is the position of this box in the vectors of `wide.rs`.
    #[inline(always)]
    pub const fn box_code(self) -> usize {
        (self.0 >> 4) as usize
    }

    #[inline(always)]
    pub const fn row(self) -> usize {
        ((self.0 >> 2) & 0b11) as usize
    }

    #[inline(always)]
    pub const fn column(self) -> usize {
        (self.0 & 0b11) as usize
    }

    /// Returns the numbers of the row segment and the column segment that cross in this cell.
    #[inline(always)]
    pub fn segments(self) -> (usize, usize) {
        // `table!` works out the answer for each of the 256 bytes at compile time.
        static SEGMENTS_OF: [[u8; 2]; 256] = table!(256, [0; 2], |code| {
            let cell = PackedCell(code as u8);
            let band = cell.box_code() / 4;
            let stack = cell.box_code() % 4;
            [
                segment(band, stack, cell.row()) as u8,
                segment(band, stack, cell.column()) as u8,
            ]
        });
        let [row, column] = SEGMENTS_OF[usize::from(self.0)];
        // The remainders change nothing. They show the compiler that both numbers are valid indices
        // of a `Half`, which saves a bounds check at each use.
        (usize::from(row % 32), usize::from(column % 32))
    }

    /// Returns the digits that may use both of this cell's segments, with digit 1 as bit 0.
    #[inline(always)]
    pub fn digits(self, rows: &Half, columns: &Half) -> u16 {
        let (row, column) = self.segments();
        let one_to_eight = rows[row] & columns[column];
        let nine = (nines(rows) >> row) & (nines(columns) >> column) & 1;
        u16::from(one_to_eight) | ((nine as u16) << 8)
    }
}

/// Returns a bit for each segment that digit 9 may use.
#[inline(always)]
fn nines(half: &Half) -> u32 {
    u32::from_le_bytes([
        half[NINES],
        half[NINES + 1],
        half[NINES + 2],
        half[NINES + 3],
    ])
}

/// A cell to guess in, and the digits that have not been tried there.
#[derive(Clone, Copy)]
pub struct Branch {
    pub cell: PackedCell,
    /// Digit 1 is bit 0.
    pub digits: u16,
}

impl Branch {
    /// Takes out the smallest digit, and returns it as a set of one.
    #[inline(always)]
    pub fn take_smallest(&mut self) -> u16 {
        // In two's complement, a number and its negative share only their lowest set bit.
        let smallest = self.digits & self.digits.wrapping_neg();
        self.digits ^= smallest;
        smallest
    }
}
