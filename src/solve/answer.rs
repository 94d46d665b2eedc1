//! What a solver returns, and the tally through which every solution must pass the checker.

use std::fmt;
use std::time::Duration;

use crate::check::check;
use crate::puzzle::{Grid, Puzzle};
use crate::search::{Counters, GaveUp, Halt};
use crate::via_sat;

/// The result of looking for a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A solution, which has passed [`check`]. There may be others.
    Solved(Grid),
    /// There is none.
    Unsolvable,
    /// Not known.
    GaveUp(GaveUp),
}

/// The result of counting solutions. It displays as `26`, `1000+` or `gave-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// There are this many.
    Exactly(u64),
    /// The limit was reached.
    AtLeast(u64),
    /// Not known.
    GaveUp(GaveUp),
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(limit) => write!(f, "{limit}+"),
            Self::GaveUp(_) => f.write_str("gave-up"),
        }
    }
}

/// Why a solver has no outcome for a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The engine cannot take this puzzle, or this budget.
    #[error("{0}")]
    Unsupported(String),
    /// An outside program cannot be run, or not as asked.
    #[error("{0}")]
    Unavailable(String),
    /// An outside program failed.
    #[error("{0}")]
    Crashed(String),
    /// An outside program gave a wrong answer.
    #[error("{0}")]
    Wrong(String),
    /// A fault in sudolab, such as a solution that the checker rejects.
    #[error("internal error: {0}")]
    Internal(String),
}

/// What to find out about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    First,
    /// The lexicographically smallest solution.
    Smallest,
    /// The number of solutions, up to a limit of at least 1.
    Count(u64),
}

impl Goal {
    /// How many solutions the first search looks for. A puzzle with only one needs no more work to
    /// find its smallest.
    pub fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Smallest => 2,
            Self::Count(limit) => limit,
        }
    }
}

/// All that is known of a puzzle after a search. Its solutions have been checked.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub count: u64,
    pub solution: Option<Grid>,
    pub end: Result<(), Halt>,
    /// Absent for a puzzle that shared its time with others in the batch kernel.
    pub details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    /// Of the search alone, without the checker.
    pub time: Duration,
    pub counters: Counters,
    pub sat: Option<via_sat::Report>,
    pub second_solution: Option<Grid>,
    /// An outside solver says that there is no further solution, and we could not confirm it.
    pub is_unconfirmed: bool,
    /// How far an engine got that is stuck.
    pub partial: Option<Grid>,
}

impl Answer {
    pub const NOTHING_FOUND: Self = Self { count: 0, solution: None, end: Ok(()), details: None };

    pub fn gave_up(&self) -> Option<GaveUp> {
        match self.end {
            Err(Halt::GaveUp(reason)) => Some(reason),
            Ok(()) | Err(Halt::Enough) => None,
        }
    }

    pub fn to_count(&self) -> Count {
        match self.end {
            Ok(()) => Count::Exactly(self.count),
            Err(Halt::Enough) => Count::AtLeast(self.count),
            Err(Halt::GaveUp(reason)) => Count::GaveUp(reason),
        }
    }

    pub fn into_outcome(self) -> Outcome {
        match (self.gave_up(), self.solution) {
            (Some(reason), _) => Outcome::GaveUp(reason),
            (None, Some(solution)) => Outcome::Solved(solution),
            (None, None) => Outcome::Unsolvable,
        }
    }
}

/// The door between the engines and everybody else.
#[inline]
pub(crate) fn verify(puzzle: &Puzzle, solution: &Grid) -> Result<(), SolveError> {
    check(puzzle, solution)
        .map_err(|broken| SolveError::Internal(format!("the checker rejects a solution: {}", broken[0])))
}

/// Counts an engine's solutions up to a limit.
pub(super) struct Tally<'a> {
    pub puzzle: &'a Puzzle,
    pub limit: u64,
    count: u64,
    /// The first two wait to be checked until the clock has stopped.
    kept: [Option<Grid>; 2],
    verdict: Result<(), SolveError>,
}

impl<'a> Tally<'a> {
    pub fn new(puzzle: &'a Puzzle, limit: u64) -> Self {
        Self { puzzle, limit, count: 0, kept: [None, None], verdict: Ok(()) }
    }

    pub fn take(&mut self, solution: &Grid) -> Result<(), Halt> {
        match self.kept.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => *slot = Some(solution.clone()),
            None => self.verdict = verify(self.puzzle, solution),
        }
        self.count += 1;
        if self.count < self.limit && self.verdict.is_ok() { Ok(()) } else { Err(Halt::Enough) }
    }

    /// Forgets the solutions so far, for another engine to start afresh.
    pub fn restart(&mut self) -> Result<(), SolveError> {
        std::mem::replace(self, Self::new(self.puzzle, self.limit))
            .finish(Ok(()), Details::default())
            .map(drop)
    }

    pub fn finish(self, end: Result<(), Halt>, details: Details) -> Result<Answer, SolveError> {
        self.verdict?;
        self.kept.iter().flatten().try_for_each(|solution| verify(self.puzzle, solution))?;
        let [solution, second_solution] = self.kept;
        if solution.is_some() && solution == second_solution {
            return Err(SolveError::Internal("an engine counted one solution twice".into()));
        }
        Ok(Answer {
            count: self.count,
            solution,
            end,
            details: Some(Box::new(Details { second_solution, ..details })),
        })
    }
}
