//! One thread of a stream. It keeps the batch kernel fed across the ends of chunks, and answers
//! whatever that kernel cannot take one puzzle at a time.
//!
//! The *batch kernel* is the form of `fast` that searches many classic puzzles side by side, one in
//! each *lane*. It draws them from a [`Feed`], which here is the worker. A [`Ticket`] names a job by
//! its chunk's slot and its position in that chunk.

use std::time::Duration;

use super::queue::{Chunk, Queue};
use super::source::{Job, Reply, Source, Waiting};
use crate::backtrack::fast::{self, Feed, Ticket};
use crate::base::search::{Halt, Meter};
use crate::encode::via_sat::ReusedSolver;
use crate::puzzle::{ClassicCells, Grid, Puzzle};
use crate::solve::engines::FAST_ALLOWANCE;
use crate::solve::threads::IdleThreads;
use crate::solve::{Goal, Solver};

/// The batch kernel has no clock. A puzzle that outlasts this many guesses there starts again
/// alone, under the whole budget, and so gets exactly the answer that it would have got alone.
const MAX_GUESSES_IN_LANE: u64 = 4_000;
const _: () = assert!(MAX_GUESSES_IN_LANE <= FAST_ALLOWANCE);
/// Those guesses take less time than this, so the lanes cannot overrun any longer limit.
const MIN_TIMEOUT_FOR_LANES: Duration = Duration::from_millis(5);

/// Fewer puzzles than this are not worth setting up the lanes for.
const MIN_JOBS_FOR_LANES: usize = 64;

impl Solver {
    /// Whether this puzzle may go to the batch kernel.
    #[inline]
    pub(super) fn uses_lanes(&self, puzzle: &Puzzle) -> bool {
        self.uses_fast(puzzle)
            && puzzle.leftovers().is_none()
            && !self.stats.is_timed()
            && self
                .budget
                .timeout
                .is_none_or(|timeout| timeout >= MIN_TIMEOUT_FOR_LANES)
    }
}

pub(super) struct Worker<'a, 's, S: Source> {
    solver: &'a Solver,
    goal: Goal,
    queue: &'a Queue<'s, S>,
    /// The chunks being worked on. One that is delivered leaves its slot to a later one.
    open: Vec<Open<S::Job>>,
    /// The next job of the newest chunk.
    next: Ticket,
    /// How many jobs of the newest chunk are not yet started.
    unstarted: usize,
    /// Jobs that the batch kernel has handed back. They wait until it has finished the others.
    handed_back: Vec<Ticket>,
    reused: ReusedSolver,
}

/// A chunk that is being worked on.
struct Open<J> {
    chunk: Chunk<J>,
    unanswered: usize,
    /// How many jobs have been taken off the chunk's front.
    delivered: u32,
}

impl<J> Open<J> {
    #[inline(always)]
    fn job(&mut self, ticket: Ticket) -> (&J, &mut Reply) {
        let position = (ticket.position - self.delivered) as usize;
        (
            &self.chunk.jobs[position],
            &mut self.chunk.replies[position],
        )
    }
}

impl<'a, 's, S: Source> Worker<'a, 's, S> {
    pub fn new(solver: &'a Solver, goal: Goal, queue: &'a Queue<'s, S>) -> Self {
        Self {
            solver,
            goal,
            queue,
            open: Vec::new(),
            next: Ticket::default(),
            unstarted: 0,
            handed_back: Vec::new(),
            reused: ReusedSolver::default(),
        }
    }

    pub fn run(mut self, idle: &IdleThreads) {
        let max_steps = self.solver.budget.max_steps.unwrap_or(u64::MAX);
        let max_guesses = max_steps.min(MAX_GUESSES_IN_LANE);
        while self.unstarted > 0 || self.wait_for_chunk(idle) {
            if self.unstarted >= MIN_JOBS_FOR_LANES && self.next_is_for_lanes() {
                fast::search_many(&mut self, max_guesses);
                self.answer_handed_back();
            } else {
                let ticket = self.start_next();
                self.answer_alone(ticket);
            }
        }
        idle.retire();
    }

    /// Answers the jobs that the batch kernel could not finish, in the stream's order.
    fn answer_handed_back(&mut self) {
        let mut tickets = std::mem::take(&mut self.handed_back);
        tickets.sort_unstable_by_key(|ticket| {
            let chunk_start = self.open[ticket.chunk as usize].chunk.start;
            (chunk_start, ticket.position)
        });
        for ticket in tickets {
            self.answer_alone(ticket);
        }
    }

    /// Returns false if the stream has ended. While this thread waits, a long count in another may
    /// use its core.
    fn wait_for_chunk(&mut self, idle: &IdleThreads) -> bool {
        let _rest = idle.rest();
        self.take_chunk(Waiting::Allowed)
    }

    /// Returns whether there was a chunk to take.
    fn take_chunk(&mut self, waiting: Waiting) -> bool {
        let Some(chunk) = self.queue.take(waiting) else {
            return false;
        };
        let unanswered = chunk.jobs.len();
        let opened = Open {
            chunk,
            unanswered,
            delivered: 0,
        };
        let slot = self
            .open
            .iter()
            .position(|open| open.unanswered == 0)
            .unwrap_or(self.open.len());
        match self.open.get_mut(slot) {
            Some(free) => *free = opened,
            None => self.open.push(opened),
        }
        self.next = Ticket {
            chunk: slot as u32,
            position: 0,
        };
        self.unstarted = unanswered;
        true
    }

    #[inline(always)]
    fn job(&mut self, ticket: Ticket) -> (&S::Job, &mut Reply) {
        self.open[ticket.chunk as usize].job(ticket)
    }

    #[inline(always)]
    fn next_is_for_lanes(&mut self) -> bool {
        let solver = self.solver;
        matches!(self.job(self.next).0.puzzle(), Ok(puzzle) if solver.uses_lanes(puzzle))
    }

    #[inline(always)]
    fn start_next(&mut self) -> Ticket {
        let ticket = self.next;
        self.next.position += 1;
        self.unstarted -= 1;
        ticket
    }

    /// Answers one job outside the lanes. This may take long, so the answers before it in its
    /// chunk, which must all be in, are delivered first.
    fn answer_alone(&mut self, ticket: Ticket) {
        let open = &mut self.open[ticket.chunk as usize];
        let undelivered_before = ticket.position - open.delivered;
        if undelivered_before > 0 {
            open.delivered = ticket.position;
            let front = open.chunk.split_front(undelivered_before as usize);
            self.queue.deliver(front);
        }
        let solver = self.solver;
        let (job, reply) = open.job(ticket);
        *reply = job.puzzle().and_then(|puzzle| {
            let meter = &mut Meter::start(&solver.budget);
            solver.answer_reusing(puzzle, self.goal, meter, &mut self.reused)
        });
        self.mark_answered(ticket);
    }

    #[inline(always)]
    fn mark_answered(&mut self, ticket: Ticket) {
        let open = &mut self.open[ticket.chunk as usize];
        open.unanswered -= 1;
        if open.unanswered == 0 {
            self.queue.deliver(std::mem::take(&mut open.chunk));
        }
    }
}

impl<S: Source> Feed for Worker<'_, '_, S> {
    #[inline]
    fn next(&mut self) -> Option<(Ticket, &ClassicCells)> {
        while self.handed_back.is_empty()
            && (self.unstarted > 0 || self.take_chunk(Waiting::Forbidden))
        {
            if self.next_is_for_lanes() {
                let ticket = self.start_next();
                return Some((ticket, puzzle_of(self.job(ticket).0).as_classic()?));
            }
            // A job without a puzzle is answered by its error, and need not stop the lanes.
            let (job, reply) = self.job(self.next);
            let Err(error) = job.puzzle() else { break };
            *reply = Err(error);
            let ticket = self.start_next();
            self.mark_answered(ticket);
        }
        None
    }

    #[inline]
    fn found(&mut self, ticket: Ticket, solution: &ClassicCells) -> Result<(), Halt> {
        let limit = self.goal.limit();
        let (job, Ok(answer)) = self.job(ticket) else {
            unreachable!("an error is the end of a job")
        };
        answer.take(puzzle_of(job), &Grid::from_classic(solution), limit)
    }

    #[inline]
    fn finish(&mut self, ticket: Ticket, end: Result<(), Halt>) {
        let needs_more = match end {
            Ok(()) => false,
            // It ran out of the guesses that a lane allows.
            Err(Halt::GaveUp(_)) => true,
            // It has several solutions, and the smallest has yet to be found.
            Err(Halt::Enough) => self.goal == Goal::Smallest,
        };
        let (job, reply) = self.job(ticket);
        if let Ok(answer) = reply
            && let Err(error) = answer.close(puzzle_of(job), end)
        {
            *reply = Err(error);
        } else if needs_more {
            self.handed_back.push(ticket);
            return;
        }
        self.mark_answered(ticket);
    }
}

#[inline(always)]
fn puzzle_of(job: &impl Job) -> &Puzzle {
    let Ok(puzzle) = job.puzzle() else {
        unreachable!("only a job with a puzzle gets into a lane")
    };
    puzzle
}
