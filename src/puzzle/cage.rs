//! The cages of a killer.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::cell::sorted;
use super::{Cell, Constraint, ConstraintKind};

/// Cells whose digits differ and add up to a sum.
///
/// It is the same rule as a [`ConstraintKind::OverlappingCage`], but the cages of one puzzle may
/// not share a cell.
// It only wraps that constraint, so nothing that validates, lowers, checks or draws rules needs a
// case for it.
#[derive(Clone, PartialEq, Eq)]
pub struct Cage(Constraint);

impl Cage {
    pub(super) fn new(sum: u32, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self(Constraint {
            kind: ConstraintKind::OverlappingCage { sum },
            cells: sorted(cells),
        })
    }

    /// What the digits add up to.
    pub fn sum(&self) -> u32 {
        match self.0.kind {
            ConstraintKind::OverlappingCage { sum } => sum,
            _ => unreachable!("`Cage::new` makes no other kind"),
        }
    }

    /// The cells, in reading order. There is at least one.
    pub fn cells(&self) -> &[Cell] {
        &self.0.cells
    }

    pub(super) fn as_constraint(&self) -> &Constraint {
        &self.0
    }
}

impl fmt::Debug for Cage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cage")
            .field("sum", &self.sum())
            .field("cells", &self.cells())
            .finish()
    }
}

impl Serialize for Cage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Cage", 2)?;
        fields.serialize_field("sum", &self.sum())?;
        fields.serialize_field("cells", self.cells())?;
        fields.end()
    }
}
