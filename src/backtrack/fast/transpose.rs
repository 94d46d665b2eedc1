//! Turning boards into planes, and back.
//!
//! Guessing wants a lane's bits side by side, and deducing wants the same bit of every lane side by side.
//! The halves of a sheet's 256 boards make two square matrices of bits, so one is the other transposed:
//!
//! ```text
//!                    as boards               as planes
//! matrix[i][j]       the board of lane 8i+j  digit j+1 in segment i, for every lane
//! its byte k, bit l  digit l+1 in segment k  lane 8k+l
//! ```
//!
//! Each line of the matrix has a ninth place, to which the planes of digit 9 are moved. Deduction can then
//! treat it like any other.
//!
//! A board is laid out in bytes so that whole bytes can move by shuffles. Boards of 27-bit words lost: they
//! need shifts and masks at every stage.

use fearless_simd::prelude::*;

use super::board::{NINES, SEGMENTS};
use super::plane::Plane;

/// The row segments, then the column segments.
pub type Halves<P> = [P; 2];
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

type Line<P> = [Halves<P>; 9];
pub type Matrix<P> = [Line<P>; 32];

#[inline(always)]
pub fn to_planes<P: Plane>(matrix: &mut Matrix<P>) {
    transpose(matrix);
    for segment in 0..SEGMENTS {
        matrix[segment][8] = matrix[NINES + segment / 8][segment % 8];
    }
}

#[inline(always)]
pub fn to_boards<P: Plane>(matrix: &mut Matrix<P>) {
    for segment in 0..SEGMENTS {
        matrix[NINES + segment / 8][segment % 8] = matrix[segment][8];
    }
    transpose(matrix);
}

/// In two sweeps, each over as many vectors at a time as fit in registers.
#[inline(never)]
fn transpose<P: Plane>(matrix: &mut Matrix<P>) {
    matrix[0][0][0].token().vectorize(
        #[inline(always)]
        || {
            for lines in matrix.as_chunks_mut::<16>().0 {
                for place in 0..8 {
                    transpose_bytes(lines, place, ROWS);
                    transpose_bytes(lines, place, COLUMNS);
                }
            }
            let (upper, lower) = matrix.split_at_mut(16);
            for line in 0..16 {
                transpose_bits(&mut upper[line], &mut lower[line], ROWS);
                transpose_bits(&mut upper[line], &mut lower[line], COLUMNS);
            }
        },
    );
}

/// Transposes squares of 16×16 bytes that lie side by side. Four perfect shuffles do that.
#[inline(always)]
fn transpose_bytes<P: Plane>(lines: &mut [Line<P>; 16], place: usize, half: usize) {
    let mut v = [lines[0][place][half]; 16];
    for i in 0..16 {
        v[i] = lines[i][place][half];
    }
    let v = shuffle(shuffle(shuffle(shuffle(v))));
    for i in 0..16 {
        lines[i][place][half] = v[i];
    }
}

#[inline(always)]
fn shuffle<P: Plane>(v: [P; 16]) -> [P; 16] {
    let mut shuffled = v;
    for i in 0..8 {
        [shuffled[2 * i], shuffled[2 * i + 1]] = v[i].zip_blocks(v[i + 8]);
    }
    shuffled
}

/// Swaps the two squares of bytes that are off the diagonal, and transposes the 8×8 bits at each byte.
#[inline(always)]
fn transpose_bits<P: Plane>(upper: &mut Line<P>, lower: &mut Line<P>, half: usize) {
    let [mut left, mut right] = [[upper[0][half]; 8]; 2];
    for i in 0..8 {
        [left[i], right[i]] = upper[i][half].pair_blocks(lower[i][half]);
    }
    store_transposed(left, upper, half);
    store_transposed(right, lower, half);
}

#[inline(always)]
fn store_transposed<P: Plane>(mut v: [P; 8], line: &mut Line<P>, half: usize) {
    swap_squares(&mut v, 4, 0x0f);
    swap_squares(&mut v, 2, 0x33);
    swap_squares(&mut v, 1, 0x55);
    for i in 0..8 {
        line[i][half] = v[i];
    }
}

/// Swaps squares of bits across the diagonal. `low` marks the lower of each two.
#[inline(always)]
fn swap_squares<P: Plane>(v: &mut [P; 8], size: usize, low: u8) {
    for pair in 0..4 {
        let i = pair / size * 2 * size + pair % size;
        let difference =
            ((P::Words::from_bytes(v[i]) >> size as u32).to_bytes() ^ v[i + size]) & low;
        v[i + size] ^= difference;
        v[i] ^= (P::Words::from_bytes(difference) << size as u32).to_bytes();
    }
}
