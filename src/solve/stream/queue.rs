//! What the workers of a stream share: the jobs coming in, and the answers going out in order.
//!
//! Chunks that are ready out of turn are parked. When too much is taken but not yet delivered, as
//! behind a slow puzzle, reading pauses.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;

use super::source::{Job, Reply, Source, Supply, Waiting};
use crate::base::search::Budget;
use crate::solve::Answer;

/// Some jobs in a row, each with a place for its reply.
pub struct Chunk<J> {
    /// The first job's position in the stream.
    pub start: u64,
    /// What delivering the chunk takes off the cells in flight.
    cells: usize,
    pub jobs: Vec<J>,
    pub replies: Vec<Reply>,
}

impl<J> Default for Chunk<J> {
    fn default() -> Self {
        Self {
            start: 0,
            cells: 0,
            jobs: Vec::new(),
            replies: Vec::new(),
        }
    }
}

impl<J> Chunk<J> {
    /// Takes out the first `count` jobs, to be delivered ahead of the rest.
    pub fn split_front(&mut self, count: usize) -> Self {
        let front = Self {
            start: self.start,
            cells: 0,
            jobs: self.jobs.drain(..count).collect(),
            replies: self.replies.drain(..count).collect(),
        };
        self.start += count as u64;
        front
    }
}

/// The cells that may be taken and not yet delivered: some 25,000 classic puzzles.
const MAX_CELLS_IN_FLIGHT: usize = 2_000_000;

/// A job's share of that limit. A small grid, or an error, takes as much room as a classic grid.
fn cells_of(job: &impl Job) -> usize {
    const CLASSIC_SIDE: usize = 9;
    let side = job.puzzle().map_or(0, |puzzle| puzzle.givens().side());
    side.max(CLASSIC_SIDE).pow(2)
}

pub type Deliver<'a, J> = &'a mut (dyn FnMut(&[J], &mut [Reply]) -> ControlFlow<()> + Send);

pub struct Queue<'a, S: Source> {
    budget: &'a Budget,
    /// Nothing more is to be taken or delivered. The budget watches this flag, so searches end
    /// too.
    is_closed: Arc<AtomicBool>,
    intake: Mutex<Intake<S>>,
    /// Whoever holds `intake` is waiting for input, and may hold it for long.
    is_waiting: AtomicBool,
    cells_in_flight: Mutex<usize>,
    room_made: Condvar,
    outlet: Mutex<Outlet<'a, S::Job>>,
}

struct Intake<S> {
    source: S,
    /// How many jobs the source has given.
    taken: u64,
}

struct Outlet<'a, J> {
    /// The position of the next job to deliver.
    next: u64,
    /// The chunks that are ready before their turn, by the position of their first job.
    parked: HashMap<u64, Chunk<J>>,
    deliver: Deliver<'a, J>,
}

impl<'a, S: Source> Queue<'a, S> {
    pub fn new(
        source: S,
        deliver: Deliver<'a, S::Job>,
        budget: &'a Budget,
        is_closed: Arc<AtomicBool>,
    ) -> Self {
        Self {
            budget,
            is_closed,
            intake: Mutex::new(Intake { source, taken: 0 }),
            is_waiting: AtomicBool::new(false),
            cells_in_flight: Mutex::new(0),
            room_made: Condvar::new(),
            outlet: Mutex::new(Outlet {
                next: 0,
                parked: HashMap::new(),
                deliver,
            }),
        }
    }

    /// Takes the next chunk. If waiting is allowed, `None` means that the stream has ended, and
    /// otherwise only that no chunk is at hand. A worker with unfinished jobs must not wait, as
    /// their answers would wait with it.
    pub fn take(&self, waiting: Waiting) -> Option<Chunk<S::Job>> {
        let mut intake = self.lock_intake(waiting)?;
        let jobs = self.read(&mut intake.source, waiting);
        self.is_waiting.store(false, Ordering::Relaxed);
        let jobs = jobs?;
        let start = intake.taken;
        intake.taken += jobs.len() as u64;
        drop(intake);

        let cells = jobs.iter().map(cells_of).sum();
        *lock(&self.cells_in_flight) += cells;
        Some(Chunk {
            start,
            cells,
            replies: jobs.iter().map(|_| Ok(Answer::NOTHING_FOUND)).collect(),
            jobs,
        })
    }

    /// Locks the intake once there is room for more jobs. Returns `None` if that would mean a wait
    /// that is not allowed.
    fn lock_intake(&self, waiting: Waiting) -> Option<MutexGuard<'_, Intake<S>>> {
        let is_full = |cells: &mut usize| *cells > MAX_CELLS_IN_FLIGHT && !self.is_closed();
        let mut cells = lock(&self.cells_in_flight);
        match waiting {
            Waiting::Allowed => {
                drop(self.room_made.wait_while(cells, is_full));
                Some(lock(&self.intake))
            }
            Waiting::Forbidden if is_full(&mut cells) => None,
            Waiting::Forbidden => {
                drop(cells);
                self.intake_unless_waiting()
            }
        }
    }

    /// The source is first asked for what it has at hand. Only after the other workers have been
    /// warned is it allowed to wait.
    fn read(&self, source: &mut S, waiting: Waiting) -> Option<Vec<S::Job>> {
        let mut source_waiting = Waiting::Forbidden;
        while !self.budget.is_interrupted() {
            match source.take(source_waiting) {
                Supply::Jobs(jobs) => return Some(jobs),
                Supply::NoneAtHand if waiting == Waiting::Allowed => {
                    self.is_waiting.store(true, Ordering::Relaxed);
                    source_waiting = Waiting::Allowed;
                }
                Supply::NoneAtHand | Supply::Ended => break,
            }
        }
        None
    }

    /// Locks the intake, unless the worker that holds it is waiting for input.
    fn intake_unless_waiting(&self) -> Option<MutexGuard<'_, Intake<S>>> {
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

    /// Parks an answered chunk, and delivers every chunk whose turn has come.
    pub fn deliver(&self, chunk: Chunk<S::Job>) {
        // A poisoned outlet is a panic in `deliver`, which must not be called again.
        let Ok(mut outlet) = self.outlet.lock() else {
            return;
        };
        let Outlet {
            next,
            parked,
            deliver,
        } = &mut *outlet;
        parked.insert(chunk.start, chunk);
        while !self.is_closed()
            && let Some(mut chunk) = parked.remove(next)
        {
            if deliver(&chunk.jobs, &mut chunk.replies).is_break() {
                self.close();
            }
            *next += chunk.jobs.len() as u64;
            let mut cells = lock(&self.cells_in_flight);
            if *cells > MAX_CELLS_IN_FLIGHT {
                self.room_made.notify_all();
            }
            *cells -= chunk.cells;
        }
    }

    /// Ends the stream early, and wakes the workers that are waiting for room.
    pub fn close(&self) {
        // The lock is held so that no worker can miss the news between its test and its wait.
        let _cells = lock(&self.cells_in_flight);
        self.is_closed.store(true, Ordering::Relaxed);
        self.room_made.notify_all();
    }

    fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }
}

/// A panic in one worker reaches the caller through the scope; the others need not add theirs.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
