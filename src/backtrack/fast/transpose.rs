//! Turning boards into planes, and back.
//!
//! Guessing needs the bits of one lane side by side, and deducing needs the same bit of every lane
//! side by side. A half of a board has 256 bits and a sheet has 256 lanes, so they make a square
//! matrix of bits, and one form is the transpose of the other:
//!
//! ```text
//!                     as boards                   as planes
//! matrix[i][j]        the board of lane 8i + j    digit j + 1 in segment i, for every lane
//! its byte k, bit l   digit l + 1 in segment k    lane 8k + l
//! ```
//!
//! For example, "in lane 19, digit 5 may use segment 7" is bit 4 of byte 7 of `matrix[2][3]` as
//! boards, and bit 3 of byte 2 of `matrix[7][4]` as planes.
//!
//! So transposing exchanges `i` with `k`, which moves whole bytes and is done by shuffles, and `j`
//! with `l`, which moves bits and is done by shifts. The row segments and the column segments are
//! transposed apart, and so is each sheet.
//!
//! Each `matrix[i]` is a *group* of eight *members*. It has room for a ninth, to which the planes
//! of digit 9 are moved. Deduction can then treat that digit like any other.

use fearless_simd::prelude::*;

use super::board::{NINES, SEGMENTS};
use super::plane::Plane;

/// The row segments, then the column segments.
type Halves<P> = [P; 2];
pub const ROWS: usize = 0;
pub const COLUMNS: usize = 1;

type Group<P> = [Halves<P>; 9];

/// As planes, it is indexed `[segment][digit][ROWS or COLUMNS]`, with digits counted from 0.
pub type Matrix<P> = [Group<P>; 32];

/// The member of a group that holds the planes of digit 9.
const DIGIT_NINE: usize = 8;

#[inline(always)]
pub fn to_planes<P: Plane>(matrix: &mut Matrix<P>) {
    transpose(matrix);
    for segment in 0..SEGMENTS {
        matrix[segment][DIGIT_NINE] = matrix[NINES + segment / 8][segment % 8];
    }
}

#[inline(always)]
pub fn to_boards<P: Plane>(matrix: &mut Matrix<P>) {
    for segment in 0..SEGMENTS {
        matrix[NINES + segment / 8][segment % 8] = matrix[segment][DIGIT_NINE];
    }
    transpose(matrix);
}

/// Transposes in two sweeps, each of which works on as many vectors as fit in the registers.
///
/// The 32×32 bytes are four squares of 16×16. The first sweep transposes each where it lies. The
/// second swaps the two that are off the diagonal, and also moves the bits.
///
/// ```text
/// A B    first    A' B'    second    A' C'
/// C D     -->     C' D'     -->      B' D'
/// ```
#[inline(never)]
fn transpose<P: Plane>(matrix: &mut Matrix<P>) {
    matrix[0][0][0].token().vectorize(
        #[inline(always)]
        || {
            for groups in matrix.as_chunks_mut::<16>().0 {
                for member in 0..8 {
                    for half in 0..2 {
                        transpose_bytes(groups, member, half);
                    }
                }
            }
            let (upper, lower) = matrix.split_at_mut(16);
            for group in 0..16 {
                for half in 0..2 {
                    swap_blocks_and_transpose_bits(&mut upper[group], &mut lower[group], half);
                }
            }
        },
    );
}

/// Transposes the squares of 16×16 bytes that lie side by side in 16 vectors.
///
/// A byte's address is four bits for its vector and then four for its place in the block. A perfect
/// shuffle rotates those eight bits by one, so four shuffles exchange the two parts.
#[inline(always)]
fn transpose_bytes<P: Plane>(groups: &mut [Group<P>; 16], member: usize, half: usize) {
    let mut vectors = [groups[0][member][half]; 16];
    for i in 0..16 {
        vectors[i] = groups[i][member][half];
    }
    let vectors = perfect_shuffle(perfect_shuffle(vectors));
    let vectors = perfect_shuffle(perfect_shuffle(vectors));
    for i in 0..16 {
        groups[i][member][half] = vectors[i];
    }
}

/// Interleaves the bytes of the first eight vectors with those of the last eight, like two halves
/// of a pack of cards.
#[inline(always)]
fn perfect_shuffle<P: Plane>(vectors: [P; 16]) -> [P; 16] {
    let mut shuffled = vectors;
    for i in 0..8 {
        [shuffled[2 * i], shuffled[2 * i + 1]] = vectors[i].zip_blocks(vectors[i + 8]);
    }
    shuffled
}

#[inline(always)]
fn swap_blocks_and_transpose_bits<P: Plane>(
    upper: &mut Group<P>,
    lower: &mut Group<P>,
    half: usize,
) {
    let mut left = [upper[0][half]; 8];
    let mut right = left;
    for i in 0..8 {
        [left[i], right[i]] = upper[i][half].pair_blocks(lower[i][half]);
    }
    transpose_bits_into(left, upper, half);
    transpose_bits_into(right, lower, half);
}

/// At each byte, eight vectors make a square of 8×8 bits. This transposes all of those squares, by
/// swapping the quarters that are off the diagonal, then the quarters of each quarter, and so on.
#[inline(always)]
fn transpose_bits_into<P: Plane>(mut vectors: [P; 8], group: &mut Group<P>, half: usize) {
    swap_quarters(&mut vectors, 4, 0b0000_1111);
    swap_quarters(&mut vectors, 2, 0b0011_0011);
    swap_quarters(&mut vectors, 1, 0b0101_0101);
    for i in 0..8 {
        group[i][half] = vectors[i];
    }
}

/// Swaps runs of `size` bits between vectors that are `size` apart. `low_runs` marks every other
/// run. With a size of 4, and the high bits on the left:
///
/// ```text
/// vectors[i]        aaaa bbbb           dddd bbbb
/// vectors[i + 4]    cccc dddd    -->    cccc aaaa
/// ```
///
/// This is a *delta swap*: XOR with `a ^ d` turns `a` into `d`, and `d` into `a`.
#[inline(always)]
fn swap_quarters<P: Plane>(vectors: &mut [P; 8], size: usize, low_runs: u8) {
    for pair in 0..4 {
        let i = pair / size * 2 * size + pair % size;
        let high_runs_moved_down = (P::Words::from_bytes(vectors[i]) >> size as u32).to_bytes();
        let delta = (high_runs_moved_down ^ vectors[i + size]) & low_runs;
        vectors[i + size] ^= delta;
        vectors[i] ^= (P::Words::from_bytes(delta) << size as u32).to_bytes();
    }
}
