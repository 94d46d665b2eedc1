//! The short results of a solver: a solution or a count, or why there is neither.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, ErrorKind};
use crate::base::search::GaveUp;
use crate::puzzle::Grid;

/// The result of looking for a solution. It displays as the grid, `unsolvable` or `gave-up`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Outcome {
    /// A solution, which has passed [`check`](crate::check()). There may be others.
    Solved(Grid),
    /// There is none.
    Unsolvable,
    /// Not known.
    GaveUp(GaveUp),
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(grid) => grid.fmt(f),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::GaveUp(_) => f.write_str("gave-up"),
        }
    }
}

/// The result of counting solutions. It displays as `26`, `1000+` or `gave-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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

/// Why a solver has no outcome for a puzzle. It converts into [`Error`].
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

impl From<Error> for SolveError {
    fn from(error: Error) -> Self {
        let message = error.message().to_string();
        match error.kind() {
            ErrorKind::Invalid | ErrorKind::Unsupported | ErrorKind::GaveUp(_) => {
                Self::Unsupported(message)
            }
            ErrorKind::Unavailable => Self::Unavailable(message),
            ErrorKind::Crashed => Self::Crashed(message),
            ErrorKind::Wrong => Self::Wrong(message),
            ErrorKind::Internal => Self::Internal(message),
        }
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Unsupported(message) => ErrorKind::Unsupported.because(message),
            SolveError::Unavailable(message) => ErrorKind::Unavailable.because(message),
            SolveError::Crashed(message) => ErrorKind::Crashed.because(message),
            SolveError::Wrong(message) => ErrorKind::Wrong.because(message),
            SolveError::Internal(message) => ErrorKind::Internal.because(message),
        }
    }
}
