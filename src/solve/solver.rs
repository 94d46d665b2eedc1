//! [`Solver`]: its settings, and the questions that it answers about one puzzle.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::answer::{Answer, Goal};
use super::engines::{Engine, SatEngine, SatOptions};
use super::outcome::{Count, Outcome, SolveError};
use super::threads::Threads;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::base::wording::{Setting, message};
use crate::encode::numbering::Numbering;
use crate::encode::via_sat::ReusedSolver;
use crate::encode::{Extra, Reduce};
use crate::puzzle::Puzzle;
use crate::sat::cnf::Formula;

/// What is measured of each search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measured {
    Nothing,
    /// The time, and only those counters that cost no time.
    Time,
    TimeAndWork,
}

impl Measured {
    pub(super) fn is_timed(self) -> bool {
        self != Self::Nothing
    }

    pub(super) fn is_counted(self) -> bool {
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
    pub(crate) stats: Measured,
    pub(super) threads: Threads,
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
            stats: Measured::Nothing,
            threads: Threads::default(),
        }
    }

    /// Limits each puzzle. An earlier limit on clauses stays, unless this budget has its own.
    pub fn budget(mut self, budget: Budget) -> Self {
        self.budget = budget.replacing(&self.budget);
        self
    }

    /// Changes the size past which a formula is refused, 50 million clauses by default.
    pub fn max_clauses(mut self, max_clauses: u64) -> Self {
        self.budget = self.budget.max_clauses(max_clauses);
        self
    }

    /// Sets the threads for a batch, for a long count, and for a puzzle that `auto` finds hard. No answer
    /// depends on their number. The default is one for each core, and without the `threads` feature there
    /// is always one.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads.wanted = Some(threads);
        self
    }

    /// For a caller that measures a search, or that has shared out the cores itself.
    pub(crate) fn on_one_thread(self) -> Self {
        self.threads(NonZeroUsize::MIN)
    }

    /// Whether each [`Answer`] is to have its [`Stats`](crate::Stats). A batch is then solved one
    /// puzzle at a time, and counting slows varisat, so use [`compare`](crate::compare) to measure.
    pub fn stats(mut self, is_wanted: bool) -> Self {
        self.stats = if is_wanted {
            Measured::TimeAndWork
        } else {
            Measured::Nothing
        };
        self
    }

    /// Adds clauses of your own to every puzzle's, in the dense numbering. Numbers past the cells'
    /// are your own auxiliaries. `auto` then picks SAT, and for an engine without a formula it is
    /// an error.
    pub fn extra_clauses(self, extra: Formula) -> Result<Self, Error> {
        self.extra_clauses_in(Numbering::Dense, extra)
    }

    /// As [`Self::extra_clauses`], in any numbering. Several calls must use the same one.
    pub fn extra_clauses_in(
        mut self,
        numbering: Numbering,
        mut formula: Formula,
    ) -> Result<Self, Error> {
        let mut sat = if let Some(sat) = self.engine.method_as::<SatEngine>() {
            sat.clone()
        } else if self.engine == Engine::auto() {
            SatEngine::built_in(SatOptions::default().reduce(Reduce::Singles))
        } else {
            return Err(ErrorKind::Unsupported.because(message![
                format!("{} cannot take ", self.engine),
                Setting::ExtraClauses,
                "; use ",
                Setting::Engine.at("sat")
            ]));
        };
        if let Some(earlier) = &sat.extra {
            if earlier.numbering != numbering {
                return Err(ErrorKind::Invalid.because(format!(
                    "the earlier clauses are in the {} numbering",
                    earlier.numbering
                )));
            }
            earlier.formula.write_to(&mut formula);
        }
        sat.extra = Some(Arc::new(Extra { formula, numbering }));
        self.engine = Engine::from_sat(sat);
        Ok(self)
    }

    /// Finds a solution: within one release, always the same one for the same puzzle and engine.
    /// Only `sat:reuse` may give another in a batch.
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

    /// The general form of [`Self::solve`], [`Self::smallest`] and [`Self::count`], with all that
    /// the search found out.
    pub fn answer(&self, puzzle: &Puzzle, goal: Goal) -> Result<Answer, Error> {
        self.answer_on(puzzle, goal, &mut Meter::start(&self.budget))
    }

    /// Answers on a meter that is already running, whose limits on time and steps take the place of
    /// this solver's.
    pub(crate) fn answer_on(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        meter: &mut Meter,
    ) -> Result<Answer, Error> {
        self.answer_reusing(puzzle, goal, meter, &mut ReusedSolver::default())
    }

    /// Answers one of a series of puzzles, with the solver that `sat:reuse` has kept from the
    /// others.
    pub(crate) fn answer_reusing(
        &self,
        puzzle: &Puzzle,
        goal: Goal,
        meter: &mut Meter,
        reused: &mut ReusedSolver,
    ) -> Result<Answer, Error> {
        let solutions_needed = match goal {
            Goal::First => 1,
            // Even to a limit of 1, a count may have to say that there is none.
            Goal::Smallest | Goal::Count(_) => goal.limit().max(2),
        };
        self.engine.accept(puzzle, solutions_needed)?;
        if let Some(unread) = puzzle.leftovers() {
            return self.answer_with_leftovers(puzzle, unread, goal, meter);
        }
        meter.wants_counters = self.stats.is_counted();
        match goal {
            Goal::Smallest => self.find_smallest(puzzle, meter, reused),
            Goal::First | Goal::Count(_) => self.search(puzzle, goal.limit(), meter, reused),
        }
    }

    /// Whether the search of this puzzle begins with the engine `fast`.
    #[inline]
    pub(super) fn uses_fast(&self, puzzle: &Puzzle) -> bool {
        self.engine.descriptor.starts_with_fast && puzzle.as_classic().is_some()
    }
}
