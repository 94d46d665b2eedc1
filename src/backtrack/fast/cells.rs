//! From the 81 cells of a puzzle to a [`Board`], and from a solved board back to cells.
//!
//! Both directions are a few *swizzles*. A swizzle picks bytes out of a vector by their positions,
//! all at once: `[a, b, c, d]` swizzled by `[2, 0, 0, 3]` is `[c, a, a, d]`. With a constant for
//! the positions it rearranges data, and with a constant for the vector it looks values up in a
//! table.
//!
//! # Example
//!
//! [`to_board`] does this for the row segments of a box, and the same for its column segments:
//!
//! ```text
//!            givens     as bits    given in another row    may use the segment
//! row 0      5 3 .      00010100   10100000                01011111    all but 6 and 8
//! row 1      6 . .      00100000   10010100                01101011    all but 3, 5 and 8
//! row 2      . . 8      10000000   00110100                11001011    all but 3, 5 and 6
//! ```

use fearless_simd::{prelude::*, u8x32, u32x8};

use super::board::{Board, Half, NINES, segment};
use super::threes::{at_least_one, each, others, table};
use crate::puzzle::ClassicCells;

/// For each byte of a vector, the position from which a swizzle takes it.
type Positions = [u8; 32];

/// Returns the board in which each given digit is confined to its cell, within its box.
///
/// Givens that clash leave a digit without a segment, or two digits in one cell. Deduction notices
/// both.
#[inline(always)]
pub fn to_board<S: Simd>(simd: S, givens: &ClassicCells) -> Board {
    // Entry `[i][s]` is cell `i` of segment `s`, which is line `s % 3` of box `s / 3`.
    const ROW_CELLS: [Positions; 3] =
        table!(3, [0; 32], |i| table!(32, 0, |s| cell_at(s / 3, s % 3, i)));
    const COLUMN_CELLS: [Positions; 3] =
        table!(3, [0; 32], |i| table!(32, 0, |s| cell_at(s / 3, i, s % 3)));

    Board {
        rows: half_from_givens(simd, givens, &ROW_CELLS),
        columns: half_from_givens(simd, givens, &COLUMN_CELLS),
    }
}

/// Returns the position in reading order of a cell of a box. Boxes are counted from 0.
const fn cell_at(box_index: usize, row: usize, column: usize) -> u8 {
    let band = box_index / 3;
    let stack = box_index % 3;
    (9 * (3 * band + row) + 3 * stack + column) as u8
}

/// A digit may use a segment unless it is given in a parallel segment of the same box.
#[inline(always)]
fn half_from_givens<S: Simd>(simd: S, givens: &ClassicCells, cells: &[Positions; 3]) -> Half {
    const BIT_OF_DIGIT: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    // These are the two segments that are parallel to segment `s` in its box.
    const NEXT: Positions = table!(32, 0, |s| (s / 3 * 3 + others(s).0) as u8 % 32);
    const LAST: Positions = table!(32, 0, |s| (s / 3 * 3 + others(s).1) as u8 % 32);

    // Each of these has a byte for each segment.
    let digits = each!(|i| gather(simd, givens, cells[i]));
    let given = at_least_one(each!(|i| look_up(BIT_OF_DIGIT, digits[i])));
    let allowed = !(given.swizzle_dyn(NEXT) | given.swizzle_dyn(LAST));

    let largest = digits[0].max(digits[1]).max(digits[2]);
    let given_nines = largest.simd_eq(9).to_bitmask() as u32;
    let mut words: [u32; 8] = allowed.bitcast::<u32x8<S>>().into();
    words[NINES / 4] = allowed_nines(given_nines);
    u32x8::simd_from(simd, words).bitcast::<u8x32<S>>().into()
}

/// Applies the rule of [`half_from_givens`] to digit 9, which has a bit for each segment.
#[inline(always)]
fn allowed_nines(given: u32) -> u32 {
    /// An octal digit is a box, so this has the first segment of each.
    const FIRST_OF_EACH_BOX: u32 = 0o111_111_111;
    let [first, second, third] = each!(|line| (given >> line) & FIRST_OF_EACH_BOX);
    let ruled_out = (second | third) | ((first | third) << 1) | ((first | second) << 2);
    !ruled_out
}

/// Returns the cells at some positions, and 0 for a position past the last cell.
#[inline(always)]
fn gather<S: Simd>(simd: S, cells: &ClassicCells, positions: Positions) -> u8x32<S> {
    /// A swizzle reaches only 32 bytes. Vectors that start here together cover the 81 cells.
    const STARTS: [usize; 3] = [0, 32, 49];
    let positions = u8x32::simd_from(simd, positions);
    at_least_one(each!(|part| {
        let start = STARTS[part];
        // The precise swizzle gives 0 for a position that is outside its vector.
        u8x32::from_slice(simd, &cells[start..][..32]).swizzle_dyn_precise(positions - start as u8)
    }))
}

/// Replaces each byte, which must be under 16, by the table's entry for it.
#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], bytes: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(table.simd_into(bytes.simd)).swizzle_dyn_within_blocks(bytes)
}

/// Writes out a solved board. A cell's digit is the one that may use both of its segments. If that
/// is none of 1 to 8 then it is 9, so the board's bits for 9 are not read.
#[inline(always)]
pub fn of_solved<S: Simd>(simd: S, board: &Board) -> ClassicCells {
    // Entry `[part][i]` is the segment of cell `32 * part + i`.
    const ROW_SEGMENTS: [Positions; 3] = table!(3, [0; 32], |part| table!(32, 0, |i| {
        let cell = (32 * part + i) % 81;
        segment(cell / 27, cell % 9 / 3, cell / 9 % 3) as u8
    }));
    const COLUMN_SEGMENTS: [Positions; 3] = table!(3, [0; 32], |part| table!(32, 0, |i| {
        let cell = (32 * part + i) % 81;
        segment(cell / 27, cell % 9 / 3, cell % 3) as u8
    }));
    // A table has 16 entries, so each half of a byte is looked up apart. No bit at all gives 9.
    const DIGIT_OF_LOW_BIT: [u8; 16] = [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
    const DIGIT_OF_HIGH_BIT: [u8; 16] = [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];

    let rows = u8x32::simd_from(simd, board.rows);
    let columns = u8x32::simd_from(simd, board.columns);
    // There is room for three whole vectors, as stores that overlap would delay the next read.
    let cells: [[u8; 32]; 3] = each!(|part| {
        let bit = rows.swizzle_dyn(ROW_SEGMENTS[part]) & columns.swizzle_dyn(COLUMN_SEGMENTS[part]);
        let low = look_up(DIGIT_OF_LOW_BIT, bit & 0x0f);
        let high = look_up(DIGIT_OF_HIGH_BIT, bit >> 4);
        low.min(high).into()
    });
    *cells
        .as_flattened()
        .first_chunk()
        .expect("96 is more than 81")
}
