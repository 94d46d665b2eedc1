//! Answering a stream of puzzles on several threads, in input order and bounded memory.
//!
//! A *job* is a puzzle to answer, and a *chunk* is some jobs in a row. Each `worker` takes a chunk
//! from the `queue`, answers it, and gives it back to be delivered. The queue gets its chunks from
//! a `source`.

mod queue;
mod source;
mod worker;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::thread;

use self::queue::{Deliver, Queue};
use self::source::Iterated;
pub use self::source::{Job, Source};
#[cfg(feature = "cli")]
pub use self::source::{Reply, Supply, Waiting};
use self::worker::Worker;
use super::threads::{IdleThreads, thread_count};
use super::{Answer, Goal, SolveError, Solver};
use crate::base::error::Error;
use crate::base::search::GaveUp;
use crate::puzzle::Puzzle;

/// Classic puzzles take microseconds, so they go in chunks that are worth taking a lock for.
const CLASSIC_CHUNK_SIZE: usize = 256;

impl Solver {
    /// Answers any number of puzzles in constant memory, as fast as [`Self::solve_all`], and
    /// delivers the answers in order. It ends when the jobs do, when `deliver` breaks, or on an
    /// interrupt, after which the jobs already taken are still delivered.
    ///
    /// Classic puzzles are taken some hundreds at a time, so do not make the next job wait for the
    /// last one's answer. An iterator that blocks holds back only the chunk being filled, but the
    /// call cannot return before its `next` does. A panic in any thread ends the stream, and
    /// reaches the caller.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudolab::{Goal, ReadOptions, Reader, Solver};
    ///
    /// let text = ".413.3..4.31..4.\nno puzzle\n1..4.4..4..1.1..\n";
    /// let reader = Reader::new(text.as_bytes(), ReadOptions::default().size(4));
    /// let mut lines = Vec::new();
    /// Solver::default().stream(reader, Goal::Count(10), |_job, answer| {
    ///     lines.push(answer.map_or("invalid".into(), |answer| answer.count().to_string()));
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(lines, ["1", "invalid", "2"]);
    /// ```
    pub fn stream<J: Job>(
        &self,
        jobs: impl IntoIterator<Item = J, IntoIter: Send>,
        goal: Goal,
        mut deliver: impl FnMut(&J, Result<Answer, Error>) -> ControlFlow<()> + Send,
    ) {
        let source = Iterated {
            solver: self,
            jobs: jobs.into_iter().fuse(),
        };
        self.stream_chunks(source, goal, &mut |jobs, replies| {
            for (job, reply) in jobs.iter().zip(replies) {
                deliver(job, std::mem::replace(reply, Ok(Answer::NOTHING_FOUND)))?;
            }
            ControlFlow::Continue(())
        });
    }

    /// How many jobs a source should hand over at once, starting with this one. Slow puzzles go
    /// singly, so that the threads share them evenly and each answer comes out when it is found.
    #[inline]
    pub(crate) fn chunk_size(&self, first: &impl Job) -> usize {
        if first.puzzle().is_ok_and(|puzzle| self.uses_lanes(puzzle)) {
            CLASSIC_CHUNK_SIZE
        } else {
            1
        }
    }

    /// As [`Self::stream`], for a source that can say whether more is at hand.
    pub(crate) fn stream_chunks<S: Source>(
        &self,
        mut source: S,
        goal: Goal,
        deliver: Deliver<'_, S::Job>,
    ) {
        let is_closed = Arc::default();
        // One chunk needs one worker. The other threads are started only if a hard puzzle wants them.
        let threads = thread_count(self.threads.wanted);
        let workers = if threads > 1 && source.is_one_chunk() {
            1
        } else {
            threads
        };
        let idle = Arc::new(IdleThreads::beside_the_caller(threads - workers + 1));
        let mut solver = self.clone();
        solver.budget = solver.budget.abandon_on(Arc::clone(&is_closed));
        solver.threads.of_stream = Some(Arc::clone(&idle));

        let queue = &Queue::new(source, deliver, &solver.budget, is_closed);
        let work = || {
            let _guard = CloseOnPanic(queue);
            Worker::new(&solver, goal, queue).run(&idle);
        };
        match workers {
            1 => work(),
            _ => thread::scope(|scope| {
                for _ in 1..workers {
                    // If the system refuses a thread, the others do its share.
                    if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                        break;
                    }
                }
                work();
            }),
        }
    }

    /// Gives a result for every puzzle. Those that an interrupt kept from being started gave up.
    pub(super) fn answer_all<T: Send>(
        &self,
        puzzles: &[Puzzle],
        goal: Goal,
        convert: fn(&Answer) -> T,
    ) -> Vec<Result<T, SolveError>> {
        let mut results = Vec::with_capacity(puzzles.len());
        self.stream(puzzles, goal, |_, reply| {
            let result = reply.map(|answer| convert(&answer));
            results.push(result.map_err(SolveError::from));
            ControlFlow::Continue(())
        });
        let interrupted = Answer::halted(GaveUp::Interrupted.into());
        results.resize_with(puzzles.len(), || Ok(convert(&interrupted)));
        results
    }
}

/// A worker that panics never delivers its chunk, and the others would wait for it for ever.
struct CloseOnPanic<'a, 'q, S: Source>(&'a Queue<'q, S>);

impl<S: Source> Drop for CloseOnPanic<'_, '_, S> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close();
        }
    }
}
