//! The search for a batch of puzzles: hundreds of depth-first searches, side by side.
//!
//! A *lane* is one of those searches. It works on one *board*, which holds a grid's candidates, and
//! keeps a stack of boards that it has *postponed*. The [`Feed`] supplies the puzzles and takes
//! their solutions, and a *ticket* tells it which puzzle is meant.
//!
//! A *pass* deduces on the boards of all the lanes at once, with vector instructions (see
//! [`Planes`]). Between passes, each lane takes the step that [`single`], the search for one
//! puzzle, would take next:
//!
//! | after a pass, a lane is | so it |
//! |---|---|
//! | *stalled*, with nothing to deduce | guesses, and postpones a board for each other candidate |
//! | *dead*, in a contradiction | backtracks: it takes up the board that it postponed last |
//! | solved | reports the solution, and backtracks if more are wanted |
//! | out of boards | takes the next puzzle, or else helps a busy lane |
//!
//! For example, a lane that must prove a solution unique might go through these passes:
//!
//! ```text
//! pass 1   still deducing
//! pass 2   stalled: r4c7 is 2 or 6     postpones the board with 6, and goes on with 2
//! pass 3   solved                      reports, and takes up the board with 6
//! pass 4   dead                        has nothing postponed, so the puzzle is finished
//! ```
//!
//! A lane helps another by taking over its postponed boards. The lanes that share a puzzle form a
//! *chain*, in the order in which `single` would come to their boards. The first is the *leader*,
//! and the rest are *followers*. Only a leader may report, so solutions come in the same order as
//! from `single`.
//!
//! The module `instruction_sets` explains why so much here is `#[inline(always)]`.

use fearless_simd::prelude::*;

use super::chains::Chains;
use super::feed::Feed;
use super::lane_set::{Lane, LaneSet};
use super::plane::Plane;
use super::planes::{Planes, with_planes};
use super::{cells, single};
use crate::base::search::{Budget, Halt, Meter};

/// A pass costs the same however few lanes are at work. With fewer than this, [`single`] is the
/// faster way to finish.
const FEWEST_AT_WORK: usize = 64;

/// A puzzle is handed to [`single`] once this many later ones have started, for each *sheet* of 256
/// lanes. Answers are given out in order, so theirs must be stored until it finishes, and the extra
/// memory costs more time than the lanes save.
const MOST_OVERTAKEN_PER_SHEET: u64 = 1_000;

/// Looking for slow puzzles visits every chain, so it is not done after every pass.
const PASSES_BETWEEN_EVICTIONS: usize = 8;

#[inline(always)]
pub fn search<S: Simd>(simd: S, feed: &mut dyn Feed, max_guesses: u64) {
    let chains = &mut Chains::new(feed, max_guesses);
    with_planes!(simd: S, |planes| Lanes { simd, planes, chains }.run());
}

struct Lanes<'a, 'feed, S: Simd, P: Plane> {
    simd: S,
    /// The board on which each lane is working.
    planes: &'a mut Planes<P>,
    /// Everything else about each lane.
    chains: &'a mut Chains<'feed>,
}

impl<S: Simd, P: Plane> Lanes<'_, '_, S, P> {
    #[inline(always)]
    fn run(&mut self) {
        // These lanes guessed after the last pass, so they have something postponed to give away.
        let mut have_guessed = LaneSet::default();
        // These have a solution, but may not report it until they lead their chains. They keep
        // their boards, so each pass finds them solved again.
        let mut waiting = LaneSet::default();
        for pass in 1_usize.. {
            self.take_new_puzzles();
            // Leaders get help first, since a puzzle may end before its followers' work is needed.
            self.share_work(have_guessed & self.chains.leaders);
            self.share_work(have_guessed - self.chains.leaders);
            if (self.chains.busy - waiting).len() < FEWEST_AT_WORK {
                break;
            }

            let after = self.planes.pass(self.chains.busy);
            for lane in after.dead {
                self.backtrack(lane);
            }
            for lane in after.stalled {
                self.guess(lane);
            }
            let solved_followers = after.solved - self.chains.leaders;
            for leader in after.solved & self.chains.leaders {
                self.report(leader);
            }
            if pass % PASSES_BETWEEN_EVICTIONS == 0 {
                self.evict_slow_puzzles();
            }

            // A puzzle that has just finished has freed all of its lanes.
            have_guessed = after.stalled & self.chains.busy;
            waiting = solved_followers & self.chains.busy;
        }
        for leader in self.chains.leaders {
            self.finish_alone(leader);
        }
    }

    #[inline(always)]
    fn idle(&self) -> LaneSet {
        self.planes.all_lanes() - self.chains.busy
    }

    /// Gives each idle lane a puzzle, for as long as the feed has any.
    #[inline(always)]
    fn take_new_puzzles(&mut self) {
        for lane in self.idle() {
            let Some((ticket, givens)) = self.chains.feed.next() else {
                return;
            };
            let board = cells::to_board(self.simd, givens);
            self.planes.set_board(lane, &board);
            self.chains.start(lane, ticket);
        }
    }

    /// Hands what each giver has postponed to an idle lane, for as long as there are any.
    #[inline(always)]
    fn share_work(&mut self, givers: LaneSet) {
        let mut givers = givers.into_iter();
        for lane in self.idle() {
            let Some(giver) = givers.next() else { return };
            self.chains.hand_over(giver, lane);
            // The lane has no board of its own yet, so it takes up the one postponed last.
            self.backtrack(lane);
        }
    }

    /// Goes on with one candidate of a cell. Each board that is postponed counts as one guess.
    #[inline(always)]
    fn guess(&mut self, lane: Lane) {
        let guesses = self.planes.guess(
            self.simd,
            lane,
            #[inline(always)]
            |board| self.chains.postpone(lane, board),
        );
        self.chains.add_guesses(lane, guesses);
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: Lane) {
        match self.chains.take_postponed(lane) {
            Some(board) => self.planes.set_board(lane, board),
            None => self.chains.leave(lane),
        }
    }

    /// Gives the feed a leader's solution, unless it took too many guesses to find.
    #[inline(always)]
    fn report(&mut self, leader: Lane) {
        let ticket = self.chains.task(leader).ticket;
        let solution = cells::of_solved(self.simd, &self.planes.board(leader));
        let reply = match self.chains.check_guesses(leader) {
            Ok(()) => self.chains.feed.found(ticket, &solution),
            Err(halt) => Err(halt),
        };
        match reply {
            Ok(()) => self.backtrack(leader),
            Err(halt) => self.chains.finish(leader, Err(halt)),
        }
    }

    /// Finishes the puzzles that have made too many guesses, or that hold up too many others.
    fn evict_slow_puzzles(&mut self) {
        let most_overtaken = MOST_OVERTAKEN_PER_SHEET * P::SHEETS as u64;
        for leader in self.chains.leaders {
            if self.chains.check_guesses(leader).is_err()
                || self.chains.started_since(leader) > most_overtaken
            {
                self.finish_alone(leader);
            }
        }
    }

    /// Finishes a puzzle with [`single`], and frees its lanes.
    #[inline(never)]
    fn finish_alone(&mut self, leader: Lane) {
        let end = self.search_chain(leader);
        self.chains.finish(leader, end);
    }

    /// Searches every board that a chain holds, in order: a lane's own, then those that it has
    /// postponed, and then the next lane's.
    fn search_chain(&mut self, leader: Lane) -> Result<(), Halt> {
        let meter = &mut Meter::start(&Budget::default().max_steps(self.chains.max_guesses));
        let mut next_lane = Some(leader);
        while let Some(lane) = next_lane {
            let task = *self.chains.task(lane);
            meter.charge(task.guesses)?;
            let mut next_board = Some(self.planes.board(lane));
            while let Some(board) = next_board {
                single::search(self.simd, &board, meter, &mut |solution| {
                    self.chains.feed.found(task.ticket, solution)
                })?;
                next_board = self.chains.take_postponed(lane).copied();
            }
            next_lane = task.next;
        }
        Ok(())
    }
}
