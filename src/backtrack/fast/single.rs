//! The kernel for one puzzle: depth-first search on a [`Wide`] board.
//!
//! `mrv` undoes a guess from a trail. A board here is only six vectors, so it is cheaper to save a
//! copy before the guess. For a cell with the candidates 2, 5 and 7, the search goes:
//!
//! ```text
//! try 2     saved: (board, 5 and 7)     a step
//! try 5     saved: (board, 7)           a step
//! try 7     nothing stays saved         no step, as no alternative is left
//! ```

use fearless_simd::prelude::*;
use smallvec::SmallVec;

use super::board::{Board, Branch};
use super::wide::{Status, Wide};
use crate::base::search::{Found, Halt, Meter};
use crate::puzzle::ClassicCells;

/// This many open guesses are enough for a proper puzzle. A nearly empty grid spills to the heap.
const USUAL_DEPTH: usize = 16;

/// Finds the solutions of a board, trying the smaller digit first.
#[inline(never)]
pub fn search<S: Simd>(
    simd: S,
    start: &Board,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    simd.vectorize(
        #[inline(always)]
        || depth_first(simd, start, meter, found),
    )
}

#[inline(always)]
fn depth_first<S: Simd>(
    simd: S,
    start: &Board,
    meter: &mut Meter,
    found: Found<'_, ClassicCells>,
) -> Result<(), Halt> {
    let mut guesses: SmallVec<[(Wide<S>, Branch); USUAL_DEPTH]> = SmallVec::new();
    let mut board = Wide::new(simd, start);
    loop {
        match board.propagate() {
            Status::Contradiction => {}
            Status::Solved => found(&board.solution())?,
            Status::Stalled => guesses.push((board, board.branch())),
        }
        let Some((saved, branch)) = guesses.last_mut() else {
            return Ok(());
        };
        board = *saved;
        board.place(branch.cell, branch.take_smallest());
        if branch.digits == 0 {
            guesses.truncate(guesses.len() - 1);
        } else {
            meter.step()?;
        }
    }
}
