//! Engines that finish a puzzle or a formula must say the same of it.
//!
//! The checker can confirm a solution or a model, but not a claim that there is none, or no other.
//! Setting the engines' claims against each other catches a bug there.

use super::header::Mode;
use super::record::{Record, Status};
use crate::base::error::{Error, ErrorKind};

/// What a finished run says of its puzzle. They are ordered by how many solutions were found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Verdict {
    #[strum(to_string = "no solution")]
    Unsolvable,
    #[strum(to_string = "a solution")]
    Solvable,
    #[strum(to_string = "exactly one solution")]
    Unique,
    #[strum(to_string = "several solutions")]
    Several,
}

impl Verdict {
    /// The verdict of a finished search that found so many solutions.
    pub fn of_count(count: u64, mode: Mode) -> Self {
        match (count, mode) {
            (0, _) => Self::Unsolvable,
            (_, Mode::First) => Self::Solvable,
            (1, Mode::Unique) => Self::Unique,
            (_, Mode::Unique) => Self::Several,
        }
    }

    /// Whether some run has found more solutions than this verdict allows. `most_found` is `None`
    /// if no run has finished.
    pub fn is_refuted_by(self, most_found: Option<Self>) -> bool {
        most_found.is_some_and(|found| found > self)
    }

    /// Returns `None` for a run that did not finish.
    pub fn of(record: &Record) -> Option<Self> {
        if !record.status.is_finished() {
            return None;
        }
        Some(match (record.status, record.solutions) {
            (Status::Unsolvable, _) => Self::Unsolvable,
            (_, None) => Self::Solvable,
            (_, Some(count)) => Self::of_count(count, Mode::Unique),
        })
    }
}

/// Whether the other runs must agree with this one. A claim that could not be confirmed may be
/// refuted on a shuffled copy, through no fault of ours.
pub fn is_binding(record: &Record) -> bool {
    record.status.is_finished() && !record.is_unconfirmed()
}

/// Fails if two of these records, which are all of one puzzle, have different verdicts.
pub fn check_agreement(records: &[Record]) -> Result<(), Error> {
    if let Some(first) = records.iter().find(|record| is_binding(record)) {
        for other in records {
            check_pair_agrees(first, other)?;
        }
    }
    Ok(())
}

pub fn check_pair_agrees(first: &Record, other: &Record) -> Result<(), Error> {
    if is_binding(other)
        && let Some(expected) = Verdict::of(first)
        && let Some(verdict) = Verdict::of(other)
        && verdict != expected
    {
        return Err(ErrorKind::Internal.because(format!(
            "the engines disagree on {}: {} finds {expected}, but {} finds {verdict}",
            first.puzzle, first.engine, other.engine
        )));
    }
    Ok(())
}
