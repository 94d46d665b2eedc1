//! The check for classic 9×9, in vector layout: the plain one would take longer than solving.
//!
//! Give the digits 1 to 8 a bit each, and 9 none. If the bits of a unit's nine cells XOR to all
//! ones, each of 1 to 8 occurs an odd number of times, which in nine cells means once. The ninth
//! cell is then none of them, and as every cell is from 1 to 9, it is 9.
//!
//! This form only ever accepts. What it does not accept goes to the plain checker. It shares no table
//! with the kernels, so that one slip cannot be in both.

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};

use crate::puzzle::ClassicCells;

#[inline]
pub(super) fn are_solutions(givens: &ClassicCells, grids: &[ClassicCells]) -> bool {
    are_solutions_at(Level::new(), givens, grids)
}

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

/// All zero if every cell is from 1 to 9, and equals its given if it has one.
#[inline(always)]
fn faults_in_cells<S: Simd>(simd: S, givens: &ClassicCells, cells: &ClassicCells) -> u8x32<S> {
    let mut faults = u8x32::splat(simd, 0);
    for start in [0, 32, 49] {
        let given = u8x32::from_slice(simd, &givens[start..start + 32]);
        let digit = u8x32::from_slice(simd, &cells[start..start + 32]);
        let (out_of_range, changed) = ((digit - 1).max(8) ^ 8, given.min(given ^ digit));
        faults |= out_of_range | changed;
    }
    faults
}

/// All zero if every unit's bits XOR to all ones. Each vector holds a band in its first 27 bytes, row after row.
#[inline(always)]
fn faults_in_units<S: Simd>(simd: S, cells: &ClassicCells) -> u8x32<S> {
    let bit_of_digit =
        u8x16::simd_from(simd, [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    let (zero, ones) = (u8x32::splat(simd, 0), u8x32::splat(simd, 0xff));
    let (mut bands, mut rows, mut boxes) = (zero, ones, ones);
    for band in 0..3 {
        let digits = match band {
            2 => u8x32::from_slice(simd, &cells[49..]).slide::<5>(zero),
            _ => u8x32::from_slice(simd, &cells[27 * band..27 * band + 32]),
        };
        let bits = u8x32::block_splat(bit_of_digit).swizzle_dyn_within_blocks(digits & 15);
        // Every third byte now covers a row's three cells in one box.
        let thirds = bits ^ bits.slide::<1>(zero) ^ bits.slide::<2>(zero);
        rows &= thirds ^ thirds.slide::<3>(zero) ^ thirds.slide::<6>(zero);
        boxes &= thirds ^ thirds.slide::<9>(zero) ^ thirds.slide::<18>(zero);
        bands ^= bits;
    }
    let columns = bands ^ bands.slide::<9>(zero) ^ bands.slide::<18>(zero);
    // Where each unit's XOR has ended up.
    let [of_columns, of_rows, of_boxes] = const {
        [
            bytes_at(&[0, 1, 2, 3, 4, 5, 6, 7, 8]),
            bytes_at(&[0, 9, 18]),
            bytes_at(&[0, 3, 6]),
        ]
    };
    !columns & u8x32::simd_from(simd, of_columns)
        | !rows & u8x32::simd_from(simd, of_rows)
        | !boxes & u8x32::simd_from(simd, of_boxes)
}

/// All ones in these bytes, and zero in the rest.
const fn bytes_at(mut positions: &[usize]) -> [u8; 32] {
    let mut bytes = [0; 32];
    while let [position, rest @ ..] = positions {
        (bytes[*position], positions) = (0xff, rest);
    }
    bytes
}
