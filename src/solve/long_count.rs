//! Counting very many solutions of one classic puzzle: in no order, and on every idle thread.
//!
//! A *board* is a partly filled grid that is still to be searched. A guess splits a board: the
//! search goes on with one branch, and puts the other on a stack of *pending* boards. Taking one
//! branch at a time finds the solutions *in order*. A count needs no order, so the engine `fast`
//! can work on hundreds of boards side by side, each in a *lane* of the processor's vectors. A
//! *pass* is one turn of that work: it deduces in every lane, and guesses in those that are stuck.
//!
//! A thread that has searched for a while, and finds that one more thread may run, starts a
//! *helper* thread and gives it every second pending board. The oldest boards hold the most work,
//! so this is fairer than cutting the stack in the middle. A helper shares its boards likewise, and
//! ends when it has none left. So there is no queue of work for threads to wait at.
//!
//! The *meter* counts guesses and time against the user's budget. Only the *caller*, the thread
//! that began the count, has it.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::thread::{self, Scope, Thread};
use std::time::Duration;

use super::answer::Answer;
use super::threads::{IdleThreads, Loan};
use crate::backtrack::fast::{self, Board, Census};
use crate::base::search::{GaveUp, Halt, Meter};
use crate::check::first_rejected;
use crate::puzzle::{ClassicCells, Grid, Puzzle};

/// The number of solutions that are found in order before this way of counting is used. Most
/// puzzles have fewer, and it takes several passes before every lane has a board.
pub const FOUND_IN_ORDER: u64 = 1_000;

/// The number of passes between a thread's attempts to start a helper. They take some twenty times
/// as long as starting a thread does.
const PASSES_BEFORE_SHARING: u32 = 100;

/// What the threads share.
struct Team<'a> {
    puzzle: &'a Puzzle,
    limit: u64,
    /// How many more threads may run. Each helper holds a [`Loan`] of one of those places.
    idle: &'a IdleThreads,
    caller: Thread,
    solutions: AtomicU64,
    /// The guesses that have not yet been added to the meter.
    guesses: AtomicU64,
    /// How many helper threads are running.
    helpers: AtomicU64,
    is_stopped: AtomicBool,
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
    meter: &mut Meter,
) -> Result<(), Halt> {
    let start = fast::start(puzzle.as_classic().expect("only `fast` counts this way"));
    Team::new(puzzle, limit, idle).run(start, answer, meter)
}

impl<'a> Team<'a> {
    fn new(puzzle: &'a Puzzle, limit: u64, idle: &'a IdleThreads) -> Self {
        Self {
            puzzle,
            limit,
            idle,
            caller: thread::current(),
            solutions: AtomicU64::new(0),
            guesses: AtomicU64::new(0),
            helpers: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
            rejected: OnceLock::new(),
        }
    }

    fn run(self, start: Board, answer: &mut Answer, meter: &mut Meter) -> Result<(), Halt> {
        let end = thread::scope(|scope| {
            let _stop = OnDrop(|| self.is_stopped.store(true, Relaxed));
            fast::search_unordered(vec![start], &mut Counter::new(&self, scope, Some(meter)))?;
            self.wait_for_helpers(meter)
        });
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

    fn wait_for_helpers(&self, meter: &mut Meter) -> Result<(), Halt> {
        // While the caller only waits, another helper may run in its place.
        let _rest = self.idle.rest();
        while self.helpers.load(Relaxed) > 0 {
            thread::park_timeout(Duration::from_millis(1));
            self.charge(meter)?;
        }
        Ok(())
    }

    /// Adds all threads' new guesses to the meter, and fails if the budget is spent. The meter may
    /// also report progress, which therefore happens only on the caller's thread.
    fn charge(&self, meter: &mut Meter) -> Result<(), GaveUp> {
        meter.step_by(self.guesses.swap(0, Relaxed))
    }
}

/// One thread's part of the count.
struct Counter<'s, 'e, 'm> {
    team: &'e Team<'e>,
    scope: &'s Scope<'s, 'e>,
    /// Only the caller's thread has the meter.
    meter: Option<&'m mut Meter>,
    passes_alone: u32,
}

impl<'s, 'e, 'm> Counter<'s, 'e, 'm> {
    fn new(team: &'e Team<'e>, scope: &'s Scope<'s, 'e>, meter: Option<&'m mut Meter>) -> Self {
        Self {
            team,
            scope,
            meter,
            passes_alone: 0,
        }
    }

    /// Starts a helper, and gives it every second pending board.
    fn share(&self, pending: &mut Vec<Board>, loan: Loan<'e>) {
        let Self { team, scope, .. } = *self;
        let given: Vec<Board> = pending.iter().copied().step_by(2).collect();
        team.helpers.fetch_add(1, Relaxed);
        let leave = OnDrop(move || {
            team.helpers.fetch_sub(1, Relaxed);
            team.caller.unpark();
        });
        let help = move || {
            // Both are dropped when the helper ends, however it does.
            let _loan = loan;
            let _leave = leave;
            // If the search ends early, the team's shared fields say why.
            let _ = fast::search_unordered(given, &mut Counter::new(team, scope, None));
        };
        // If the system refuses a thread, this one keeps all of its boards.
        if thread::Builder::new().spawn_scoped(scope, help).is_ok() {
            *pending = pending.iter().copied().skip(1).step_by(2).collect();
        }
    }
}

impl Census for Counter<'_, '_, '_> {
    /// The search calls this after each pass, with that pass's solutions and guesses. Whatever the
    /// cause, `Halt::Enough` ends this thread's search, and [`Team::run`] works out the result.
    fn take(
        &mut self,
        solutions: &[ClassicCells],
        guesses: u64,
        pending: &mut Vec<Board>,
    ) -> Result<(), Halt> {
        let team = self.team;
        if let Some(grid) = first_rejected(team.puzzle, solutions) {
            team.rejected.get_or_init(|| grid);
        }
        let found = solutions.len() as u64;
        let total = team.solutions.fetch_add(found, Relaxed) + found;
        team.guesses.fetch_add(guesses, Relaxed);
        if total >= team.limit || team.rejected.get().is_some() || team.is_stopped.load(Relaxed) {
            return Err(Halt::Enough);
        }
        if let Some(meter) = &mut self.meter {
            team.charge(meter)?;
        }
        self.passes_alone += 1;
        if self.passes_alone == PASSES_BEFORE_SHARING {
            self.passes_alone = 0;
            if !pending.is_empty()
                && let Some(loan) = team.idle.borrow()
            {
                self.share(pending, loan);
            }
        }
        Ok(())
    }
}

/// Calls a function when it is dropped. That happens even on a panic, so no thread is left waiting
/// for one that has gone.
struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;
    use std::ops::ControlFlow;

    use super::*;
    use crate::base::error::ErrorKind;
    use crate::base::search::Budget;
    use crate::puzzle::Rules;
    use crate::solve::{Count, Goal, Solver};
    use crate::testing::{puzzle, unlimited};

    fn on_threads(threads: usize) -> Solver {
        Solver::default().threads(NonZeroUsize::new(threads).unwrap())
    }

    #[test]
    fn it_answers_as_a_count_in_order_does_on_any_threads() {
        let limit = 400_000;
        // A solver that keeps counters always counts in order.
        let in_order = Solver::default().stats(true);
        let puzzles = Vec::from_iter((0..12).map(|seed| puzzle(&Rules::classic(), seed, 30, 0).0));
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
        let end = Team::new(&puzzle, u64::MAX, &idle).run(
            fast::start(&[0; 81]),
            &mut answer,
            &mut unlimited(),
        );
        assert_eq!(
            answer.close(&puzzle, end).unwrap_err().kind(),
            ErrorKind::Internal
        );
    }
}
