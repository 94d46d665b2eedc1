//! Listing a puzzle's solutions as they are found.

use std::ops::ControlFlow;

use super::Solver;
use super::answer::{Answer, Goal, verify};
use super::dispatch::Search;
use super::engine::{Engine, Kind};
use crate::error::Error;
use crate::puzzle::{Grid, Puzzle};
use crate::search::{GaveUp, Halt, Meter, Silent};
use crate::via_sat::{ReusedSolver, SatOptions};

/// Backtracking that finds this many solutions within its allowance is trusted with the rest.
const SOLUTIONS_ON_TRIAL: u64 = 1000;

impl Solver {
    /// Hands over each solution once, checked, until there are no more, `limit` is reached or `take`
    /// breaks. The answer's count says whether those were all, or that the budget ran out.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudolab::{Count, Solver};
    ///
    /// let mut solutions = Vec::new();
    /// let puzzle = sudolab::sets::puzzle("small-open")?;
    /// let answer = Solver::default().for_each_solution(&puzzle, u64::MAX, |grid| {
    ///     solutions.push(grid.clone());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((answer.count(), solutions.len()), (Count::Exactly(18), 18));
    /// # Ok::<(), sudolab::Error>(())
    /// ```
    pub fn for_each_solution(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        mut take: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<Answer, Error> {
        self.list(puzzle, limit, &mut take)
    }

    /// Up to `limit` solutions. A spent budget is an error here.
    ///
    /// ```
    /// let puzzle = sudolab::sets::puzzle("small-several")?;
    /// assert_eq!(sudolab::Solver::default().solutions(&puzzle, 10)?.len(), 2);
    /// # Ok::<(), sudolab::Error>(())
    /// ```
    pub fn solutions(&self, puzzle: &Puzzle, limit: usize) -> Result<Vec<Grid>, Error> {
        let mut solutions = Vec::new();
        let answer = self.list(puzzle, limit as u64, &mut |grid| {
            solutions.push(grid.clone());
            ControlFlow::Continue(())
        });
        answer?.finished()?;
        Ok(solutions)
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        take: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<Answer, Error> {
        self.engine.accept(puzzle, limit)?;
        if limit == 0 {
            return Ok(Answer { end: Err(Halt::Enough), ..Answer::NOTHING_FOUND });
        }
        let meter = &mut Meter::start(&self.budget);
        meter.wants_counters = self.stats.is_counted();
        let solver = &Self { engine: self.engine_for_listing(puzzle, limit, meter), ..self.clone() };
        // The tally keeps a wrong solution too, and reports it at the end.
        let listener = &mut |grid: &Grid| {
            if verify(puzzle, grid).is_ok() && take(grid).is_continue() { Ok(()) } else { Err(Halt::Enough) }
        };
        let reused = &mut ReusedSolver::default();
        let answer =
            Search { solver, puzzle, limit, reused, listener: Some(listener) }.run(meter, &mut Silent)?;
        self.confirm(puzzle, answer)
    }

    /// A change of engine midway would list some solutions twice, so `auto` chooses by a trial.
    fn engine_for_listing(&self, puzzle: &Puzzle, limit: u64, meter: &Meter) -> Engine {
        if self.engine.0 != Kind::Auto || limit == 1 {
            return self.engine.clone();
        }
        let wanted = limit.min(SOLUTIONS_ON_TRIAL);
        let schedule = (self.schedule)(puzzle, wanted);
        for (direct, allowance) in schedule.backtracking {
            let engine = Engine(Kind::Direct(direct));
            let trial = Solver::new(engine.clone())
                .budget(self.budget.with_limits(meter.time_left(), Some(allowance)));
            let is_lost = |answer: Answer| answer.gave_up() == Some(GaveUp::Steps);
            // With fewer steps than its allowance, `auto` would never get past this engine.
            if meter.steps_left().is_some_and(|steps| steps < allowance)
                || !trial.answer(puzzle, Goal::Count(wanted)).is_ok_and(is_lost)
            {
                return engine;
            }
        }
        let sat = SatOptions { encode: schedule.sat.encode.max_clauses(self.max_clauses), ..schedule.sat };
        let fits =
            sat.encoder(puzzle, meter.alarm()).and_then(|encoder| sat.input(&encoder, meter.alarm())).is_ok();
        Engine(if fits { Kind::Sat(sat) } else { Kind::Direct(schedule.fallback) })
    }
}
