//! The state of a search, as every kernel understands it.
//!
//! A *segment* is the three cells that a box shares with a row or a column, so a box has six.
//! The state says only which segments of each box each digit may still use. A digit is a
//! candidate in a cell if it may use both segments that cross there, and no other digit has
//! been narrowed down to that cell.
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
//! That is 486 bits where a bit for each cell and digit takes 729, and nothing is lost: every
//! deduction that the kernels make removes whole segments.

use fearless_simd::{prelude::*, u8x32, u32x8};

use super::threes::{each, others, table};
use crate::puzzle::ClassicCells;

/// The row segments, or the column segments, of all nine boxes:
///
/// ```text
/// byte   0 .. 26                     27      28 .. 31
///        a segment each:             spare   digit 9: a bit for each
///        digits 1 to 8               |       of the 27 segments
/// ```
pub type Half = [u8; 32];

pub const SEGMENTS: usize = 27;
pub const SPARE: usize = 27;
pub const NINES: usize = 28;

/// A segment's position in a [`Half`].
#[inline(always)]
pub const fn segment(band: usize, stack: usize, line: usize) -> usize {
    9 * band + 3 * stack + line
}

/// One cache line, and two vectors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Board {
    pub(super) rows: Half,
    pub(super) columns: Half,
}

/// A cell: its band, its stack, and its row and column in that box. Two bits each, from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(pub u8);

impl Spot {
    #[inline(always)]
    pub fn coordinates(self) -> [usize; 4] {
        [self.0 >> 6, self.0 >> 4 & 3, self.0 >> 2 & 3, self.0 & 3].map(usize::from)
    }

    /// The row segment and the column segment that cross here.
    #[inline(always)]
    fn segments(self) -> (usize, usize) {
        static SEGMENTS_AT: [[u8; 2]; 256] = table!(256, [0; 2], |spot| {
            let first = segment(spot >> 6, spot >> 4 & 3, 0);
            [(first + (spot >> 2 & 3)) as u8, (first + (spot & 3)) as u8]
        });
        let [row, column] = SEGMENTS_AT[usize::from(self.0)];
        (usize::from(row % 32), usize::from(column % 32))
    }

    /// The digits that may use both of those.
    #[inline(always)]
    pub fn digits(self, rows: &Half, columns: &Half) -> u16 {
        let (row, column) = self.segments();
        let nine = nines(rows) >> row & nines(columns) >> column & 1;
        u16::from(rows[row] & columns[column]) | (nine as u16) << 8
    }
}

/// A cell to guess on, and the digits not yet tried there, with digit 1 as the lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub spot: Spot,
    pub digits: u16,
}

impl Branch {
    /// Takes out the smallest digit, as a one-bit set.
    #[inline(always)]
    pub fn take_digit(&mut self) -> u16 {
        let digit = self.digits & self.digits.wrapping_neg();
        self.digits ^= digit;
        digit
    }
}

impl Board {
    /// Givens that clash leave a digit without a segment or two digits in one cell, which deduction notices.
    #[inline(always)]
    pub(super) fn from_givens<S: Simd>(simd: S, givens: &ClassicCells) -> Self {
        const OF_ROWS: [Half; 3] = table!(3, [0; 32], |i| table!(32, 0, |s| cell(s / 3, s % 3, i)));
        const OF_COLUMNS: [Half; 3] =
            table!(3, [0; 32], |i| table!(32, 0, |s| cell(s / 3, i, s % 3)));
        Self {
            rows: left_by(each!(|i| gather(simd, givens, OF_ROWS[i]))),
            columns: left_by(each!(|i| gather(simd, givens, OF_COLUMNS[i]))),
        }
    }

    /// Writes out a solved board. A cell with none of the digits 1 to 8 is a 9.
    #[inline(always)]
    pub(super) fn solution<S: Simd>(&self, simd: S) -> ClassicCells {
        const ROW_OF: [Half; 3] = table!(3, [0; 32], |part| table!(32, 0, |i| {
            let cell = (32 * part + i) % 81;
            segment(cell / 27, cell % 9 / 3, cell / 9 % 3) as u8
        }));
        const COLUMN_OF: [Half; 3] = table!(3, [0; 32], |part| table!(32, 0, |i| {
            let cell = (32 * part + i) % 81;
            segment(cell / 27, cell % 9 / 3, cell % 3) as u8
        }));
        let (rows, columns) = (
            u8x32::simd_from(simd, self.rows),
            u8x32::simd_from(simd, self.columns),
        );
        // Stores that overlapped would stall whoever reads them next.
        let mut cells = [[0; 32]; 3];
        each!(|part| {
            let bits = rows.swizzle_dyn(ROW_OF[part]) & columns.swizzle_dyn(COLUMN_OF[part]);
            let low = look_up([9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0], bits & 15);
            let high = look_up([9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0], bits >> 4);
            cells[part] = low.min(high).into();
        });
        *cells
            .as_flattened()
            .first_chunk()
            .expect("96 is more than 81")
    }
}

/// The boards that a guess in one cell can lead to.
pub struct Choices<S: Simd> {
    halves: [u8x32<S>; 2],
    /// Every digit's bit in the segments of the cell's box that miss the cell.
    elsewhere: [u8x32<S>; 2],
}

impl<S: Simd> Choices<S> {
    #[inline(always)]
    pub fn new(simd: S, rows: &Half, columns: &Half, spot: Spot) -> Self {
        static BESIDE: [Half; 32] = table!(32, [0; 32], |own| {
            let bits = (7_u64 << (own / 3 * 3) ^ 1 << own) & ((1 << SEGMENTS) - 1);
            table!(32, 0, |i| match i {
                ..NINES => (bits >> i & 1) as u8 * 0xff,
                _ => (bits >> (8 * (i - NINES))) as u8,
            })
        });
        let (row, column) = spot.segments();
        Self {
            halves: [(*rows).simd_into(simd), (*columns).simd_into(simd)],
            elsewhere: [BESIDE[row].simd_into(simd), BESIDE[column].simd_into(simd)],
        }
    }

    /// The board with a digit, counted from 0, confined to the cell.
    #[inline(always)]
    pub fn with(&self, digit: u32) -> Board {
        /// One digit's bit in every segment.
        static EVERYWHERE: [Half; 16] = table!(16, [0; 32], |digit| table!(32, 0, |i| match i {
            ..NINES => (1_u16 << digit) as u8,
            _ => (digit == 8) as u8 * 0xff,
        }));
        let Self {
            halves: [rows, columns],
            elsewhere: [other_rows, other_columns],
        } = *self;
        let digit = u8x32::simd_from(rows.simd, EVERYWHERE[digit as usize % 16]);
        Board {
            rows: (rows & !(digit & other_rows)).into(),
            columns: (columns & !(digit & other_columns)).into(),
        }
    }
}

/// Where three vectors start that together cover the 81 cells.
const THIRDS: [usize; 3] = [0, 32, 49];

/// A cell's position in reading order.
const fn cell(of_box: usize, row: usize, column: usize) -> u8 {
    (27 * (of_box / 3) + 9 * row + 3 * (of_box % 3) + column) as u8
}

#[inline(always)]
fn nines(half: &Half) -> u32 {
    u32::from_le_bytes([
        half[NINES],
        half[NINES + 1],
        half[NINES + 2],
        half[NINES + 3],
    ])
}

/// The cells at some positions; 0 for a position past the last.
#[inline(always)]
fn gather<S: Simd>(simd: S, cells: &ClassicCells, positions: Half) -> u8x32<S> {
    let [a, b, c] = each!(|part| {
        let from_start = u8x32::simd_from(simd, positions) - THIRDS[part] as u8;
        u8x32::from_slice(simd, &cells[THIRDS[part]..][..32]).swizzle_dyn_precise(from_start)
    });
    a | b | c
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], positions: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(table.simd_into(positions.simd)).swizzle_dyn_within_blocks(positions)
}

/// Takes the three givens of each segment. A digit may use a segment unless it is given in another of the box.
#[inline(always)]
fn left_by<S: Simd>(givens: [u8x32<S>; 3]) -> Half {
    const NEXT: Half = table!(32, 0, |s| (s / 3 * 3 + others(s).0) as u8 % 32);
    const LAST: Half = table!(32, 0, |s| (s / 3 * 3 + others(s).1) as u8 % 32);
    /// The first segment of each box.
    const FIRSTS: u32 = 0o111_111_111;
    let [a, b, c] = each!(|i| look_up(
        [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
        givens[i]
    ));
    let given = a | b | c;
    let left = !(given.swizzle_dyn(NEXT) | given.swizzle_dyn(LAST));

    let nines = givens[0]
        .max(givens[1])
        .max(givens[2])
        .simd_eq(9)
        .to_bitmask() as u32;
    let [first, second, third] = each!(|line| nines >> line & FIRSTS);
    let nines_left = !((second | third) | (first | third) << 1 | (first | second) << 2);
    let mut words: [u32; 8] = left.bitcast::<u32x8<S>>().into();
    words[NINES / 4] = nines_left;
    u32x8::simd_from(left.simd, words)
        .bitcast::<u8x32<S>>()
        .into()
}
