//! All that a search finds out, and the tally through which every solution must pass the checker.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::outcome::{Count, Outcome};
use super::stats::Stats;
use crate::backtrack::candidates::left_by_givens;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{GaveUp, Halt};
use crate::base::wording::{Message, Setting, Wording, message};
use crate::check::{check, clashes};
use crate::formats::text::{Entry, Layout, Style, write_grid};
use crate::puzzle::{Cell, Grid, Predicate, Primitive, Puzzle, Unread};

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
    /// How many solutions the first search looks for. A puzzle with only one needs no more work to
    /// find its smallest.
    pub(crate) fn limit(self) -> u64 {
        match self {
            Self::First => 1,
            Self::Smallest => 2,
            Self::Count(limit) => limit.max(1),
        }
    }
}

/// All that is known of a puzzle after a search. Its solutions have been checked. It displays as its
/// [`Outcome`].
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) count: u64,
    pub(crate) solution: Option<Grid>,
    pub(crate) end: Result<(), Halt>,
    /// These two are boxed to keep answers small, as most in a batch have neither.
    pub(crate) second_solution: Option<Box<Grid>>,
    pub(crate) details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    pub stats: Option<Stats>,
    pub is_unconfirmed: bool,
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

    /// Whether it rests on an outside solver's word that there is no further solution. That word is
    /// put to varisat, and this is the case in which varisat could not tell.
    #[inline]
    pub fn is_unconfirmed(&self) -> bool {
        self.details
            .as_ref()
            .is_some_and(|details| details.is_unconfirmed)
    }

    /// Why the engine gave up on this puzzle, or why it has no solution; otherwise `None`.
    pub fn reason(&self, entry: &Entry, wording: &Wording) -> Option<String> {
        let reached = self
            .details
            .as_ref()
            .and_then(|details| details.reached.as_ref());
        Some(match (self.gave_up(), reached, self.count) {
            (None, _, 0) => match clashes(entry.puzzle.rules(), entry.puzzle.givens()).first() {
                Some(clash) => format!("unsolvable: the givens clash: {clash}"),
                None if let Some(cell) = cell_without_a_digit(&entry.puzzle) => {
                    format!("unsolvable: the marks in {cell} leave it no digit")
                }
                None => "unsolvable: the givens do not clash, but no grid completes them".into(),
            },
            (None, ..) => return None,
            (Some(GaveUp::Stuck), Some(reached), _) => {
                let (blanks, mut grid) = (entry.puzzle.givens().blanks().count(), Vec::new());
                write_grid(
                    &mut grid,
                    reached,
                    Style {
                        layout: Layout::Grid,
                        ..entry.style
                    },
                );
                format!(
                    "gave up: stuck after filling {} of {blanks} blanks, as no single is left; {} guesses from here\n{}",
                    blanks.saturating_sub(reached.blanks().count()),
                    wording.spell(Setting::Engine.at("mrv")),
                    String::from_utf8_lossy(&grid).trim_end()
                )
            }
            (Some(GaveUp::Stuck), None, 0) => format!(
                "gave up: the engine is stuck, and cannot tell whether there is a solution; {} can",
                wording.spell(Setting::Engine.at("auto"))
            ),
            (Some(reason), _, 0) if let Some(unread) = entry.puzzle.leftovers() => {
                format!("gave up: {reason}{}", wording.spell(undecided(unread)))
            }
            (Some(reason), _, 0) => format!("gave up: {reason}"),
            (Some(reason), _, count) => format!("gave up: {reason}, with {count} found so far"),
        })
    }

    /// For a caller that has no use for an unfinished search.
    pub(crate) fn finished(self) -> Result<Self, GaveUp> {
        self.gave_up().map_or(Ok(self), Err)
    }

    pub(crate) fn details(&mut self) -> &mut Details {
        self.details.get_or_insert_default()
    }
}

/// The tally. Every search starts from `NOTHING_FOUND`, hands `take` each solution, and ends in `close`.
impl Answer {
    pub(crate) const NOTHING_FOUND: Self = Self {
        count: 0,
        solution: None,
        end: Ok(()),
        second_solution: None,
        details: None,
    };

    /// Counts a solution. The first two are kept, and are checked by [`Self::close`] once the clock
    /// has stopped. A later one is checked at once, and kept only if it is wrong, for `close` to report.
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

/// What to add to "gave up", as the search may have been no more than the test in `reading`.
pub(super) fn undecided(unread: &Unread) -> Message {
    let found = format!(
        "; {} may state a rule, so the solution must be shown to be the only one, ",
        unread.quoted()
    );
    message![found, "unless you say ", Setting::AsRead]
}

/// One whose domain is empty, or has only digits that the givens strike out.
fn cell_without_a_digit(puzzle: &Puzzle) -> Option<Cell> {
    let has_a_domain = |primitive: &Primitive| {
        if let Predicate::Domain(cell, _) = primitive.predicate {
            Some(cell)
        } else {
            None
        }
    };
    let mut cells = puzzle
        .rules()
        .primitives()
        .iter()
        .filter_map(has_a_domain)
        .peekable();
    let left = cells.peek().map(|_| left_by_givens(puzzle))?;
    cells.find(|&cell| left[cell].is_empty())
}

/// The door between the engines and everybody else.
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
