//! Choosing the cell for the next guess, in hundreds of searches at once.
//!
//! Each search is a *lane*. A *plane* is a vector with one bit for each lane, so it is used like a
//! `bool`, and each `&`, `|` or `!` does its work for all the lanes.
//!
//! A cell is *open* if no digit has been placed in it, and its *peers* are the other cells of its
//! row, column and box. The *contenders* are the open cells with two candidates. A cell's *score*
//! is the number of open cells among it and its peers. The contender with the highest score is
//! chosen, since a guess there affects the most cells. A tie goes to the first box in reading
//! order, and then to the first cell in it. [`Wide::branch`](super::wide::Wide::branch) makes the
//! same choice for a single search. A lane with no contender is rare, and is left to that function.
//!
//! A score is kept as a plane for each of its bits, and scores are added as a circuit adds them.
//! The best cell of each box is found first, and then the best of those nine. Scores for all 81
//! cells at once would push the searches' own data out of the processor's cache.
//!
//! # Example
//!
//! The highest score is found one bit at a time, from the top. Whenever some contender has a 1,
//! those with a 0 drop out. In one lane:
//!
//! ```text
//! score        bit 2   bit 1   bit 0
//! 5 = 101      stays   out
//! 3 = 011      out
//! 6 = 110      stays   stays   stays, as no contender has a 1
//! highest      1       1       0
//! ```

use super::board::PackedCell;
use super::plane::{Cells, Plane};
use super::threes::{each, others};

/// What a lane gets if none of its cells has two candidates.
pub const NO_CHOICE: PackedCell = PackedCell(u8::MAX);

/// A score counts a cell and its 20 peers at most.
const BITS: usize = 5;

/// A number in each lane, lowest bit first. The compiler drops the bits that are known to be 0.
type Number<P> = [P; BITS];

/// The first of nine contenders to have the highest score.
struct Winner<P> {
    /// The lanes in which there was any contender.
    exists: P,
    score: Number<P>,
    /// For each of the nine, the lanes in which it won.
    has_won: [P; 9],
}

/// Chooses a cell in each lane, and returns the eight bits of its [`PackedCell`], lowest first.
///
/// `at_most_two` marks the cells with at most two candidates. A lane guesses only when it can
/// deduce no more, and by then no open cell has fewer than two.
///
/// `simd` stands for the set of vector instructions in use. `P::splat(simd, 0)` needs it to make a
/// plane of zeros, and `token()` gets it back from any plane.
#[inline(always)]
pub fn choose<P: Plane>(simd: P::Level, open: &Cells<P>, at_most_two: &Cells<P>) -> [P; 8] {
    let zero = P::splat(simd, 0);
    let mut has_a_cell = [zero; 9];
    let mut scores = [[zero; BITS]; 9];
    let mut positions = [[zero; 4]; 9];
    for box_index in 0..9 {
        let cell = best_in_box(simd, open, at_most_two, box_index / 3, box_index % 3);
        has_a_cell[box_index] = cell.exists;
        scores[box_index] = cell.score;
        positions[box_index] = position(&cell.has_won);
    }
    let best_box = highest(simd, has_a_cell, &scores);

    // The lower four bits are the cell's position in its box, and the upper four are the box's.
    let box_position = position(&best_box.has_won);
    let mut bits = [zero; 8];
    for bit in 0..4 {
        for box_index in 0..9 {
            bits[bit] |= positions[box_index][bit] & best_box.has_won[box_index];
        }
        bits[4 + bit] = box_position[bit];
    }
    // With no winner, every bit is set, which is `NO_CHOICE`.
    for bit in 0..8 {
        bits[bit] |= !best_box.exists;
    }
    bits
}

/// Finds the best cell of the box where a *band* (a row of boxes) crosses a *stack* (a column of
/// boxes). Cells are indexed by band, by stack, and then by row and column within the box.
#[inline(always)]
fn best_in_box<P: Plane>(
    simd: P::Level,
    open: &Cells<P>,
    at_most_two: &Cells<P>,
    band: usize,
    stack: usize,
) -> Winner<P> {
    let zero = P::splat(simd, 0);
    // The other two stacks and the other two bands. The directions wrap round the grid's edges.
    let (right, left) = others(stack);
    let (below, above) = others(band);

    // These count the open cells of each row and each column, outside the box.
    // `each!(|i| f(i))` is `[f(0), f(1), f(2)]`.
    let in_row = each!(|row| {
        let to_the_right = count(open[band][right][row]);
        let to_the_left = count(open[band][left][row]);
        add(to_the_right, to_the_left)
    });
    let in_column = each!(|column| {
        let in_box_below = count(each!(|row| open[below][stack][row][column]));
        let in_box_above = count(each!(|row| open[above][stack][row][column]));
        add(in_box_below, in_box_above)
    });

    let cells = &open[band][stack];
    let mut contenders = [zero; 9];
    let mut scores = [[zero; BITS]; 9];
    for cell in 0..9 {
        let row = cell / 3;
        let column = cell % 3;
        contenders[cell] = cells[row][column] & at_most_two[band][stack][row][column];
        scores[cell] = add(in_row[row], in_column[column]);
    }
    let mut winner = highest(simd, contenders, &scores);

    // The open cells of the box count alike for all nine, so they are added only to the winner.
    let in_box = add(add(count(cells[0]), count(cells[1])), count(cells[2]));
    winner.score = add(winner.score, in_box);
    winner
}

/// Finds the first contender with the highest score, as in the example above.
#[inline(always)]
fn highest<P: Plane>(simd: P::Level, mut contenders: [P; 9], scores: &[Number<P>; 9]) -> Winner<P> {
    let zero = P::splat(simd, 0);
    let mut score = [zero; BITS];
    for step in 0..BITS {
        let bit = BITS - 1 - step;
        for i in 0..9 {
            score[bit] |= contenders[i] & scores[i][bit];
        }
        for i in 0..9 {
            contenders[i] &= scores[i][bit] | !score[bit];
        }
    }
    // Those that remain are tied, and the first of them wins.
    let mut exists = zero;
    let mut has_won = [zero; 9];
    for i in 0..9 {
        has_won[i] = contenders[i] & !exists;
        exists |= contenders[i];
    }
    Winner {
        exists,
        score,
        has_won,
    }
}

/// Takes nine planes for a square of three by three, of which one is set. Returns its column as two
/// bits and then its row as two bits, lowest first.
#[inline(always)]
fn position<P: Plane>(is_at: &[P; 9]) -> [P; 4] {
    let in_column_1 = is_at[1] | is_at[4] | is_at[7];
    let in_column_2 = is_at[2] | is_at[5] | is_at[8];
    let in_row_1 = is_at[3] | is_at[4] | is_at[5];
    let in_row_2 = is_at[6] | is_at[7] | is_at[8];
    [in_column_1, in_column_2, in_row_1, in_row_2]
}

/// Adds two numbers, as a ripple-carry adder does.
#[inline(always)]
fn add<P: Plane>(a: Number<P>, b: Number<P>) -> Number<P> {
    let mut sum = a;
    let mut carry = P::splat(a[0].token(), 0);
    for bit in 0..BITS {
        let differ = a[bit] ^ b[bit];
        sum[bit] = differ ^ carry;
        carry = (a[bit] & b[bit]) | (differ & carry);
    }
    sum
}

/// Counts how many of three planes are set, as a full adder does.
#[inline(always)]
fn count<P: Plane>([a, b, c]: [P; 3]) -> Number<P> {
    let zero = P::splat(a.token(), 0);
    let differ = a ^ b;
    [differ ^ c, (a & b) | (differ & c), zero, zero, zero]
}
