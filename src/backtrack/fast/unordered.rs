//! The counting kernel: every lane works on the same puzzle, and all share one stack of postponed boards.
//! A count needs no order, so no lane ever waits for another.

use fearless_simd::prelude::*;

use super::Census;
use super::board::Board;
use super::lane_set::LaneSet;
use super::plane::{Plane, with_widest_plane};
use super::planes::Planes;
use crate::base::search::Halt;

#[inline(always)]
pub fn search<S: Simd>(simd: S, pending: Vec<Board>, census: &mut dyn Census) -> Result<(), Halt> {
    with_widest_plane!(S, search_in(simd, pending, census))
}

#[inline(always)]
fn search_in<P: Plane>(
    simd: P::Level,
    mut pending: Vec<Board>,
    census: &mut dyn Census,
) -> Result<(), Halt> {
    let (mut planes, mut busy, mut solutions) =
        (Planes::<P>::new(simd), LaneSet::default(), Vec::new());
    loop {
        for lane in planes.lanes() - busy {
            let Some(board) = pending.pop() else { break };
            planes.load(lane, &board);
            busy.insert(lane);
        }
        if busy.len() == 0 {
            return Ok(());
        }
        let standing = planes.pass(busy);
        busy = busy - standing.dead - standing.solved;
        // Checking each as soon as it is written would stall the CPU, which cannot forward the stores.
        solutions.clear();
        for lane in standing.solved {
            solutions.push(planes.board(lane).solution(simd));
        }
        let mut guesses = 0;
        for lane in standing.stalled {
            guesses += planes.guess(
                lane,
                #[inline(always)]
                |board| pending.push(board),
            );
        }
        census.take(&solutions, guesses, &mut pending)?;
    }
}
