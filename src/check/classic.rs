//! The check for classic 9×9, in vector layout: the plain one would take longer than solving.
//!
//! Give the digits 1 to 8 a bit each, and 9 none. If the bits of a unit's nine cells XOR to all
//! ones, each of 1 to 8 occurs an odd number of times, which in nine cells means once. The ninth
//! cell is then none of them, and as every cell is from 1 to 9, it is 9.
//!
//! This form only ever accepts. What it does not accept goes to the plain checker.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};

use crate::puzzle::ClassicCells;

#[inline]
pub(super) fn is_solution(givens: &ClassicCells, cells: &ClassicCells) -> bool {
    is_solution_at(Level::new(), givens, cells)
}

pub(super) fn is_solution_at(level: Level, givens: &ClassicCells, cells: &ClassicCells) -> bool {
    dispatch!(level, simd => keeps_givens(simd, givens, cells) & keeps_units(simd, cells))
}

/// Every cell is from 1 to 9, and equals its given if it has one.
#[inline(always)]
fn keeps_givens<S: Simd>(simd: S, givens: &ClassicCells, cells: &ClassicCells) -> bool {
    let mut right = u8x16::splat(simd, 0).simd_eq(0);
    for start in [0, 16, 32, 48, 64, 65] {
        let given = u8x16::from_slice(simd, &givens[start..start + 16]);
        let digit = u8x16::from_slice(simd, &cells[start..start + 16]);
        right &= (digit - 1).simd_le(8) & (given.simd_eq(0) | given.simd_eq(digit));
    }
    right.all_true()
}

/// Each vector holds a row in its first nine bytes; the other seven are ignored.
#[inline(always)]
fn keeps_units<S: Simd>(simd: S, cells: &ClassicCells) -> bool {
    let bit_of_digit = u8x16::simd_from(simd, [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    let (zero, ones) = (u8x16::splat(simd, 0), u8x16::splat(simd, 0xff));
    let (mut columns, mut every_row, mut every_box) = (zero, ones, ones);
    for band in 0..3 {
        let mut boxes = zero;
        for row in 3 * band..3 * band + 3 {
            let digits = match row {
                8 => u8x16::from_slice(simd, &cells[65..]).slide::<7>(zero),
                _ => u8x16::from_slice(simd, &cells[9 * row..9 * row + 16]),
            };
            let bits = bit_of_digit.swizzle_dyn(digits & 15);
            // Bytes 0, 3 and 6 now each cover the row's three cells in one box.
            let thirds = bits ^ bits.slide::<1>(zero) ^ bits.slide::<2>(zero);
            columns ^= bits;
            boxes ^= thirds;
            every_row &= thirds ^ thirds.slide::<3>(zero) ^ thirds.slide::<6>(zero);
        }
        every_box &= boxes;
    }
    let is_full = |bits: u8x16<S>, bytes: u64| bits.simd_eq(ones).to_bitmask() & bytes == bytes;
    is_full(columns, 0b1_1111_1111) & is_full(every_row, 0b1) & is_full(every_box, 0b100_1001)
}
