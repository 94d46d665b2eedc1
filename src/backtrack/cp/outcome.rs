//! The ways in which propagation can end.

use super::cell_id::CellId;
use crate::base::search::GaveUp;

/// What a propagator knows after a run that did not fail.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// Running it again at once would remove nothing from its cells, so its own removals need not
    /// wake it.
    AtFixpoint,
    /// Its own removals may let it remove more.
    MayRemoveMore,
}

/// Why the domains hold no solution.
#[derive(Clone, Copy)]
pub enum Failure {
    /// This cell was about to lose its last value.
    EmptyCell(CellId),
    /// The running propagator's unit has no place for this value.
    NoPlace(u8),
    /// The running propagator's rule cannot be met.
    Unmet,
}

/// Why propagation stopped before it reached a fixpoint.
pub enum Stop {
    Failed(Failure),
    GaveUp(GaveUp),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl From<GaveUp> for Stop {
    fn from(reason: GaveUp) -> Self {
        Self::GaveUp(reason)
    }
}
