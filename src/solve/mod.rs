//! The one checked entry to the engines, for a puzzle or a stream of them.

mod answer;
mod dispatch;
mod engine;
mod second_opinion;
mod smallest;
mod stream;
#[cfg(test)]
mod tests;
mod worker;

use std::num::NonZeroUsize;
use std::time::Instant;

use self::answer::Tally;
pub(crate) use self::answer::{Answer, Details, Goal, verify};
pub use self::answer::{Count, Outcome, SolveError};
use self::dispatch::Run;
pub use self::engine::Engine;
pub(crate) use self::engine::Kind;
pub(crate) use self::stream::{Job, Reply, Source};
use crate::check::clashes;
use crate::encode::EncodeOptions;
use crate::puzzle::Puzzle;
use crate::search::{Budget, Meter};
use crate::via_sat::Kept;

/// An engine with a budget. Every solution that it finds or counts has passed
/// [`check`](crate::check()). The default is `auto`, without limits.
///
/// ```
/// use sudolab::{Count, Outcome, Puzzle, Solver};
///
/// let puzzle: Puzzle = "1...\n..1.\n.1..\n...1".parse()?;
/// let solver = Solver::new("dlx".parse()?);
/// assert!(matches!(solver.solve(&puzzle)?, Outcome::Solved(_)));
/// assert_eq!(solver.count(&puzzle, 1000)?, Count::Exactly(18));
/// assert_eq!(solver.count(&puzzle, 2)?, Count::AtLeast(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    pub(crate) engine: Engine,
    pub(crate) budget: Budget,
    pub(crate) max_clauses: u64,
    /// Every answer is to have its time and counters, at some cost in speed.
    pub(crate) wants_details: bool,
    threads: Option<NonZeroUsize>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new(Engine::default())
    }
}

impl Solver {
    /// A solver without limits.
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            budget: Budget::default(),
            max_clauses: EncodeOptions::DEFAULT_MAX_CLAUSES,
            wants_details: false,
            threads: None,
        }
    }

    /// Limits each puzzle.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Changes the size past which a formula is refused, 50 million clauses by default.
    pub fn max_clauses(self, max_clauses: u64) -> Self {
        Self { max_clauses, ..self }
    }

    /// Sets the threads for a batch. The default is one for each core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Finds a solution: always the same one for the same puzzle and engine. Only `sat:reuse` may
    /// give another in a batch.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, SolveError> {
        self.answer(puzzle, Goal::First).map(Answer::into_outcome)
    }

    /// Finds the solution that is smallest when read row by row.
    pub fn smallest(&self, puzzle: &Puzzle) -> Result<Outcome, SolveError> {
        self.answer(puzzle, Goal::Smallest).map(Answer::into_outcome)
    }

    /// Counts solutions, and stops at `limit`. A limit of 2 tells whether a puzzle is unique.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<Count, SolveError> {
        match limit {
            0 => Ok(Count::AtLeast(0)),
            _ => self.answer(puzzle, Goal::Count(limit)).map(|answer| answer.to_count()),
        }
    }

    /// Gives what [`Self::solve`] would for each puzzle, much faster if they are many.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome, SolveError>> {
        self.answer_all(puzzles, Goal::First, Answer::into_outcome)
    }

    /// Gives what [`Self::count`] would for each puzzle, much faster if they are many.
    pub fn count_all(&self, puzzles: &[Puzzle], limit: u64) -> Vec<Result<Count, SolveError>> {
        match limit {
            0 => vec![Ok(Count::AtLeast(0)); puzzles.len()],
            _ => self.answer_all(puzzles, Goal::Count(limit), |answer| answer.to_count()),
        }
    }

    pub(crate) fn answer(&self, puzzle: &Puzzle, goal: Goal) -> Result<Answer, SolveError> {
        self.answer_on(puzzle, goal, &mut Meter::start(&self.budget))
    }

    /// Answers on a meter that is already running, in place of this solver's budget.
    pub(crate) fn answer_on(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Answer, SolveError> {
        self.answer_keeping(puzzle, goal, meter, &mut Kept::default())
    }

    /// Answers one of a series of puzzles, with what `sat:reuse` has kept from the others.
    pub(crate) fn answer_keeping(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        meter: &mut Meter,
        kept: &mut Kept,
    ) -> Result<Answer, SolveError> {
        self.engine.0.accept(puzzle)?;
        meter.wants_counters = self.wants_details;
        match goal {
            Goal::Smallest => self.find_smallest(puzzle, meter, kept),
            Goal::First | Goal::Count(_) => self.search(puzzle, goal.limit(), meter, kept),
        }
    }

    fn search(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        meter: &mut Meter,
        kept: &mut Kept,
    ) -> Result<Answer, SolveError> {
        let mut run = Run { tally: Tally::new(puzzle, limit), details: Details::default(), kept };
        // `fast` finds a clash before its first guess, sooner than the checker would.
        if !self.uses_fast(puzzle) && !clashes(puzzle.rules(), puzzle.givens()).is_empty() {
            return run.tally.finish(Ok(()), run.details);
        }
        let start = Instant::now();
        let end = self.dispatch(&self.engine.0, &mut run, meter)?;
        let answer = run
            .tally
            .finish(end, Details { time: start.elapsed(), counters: meter.counters, ..run.details })?;
        self.second_opinion(puzzle, answer)
    }

    fn uses_fast(&self, puzzle: &Puzzle) -> bool {
        matches!(self.engine.0, Kind::Auto | Kind::Fast) && puzzle.as_classic().is_some()
    }
}
