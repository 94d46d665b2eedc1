//! The branching rule in bit planes, for all lanes at once.
//!
//! It picks the cell that [`Wide::branch`](super::wide::Wide::branch) would, wherever some cell has
//! two candidates. Numbers are kept a plane for each bit, and added as a circuit would.

use fearless_simd::prelude::*;

use super::threes::{Cells, each, others};

/// A number up to 31 in each lane, lowest bit first.
type Number<V> = [V; 5];

/// The planes of a choice: a cell's band, stack, row and column, two bits each, lowest first; then
/// whether there is a choice at all.
pub type Choice<V> = [V; 9];

#[inline(always)]
fn add<S: Simd, V: SimdInt<S>>(a: Number<V>, b: Number<V>) -> Number<V> {
    let (mut sum, mut carry) = (a, a[0] & !a[0]);
    for bit in 0..5 {
        sum[bit] = a[bit] ^ b[bit] ^ carry;
        carry = a[bit] & b[bit] | (a[bit] ^ b[bit]) & carry;
    }
    sum
}

#[inline(always)]
fn count<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> Number<V> {
    let zero = a & !a;
    [a ^ b ^ c, a & b | (a ^ b) & c, zero, zero, zero]
}

/// Among the cells with two candidates, the first that has the most open peers.
#[inline(always)]
pub fn choose<S: Simd, V: SimdInt<S>>(open: &Cells<V>, has_two: &Cells<V>, zero: V) -> Choice<V> {
    let (mut best, mut choice) = ([zero; 5], [zero; 9]);
    for band in 0..3 {
        for stack in 0..3 {
            let (cells, (left, right), (above, below)) = (&open[band], others(stack), others(band));
            let in_box = add(add(count(cells[stack][0]), count(cells[stack][1])), count(cells[stack][2]));
            let beyond = each!(|column| {
                add(
                    count(each!(|row| open[above][stack][row][column])),
                    count(each!(|row| open[below][stack][row][column])),
                )
            });
            for row in 0..3 {
                let beside = add(in_box, add(count(cells[left][row]), count(cells[right][row])));
                for column in 0..3 {
                    let peers = add(beside, beyond[column]);
                    let mut is_better = zero;
                    for bit in 0..5 {
                        is_better ^= (peers[bit] ^ best[bit]) & (peers[bit] ^ is_better);
                    }
                    is_better &= has_two[band][stack][row][column];
                    for bit in 0..5 {
                        best[bit] ^= (best[bit] ^ peers[bit]) & is_better;
                    }
                    let code = band | stack << 2 | row << 4 | column << 6 | 1 << 8;
                    for bit in 0..9 {
                        choice[bit] = if code >> bit & 1 == 1 {
                            choice[bit] | is_better
                        } else {
                            choice[bit] & !is_better
                        };
                    }
                }
            }
        }
    }
    choice
}
