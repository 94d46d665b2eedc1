//! Listing a puzzle's solutions as they are found.

use std::ops::ControlFlow;

use super::Solver;
use super::answer::{Answer, Goal, verify};
use super::dispatch::{Search, first_of_auto, second_of_auto};
use super::engine::{Engine, Kind};
use crate::error::Error;
use crate::puzzle::{Grid, Puzzle};
use crate::search::{GaveUp, Halt, Meter, Silent};
use crate::via_sat::ReusedSolver;

/// Backtracking that finds this many solutions within its allowance is trusted with the rest.
const SOLUTIONS_ON_TRIAL: u64 = 1000;

impl Solver {
    /// Hands over each solution once, checked, until there are no more or `take` breaks. The answer
    /// says which it was, or that the budget ran out.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use sudolab::{Count, Solver};
    ///
    /// let mut solutions = Vec::new();
    /// let answer = Solver::default().for_each_solution(&sudolab::sets::puzzle("small-open")?, |grid| {
    ///     solutions.push(grid.clone());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((answer.count(), solutions.len()), (Count::Exactly(18), 18));
    /// # Ok::<(), sudolab::Error>(())
    /// ```
    pub fn for_each_solution(
        &self,
        puzzle: &Puzzle,
        mut take: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<Answer, Error> {
        self.list(puzzle, &mut take)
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
        if limit > 0 {
            let answer = self.list(puzzle, &mut |grid| {
                solutions.push(grid.clone());
                if solutions.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            answer?.finished()?;
        }
        Ok(solutions)
    }

    fn list(&self, puzzle: &Puzzle, take: &mut dyn FnMut(&Grid) -> ControlFlow<()>) -> Result<Answer, Error> {
        self.engine.accept(puzzle)?;
        let meter = &mut Meter::start(&self.budget);
        meter.wants_counters = self.stats.is_counted();
        let solver = &Self { engine: self.engine_for_listing(puzzle, meter)?, ..self.clone() };
        // The tally keeps a wrong solution too, and reports it at the end.
        let listener = &mut |grid: &Grid| {
            if verify(puzzle, grid).is_ok() && take(grid).is_continue() { Ok(()) } else { Err(Halt::Enough) }
        };
        let reused = &mut ReusedSolver::default();
        let answer = Search { solver, puzzle, limit: u64::MAX, reused, listener: Some(listener) }
            .run(meter, &mut Silent)?;
        self.confirm(puzzle, answer)
    }

    /// A change of engine midway would list some solutions twice, so `auto` chooses by a trial.
    fn engine_for_listing(&self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Engine, Error> {
        if self.engine.0 != Kind::Auto {
            return Ok(self.engine.clone());
        }
        let (direct, allowance) = first_of_auto(puzzle, SOLUTIONS_ON_TRIAL);
        let backtracking = Solver::new(Engine(Kind::Direct(direct)));
        let trial = meter.with_allowance(allowance, |meter| {
            backtracking.answer_on(puzzle, Goal::Count(SOLUTIONS_ON_TRIAL), meter)
        })?;
        Ok(if trial.gave_up() == Some(GaveUp::Steps) {
            Engine(Kind::Sat(second_of_auto()))
        } else {
            backtracking.engine
        })
    }
}
