//! Listing a puzzle's solutions as they are found.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::Solver;
use super::answer::{Answer, verify};
use super::dispatch::Search;
use super::engine::{Engine, Kind};
use crate::base::error::Error;
use crate::base::search::{Halt, Meter, Silent};
use crate::encode::via_sat::ReusedSolver;
use crate::puzzle::{Grid, Puzzle};

/// `auto` follows its schedule for this many solutions. The engine that gets there starts again, with no allowance.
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

    /// Up to `limit` solutions. A spent budget is an error here, which [keeps those found](Error::solutions).
    ///
    /// ```
    /// use sudolab::{Budget, Puzzle, Rules, Solver};
    ///
    /// let puzzle = sudolab::sets::puzzle("small-several")?;
    /// assert_eq!(Solver::default().solutions(&puzzle, 10)?.len(), 2);
    ///
    /// let hurried = Solver::default().budget(Budget::default().max_steps(1000));
    /// let error = hurried.solutions(&Puzzle::empty(Rules::classic()), usize::MAX).unwrap_err();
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
            return Ok(Answer {
                end: Err(Halt::Enough),
                ..Answer::NOTHING_FOUND
            });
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
        let mut listing = Listing {
            puzzle,
            limit,
            take,
            count: 0,
            early: HashSet::new(),
            is_over: false,
        };
        let reused = &mut ReusedSolver::default();
        let mut run = |solver: &Self, limit, listing: &mut Listing, may_change_engine| {
            let listener = &mut |grid: &Grid| listing.add(grid, may_change_engine);
            let mut search = Search::new(solver, puzzle, limit, reused);
            search.listener = Some(listener);
            search
                .run(meter, &mut Silent)
                .map(|answer| (answer, search.last_engine))
        };
        let is_auto = self.engine.0 == Kind::Auto;
        let wanted = if is_auto {
            limit.min(SOLUTIONS_ON_TRIAL)
        } else {
            limit
        };
        let (mut answer, last_engine) = run(self, wanted, &mut listing, is_auto)?;
        if answer.end == Err(Halt::Enough) && !listing.is_over {
            let (trial, trusted) = (
                answer.stats(),
                Self {
                    engine: Engine(last_engine),
                    ..self.clone()
                },
            );
            (answer, _) = run(&trusted, limit, &mut listing, false)?;
            if let Some(trial) = trial {
                answer
                    .details()
                    .stats
                    .iter_mut()
                    .for_each(|stats| stats.time += trial.time);
            }
        }
        answer.count = listing.count;
        self.confirm(puzzle, answer)
    }
}

struct Listing<'a> {
    puzzle: &'a Puzzle,
    limit: u64,
    take: &'a mut dyn FnMut(&Grid) -> ControlFlow<()>,
    count: u64,
    /// Those that a later engine will find again.
    early: HashSet<Vec<u8>>,
    is_over: bool,
}

impl Listing<'_> {
    fn add(&mut self, grid: &Grid, may_change_engine: bool) -> Result<(), Halt> {
        // The tally keeps a wrong solution too, and reports it at the end.
        verify(self.puzzle, grid).map_err(|_| Halt::Enough)?;
        if !self.early.contains(grid.values()) {
            self.early
                .extend(may_change_engine.then(|| grid.values().to_vec()));
            self.count += 1;
            self.is_over = (self.take)(grid).is_break() || self.count == self.limit;
        }
        if self.is_over {
            Err(Halt::Enough)
        } else {
            Ok(())
        }
    }
}

impl Error {
    /// What [`Solver::solutions`] had found before it ended in this error. Each has been checked.
    pub fn solutions(&self) -> &[Grid] {
        self.partial_result::<Vec<Grid>>()
            .map_or(&[], Vec::as_slice)
    }
}
