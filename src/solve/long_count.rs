//! Counting very many solutions of one classic puzzle: in no order, and on every idle thread.
//!
//! A *board* is a partly filled grid that is still to be searched. A guess splits a board: the
//! search goes on with one branch, and puts the other on a stack of *pending* boards. Taking one
//! branch at a time finds the solutions *in order*. A count needs no order, so the engine `fast`
//! can work on hundreds of boards side by side, each in a *lane* of the processor's vectors. A
//! *pass* is one turn of that work: it deduces in every lane, and guesses in those that are stuck.
//!
//! A stack of boards is a task for the [`Pool`]. A task that has run for a while, and finds that no
//! other is waiting for a thread, gives every second pending board to a new one. The oldest boards hold
//! the most work, so this is fairer than cutting the stack in the middle. All tasks add to one total.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::answer::Answer;
use super::pool::{Pool, Worker};
use super::threads::IdleThreads;
use crate::backtrack::fast::{self, Board, Census};
use crate::base::search::{Alarm, Halt, Meter};
use crate::check::first_rejected;
use crate::puzzle::{ClassicCells, Grid, Puzzle};

/// The number of solutions that are found in order before this way of counting is used. Most
/// puzzles have fewer, and it takes several passes before every lane has a board.
pub const FOUND_IN_ORDER: u64 = 1_000;

/// The number of passes between a task's offers to share its boards. They take some twenty times as
/// long as starting a thread does.
const PASSES_BEFORE_SHARING: u32 = 100;

/// What the tasks share.
struct Total<'a> {
    puzzle: &'a Puzzle,
    limit: u64,
    solutions: AtomicU64,
    /// Every solution is checked against the rules. This is the first that failed, which is a bug.
    rejected: OnceLock<Grid>,
}

/// Counts the solutions from the start, up to `limit`. `answer` comes from the search in order. Its
/// count is updated, and it keeps the first two solutions, which that search stored in it.
pub fn count(
    answer: &mut Answer,
    puzzle: &Puzzle,
    limit: u64,
    idle: &IdleThreads,
    alarm: &Alarm,
) -> Result<(), Halt> {
    let start = fast::start(puzzle.as_classic().expect("only `fast` counts this way"));
    Total::new(puzzle, limit).count_from(start, answer, idle, alarm)
}

impl<'a> Total<'a> {
    fn new(puzzle: &'a Puzzle, limit: u64) -> Self {
        Self {
            puzzle,
            limit,
            solutions: AtomicU64::new(0),
            rejected: OnceLock::new(),
        }
    }

    fn count_from(
        self,
        start: Board,
        answer: &mut Answer,
        idle: &IdleThreads,
        alarm: &Alarm,
    ) -> Result<(), Halt> {
        let pool = Pool {
            idle,
            // A result says only how its task ended, so any number of them may wait.
            ahead_per_thread: usize::MAX,
            run: &|boards, worker| {
                let counter = &mut Counter {
                    total: &self,
                    worker,
                    meter: Meter::under(worker.alarm),
                    passes_alone: 0,
                };
                fast::search_unordered(boards, counter)
            },
        };
        let end = pool.work_through(vec![vec![start]], alarm, &mut |end| end);
        if let Some(grid) = self.rejected.into_inner() {
            return Err(answer.reject(&grid));
        }
        let total = self.solutions.into_inner();
        assert!(
            end.is_err() || total >= answer.count,
            "the count in no order missed solutions"
        );
        answer.count = answer.count.max(total).min(self.limit);
        if answer.count == self.limit {
            Err(Halt::Enough)
        } else {
            end
        }
    }
}

/// One task's part of the count.
struct Counter<'a> {
    total: &'a Total<'a>,
    worker: &'a Worker<'a, Vec<Board>>,
    meter: Meter,
    passes_alone: u32,
}

impl Census for Counter<'_> {
    /// The search calls this after each pass, with that pass's solutions and guesses. Once the total
    /// has reached the limit, or a solution is wrong, every task ends with `Halt::Enough`.
    fn take(
        &mut self,
        solutions: &[ClassicCells],
        guesses: u64,
        pending: &mut Vec<Board>,
    ) -> Result<(), Halt> {
        let total = self.total;
        if let Some(grid) = first_rejected(total.puzzle, solutions) {
            total.rejected.get_or_init(|| grid);
        }
        let found = solutions.len() as u64;
        let so_far = total.solutions.fetch_add(found, Relaxed) + found;
        if so_far >= total.limit || total.rejected.get().is_some() {
            return Err(Halt::Enough);
        }
        self.meter.step_by(guesses)?;
        self.passes_alone += 1;
        if self.passes_alone == PASSES_BEFORE_SHARING {
            self.passes_alone = 0;
            if !pending.is_empty() && !self.worker.is_a_task_waiting() {
                self.worker
                    .spawn(pending.iter().copied().step_by(2).collect());
                *pending = pending.iter().copied().skip(1).step_by(2).collect();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;
    use std::ops::ControlFlow;
    use std::thread;
    use std::time::Duration;

    use super::*;
    use crate::base::error::ErrorKind;
    use crate::base::search::{Budget, GaveUp};
    use crate::puzzle::Rules;
    use crate::solve::{Count, Goal, Solver};
    use crate::testing::puzzle;

    fn on_threads(threads: usize) -> Solver {
        Solver::default().threads(NonZeroUsize::new(threads).unwrap())
    }

    #[test]
    fn it_answers_as_a_count_in_order_does_on_any_threads() {
        let limit = 400_000;
        // A solver that keeps counters always counts in order.
        let in_order = Solver::default().stats(true);
        let puzzles = Vec::from_iter((0..20).map(|seed| puzzle(&Rules::classic(), seed, 28, 0).0));
        let mut counts = Vec::new();
        for puzzle in &puzzles {
            let expected = in_order.answer(puzzle, Goal::Count(limit)).unwrap();
            for solver in [1, 2, 7].map(on_threads) {
                let answer = solver.answer(puzzle, Goal::Count(limit)).unwrap();
                assert_eq!(answer.count(), expected.count());
                assert!(answer.solutions().eq(expected.solutions()));
                // A count that just reaches its limit does not say that there are no more.
                assert_eq!(
                    solver.count(puzzle, expected.count),
                    Ok(Count::AtLeast(expected.count))
                );
            }
            counts.push(Ok(expected.count()));
        }
        assert!(
            counts
                .iter()
                .any(|count| matches!(count, Ok(Count::Exactly(50_000..))))
        );
        assert!(counts.contains(&Ok(Count::AtLeast(limit))));
        assert_eq!(on_threads(3).count_all(&puzzles, limit), counts);
    }

    #[test]
    fn a_budget_stops_every_thread() {
        let caller = thread::current().id();
        let cancelled = Budget::default().on_progress(move |progress| {
            assert_eq!(thread::current().id(), caller);
            if progress.steps > 200_000 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let timed = Budget::default().timeout(Duration::from_millis(50));
        for (budget, reason) in [(cancelled, GaveUp::Interrupted), (timed, GaveUp::Time)] {
            let count = on_threads(4)
                .budget(budget)
                .count(&Puzzle::empty(Rules::classic()), u64::MAX);
            assert_eq!(count, Ok(Count::GaveUp(reason)));
        }
    }

    #[test]
    fn a_wrong_solution_is_an_error() {
        // Solutions of the empty grid, judged against another puzzle.
        let (puzzle, solution) = puzzle(&Rules::classic(), 1, 50, 0);
        let idle = IdleThreads::default();
        let mut answer = Answer {
            solution: Some(solution),
            ..Answer::NOTHING_FOUND
        };
        let start = fast::start(&[0; 81]);
        let end =
            Total::new(&puzzle, u64::MAX).count_from(start, &mut answer, &idle, &Alarm::default());
        assert_eq!(
            answer.close(&puzzle, end).unwrap_err().kind(),
            ErrorKind::Internal
        );
    }
}
