//! Which side of the comparison an engine is on.

use serde::{Deserialize, Serialize};

/// How an engine goes about a puzzle. A report sets the first two against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Approach {
    /// It hands a formula to a SAT solver.
    #[strum(to_string = "SAT")]
    Sat,
    /// It searches the grid itself, and takes back its wrong guesses.
    Backtracking,
    /// It does something else, or has not said what it does.
    Neither,
    /// It picks one of the two for each puzzle, and so speaks for neither.
    Both,
}

impl Approach {
    /// The two that are compared.
    pub(crate) const SIDES: [Self; 2] = [Self::Backtracking, Self::Sat];

    /// That of a built-in engine, by its full name.
    pub(super) fn of_built_in(name: &str) -> Self {
        match name.split(':').next() {
            Some("sat") => Self::Sat,
            Some("naive" | "mrv" | "dlx" | "fast" | "cp") => Self::Backtracking,
            Some("auto") => Self::Both,
            _ => Self::Neither,
        }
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
