//! Engines that finish a puzzle must say the same of it.

use super::record::{Record, Status};
use crate::base::error::{Error, ErrorKind};

/// What a finished run says of its puzzle. A later one has found more.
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
    pub fn of(record: &Record) -> Option<Self> {
        record
            .status
            .is_finished()
            .then_some(match (record.status, record.solutions) {
                (Status::Unsolvable, _) | (_, Some(0)) => Self::Unsolvable,
                (_, None) => Self::Solvable,
                (_, Some(1)) => Self::Unique,
                (_, Some(_)) => Self::Several,
            })
    }
}

/// The records are of one puzzle.
pub fn check_agreement<'a>(records: impl IntoIterator<Item = &'a Record>) -> Result<(), Error> {
    let mut verdicts = records
        .into_iter()
        .filter_map(|record| Some((record, Verdict::of(record)?)));
    let Some((first, expected)) = verdicts.next() else {
        return Ok(());
    };
    match verdicts.find(|&(_, verdict)| verdict != expected) {
        Some((other, verdict)) => Err(ErrorKind::Internal.because(format!(
            "the engines disagree on {}: {} finds {expected}, but {} finds {verdict}",
            first.puzzle, first.engine, other.engine
        ))),
        None => Ok(()),
    }
}
