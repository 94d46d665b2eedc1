//! The one checked entry to the engines, for a puzzle or a stream of them.

mod answer;
pub mod decode;
mod dispatch;
mod engine;
pub mod generate;
pub mod grade;
mod list;
mod long_count;
mod outcome;
mod reading;
mod schedule;
mod second_opinion;
pub mod sets;
mod smallest;
mod stats;
mod stream;
#[cfg(test)]
mod tests;
mod threads;

use std::num::NonZeroUsize;
use std::sync::Arc;

pub(crate) use self::answer::verify;
pub use self::answer::{Answer, Goal};
use self::dispatch::Search;
pub use self::engine::Engine;
pub(crate) use self::engine::Kind;
pub use self::outcome::{Count, Outcome, SolveError};
use self::schedule::Schedule;
pub(crate) use self::second_opinion::{MAX_CONFLICTS, Opinion, UNCONFIRMED};
pub use self::stats::Stats;
pub use self::stream::Job;
#[cfg(feature = "cli")]
pub(crate) use self::stream::{Reply, Source, Supply};
use self::threads::IdleThreads;
#[cfg(feature = "cli")]
pub(crate) use self::threads::thread_count;
use crate::backtrack::Direct;
use crate::backtrack::candidates::Step;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter, Observer, Silent};
use crate::base::wording::{Setting, message};
use crate::encode::numbering::Numbering;
use crate::encode::via_sat::{ReusedSolver, SatOptions};
use crate::encode::{EncodeOptions, Extra, Reduce};
use crate::puzzle::Puzzle;
use crate::sat::cnf::Formula;

/// What is measured of each search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measured {
    Nothing,
    /// Without the counters that would cost time.
    Time,
    TimeAndWork,
}

impl Measured {
    fn is_timed(self) -> bool {
        self != Self::Nothing
    }

    fn is_counted(self) -> bool {
        self == Self::TimeAndWork
    }
}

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
    pub(crate) stats: Measured,
    threads: Option<NonZeroUsize>,
    /// Those of the stream that this solver is working for.
    idle_threads: Option<Arc<IdleThreads>>,
    /// That of `auto`, for a puzzle and a number of solutions.
    schedule: fn(&Puzzle, u64) -> Schedule,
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
            stats: Measured::Nothing,
            threads: None,
            idle_threads: None,
            schedule: Schedule::of,
        }
    }

    /// Limits each puzzle.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// Changes the size past which a formula is refused, 50 million clauses by default.
    pub fn max_clauses(self, max_clauses: u64) -> Self {
        Self {
            max_clauses,
            ..self
        }
    }

    /// Sets the threads for a batch, and for counting many thousands of solutions of one classic puzzle.
    /// The default is one for each core. Without the `threads` feature there is always one.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Whether each [`Answer`] is to have its [`Stats`]. A batch is then solved one puzzle at a time,
    /// and counting slows varisat, so use [`compare`](crate::compare) to measure.
    pub fn stats(self, is_wanted: bool) -> Self {
        Self {
            stats: if is_wanted {
                Measured::TimeAndWork
            } else {
                Measured::Nothing
            },
            ..self
        }
    }

    /// Adds clauses of your own to every puzzle's, in the dense numbering. Numbers past the cells'
    /// are your own auxiliaries. `auto` then picks SAT, and for a direct engine it is an error.
    pub fn extra_clauses(self, extra: Formula) -> Result<Self, Error> {
        self.extra_clauses_in(Numbering::Dense, extra)
    }

    /// As [`Self::extra_clauses`], in any numbering. Several calls must use the same one.
    pub fn extra_clauses_in(
        self,
        numbering: Numbering,
        mut formula: Formula,
    ) -> Result<Self, Error> {
        let options = match self.engine.0 {
            Kind::Auto => SatOptions::default().reduce(Reduce::Singles),
            Kind::Sat(options) => options,
            Kind::Direct(_) => {
                let (engine, sat) = (self.engine, Setting::Engine.at("sat"));
                let message = message![
                    format!("{engine} cannot take "),
                    Setting::ExtraClauses,
                    "; use ",
                    sat
                ];
                return Err(ErrorKind::Unsupported.because(message));
            }
        };
        if let Some(earlier) = &options.extra {
            if earlier.numbering != numbering {
                return Err(ErrorKind::Invalid.because(format!(
                    "the earlier clauses are in the {} numbering",
                    earlier.numbering
                )));
            }
            earlier.formula.write_to(&mut formula);
        }
        let extra = Some(Extra { formula, numbering }.into());
        Ok(Self {
            engine: Engine(Kind::Sat(SatOptions { extra, ..options })),
            ..self
        })
    }

    /// Finds a solution: always the same one for the same puzzle and engine. Only `sat:reuse` may
    /// give another in a batch.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, SolveError> {
        Ok(self.answer(puzzle, Goal::First)?.outcome())
    }

    /// Finds the solution that is smallest when read row by row.
    pub fn smallest(&self, puzzle: &Puzzle) -> Result<Outcome, SolveError> {
        Ok(self.answer(puzzle, Goal::Smallest)?.outcome())
    }

    /// Counts solutions, and stops at `limit`. A limit of 2 tells whether a puzzle is unique.
    pub fn count(&self, puzzle: &Puzzle, limit: u64) -> Result<Count, SolveError> {
        match limit {
            0 => Ok(Count::AtLeast(0)),
            _ => Ok(self.answer(puzzle, Goal::Count(limit))?.count()),
        }
    }

    /// Gives what [`Self::solve`] would for each puzzle, much faster if they are many.
    pub fn solve_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome, SolveError>> {
        self.answer_all(puzzles, Goal::First, Answer::outcome)
    }

    /// Gives what [`Self::count`] would for each puzzle, much faster if they are many.
    pub fn count_all(&self, puzzles: &[Puzzle], limit: u64) -> Vec<Result<Count, SolveError>> {
        match limit {
            0 => vec![Ok(Count::AtLeast(0)); puzzles.len()],
            _ => self.answer_all(puzzles, Goal::Count(limit), Answer::count),
        }
    }

    /// The general form of [`Self::solve`], [`Self::smallest`] and [`Self::count`], with all that the
    /// search found out.
    pub fn answer(&self, puzzle: &Puzzle, goal: Goal) -> Result<Answer, Error> {
        self.answer_on(puzzle, goal, &mut Meter::start(&self.budget))
    }

    /// Answers on a meter that is already running, in place of this solver's budget.
    pub(crate) fn answer_on(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Answer, Error> {
        self.answer_reusing(puzzle, goal, meter, &mut ReusedSolver::default())
    }

    /// Answers one of a series of puzzles, with the solver that `sat:reuse` has kept from the others.
    pub(crate) fn answer_reusing(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        meter: &mut Meter,
        reused: &mut ReusedSolver,
    ) -> Result<Answer, Error> {
        // Even to a limit of 1, a count could have to say that there is none.
        self.engine.accept(
            puzzle,
            if goal == Goal::First {
                1
            } else {
                goal.limit().max(2)
            },
        )?;
        if let Some(unread) = puzzle.leftovers() {
            return self.answer_with_leftovers(puzzle, unread, goal, meter);
        }
        meter.wants_counters = self.stats.is_counted();
        match goal {
            Goal::Smallest => self.find_smallest(puzzle, meter, reused),
            Goal::First | Goal::Count(_) => self.search(puzzle, goal.limit(), meter, reused),
        }
    }

    /// Finds a solution while an observer watches. The engine must have accepted the puzzle.
    pub(crate) fn observe(
        &self,
        puzzle: &Puzzle,
        observer: &mut impl Observer<Step>,
    ) -> Result<Answer, Error> {
        Search::new(self, puzzle, 1, &mut ReusedSolver::default())
            .run(&mut Meter::start(&self.budget), observer)
    }

    fn search(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        meter: &mut Meter,
        reused: &mut ReusedSolver,
    ) -> Result<Answer, Error> {
        let answer = Search::new(self, puzzle, limit, reused).run(meter, &mut Silent)?;
        self.confirm(puzzle, answer)
    }

    #[inline]
    fn uses_fast(&self, puzzle: &Puzzle) -> bool {
        matches!(self.engine.0, Kind::Auto | Kind::Direct(Direct::Fast))
            && puzzle.as_classic().is_some()
    }
}
