//! Answering a stream of puzzles on several threads, in input order and bounded memory.
//!
//! Each worker takes a chunk from the source, answers it, and delivers it. Chunks that are ready
//! out of turn are parked. When too much is taken but not yet delivered, as behind a slow puzzle,
//! reading pauses.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;

use super::worker::Worker;
use super::{Answer, Goal, SolveError, Solver};
use crate::puzzle::Puzzle;

/// One item of a stream. One without a puzzle, such as a bad line, just keeps its place.
pub trait Job: Send {
    fn puzzle(&self) -> Option<&Puzzle>;
}

impl Job for &Puzzle {
    fn puzzle(&self) -> Option<&Puzzle> {
        Some(self)
    }
}

pub trait Source: Send {
    type Job: Job;

    /// The next few jobs. `None` is the end if `wait` is set, and otherwise "none at hand".
    fn take(&mut self, wait: bool) -> Option<Vec<Self::Job>>;
}

/// `None` for a job without a puzzle.
pub type Reply = Option<Result<Answer, SolveError>>;

pub(super) struct Chunk<J> {
    /// The first job's position in the stream.
    pub start: u64,
    /// What delivering the chunk takes off the cells in flight.
    cells: usize,
    pub jobs: Vec<J>,
    pub replies: Vec<Reply>,
}

impl<J> Chunk<J> {
    /// Takes out the first `count` jobs, to be delivered ahead of the rest.
    pub fn split_front(&mut self, count: usize) -> Self {
        let (jobs, replies) = (self.jobs.drain(..count).collect(), self.replies.drain(..count).collect());
        let front = Self { start: self.start, cells: 0, jobs, replies };
        self.start += count as u64;
        front
    }
}

/// The cells that may be taken and not yet delivered: some 25,000 classic puzzles.
const MAX_CELLS_IN_FLIGHT: usize = 2_000_000;

type Deliver<'a, J> = &'a mut (dyn FnMut(&[J], &mut [Reply]) + Send);

pub(super) struct Stream<'a, S: Source> {
    solver: &'a Solver,
    /// The source, and how many jobs it has given.
    intake: Mutex<(S, u64)>,
    /// Whoever holds `intake` is waiting for input, and may hold it for long.
    is_waiting: AtomicBool,
    cells_in_flight: Mutex<usize>,
    room_made: Condvar,
    outlet: Mutex<Outlet<'a, S::Job>>,
}

struct Outlet<'a, J> {
    next: u64,
    parked: BTreeMap<u64, Chunk<J>>,
    deliver: Deliver<'a, J>,
}

impl Solver {
    /// How many jobs a source should hand over at once, starting with this one. Slow puzzles go
    /// singly, so that the threads share them evenly and each answer comes out when it is found.
    pub(crate) fn chunk_size(&self, first: &impl Job) -> usize {
        if first.puzzle().is_some_and(|puzzle| self.uses_lanes(puzzle)) { 512 } else { 1 }
    }

    /// Answers every job, and delivers the replies in order. An interrupt ends the reading; the
    /// jobs already taken are still delivered.
    pub(crate) fn stream<S: Source>(&self, source: S, goal: Goal, deliver: Deliver<'_, S::Job>) {
        let stream = Stream {
            solver: self,
            intake: Mutex::new((source, 0)),
            is_waiting: AtomicBool::new(false),
            cells_in_flight: Mutex::new(0),
            room_made: Condvar::new(),
            outlet: Mutex::new(Outlet { next: 0, parked: BTreeMap::new(), deliver }),
        };
        let threads = self.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        let work = || Worker::new(self, goal, &stream).run();
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let _ = (1..threads).try_for_each(|_| thread::Builder::new().spawn_scoped(scope, work).map(drop));
            work();
        });
    }

    pub(super) fn answer_all<T: Send>(
        &self,
        puzzles: &[Puzzle],
        goal: Goal,
        convert: fn(Answer) -> T,
    ) -> Vec<Result<T, SolveError>> {
        let mut results = Vec::with_capacity(puzzles.len());
        self.stream(Slice { solver: self, rest: puzzles }, goal, &mut |_, replies| {
            results.extend(replies.iter_mut().filter_map(Option::take).map(|reply| reply.map(convert)));
        });
        let interrupted =
            Answer { end: Err(crate::search::GaveUp::Interrupted.into()), ..Answer::NOTHING_FOUND };
        results.resize_with(puzzles.len(), || Ok(convert(interrupted.clone())));
        results
    }
}

impl<S: Source> Stream<'_, S> {
    /// The next chunk; `None` as for [`Source::take`]. A worker with unfinished jobs must not wait,
    /// as their answers would wait with it.
    pub fn take(&self, wait: bool) -> Option<Chunk<S::Job>> {
        let is_full = |cells: &mut usize| *cells > MAX_CELLS_IN_FLIGHT;
        let mut intake = if wait {
            drop(self.room_made.wait_while(lock(&self.cells_in_flight), is_full));
            lock(&self.intake)
        } else if is_full(&mut lock(&self.cells_in_flight)) {
            return None;
        } else {
            self.intake_unless_waiting()?
        };
        if self.solver.budget.is_interrupted() {
            return None;
        }
        let (source, count) = &mut *intake;
        let mut jobs = source.take(false);
        if jobs.is_none() && wait {
            self.is_waiting.store(true, Ordering::Relaxed);
            jobs = source.take(true);
            self.is_waiting.store(false, Ordering::Relaxed);
        }
        let (jobs, start) = (jobs?, *count);
        *count += jobs.len() as u64;
        drop(intake);
        let cells = jobs
            .iter()
            .map(|job| job.puzzle().map_or(0, |puzzle| puzzle.givens().values().len()).max(81))
            .sum();
        *lock(&self.cells_in_flight) += cells;
        Some(Chunk { start, cells, replies: jobs.iter().map(|_| None).collect(), jobs })
    }

    fn intake_unless_waiting(&self) -> Option<MutexGuard<'_, (S, u64)>> {
        loop {
            match self.intake.try_lock() {
                Ok(intake) => return Some(intake),
                Err(TryLockError::WouldBlock) if !self.is_waiting.load(Ordering::Relaxed) => {
                    thread::yield_now()
                }
                Err(_) => return None,
            }
        }
    }

    pub fn deliver(&self, chunk: Chunk<S::Job>) {
        let Outlet { next, parked, deliver } = &mut *lock(&self.outlet);
        parked.insert(chunk.start, chunk);
        while let Some(mut chunk) = parked.remove(next) {
            deliver(&chunk.jobs, &mut chunk.replies);
            *next += chunk.jobs.len() as u64;
            let mut cells = lock(&self.cells_in_flight);
            if *cells > MAX_CELLS_IN_FLIGHT {
                self.room_made.notify_all();
            }
            *cells -= chunk.cells;
        }
    }
}

/// A panic in one worker reaches the caller through the scope; the others need not add theirs.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Slice<'a> {
    solver: &'a Solver,
    rest: &'a [Puzzle],
}

impl<'a> Source for Slice<'a> {
    type Job = &'a Puzzle;

    fn take(&mut self, _: bool) -> Option<Vec<&'a Puzzle>> {
        let size = self.solver.chunk_size(&self.rest.first()?);
        let count =
            self.rest.iter().take(size).take_while(|puzzle| self.solver.chunk_size(puzzle) == size).count();
        Some(self.rest.split_off(..count)?.iter().collect())
    }
}
