//! The *pairwise* encoding, also called binomial or naive: for each two literals, "not both".
//!
//! # Clauses
//!
//! ```text
//! ¬xᵢ ∨ ¬xⱼ      for 0 ≤ i < j < n
//! ```
//!
//! # Example
//!
//! For four literals:
//!
//! ```text
//! ¬x₀ ∨ ¬x₁    ¬x₀ ∨ ¬x₂    ¬x₀ ∨ ¬x₃
//!              ¬x₁ ∨ ¬x₂    ¬x₁ ∨ ¬x₃
//!                           ¬x₂ ∨ ¬x₃
//! ```
//!
//! # Size
//!
//! It has no auxiliary variable, and n(n − 1)/2 clauses: 36 for nine literals, and 300 for 25. The
//! other schemes exist to avoid that quadratic growth.
//!
//! # Unit propagation
//!
//! A true literal makes every other false in one step. In the example, x₁ leaves only one literal
//! in each of the three clauses that have ¬x₁, and those are ¬x₀, ¬x₂ and ¬x₃.

use crate::sat::cnf::{ClauseSink, Lit};

#[inline]
pub fn encode(lits: &[Lit], sink: &mut impl ClauseSink) {
    for (i, &a) in lits.iter().enumerate() {
        for &b in &lits[i + 1..] {
            sink.add_clause(&[!a, !b]);
        }
    }
}
