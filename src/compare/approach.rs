//! Which side of the comparison a contender is on, where only its name is known.

use crate::solve::engines::{Approach, descriptor_named};

impl Approach {
    /// The two that are compared.
    pub(crate) const SIDES: [Self; 2] = [Self::Backtracking, Self::Sat];

    /// The side of a built-in engine, for a stored run that does not record it.
    pub(super) fn of_built_in(full_name: &str) -> Self {
        let (name, _keys) = full_name.split_once(':').unwrap_or((full_name, ""));
        descriptor_named(name).map_or(Self::Neither, |engine| engine.approach)
    }

    /// Somebody's own engine is on a side only if its name says so.
    pub(super) fn of_own(name: &str) -> Self {
        match name.split_once(':') {
            Some(("sat", _)) => Self::Sat,
            Some(("backtracking", _)) => Self::Backtracking,
            _ => Self::Neither,
        }
    }
}
