//! How many solutions a puzzle has, with the evidence.

use super::given::Given;
use crate::puzzle::Grid;

/// How many solutions a puzzle has, with the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It has no solution.
    #[non_exhaustive]
    Unsolvable {
        /// Givens that have no solution. Any fewer of them have one, under the basic rules and
        /// `constraints`, though perhaps not under the puzzle's other rules.
        conflict: Vec<Given>,
        /// The variants, cages and constraints that take part in the conflict, by name. Each is
        /// needed.
        constraints: Vec<String>,
    },
    /// It has more than one solution.
    #[non_exhaustive]
    Several {
        /// Two of the solutions.
        solutions: Box<[Grid; 2]>,
        /// With these givens added, the first solution is the only one.
        settling: Vec<Given>,
    },
    /// It has exactly one solution.
    #[non_exhaustive]
    Unique {
        /// The solution.
        solution: Grid,
        /// Any one of these givens could go, though perhaps not two.
        redundant: Vec<Given>,
    },
}

impl Verdict {
    /// The solutions that it shows: none, one or two.
    pub fn solutions(&self) -> &[Grid] {
        match self {
            Self::Unsolvable { .. } => &[],
            Self::Several { solutions, .. } => &solutions[..],
            Self::Unique { solution, .. } => std::slice::from_ref(solution),
        }
    }
}
