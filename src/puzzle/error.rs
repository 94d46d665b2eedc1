//! The error for a puzzle that makes no sense, and the limits on how much one may state.

use crate::base::error::{Error, ErrorKind};

/// Enough for pencil marks in every cell of the largest grid, and as many constraints again.
pub(crate) const MAX_CONSTRAINTS: usize = 150_000;
/// The most cells that all of a puzzle's constraints may list together.
pub(crate) const MAX_CONSTRAINED_CELLS: usize = 1_000_000;

/// A shape, grid or set of rules that makes no sense. The message says why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(super) String);

impl PuzzleError {
    pub(crate) fn too_many_constraints() -> Self {
        Self(format!(
            "found more than {MAX_CONSTRAINTS} constraints, \
             or more than {MAX_CONSTRAINED_CELLS} cells in them, the limit"
        ))
    }
}

impl From<PuzzleError> for Error {
    fn from(error: PuzzleError) -> Self {
        Self::new(ErrorKind::Invalid, error)
    }
}
