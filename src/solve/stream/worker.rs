//! One thread of a stream. It keeps the batch kernel fed across the ends of chunks, and answers
//! whatever that kernel cannot take one puzzle at a time.

use std::ops::Range;
use std::time::Duration;

use super::queue::{Chunk, Queue};
use super::source::{Job, Reply, Source};
use crate::direct::fast::{self, Feed, Ticket};
use crate::error::Error;
use crate::puzzle::{ClassicCells, Grid, Puzzle};
use crate::search::{Halt, Meter};
use crate::solve::schedule::FAST_ALLOWANCE;
use crate::solve::{Goal, Solver};
use crate::via_sat::ReusedSolver;

/// The batch kernel has no clock. A puzzle that outlasts this many guesses there starts again
/// alone, under the whole budget, and so gets exactly the answer that it would have got alone.
const MAX_GUESSES_IN_LANE: u64 = 4_000;
const _: () = assert!(MAX_GUESSES_IN_LANE <= FAST_ALLOWANCE);
/// More than those guesses take.
const MIN_TIMEOUT_FOR_LANES: Duration = Duration::from_millis(5);

/// Fewer puzzles than this are not worth setting up the lanes for.
const MIN_JOBS_FOR_LANES: u64 = 64;

impl Solver {
    #[inline]
    pub(super) fn uses_lanes(&self, puzzle: &Puzzle) -> bool {
        self.uses_fast(puzzle)
            && !self.stats.is_timed()
            && self.budget.timeout.is_none_or(|timeout| timeout >= MIN_TIMEOUT_FOR_LANES)
    }
}

pub(super) struct Worker<'a, 's, S: Source> {
    solver: &'a Solver,
    goal: Goal,
    queue: &'a Queue<'s, S>,
    /// The chunks being worked on, oldest first, each with its count of unanswered jobs.
    open: Vec<(Chunk<S::Job>, usize)>,
    /// The jobs of the newest chunk that are not yet started. A ticket is a position in the stream.
    unstarted: Range<Ticket>,
    /// Jobs that the batch kernel has handed back. They wait until it has finished the others.
    handed_back: Vec<Ticket>,
    reused: ReusedSolver,
}

impl<'a, 's, S: Source> Worker<'a, 's, S> {
    pub fn new(solver: &'a Solver, goal: Goal, queue: &'a Queue<'s, S>) -> Self {
        Self {
            solver,
            goal,
            queue,
            open: Vec::new(),
            unstarted: 0..0,
            handed_back: Vec::new(),
            reused: ReusedSolver::default(),
        }
    }

    pub fn run(mut self) {
        let max_guesses = self.solver.budget.max_steps.unwrap_or(u64::MAX).min(MAX_GUESSES_IN_LANE);
        while !self.unstarted.is_empty() || self.take_chunk(true) {
            let Range { start, end } = self.unstarted;
            if end - start >= MIN_JOBS_FOR_LANES && self.is_for_lanes(start) {
                fast::search_many(&mut self, max_guesses);
                self.handed_back.sort_unstable();
                std::mem::take(&mut self.handed_back)
                    .into_iter()
                    .for_each(|ticket| self.answer_alone(ticket));
            } else {
                self.unstarted.start += 1;
                self.answer_alone(start);
            }
        }
    }

    fn take_chunk(&mut self, may_wait: bool) -> bool {
        let Some(chunk) = self.queue.take(may_wait) else { return false };
        let count = chunk.jobs.len();
        self.unstarted = chunk.start..chunk.start + count as u64;
        self.open.push((chunk, count));
        true
    }

    /// A job's chunk, and its position there.
    #[inline]
    fn locate(&self, ticket: Ticket) -> (usize, usize) {
        let chunk = self.open.partition_point(|(chunk, _)| chunk.start <= ticket) - 1;
        (chunk, (ticket - self.open[chunk].0.start) as usize)
    }

    #[inline(always)]
    fn job(&mut self, ticket: Ticket) -> (Result<&Puzzle, Error>, &mut Reply) {
        let (chunk, position) = self.locate(ticket);
        let (chunk, _) = &mut self.open[chunk];
        (chunk.jobs[position].puzzle(), &mut chunk.replies[position])
    }

    #[inline]
    fn is_for_lanes(&mut self, ticket: Ticket) -> bool {
        let solver = self.solver;
        self.job(ticket).0.is_ok_and(|puzzle| solver.uses_lanes(puzzle))
    }

    /// This may take long, so the answers before it, which must all be in, are delivered first.
    fn answer_alone(&mut self, ticket: Ticket) {
        let (chunk, position) = self.locate(ticket);
        if position > 0 {
            self.queue.deliver(self.open[chunk].0.split_front(position));
        }
        let Self { solver, goal, reused, open, .. } = self;
        let (chunk, _) = &mut open[chunk];
        chunk.replies[0] = chunk.jobs[0].puzzle().and_then(|puzzle| {
            solver.answer_reusing(puzzle, *goal, &mut Meter::start(&solver.budget), reused)
        });
        self.mark_answered(ticket);
    }

    #[inline]
    fn mark_answered(&mut self, ticket: Ticket) {
        let (chunk, _) = self.locate(ticket);
        self.open[chunk].1 -= 1;
        if self.open[chunk].1 == 0 {
            self.queue.deliver(self.open.remove(chunk).0);
        }
    }
}

impl<S: Source> Feed for Worker<'_, '_, S> {
    #[inline]
    fn next(&mut self) -> Option<(Ticket, &ClassicCells)> {
        while self.handed_back.is_empty() && (!self.unstarted.is_empty() || self.take_chunk(false)) {
            let ticket = self.unstarted.start;
            if self.is_for_lanes(ticket) {
                self.unstarted.start += 1;
                return Some((ticket, self.job(ticket).0.ok()?.as_classic()?));
            }
            // A job without a puzzle is answered by its error, and need not stop the lanes.
            let (Err(error), reply) = self.job(ticket) else { break };
            *reply = Err(error);
            self.unstarted.start += 1;
            self.mark_answered(ticket);
        }
        None
    }

    #[inline]
    fn found(&mut self, ticket: Ticket, solution: &ClassicCells) -> Result<(), Halt> {
        let limit = self.goal.limit();
        let (Ok(puzzle), Ok(answer)) = self.job(ticket) else {
            unreachable!("only `next` hands out tickets")
        };
        answer.take(puzzle, &Grid::from_classic(solution), limit)
    }

    #[inline]
    fn finish(&mut self, ticket: Ticket, end: Result<(), Halt>, _guesses: u64) {
        let needs_more =
            matches!((end, self.goal), (Err(Halt::GaveUp(_)), _) | (Err(Halt::Enough), Goal::Smallest));
        let (Ok(puzzle), reply) = self.job(ticket) else { unreachable!("only `next` hands out tickets") };
        if let Ok(answer) = reply
            && let Err(error) = answer.close(puzzle, end)
        {
            *reply = Err(error);
        } else if needs_more {
            return self.handed_back.push(ticket);
        }
        self.mark_answered(ticket);
    }
}
