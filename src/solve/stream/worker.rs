//! One thread of a stream. It keeps the batch kernel fed across the ends of chunks, and answers
//! whatever that kernel cannot take one puzzle at a time.

use std::time::Duration;

use super::queue::{Chunk, Queue};
use super::source::{Job, Reply, Source};
use crate::backtrack::fast::{self, Feed, Ticket};
use crate::base::search::{Halt, Meter};
use crate::encode::via_sat::ReusedSolver;
use crate::puzzle::{ClassicCells, Grid, Puzzle};
use crate::solve::schedule::FAST_ALLOWANCE;
use crate::solve::threads::IdleThreads;
use crate::solve::{Goal, Solver};

/// The batch kernel has no clock. A puzzle that outlasts this many guesses there starts again
/// alone, under the whole budget, and so gets exactly the answer that it would have got alone.
const MAX_GUESSES_IN_LANE: u64 = 4_000;
const _: () = assert!(MAX_GUESSES_IN_LANE <= FAST_ALLOWANCE);
/// More than those guesses take.
const MIN_TIMEOUT_FOR_LANES: Duration = Duration::from_millis(5);

/// Fewer puzzles than this are not worth setting up the lanes for.
const MIN_JOBS_FOR_LANES: usize = 64;

impl Solver {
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
    /// The next job of the newest chunk, and how many of that chunk are not yet started.
    next: Ticket,
    unstarted: usize,
    /// Jobs that the batch kernel has handed back. They wait until it has finished the others.
    handed_back: Vec<Ticket>,
    reused: ReusedSolver,
}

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
        let max_guesses = self
            .solver
            .budget
            .max_steps
            .unwrap_or(u64::MAX)
            .min(MAX_GUESSES_IN_LANE);
        while self.unstarted > 0 || self.wait_for_chunk(idle) {
            if self.unstarted >= MIN_JOBS_FOR_LANES && self.next_is_for_lanes() {
                fast::search_many(&mut self, max_guesses);
                let mut tickets = std::mem::take(&mut self.handed_back);
                tickets.sort_unstable_by_key(|ticket| {
                    (
                        self.open[ticket.chunk as usize].chunk.start,
                        ticket.position,
                    )
                });
                tickets
                    .into_iter()
                    .for_each(|ticket| self.answer_alone(ticket));
            } else {
                let ticket = self.start_next();
                self.answer_alone(ticket);
            }
        }
        idle.retire();
    }

    /// Meanwhile, a long count in another thread may use this one's core.
    fn wait_for_chunk(&mut self, idle: &IdleThreads) -> bool {
        let _rest = idle.rest();
        self.take_chunk(true)
    }

    fn take_chunk(&mut self, may_wait: bool) -> bool {
        let Some(chunk) = self.queue.take(may_wait) else {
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
        (self.next, self.unstarted) = (
            Ticket {
                chunk: slot as u32,
                position: 0,
            },
            unanswered,
        );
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
        (self.next.position, self.unstarted) = (ticket.position + 1, self.unstarted - 1);
        ticket
    }

    /// This may take long, so the answers before it, which must all be in, are delivered first.
    fn answer_alone(&mut self, ticket: Ticket) {
        let Self {
            solver,
            goal,
            reused,
            queue,
            ..
        } = self;
        let open = &mut self.open[ticket.chunk as usize];
        let before = ticket.position - std::mem::replace(&mut open.delivered, ticket.position);
        if before > 0 {
            queue.deliver(open.chunk.split_front(before as usize));
        }
        let (job, reply) = open.job(ticket);
        *reply = job.puzzle().and_then(|puzzle| {
            solver.answer_reusing(puzzle, *goal, &mut Meter::start(&solver.budget), reused)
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
        while self.handed_back.is_empty() && (self.unstarted > 0 || self.take_chunk(false)) {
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
        let needs_more = matches!(
            (end, self.goal),
            (Err(Halt::GaveUp(_)), _) | (Err(Halt::Enough), Goal::Smallest)
        );
        let (job, reply) = self.job(ticket);
        if let Ok(answer) = reply
            && let Err(error) = answer.close(puzzle_of(job), end)
        {
            *reply = Err(error);
        } else if needs_more {
            return self.handed_back.push(ticket);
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
