//! Replacing each puzzle of a series by others of its class, on every core.
//!
//! The results are numbered in the order in which they are delivered, and a shuffled copy takes its
//! random numbers from its own number. So it does not matter which thread makes it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::random::random_source;
use super::shuffle::shuffle;
use crate::base::error::Error;
use crate::base::search::{Alarm, Halt};
use crate::puzzle::Puzzle;
use crate::solve::canonical::{canonical, check_can_be_moved, check_has_classes};
use crate::solve::pool::{Pool, Worker};
use crate::solve::threads::{IdleThreads, thread_count};

/// A result takes microseconds, so a task makes enough to be worth taking a lock for.
const RESULTS_PER_TASK: u64 = 64;
const TASKS_AHEAD_PER_THREAD: usize = 8;

/// Makes the [representative](canonical) of each of many puzzles, or [shuffled](super::shuffled)
/// copies of each. The results are the same on any number of threads.
///
/// ```
/// use std::ops::ControlFlow;
/// use sudolab::generate::{Equivalents, canonical};
///
/// let puzzles = [sudolab::sets::puzzle("wikipedia")?];
/// let mut copies = Vec::new();
/// Equivalents::shuffled(3).seed(1).for_each(&puzzles, |_position, copy| {
///     copies.push(copy);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(copies.len(), 3);
/// assert_eq!(canonical(&copies[2])?, canonical(&puzzles[0])?);
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Equivalents {
    wanted: Wanted,
    seed: u64,
    threads: Option<NonZeroUsize>,
    /// How many results the earlier calls of [`Self::for_each`] were asked for.
    earlier_results: u64,
}

#[derive(Clone, Copy, Debug)]
enum Wanted {
    Representative,
    Copies(u32),
}

impl Equivalents {
    /// The representative of each puzzle's class.
    pub fn canonical() -> Self {
        Self::new(Wanted::Representative)
    }

    /// So many shuffled copies of each puzzle. They are drawn independently, so two may be equal.
    pub fn shuffled(copies: u32) -> Self {
        Self::new(Wanted::Copies(copies))
    }

    fn new(wanted: Wanted) -> Self {
        Self {
            wanted,
            seed: 0,
            threads: None,
            earlier_results: 0,
        }
    }

    /// The same seed gives the same copies of the same series. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many threads to use. The default is one for each core.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Returns an error if the puzzle has anything [unread](Puzzle::unread), or if its representative
    /// is wanted and [`canonical`] does not take it.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if let Wanted::Representative = self.wanted {
            check_has_classes(puzzle.rules())?;
        }
        check_can_be_moved(puzzle)
    }

    /// Delivers the results in order, each with the position of its puzzle, until `deliver` breaks.
    /// If any puzzle fails [`Self::check`], it delivers nothing.
    ///
    /// A later call goes on with the same series, so a long one can be handed over in parts.
    pub fn for_each(
        &mut self,
        puzzles: &[Puzzle],
        mut deliver: impl FnMut(usize, Puzzle) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        for puzzle in puzzles {
            self.check(puzzle)?;
        }
        let per_puzzle = match self.wanted {
            Wanted::Representative => 1,
            Wanted::Copies(copies) => u64::from(copies),
        };
        let results = per_puzzle.saturating_mul(puzzles.len() as u64);
        // A task is the number of its first result. Each begins by spawning the next.
        let run = |first: u64, worker: &Worker<u64>| {
            let end = results.min(first + RESULTS_PER_TASK);
            if end < results {
                worker.spawn(end);
            }
            let mut made = Vec::new();
            for number in first..end {
                let position = (number / per_puzzle) as usize;
                made.push((position, self.make(&puzzles[position], number)));
            }
            made
        };
        let pool = Pool {
            idle: &IdleThreads::beside_the_caller(thread_count(self.threads)),
            ahead_per_thread: TASKS_AHEAD_PER_THREAD,
            run: &run,
        };
        // Only `deliver` can cut the pool short, so the caller knows of that already.
        _ = pool.work_through(vec![0], &Alarm::default(), &mut |made| {
            for (position, result) in made {
                if deliver(position, result).is_break() {
                    return Err(Halt::Enough);
                }
            }
            Ok(())
        });
        self.earlier_results += results;
        Ok(())
    }

    fn make(&self, puzzle: &Puzzle, number: u64) -> Puzzle {
        match self.wanted {
            Wanted::Representative => canonical(puzzle).expect("the puzzle was checked"),
            Wanted::Copies(_) => {
                let random = &mut random_source(self.seed, self.earlier_results + number);
                shuffle(puzzle, random)
            }
        }
    }
}
