//! Where a stream's work comes from.

use crate::base::error::Error;
use crate::formats::text::Entry;
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Solver};

/// One item of a [stream](Solver::stream): a puzzle, with whatever you want to get back beside its
/// answer.
pub trait Job: Send {
    /// The puzzle. An error, as for a line that could not be read, takes the place of the answer.
    fn puzzle(&self) -> Result<&Puzzle, Error>;
}

impl Job for Puzzle {
    #[inline]
    fn puzzle(&self) -> Result<&Puzzle, Error> {
        Ok(self)
    }
}

impl Job for Entry {
    #[inline]
    fn puzzle(&self) -> Result<&Puzzle, Error> {
        Ok(&self.puzzle)
    }
}

impl<J: Job + Sync> Job for &J {
    #[inline]
    fn puzzle(&self) -> Result<&Puzzle, Error> {
        J::puzzle(self)
    }
}

impl<J: Job, E: Clone + Into<Error> + Send> Job for Result<J, E> {
    #[inline]
    fn puzzle(&self) -> Result<&Puzzle, Error> {
        self.as_ref()
            .map_err(|error| error.clone().into())?
            .puzzle()
    }
}

/// What a stream gives back for one job.
pub type Reply = Result<Answer, Error>;

/// What a source has to give.
pub enum Supply<J> {
    Jobs(Vec<J>),
    /// More may come, as down a pipe.
    NoneAtHand,
    Ended,
}

/// Whether the caller can afford to wait for jobs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Waiting {
    Allowed,
    Forbidden,
}

pub trait Source: Send {
    type Job: Job;

    /// The next few jobs. If waiting is allowed, it can wait a moment for them, but must then
    /// return, so that the stream can see whether it has been stopped.
    fn take(&mut self, waiting: Waiting) -> Supply<Self::Job>;

    /// Whether one `take` is sure to give all the jobs. This is asked before any is taken, and must not
    /// wait.
    fn is_one_chunk(&mut self) -> bool;
}

/// A source that waits for as long as its iterator does.
pub struct Iterated<'a, I> {
    pub solver: &'a Solver,
    pub jobs: I,
}

impl<I: Iterator<Item: Job> + Send> Source for Iterated<'_, I> {
    type Job = I::Item;

    fn take(&mut self, waiting: Waiting) -> Supply<I::Item> {
        // An iterator that promises no item may block, as a channel does.
        if waiting == Waiting::Forbidden && self.jobs.size_hint().0 == 0 {
            return Supply::NoneAtHand;
        }
        let mut chunk = Vec::new();
        for job in &mut self.jobs {
            let size = self.solver.chunk_size(&job);
            chunk.reserve(size.saturating_sub(chunk.len()));
            chunk.push(job);
            if chunk.len() >= size {
                break;
            }
        }
        if chunk.is_empty() {
            Supply::Ended
        } else {
            Supply::Jobs(chunk)
        }
    }

    fn is_one_chunk(&mut self) -> bool {
        matches!(self.jobs.size_hint(), (_, Some(..=1)))
    }
}
