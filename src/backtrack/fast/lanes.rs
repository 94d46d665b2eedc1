//! The batch kernel: a depth-first search in each lane of the [`Planes`].
//!
//! After each pass a dead lane takes up a postponed guess, a stalled one makes a guess, a solved one
//! reports, and a finished one takes the next puzzle.
//!
//! When there is no next puzzle, idle lanes take over what busy ones have postponed. The lanes of one puzzle
//! form a *chain*, in the order in which a single search would come to their work. Only the first of a chain
//! may report, so solutions still come in that order.
//!
//! ```text
//! before   lane 7: A, with B and C postponed
//! after    lane 7: A   -->   lane 40: B, with C postponed
//! ```

use fearless_simd::prelude::*;

use super::board::Board;
use super::lane_set::{Lane, LaneSet, MOST_LANES};
use super::piles::{Pile, Piles};
use super::plane::{Plane, with_widest_plane};
use super::planes::Planes;
use super::{Feed, Ticket, single};
use crate::base::search::{Budget, GaveUp, Halt, Meter};

/// With fewer lanes at work than this, the one-puzzle kernel is the faster way to finish.
const FEWEST_AT_WORK: usize = 64;

/// A puzzle that this many later ones have overtaken is finished alone. Their answers have to wait for
/// its own, and touching new memory for them costs more than the lanes save.
const MOST_OVERTAKEN_PER_SHEET: u64 = 1_000;

const PASSES_BETWEEN_SWEEPS: usize = 8;

#[derive(Clone, Copy)]
struct Task {
    ticket: Ticket,
    /// How many puzzles came before.
    serial: u64,
    /// Summed along the chain up to this lane, these are never fewer than a single search would have made by here.
    guesses: u64,
    postponed: Pile,
    before: Option<Lane>,
    after: Option<Lane>,
}

impl Task {
    #[inline(always)]
    fn new(ticket: Ticket, serial: u64) -> Self {
        Self {
            ticket,
            serial,
            guesses: 0,
            postponed: Pile::EMPTY,
            before: None,
            after: None,
        }
    }
}

struct Lanes<'a, P: Plane> {
    simd: P::Level,
    feed: &'a mut dyn Feed,
    max_guesses: u64,
    taken: u64,
    planes: &'a mut Planes<P>,
    tasks: [Task; MOST_LANES],
    piles: Piles,
    busy: LaneSet,
    /// The first lane of each chain.
    leaders: LaneSet,
}

#[inline(always)]
pub fn search<S: Simd>(simd: S, feed: &mut dyn Feed, max_guesses: u64) {
    with_widest_plane!(S, search_in(simd, feed, max_guesses));
}

#[inline(always)]
fn search_in<P: Plane>(simd: P::Level, feed: &mut dyn Feed, max_guesses: u64) {
    let mut lanes = Lanes::<P> {
        simd,
        feed,
        max_guesses,
        taken: 0,
        planes: &mut Planes::new(simd),
        tasks: [Task::new(Ticket::default(), 0); MOST_LANES],
        piles: Piles::new(),
        busy: LaneSet::default(),
        leaders: LaneSet::default(),
    };
    // A lane is waiting if it has a solution, but is not yet the first of its chain.
    let (mut have_guessed, mut waiting) = (LaneSet::default(), LaneSet::default());
    for pass in 1_usize.. {
        lanes.fill();
        // Leaders first: the further down a chain, the less likely its work is to be needed.
        lanes.share(have_guessed & lanes.leaders);
        lanes.share(have_guessed - lanes.leaders);
        if (lanes.busy - waiting).len() < FEWEST_AT_WORK {
            break;
        }
        let standing = lanes.planes.pass(lanes.busy);
        for lane in standing.dead {
            lanes.backtrack(lane);
        }
        for lane in standing.stalled {
            lanes.guess(lane);
        }
        waiting = standing.solved - lanes.leaders;
        for lane in standing.solved & lanes.leaders {
            lanes.report(lane);
        }
        if pass % PASSES_BETWEEN_SWEEPS == 0 {
            lanes.sweep();
        }
        (have_guessed, waiting) = (standing.stalled & lanes.busy, waiting & lanes.busy);
    }
    for lane in lanes.leaders {
        lanes.finish_alone(lane);
    }
}

impl<P: Plane> Lanes<'_, P> {
    #[inline(always)]
    fn fill(&mut self) {
        for lane in self.planes.lanes() - self.busy {
            let Some((ticket, givens)) = self.feed.next() else {
                return;
            };
            self.planes
                .load(lane, &Board::from_givens(self.simd, givens));
            self.tasks[lane.index()] = Task::new(ticket, self.taken);
            self.taken += 1;
            self.busy.insert(lane);
            self.leaders.insert(lane);
        }
    }

    /// Gives all that these lanes have postponed to idle ones, as far as there are any.
    #[inline(always)]
    fn share(&mut self, givers: LaneSet) {
        let mut givers = givers.into_iter();
        for lane in self.planes.lanes() - self.busy {
            let Some(giver) = givers.next() else { return };
            let task = self.tasks[giver.index()];
            self.tasks[lane.index()] = Task {
                guesses: 0,
                before: Some(giver),
                ..task
            };
            self.tasks[giver.index()] = Task {
                postponed: Pile::EMPTY,
                after: Some(lane),
                ..task
            };
            if let Some(after) = task.after {
                self.tasks[after.index()].before = Some(lane);
            }
            self.busy.insert(lane);
            self.backtrack(lane);
        }
    }

    #[inline(always)]
    fn guess(&mut self, lane: Lane) {
        let (task, piles) = (&mut self.tasks[lane.index()], &mut self.piles);
        task.guesses += self.planes.guess(
            lane,
            #[inline(always)]
            |board| piles.push(&mut task.postponed, board),
        );
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: Lane) {
        match self.piles.pop(&mut self.tasks[lane.index()].postponed) {
            Some(board) => self.planes.load(lane, board),
            None => self.leave_chain(lane),
        }
    }

    /// For a lane that has seen all of its part. The last to leave ends the search.
    #[inline(always)]
    fn leave_chain(&mut self, lane: Lane) {
        let Task {
            guesses,
            before,
            after,
            ..
        } = self.tasks[lane.index()];
        let Some(heir) = after.or(before) else {
            return self.finish(lane, self.check_guesses(lane));
        };
        self.tasks[heir.index()].guesses += guesses;
        match before {
            Some(before) => self.tasks[before.index()].after = after,
            None => self.leaders.insert(heir),
        }
        if let Some(after) = after {
            self.tasks[after.index()].before = before;
        }
        self.busy.remove(lane);
        self.leaders.remove(lane);
    }

    #[inline(always)]
    fn report(&mut self, leader: Lane) {
        let (ticket, solution) = (
            self.tasks[leader.index()].ticket,
            self.planes.board(leader).solution(self.simd),
        );
        match self
            .check_guesses(leader)
            .and_then(|()| self.feed.found(ticket, &solution))
        {
            Ok(()) => self.backtrack(leader),
            halt => self.finish(leader, halt),
        }
    }

    #[inline(always)]
    fn check_guesses(&self, leader: Lane) -> Result<(), Halt> {
        if self.tasks[leader.index()].guesses > self.max_guesses {
            Err(GaveUp::Steps.into())
        } else {
            Ok(())
        }
    }

    /// Clears out the puzzles that have stayed too long.
    fn sweep(&mut self) {
        for leader in self.leaders {
            let Task {
                guesses, serial, ..
            } = self.tasks[leader.index()];
            if guesses > self.max_guesses
                || self.taken - serial > MOST_OVERTAKEN_PER_SHEET * P::SHEETS as u64
            {
                self.finish_alone(leader);
            }
        }
    }

    #[inline(never)]
    fn finish_alone(&mut self, leader: Lane) {
        let end = self.search_chain(leader);
        self.finish(leader, end);
    }

    fn search_chain(&mut self, leader: Lane) -> Result<(), Halt> {
        let (meter, mut next) = (
            &mut Meter::start(&Budget::default().max_steps(self.max_guesses)),
            Some(leader),
        );
        while let Some(lane) = next {
            let task = &mut self.tasks[lane.index()];
            let (ticket, mut board) = (task.ticket, Some(self.planes.board(lane)));
            meter.charge(task.guesses)?;
            while let Some(start) = board {
                single::search(self.simd, &start, meter, &mut |solution| {
                    self.feed.found(ticket, solution)
                })?;
                board = self.piles.pop(&mut task.postponed).copied();
            }
            next = task.after;
        }
        Ok(())
    }

    #[inline(always)]
    fn finish(&mut self, leader: Lane, end: Result<(), Halt>) {
        self.feed.finish(self.tasks[leader.index()].ticket, end);
        self.leaders.remove(leader);
        let mut next = Some(leader);
        while let Some(lane) = next {
            let task = &mut self.tasks[lane.index()];
            while self.piles.pop(&mut task.postponed).is_some() {}
            self.busy.remove(lane);
            next = task.after;
        }
    }
}
