//! The kernel for long counts: every lane works on a branch of the same puzzle.
//!
//! All the lanes share one stack of postponed boards. A count needs no order, so an idle lane takes
//! whatever is on top, and no lane ever waits for another. If every guess has two candidates, the
//! first pass has one busy lane, the next has two, the next four, and so on until all are busy.

use fearless_simd::prelude::*;

use super::board::Board;
use super::cells;
use super::lane_set::LaneSet;
use super::plane::Plane;
use super::planes::{Planes, with_planes};
use crate::base::search::Halt;
use crate::puzzle::ClassicCells;

/// Takes the solutions of one puzzle, in no order.
pub trait Census {
    /// Takes the solutions that one pass found, and the number of guesses that it made. An error
    /// ends the search.
    ///
    /// It may also take boards out of `pending`, to have them searched elsewhere. The first of
    /// those were postponed earliest, and so hold the most work.
    fn take(
        &mut self,
        solutions: &[ClassicCells],
        guesses: u64,
        pending: &mut Vec<Board>,
    ) -> Result<(), Halt>;
}

#[inline(always)]
pub fn search<S: Simd>(simd: S, pending: Vec<Board>, census: &mut dyn Census) -> Result<(), Halt> {
    with_planes!(simd: S, |planes| search_in(simd, planes, pending, census))
}

#[inline(always)]
fn search_in<S: Simd, P: Plane>(
    simd: S,
    planes: &mut Planes<P>,
    mut pending: Vec<Board>,
    census: &mut dyn Census,
) -> Result<(), Halt> {
    let mut busy = LaneSet::default();
    let mut solutions = Vec::new();
    loop {
        for lane in planes.all_lanes() - busy {
            let Some(board) = pending.pop() else { break };
            planes.set_board(lane, &board);
            busy.insert(lane);
        }
        if busy.len() == 0 {
            return Ok(());
        }
        let after = planes.pass(busy);
        busy = busy - after.dead - after.solved;
        // The solutions are collected first. Checking each as soon as it is written would make the
        // CPU wait for the stores to finish.
        solutions.clear();
        for lane in after.solved {
            solutions.push(cells::of_solved(simd, &planes.board(lane)));
        }
        let mut guesses = 0;
        for lane in after.stalled {
            guesses += planes.guess(
                simd,
                lane,
                #[inline(always)]
                |board| pending.push(board),
            );
        }
        census.take(&solutions, guesses, &mut pending)?;
    }
}
