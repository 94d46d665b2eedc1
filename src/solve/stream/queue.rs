//! What the workers of a stream share: the jobs coming in, and the answers going out in order.
//!
//! Chunks that are ready out of turn are parked. When too much is taken but not yet delivered, as
//! behind a slow puzzle, reading pauses.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, TryLockError};
use std::thread;

use super::source::{Job, Reply, Source, Supply};
use crate::base::search::Budget;
use crate::solve::Answer;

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
        let (jobs, replies) = (
            self.jobs.drain(..count).collect(),
            self.replies.drain(..count).collect(),
        );
        let front = Self {
            start: self.start,
            cells: 0,
            jobs,
            replies,
        };
        self.start += count as u64;
        front
    }
}

/// The cells that may be taken and not yet delivered: some 25,000 classic puzzles.
const MAX_CELLS_IN_FLIGHT: usize = 2_000_000;

pub type Deliver<'a, J> = &'a mut (dyn FnMut(&[J], &mut [Reply]) -> ControlFlow<()> + Send);

pub struct Queue<'a, S: Source> {
    budget: &'a Budget,
    /// Nothing more is to be taken or delivered. The budget watches this flag, so searches end too.
    is_closed: Arc<AtomicBool>,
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
            intake: Mutex::new((source, 0)),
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

    /// The next chunk. `None` is the end if `may_wait`, and otherwise "none at hand". A worker with
    /// unfinished jobs must not wait, as their answers would wait with it.
    pub fn take(&self, may_wait: bool) -> Option<Chunk<S::Job>> {
        let is_full = |cells: &mut usize| *cells > MAX_CELLS_IN_FLIGHT && !self.is_closed();
        let mut intake = if may_wait {
            drop(
                self.room_made
                    .wait_while(lock(&self.cells_in_flight), is_full),
            );
            lock(&self.intake)
        } else if is_full(&mut lock(&self.cells_in_flight)) {
            return None;
        } else {
            self.intake_unless_waiting()?
        };
        let (source, count) = &mut *intake;
        let jobs = self.read(source, may_wait);
        self.is_waiting.store(false, Ordering::Relaxed);
        let (jobs, start) = (jobs?, *count);
        *count += jobs.len() as u64;
        drop(intake);
        let cells = jobs
            .iter()
            .map(|job| {
                if let Ok(puzzle) = job.puzzle() {
                    puzzle.givens().side().max(9).pow(2)
                } else {
                    81
                }
            })
            .sum();
        *lock(&self.cells_in_flight) += cells;
        Some(Chunk {
            start,
            cells,
            replies: jobs.iter().map(|_| Ok(Answer::NOTHING_FOUND)).collect(),
            jobs,
        })
    }

    fn read(&self, source: &mut S, may_wait: bool) -> Option<Vec<S::Job>> {
        while !self.budget.is_interrupted() {
            match source.take(self.is_waiting.load(Ordering::Relaxed)) {
                Supply::Jobs(jobs) => return Some(jobs),
                Supply::NoneAtHand if may_wait => self.is_waiting.store(true, Ordering::Relaxed),
                Supply::NoneAtHand | Supply::Ended => break,
            }
        }
        None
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
        // Holding the lock, so that no worker can miss the news between its test and its wait.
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
