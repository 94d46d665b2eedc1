//! The branching rule in bit planes, for all lanes at once.
//!
//! It picks the cell that [`Wide::branch`](super::wide::Wide::branch) would, wherever some cell has
//! two candidates. Numbers are kept a plane for each bit, and added as a circuit would.
//!
//! The cells of each box have a contest, and then the nine winners. One contest of all 81 lost: its counts
//! pushed the boards out of the cache.

use super::board::Spot;
use super::plane::{Cells, Plane};
use super::threes::{each, others};

/// What a lane gets if none of its cells has two candidates.
pub const NO_CHOICE: Spot = Spot(u8::MAX);

/// A number up to 31 in each lane, lowest bit first. The compiler drops the bits that are known to be 0.
type Number<P> = [P; 5];

/// The first of nine entrants to have the highest score.
#[derive(Clone, Copy)]
struct Winner<P> {
    /// The lanes in which there was any entrant.
    exists: P,
    score: Number<P>,
    /// For each of the nine, the lanes in which it won.
    is: [P; 9],
}

/// Among the free cells with few candidates, the first that has the most free peers: the bits of its [`Spot`].
#[inline(always)]
pub fn choose<P: Plane>(simd: P::Level, free: &Cells<P>, few: &Cells<P>) -> [P; 8] {
    let zero = P::splat(simd, 0);
    let (mut exists, mut scores, mut positions) = ([zero; 9], [[zero; 5]; 9], [[zero; 4]; 9]);
    for of_box in 0..9 {
        let cell = best_in_box(free, few, of_box / 3, of_box % 3);
        (exists[of_box], scores[of_box], positions[of_box]) =
            (cell.exists, cell.score, position(&cell.is));
    }
    let best = contest(exists, &scores);
    let [a, b, c, d] = position(&best.is);
    // The box is a spot's upper four bits, and the cell in that box its lower four.
    let mut bits = [zero, zero, zero, zero, a, b, c, d];
    for bit in 0..4 {
        for of_box in 0..9 {
            bits[bit] |= positions[of_box][bit] & best.is[of_box];
        }
    }
    // With no winner, every bit is set, which is `NO_CHOICE`.
    for bit in 0..8 {
        bits[bit] |= !best.exists;
    }
    bits
}

#[inline(always)]
fn best_in_box<P: Plane>(free: &Cells<P>, few: &Cells<P>, band: usize, stack: usize) -> Winner<P> {
    let (cells, (left, right), (above, below)) = (&free[band][stack], others(stack), others(band));
    let beside = each!(|row| add(count(free[band][left][row]), count(free[band][right][row])));
    let beyond = each!(|column| {
        add(
            count(each!(|row| free[above][stack][row][column])),
            count(each!(|row| free[below][stack][row][column])),
        )
    });
    let (mut enters, mut scores) = ([cells[0][0]; 9], [beside[0]; 9]);
    for cell in 0..9 {
        let (row, column) = (cell / 3, cell % 3);
        enters[cell] = cells[row][column] & few[band][stack][row][column];
        scores[cell] = add(beside[row], beyond[column]);
    }
    // All nine have the same peers in the box, so those can wait.
    let winner = contest(enters, &scores);
    Winner {
        score: add(
            winner.score,
            add(add(count(cells[0]), count(cells[1])), count(cells[2])),
        ),
        ..winner
    }
}

/// The entrants are knocked out by one bit of their scores after another, from the top.
#[inline(always)]
fn contest<P: Plane>(mut remains: [P; 9], scores: &[Number<P>; 9]) -> Winner<P> {
    let zero = P::splat(remains[0].token(), 0);
    let mut score = [zero; 5];
    for step in 0..5 {
        let bit = 4 - step;
        for i in 0..9 {
            score[bit] |= remains[i] & scores[i][bit];
        }
        for i in 0..9 {
            remains[i] &= scores[i][bit] | !score[bit];
        }
    }
    let mut exists = zero;
    for i in 0..9 {
        (remains[i], exists) = (remains[i] & !exists, remains[i] | exists);
    }
    Winner {
        exists,
        score,
        is: remains,
    }
}

/// One of three by three, as two bits for its column and two for its row.
#[inline(always)]
fn position<P: Plane>(is: &[P; 9]) -> [P; 4] {
    [
        is[1] | is[4] | is[7],
        is[2] | is[5] | is[8],
        is[3] | is[4] | is[5],
        is[6] | is[7] | is[8],
    ]
}

#[inline(always)]
fn add<P: Plane>(a: Number<P>, b: Number<P>) -> Number<P> {
    let (mut sum, mut carry) = (a, P::splat(a[0].token(), 0));
    for bit in 0..5 {
        sum[bit] = a[bit] ^ b[bit] ^ carry;
        carry = a[bit] & b[bit] | (a[bit] ^ b[bit]) & carry;
    }
    sum
}

#[inline(always)]
fn count<P: Plane>([a, b, c]: [P; 3]) -> Number<P> {
    let zero = P::splat(a.token(), 0);
    [a ^ b ^ c, a & b | (a ^ b) & c, zero, zero, zero]
}
