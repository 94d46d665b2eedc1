//! Listing a puzzle's solutions as they are found.

use std::ops::ControlFlow;

use super::answer::Answer;
use super::solver::Solver;
use super::tally::Listing;
use crate::base::error::Error;
use crate::base::search::{Halt, Meter};
use crate::encode::via_sat::ReusedSolver;
use crate::puzzle::{Grid, Puzzle};

impl Solver {
    /// Hands over each solution once, checked, until there are no more, `limit` is reached or
    /// `take` breaks. The answer's count says whether those were all, or that the budget ran out.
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

    /// Up to `limit` solutions. A spent budget is an error here, which
    /// [keeps those found](Error::solutions).
    ///
    /// ```
    /// use sudolab::{Budget, Puzzle, Rules, Solver};
    ///
    /// let puzzle = sudolab::sets::puzzle("small-several")?;
    /// assert_eq!(Solver::default().solutions(&puzzle, 10)?.len(), 2);
    ///
    /// let hurried = Solver::default().budget(Budget::default().max_steps(1000));
    /// let empty = Puzzle::empty(Rules::classic());
    /// let error = hurried.solutions(&empty, usize::MAX).unwrap_err();
    /// assert!(error.solutions().len() > 100);
    /// # Ok::<(), sudolab::Error>(())
    /// ```
    pub fn solutions(&self, puzzle: &Puzzle, limit: usize) -> Result<Vec<Grid>, Error> {
        let mut solutions = Vec::new();
        let answer = self.list(puzzle, limit as u64, &mut |grid| {
            solutions.push(grid.clone());
            ControlFlow::Continue(())
        });
        match answer.and_then(|answer| Ok(answer.finished()?)) {
            Ok(_) => Ok(solutions),
            Err(error) => Err(error.with_partial_result(solutions)),
        }
    }

    fn list(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        take: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<Answer, Error> {
        self.engine.accept(puzzle, limit)?;
        if limit == 0 {
            return Ok(Answer::halted(Halt::Enough));
        }
        let meter = &mut Meter::start(&self.budget);
        match puzzle.leftovers() {
            Some(unread) => self.after_confirming(puzzle, unread, meter, |as_read, _, meter| {
                self.list_on(as_read, limit, take, meter)
            }),
            None => self.list_on(puzzle, limit, take, meter),
        }
    }

    fn list_on(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        take: &mut dyn FnMut(&Grid) -> ControlFlow<()>,
        meter: &mut Meter,
    ) -> Result<Answer, Error> {
        meter.wants_counters = self.stats.is_counted();
        let mut reused = ReusedSolver::default();
        let mut search = self.new_search(puzzle, limit, &mut reused);
        search.tally.listing = Some(Listing::new(limit, take));
        self.run(search, meter)
    }
}

impl Error {
    /// What [`Solver::solutions`] had found before it ended in this error. Each has been checked.
    pub fn solutions(&self) -> &[Grid] {
        self.partial_result::<Vec<Grid>>()
            .map_or(&[], Vec::as_slice)
    }
}
