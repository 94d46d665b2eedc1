//! Ways to say "at most one of these literals is true".
//!
//! A scheme takes n literals, called x₀ to xₙ₋₁ in these files, and may bring in *auxiliary*
//! variables of its own. It is right if the auxiliaries can be given values that satisfy its clauses
//! exactly when at most one of the literals is true. To say "exactly one", add the clause
//! x₀ ∨ … ∨ xₙ₋₁.
//!
//! The schemes trade auxiliary variables for clauses. In all of them, a true literal makes every
//! other false by unit propagation alone. They differ in how many steps that takes, and in the
//! variables that a solver can use in the clauses that it learns.
//!
//! | scheme | auxiliaries | clauses | steps of propagation |
//! |---|---|---|---|
//! | `pairwise` | 0 | n(n − 1)/2 | 1 |
//! | `sequential` | n − 1 | 3n − 4 | up to n |
//! | `ladder` | n | 4n − 2 | up to n |
//! | `binary` | about log₂ n | about n log₂ n | 2 |
//! | `commander` | about n/2 | about 3.5n | O(log n) |
//! | `product` | about 2√n | about 3n | 3 |
//! | `bimander` | one less than `binary` | about n/2 less than `binary` | 2 |
//!
//! A clause ¬a ∨ b is best read as "if a, then b". The tests hold each file's example to the clauses
//! that its code writes.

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
    /// Writes clauses that allow at most one of `lits` to be true.
    #[inline]
    pub(crate) fn encode(self, lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
        // Two literals take one clause, which nothing can improve on.
        let scheme = if lits.len() <= 2 {
            Self::Pairwise
        } else {
            self
        };
        match scheme {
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
