//! Ways to say "at most one of these literals is true".
//!
//! Each scheme sees only literals and fresh variables. They trade auxiliary variables for clauses,
//! and in all of them a true literal makes every other false by unit propagation alone; what
//! differs is how many steps that takes, and what else a solver can learn about.

mod bimander;
mod binary;
mod commander;
mod ladder;
mod pairwise;
mod product;
mod sequential;
#[cfg(test)]
mod tests;

use super::{ClauseSink, FreshVars, Lit};
use crate::base::names::parse_by_name;

/// An at-most-one scheme.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Amo {
    /// A clause for each pair, and no auxiliary variable.
    #[default]
    Pairwise,
    /// A chain of variables for "one of the literals so far is true".
    Sequential,
    /// A chain of variables that a true literal cuts at its own position.
    Ladder,
    /// Each literal forces its own index onto shared bits.
    Binary,
    /// A tree of groups of three, each with a variable that stands for it.
    Commander,
    /// A table, with at most one row and one column in use.
    Product,
    /// Pairs, each of which forces its own index onto shared bits.
    Bimander,
}

parse_by_name!(Amo, "at-most-one scheme");

impl Amo {
    #[inline]
    pub(crate) fn encode(self, lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
        // Two literals take one clause, which nothing can improve on.
        match if lits.len() <= 2 {
            Self::Pairwise
        } else {
            self
        } {
            Self::Pairwise => pairwise::encode(lits, sink),
            Self::Sequential => sequential::encode(lits, fresh, sink),
            Self::Ladder => ladder::encode(lits, fresh, sink),
            Self::Binary => binary::encode(lits, fresh, sink),
            Self::Commander => commander::encode(lits, fresh, sink),
            Self::Product => product::encode(lits, fresh, sink),
            Self::Bimander => bimander::encode(lits, fresh, sink),
        }
    }
}
