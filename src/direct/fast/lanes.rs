//! The batch kernel: a depth-first search in each lane of the [`Planes`].
//!
//! After each pass a dead lane takes back a guess, a stalled one makes a guess, a solved one
//! reports, and a finished one takes the next puzzle.

use fearless_simd::prelude::*;

use super::board::{Board, Branch};
use super::planes::Planes;
use super::wide::Wide;
use super::{Feed, Ticket, single};
use crate::search::{Budget, GaveUp, Halt, Meter};

/// A pass costs the same however few lanes are busy. With this share of them idle, the
/// one-puzzle kernel is the faster way to finish.
const IDLE_SHARE: (usize, usize) = (1, 2);

#[derive(Clone, Default)]
struct Lane {
    ticket: Ticket,
    guesses: u64,
    /// Each guess that has an alternative left, with the board before it.
    open: Vec<(Board, Branch)>,
}

struct Lanes<'a, S: Simd> {
    simd: S,
    feed: &'a mut dyn Feed,
    max_guesses: u64,
    planes: Box<Planes<S>>,
    lanes: Vec<Lane>,
    idle: Vec<usize>,
    /// A bit for each lane, laid out like a plane.
    busy: S::u32s,
}

/// Runs `$body` for each lane whose bit is set in a plane.
macro_rules! for_each_lane {
    ($lane:ident in $plane:expr => $body:expr) => {
        let plane = $plane;
        for (pair, words) in plane.as_slice().chunks_exact(2).enumerate() {
            let mut bits = u64::from(words[0]) | u64::from(words[1]) << 32;
            while bits != 0 {
                let $lane = 64 * pair + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                $body;
            }
        }
    };
}

#[inline(always)]
pub fn search<S: Simd>(simd: S, feed: &mut dyn Feed, max_guesses: u64) {
    let count = Planes::<S>::LANES;
    let mut lanes = Lanes {
        simd,
        feed,
        max_guesses,
        planes: Box::new(Planes::new(simd)),
        lanes: vec![Lane::default(); count],
        idle: (0..count).rev().collect(),
        busy: S::u32s::splat(simd, 0),
    };
    loop {
        lanes.fill();
        if lanes.idle.len() * IDLE_SHARE.1 > count * IDLE_SHARE.0 {
            break;
        }
        let standing = lanes.planes.pass();
        for_each_lane!(lane in standing.solved & lanes.busy => lanes.report(lane));
        for_each_lane!(lane in standing.dead & lanes.busy => lanes.backtrack(lane));
        for_each_lane!(lane in standing.stalled & lanes.busy => lanes.guess(lane));
    }
    for_each_lane!(lane in lanes.busy => lanes.finish_alone(lane));
}

impl<S: Simd> Lanes<'_, S> {
    #[inline(always)]
    fn fill(&mut self) {
        while let Some(&lane) = self.idle.last()
            && let Some((ticket, givens)) = self.feed.next()
        {
            self.planes.set_board(lane, &Board::from_givens(givens));
            let state = &mut self.lanes[lane];
            (state.ticket, state.guesses) = (ticket, 0);
            state.open.clear();
            self.busy[lane / 32] |= 1 << (lane % 32);
            self.idle.pop();
        }
    }

    #[inline(always)]
    fn report(&mut self, lane: usize) {
        match self.feed.found(self.lanes[lane].ticket, &self.planes.board(lane).solution()) {
            Ok(()) => self.backtrack(lane),
            Err(halt) => self.finish(lane, Err(halt)),
        }
    }

    #[inline(always)]
    fn guess(&mut self, lane: usize) {
        let board = self.planes.board(lane);
        let mut branch = match Planes::<S>::chosen_branch(&board) {
            Some(branch) => branch,
            None => Wide::new(self.simd, &board).branch(),
        };
        let digit = branch.take_digit();
        // Saving the board first frees its eighteen words before the planes are written.
        self.lanes[lane].open.push((board, branch));
        self.planes.place(lane, branch.spot, digit);
        self.count_guess(lane);
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        let open = &mut self.lanes[lane].open;
        let Some((board, branch)) = open.last_mut() else { return self.finish(lane, Ok(())) };
        self.planes.set_board(lane, board);
        self.planes.place(lane, branch.spot, branch.take_digit());
        if branch.digits == 0 {
            open.pop();
        } else {
            self.count_guess(lane);
        }
    }

    #[inline(always)]
    fn count_guess(&mut self, lane: usize) {
        if self.lanes[lane].guesses == self.max_guesses {
            self.finish(lane, Err(GaveUp::Steps.into()));
        } else {
            self.lanes[lane].guesses += 1;
        }
    }

    #[inline(always)]
    fn finish(&mut self, lane: usize, end: Result<(), Halt>) {
        let Lane { ticket, guesses, .. } = self.lanes[lane];
        self.feed.finish(ticket, end, guesses);
        self.busy[lane / 32] &= !(1 << (lane % 32));
        self.idle.push(lane);
    }

    #[inline(always)]
    fn finish_alone(&mut self, lane: usize) {
        let Lane { ticket, guesses, ref open } = self.lanes[lane];
        let mut meter = Meter::start(&Budget::default().max_steps(self.max_guesses - guesses));
        let found = &mut |solution: &_| self.feed.found(ticket, solution);
        let end = single::search(self.simd, &self.planes.board(lane), open, &mut meter, found);
        self.feed.finish(ticket, end, guesses + meter.steps());
    }
}
