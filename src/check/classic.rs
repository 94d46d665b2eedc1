//! The check for classic 9×9, with vector instructions. The plain check would take longer than
//! solving the puzzle does.
//!
//! Give the digits 1 to 8 a bit each, and 9 none. If the bits of a unit's nine cells XOR to all
//! ones, each of 1 to 8 occurs an odd number of times, which in nine cells means once. The ninth
//! cell is then none of them, and as every cell is from 1 to 9, it is 9.
//!
//! For example, if a row has a second 3 in place of its 5, the two bits for 3 cancel and the bit
//! for 5 is missing, so the row comes to `0b1110_1011`.
//!
//! This check only ever accepts. What it does not accept goes to the plain checker. It shares no
//! table with the engine `fast`, so that one slip cannot be in both.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};

use crate::puzzle::ClassicCells;

/// Whether every one of the grids solves the classic puzzle with these givens.
#[inline]
pub(super) fn are_solutions(givens: &ClassicCells, grids: &[ClassicCells]) -> bool {
    are_solutions_at(Level::new(), givens, grids)
}

/// [`are_solutions`] with a chosen instruction set, so that the tests can try each.
pub(super) fn are_solutions_at(
    level: Level,
    givens: &ClassicCells,
    grids: &[ClassicCells],
) -> bool {
    dispatch!(level, simd => {
        let mut faults = u8x32::splat(simd, 0);
        for cells in grids {
            faults |= faults_in_cells(simd, givens, cells) | faults_in_units(simd, cells);
        }
        faults.simd_eq(0).all_true()
    })
}

/// Returns all zeros if every cell is from 1 to 9, and equals its given if it has one.
#[inline(always)]
fn faults_in_cells<S: Simd>(simd: S, givens: &ClassicCells, cells: &ClassicCells) -> u8x32<S> {
    let mut faults = u8x32::splat(simd, 0);
    // Three vectors of 32 cover the 81 cells. The last overlaps the second, to end with the grid.
    for start in [0, 32, 49] {
        let given = u8x32::from_slice(simd, &givens[start..start + 32]);
        let digit = u8x32::from_slice(simd, &cells[start..start + 32]);
        // `digit - 1` is at most 8 just for the digits 1 to 9, since a blank wraps round to 255.
        let out_of_range = (digit - 1).max(8) ^ 8;
        // The lesser of these is 0 if there is no given, or if the digit equals it.
        let changed = given.min(given ^ digit);
        faults |= out_of_range | changed;
    }
    faults
}

/// Returns all zeros if every unit's bits XOR to all ones.
///
/// A vector holds one band in its first 27 bytes. These are the bytes of its cells:
///
/// ```text
///  0  1  2 |  3  4  5 |  6  7  8
///  9 10 11 | 12 13 14 | 15 16 17
/// 18 19 20 | 21 22 23 | 24 25 26
/// ```
///
/// `slide::<N>` moves byte i + N to byte i. So sliding by 1 fetches the cell to the right, by 3 the
/// same place in the next box, and by 9 the cell below.
#[inline(always)]
fn faults_in_units<S: Simd>(simd: S, cells: &ClassicCells) -> u8x32<S> {
    let bit_of_digit =
        u8x16::simd_from(simd, [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    let zero = u8x32::splat(simd, 0);
    // The three bands are XORed together, to be folded into columns afterwards.
    let mut bands = zero;
    // The bands' results are ANDed together, which leaves all ones only if each is all ones.
    let mut rows = u8x32::splat(simd, 0xff);
    let mut boxes = u8x32::splat(simd, 0xff);
    for band in 0..3 {
        let digits = match band {
            // The last band starts at cell 54, but 32 bytes from there would run past the grid.
            2 => u8x32::from_slice(simd, &cells[49..]).slide::<5>(zero),
            _ => u8x32::from_slice(simd, &cells[27 * band..27 * band + 32]),
        };
        // This looks each digit up in the table of 16 bytes.
        let bits = u8x32::block_splat(bit_of_digit).swizzle_dyn_within_blocks(digits & 15);
        // Every third byte now covers a segment: a row's three cells in one box.
        let segments = bits ^ bits.slide::<1>(zero) ^ bits.slide::<2>(zero);
        rows &= segments ^ segments.slide::<3>(zero) ^ segments.slide::<6>(zero);
        boxes &= segments ^ segments.slide::<9>(zero) ^ segments.slide::<18>(zero);
        bands ^= bits;
    }
    let columns = bands ^ bands.slide::<9>(zero) ^ bands.slide::<18>(zero);

    // Each unit's XOR has ended up in the byte of its first cell. The other bytes mean nothing.
    let column_bytes = u8x32::simd_from(simd, const { ones_at(&[0, 1, 2, 3, 4, 5, 6, 7, 8]) });
    let row_bytes = u8x32::simd_from(simd, const { ones_at(&[0, 9, 18]) });
    let box_bytes = u8x32::simd_from(simd, const { ones_at(&[0, 3, 6]) });
    (!columns & column_bytes) | (!rows & row_bytes) | (!boxes & box_bytes)
}

/// A mask with all ones in the bytes at these positions, and zero in the rest.
const fn ones_at(positions: &[usize]) -> [u8; 32] {
    let mut bytes = [0; 32];
    // A `const fn` cannot have a `for` loop.
    let mut index = 0;
    while index < positions.len() {
        bytes[positions[index]] = 0xff;
        index += 1;
    }
    bytes
}
