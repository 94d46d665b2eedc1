//! Which lane works on which puzzle, and what each has postponed.
//!
//! At first a puzzle has one lane. When the feed has no more puzzles, an idle lane takes over what
//! a busy one has postponed. The lanes of one puzzle form a *chain*: a doubly linked list, in the
//! order in which a single search would come to their work.
//!
//! ```text
//! before   lane 7: board A, with B and C postponed
//! after    lane 7: board A   <-->   lane 40: board B, with C postponed
//! ```
//!
//! The first lane of a chain is its *leader*. Only a leader may report a solution, so solutions
//! come in the order of a single search. If lane 40 solves B, it waits until lane 7 has finished
//! with A and left the chain.

use super::board::Board;
use super::feed::{Feed, Ticket};
use super::lane_set::{Lane, LaneSet, MOST_LANES};
use super::piles::{Pile, Piles};
use crate::base::search::{GaveUp, Halt};

/// What one lane is doing.
#[derive(Clone, Copy)]
pub struct Task {
    pub ticket: Ticket,
    /// How many puzzles were started before this one.
    serial: u64,
    /// Summed along the chain up to this lane, these are never fewer than the guesses that a single
    /// search would have made by here.
    pub guesses: u64,
    postponed: Pile,
    previous: Option<Lane>,
    pub next: Option<Lane>,
}

impl Task {
    #[inline(always)]
    fn new(ticket: Ticket, serial: u64) -> Self {
        Self {
            ticket,
            serial,
            guesses: 0,
            postponed: Pile::EMPTY,
            previous: None,
            next: None,
        }
    }
}

pub struct Chains<'a> {
    pub feed: &'a mut dyn Feed,
    pub max_guesses: u64,
    /// How many puzzles have been started.
    started: u64,
    tasks: [Task; MOST_LANES],
    piles: Piles,
    /// The lanes that are in a chain.
    pub busy: LaneSet,
    pub leaders: LaneSet,
}

impl<'a> Chains<'a> {
    #[inline(always)]
    pub fn new(feed: &'a mut dyn Feed, max_guesses: u64) -> Self {
        Self {
            feed,
            max_guesses,
            started: 0,
            tasks: [Task::new(Ticket::default(), 0); MOST_LANES],
            piles: Piles::new(),
            busy: LaneSet::default(),
            leaders: LaneSet::default(),
        }
    }

    #[inline(always)]
    pub fn task(&self, lane: Lane) -> &Task {
        &self.tasks[lane.index()]
    }

    /// Makes an idle lane the whole chain of a new puzzle.
    #[inline(always)]
    pub fn start(&mut self, lane: Lane, ticket: Ticket) {
        self.tasks[lane.index()] = Task::new(ticket, self.started);
        self.started += 1;
        self.busy.insert(lane);
        self.leaders.insert(lane);
    }

    #[inline(always)]
    pub fn postpone(&mut self, lane: Lane, board: Board) {
        let pile = &mut self.tasks[lane.index()].postponed;
        self.piles.push(pile, board);
    }

    /// Takes back the board that a lane postponed last.
    #[inline(always)]
    pub fn take_postponed(&mut self, lane: Lane) -> Option<&Board> {
        self.piles.pop(&mut self.tasks[lane.index()].postponed)
    }

    #[inline(always)]
    pub fn add_guesses(&mut self, lane: Lane, guesses: u64) {
        self.tasks[lane.index()].guesses += guesses;
    }

    /// Gives up if the leader has made too many guesses.
    #[inline(always)]
    pub fn check_guesses(&self, leader: Lane) -> Result<(), Halt> {
        if self.task(leader).guesses > self.max_guesses {
            Err(GaveUp::Steps.into())
        } else {
            Ok(())
        }
    }

    /// Returns how many puzzles have been started since a lane's own, counting that one.
    #[inline(always)]
    pub fn started_since(&self, lane: Lane) -> u64 {
        self.started - self.task(lane).serial
    }

    /// Links an idle lane into a chain just after `giver`, and hands it all that `giver` has
    /// postponed.
    #[inline(always)]
    pub fn hand_over(&mut self, giver: Lane, idle: Lane) {
        let task = *self.task(giver);
        self.tasks[idle.index()] = Task {
            guesses: 0,
            previous: Some(giver),
            ..task
        };
        self.tasks[giver.index()].postponed = Pile::EMPTY;
        self.tasks[giver.index()].next = Some(idle);
        if let Some(next) = task.next {
            self.tasks[next.index()].previous = Some(idle);
        }
        self.busy.insert(idle);
    }

    /// Unlinks a lane that has searched all of its part. A neighbour inherits its count of guesses.
    /// The last lane to leave a chain finishes the puzzle.
    #[inline(always)]
    pub fn leave(&mut self, lane: Lane) {
        let task = *self.task(lane);
        let Some(heir) = task.next.or(task.previous) else {
            return self.finish(lane, self.check_guesses(lane));
        };
        self.add_guesses(heir, task.guesses);
        match task.previous {
            Some(previous) => self.tasks[previous.index()].next = task.next,
            None => self.leaders.insert(heir),
        }
        if let Some(next) = task.next {
            self.tasks[next.index()].previous = task.previous;
        }
        self.busy.remove(lane);
        self.leaders.remove(lane);
    }

    /// Tells the feed how a puzzle ended, and frees every lane of its chain.
    #[inline(always)]
    pub fn finish(&mut self, leader: Lane, end: Result<(), Halt>) {
        let ticket = self.task(leader).ticket;
        self.feed.finish(ticket, end);
        self.leaders.remove(leader);
        let mut next = Some(leader);
        while let Some(lane) = next {
            while self.take_postponed(lane).is_some() {}
            self.busy.remove(lane);
            next = self.task(lane).next;
        }
    }
}
