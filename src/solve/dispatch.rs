//! The one way in to the engines: running a solver's engine on one puzzle.
//!
//! A search goes through four stages. Givens that clash need no engine. Otherwise the engine runs,
//! on the clock, and hands its solutions to the tally. Then, off the clock, the tally checks them.
//! Last, an untrusted "there is no other" gets a second opinion.

use super::answer::Answer;
use super::search::Search;
use super::solver::Solver;
use super::stats::Stats;
use super::tally::Tally;
use crate::backtrack::candidates::Step;
use crate::base::error::{Error, Stop};
use crate::base::search::{DynObserver, GaveUp, Meter, Observer};
use crate::check::clashes;
use crate::encode::via_sat::ReusedSolver;
use crate::puzzle::Puzzle;

impl Solver {
    /// Looks for up to `limit` solutions of a puzzle that the engine has accepted.
    pub(super) fn search(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        meter: &mut Meter,
        reused: &mut ReusedSolver,
    ) -> Result<Answer, Error> {
        self.run(self.new_search(puzzle, limit, reused), meter)
    }

    /// Finds a solution while an observer watches. The engine must have accepted the puzzle.
    pub(crate) fn observe(
        &self,
        puzzle: &Puzzle,
        observer: &mut impl Observer<Step>,
    ) -> Result<Answer, Error> {
        let mut reused = ReusedSolver::default();
        let mut search = self.new_search(puzzle, 1, &mut reused);
        search.observer = Some(DynObserver::new(observer));
        self.run(search, &mut Meter::start(&self.budget))
    }

    /// A search that has found nothing yet, and that nobody watches.
    #[inline]
    pub(super) fn new_search<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        limit: u64,
        reused: &'a mut ReusedSolver,
    ) -> Search<'a> {
        Search {
            puzzle,
            tally: Tally::new(puzzle, limit),
            observer: None,
            budget: &self.budget,
            is_timed: self.stats.is_timed(),
            threads: &self.threads,
            reused,
            sat_stats: None,
            reached: None,
        }
    }

    pub(super) fn run(&self, mut search: Search, meter: &mut Meter) -> Result<Answer, Error> {
        let puzzle = search.puzzle;
        let mut stats = Stats::default();
        let mut end = Ok(());
        if !self.sees_a_clash(puzzle) {
            let stopwatch = search.is_timed.then(|| meter.stopwatch());
            let stop = self.engine.method.search(&mut search, meter);
            if let Some(stopwatch) = &stopwatch {
                stats = Stats::timed_by(stopwatch);
            }
            match stop {
                Ok(()) => {}
                Err(Stop::Halted(halt)) => end = Err(halt),
                Err(Stop::Failed(error)) => return Err(error),
            }
        }

        let mut answer = search.tally.close(end)?;
        if search.is_timed {
            stats.counters = meter.counters;
            stats.sat = search.sat_stats;
            answer.details().stats = Some(stats);
        }
        if answer.gave_up() == Some(GaveUp::Stuck) {
            answer.details().reached = search.reached;
        }
        self.confirm(puzzle, answer)
    }

    /// `fast` is left to find a clash itself, which it does sooner than the checker would.
    fn sees_a_clash(&self, puzzle: &Puzzle) -> bool {
        !self.uses_fast(puzzle) && !clashes(puzzle.rules(), puzzle.givens()).is_empty()
    }
}
