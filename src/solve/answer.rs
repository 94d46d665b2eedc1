//! What is asked about a puzzle, and all that a search finds out.
//!
//! An [`Answer`] is also the gate between the engines and everybody else: every solution that it
//! holds or counts has passed the checker.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::outcome::{Count, Outcome};
use super::stats::Stats;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{GaveUp, Halt};
use crate::check::check;
use crate::puzzle::{Grid, Puzzle};

/// What to find out about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// A solution.
    First,
    /// The solution that is smallest when read row by row.
    Smallest,
    /// The number of solutions, up to this limit. A limit of 0 counts as 1.
    Count(u64),
}

impl Goal {
    /// How many solutions the first search looks for. A puzzle with only one needs no more work
    /// to find its smallest.
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Smallest => 2,
            Self::Count(limit) => limit.max(1),
        }
    }
}

/// All that is known of a puzzle after a search. Its solutions have been checked. It displays as
/// its [`Outcome`].
#[derive(Clone, Debug)]
pub struct Answer {
    /// How many solutions were found.
    pub(crate) count: u64,
    /// The first of them.
    pub(crate) solution: Option<Grid>,
    /// This is `Ok` only if the search saw every solution.
    pub(crate) end: Result<(), Halt>,
    // The last two fields are boxed to keep answers small, as most in a batch have neither.
    pub(crate) second_solution: Option<Box<Grid>>,
    pub(crate) details: Option<Box<Details>>,
}

/// The parts of an answer that are seldom there.
#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub stats: Option<Stats>,
    pub is_unconfirmed: bool,
    /// How far an engine came before it got stuck.
    pub reached: Option<Grid>,
}

impl Answer {
    /// The solution, or why there is none.
    pub fn outcome(&self) -> Outcome {
        match (self.gave_up(), &self.solution) {
            (Some(reason), _) => Outcome::GaveUp(reason),
            (None, Some(solution)) => Outcome::Solved(solution.clone()),
            (None, None) => Outcome::Unsolvable,
        }
    }

    /// How many solutions there are, as far as the goal asked.
    #[inline]
    pub fn count(&self) -> Count {
        match self.end {
            Ok(()) => Count::Exactly(self.count),
            Err(Halt::Enough) => Count::AtLeast(self.count),
            Err(Halt::GaveUp(reason)) => Count::GaveUp(reason),
        }
    }

    /// Why the engine gave up, if it did.
    #[inline]
    pub fn gave_up(&self) -> Option<GaveUp> {
        match self.end {
            Err(Halt::GaveUp(reason)) => Some(reason),
            Ok(()) | Err(Halt::Enough) => None,
        }
    }

    /// The first two solutions, or as many as were found, even if the engine then gave up.
    pub fn solutions(&self) -> impl Iterator<Item = &Grid> {
        self.solution.iter().chain(self.second_solution.as_deref())
    }

    /// The time and counters, if the solver was [asked for them](crate::Solver::stats).
    #[inline]
    pub fn stats(&self) -> Option<Stats> {
        self.details.as_ref()?.stats
    }

    /// Whether it rests on an outside solver's word that there is no further solution. That word
    /// is put to varisat, and this is the case in which varisat could not tell.
    #[inline]
    pub fn is_unconfirmed(&self) -> bool {
        self.details
            .as_ref()
            .is_some_and(|details| details.is_unconfirmed)
    }

    /// Turns giving up into an error, for a caller that has no use for an unfinished search.
    pub(crate) fn finished(self) -> Result<Self, GaveUp> {
        match self.gave_up() {
            Some(reason) => Err(reason),
            None => Ok(self),
        }
    }

    /// The details, which are added if there were none.
    pub(crate) fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }
}

/// Building an answer. Every search starts from `NOTHING_FOUND`, hands each solution to `take`, and
/// ends in `close`.
impl Answer {
    pub(crate) const NOTHING_FOUND: Self = Self {
        count: 0,
        solution: None,
        end: Ok(()),
        second_solution: None,
        details: None,
    };

    /// An answer with no solution, from a search that ended early.
    pub(super) fn halted(halt: Halt) -> Self {
        Self {
            end: Err(halt),
            ..Self::NOTHING_FOUND
        }
    }

    /// Counts a solution, and returns `Halt::Enough` once there are `limit`.
    ///
    /// The first two are kept, and are checked by [`Self::close`] once the clock has stopped. A
    /// later one is checked at once, and is kept only if it is wrong, for `close` to report.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        puzzle: &Puzzle,
        solution: &Grid,
        limit: u64,
    ) -> Result<(), Halt> {
        self.count += 1;
        match self.count {
            1 => self.solution = Some(solution.clone()),
            2 => self.second_solution = Some(Box::new(solution.clone())),
            _ if check(puzzle, solution).is_err() => return Err(self.reject(solution)),
            _ => {}
        }
        if self.count < limit {
            Ok(())
        } else {
            Err(Halt::Enough)
        }
    }

    /// Ends the search at a later solution that the checker has turned down.
    pub(super) fn reject(&mut self, wrong: &Grid) -> Halt {
        self.second_solution = Some(Box::new(wrong.clone()));
        Halt::Enough
    }

    /// Records how the search ended, and checks the solutions that were kept.
    #[inline]
    pub(super) fn close(&mut self, puzzle: &Puzzle, end: Result<(), Halt>) -> Result<(), Error> {
        self.end = end;
        let Some(first) = &self.solution else {
            return Ok(());
        };
        verify(puzzle, first)?;
        match self.second_solution.as_deref() {
            Some(second) if second == first => {
                Err(ErrorKind::Internal.because("an engine counted one solution twice"))
            }
            Some(second) => verify(puzzle, second),
            None => Ok(()),
        }
    }
}

/// Checks a solution that one of our own engines found, so that a broken rule is an internal error.
#[inline]
pub(crate) fn verify(puzzle: &Puzzle, solution: &Grid) -> Result<(), Error> {
    check(puzzle, solution).map_err(|broken| {
        ErrorKind::Internal.because(format!("the checker rejects a solution: {}", broken[0]))
    })
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcome().fmt(f)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Answer", 4)?;
        fields.serialize_field("count", &self.count())?;
        fields.serialize_field("solutions", &Vec::from_iter(self.solutions()))?;
        fields.serialize_field("is_unconfirmed", &self.is_unconfirmed())?;
        fields.serialize_field("stats", &self.stats())?;
        fields.end()
    }
}
