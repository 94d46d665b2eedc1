//! The one-puzzle kernel: depth-first search on a [`Wide`] board, copied to guess.

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::board::{Board, Branch};
use super::wide::Wide;
use crate::base::search::{Found, Halt, Meter};
use crate::puzzle::ClassicCells;

/// Finds the solutions of a board in order.
#[inline(never)]
pub fn search<S: Simd>(
    simd: S,
    start: &Board,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    simd.vectorize(
        #[inline(always)]
        || descend(simd, start, meter, found),
    )
}

#[inline(always)]
fn descend<S: Simd>(
    simd: S,
    start: &Board,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    // Deep enough for any proper puzzle; a nearly empty grid spills to the heap.
    let mut guesses: SmallVec<[(Wide<S>, Branch); 16]> = SmallVec::new();
    let mut board = Wide::new(simd, start);
    loop {
        if board.propagate() {
            if board.is_solved() {
                found(&board.solution())?;
            } else {
                guesses.push((board, board.branch()));
            }
        }
        let Some((saved, branch)) = guesses.last_mut() else {
            return Ok(());
        };
        board = *saved;
        board.place(branch.spot, branch.take_digit());
        if branch.digits == 0 {
            guesses.truncate(guesses.len() - 1);
        } else {
            meter.step()?;
        }
    }
}
