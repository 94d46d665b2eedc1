//! The *sequential counter* (Carsten Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality
//! Constraints", 2005).
//!
//! Read the literals from left to right, and carry a flag for "a true one has been seen". The
//! auxiliary variable sᵢ is that flag just after xᵢ. The last literal needs none.
//!
//! # Clauses
//!
//! ```text
//! ¬xᵢ ∨ sᵢ         for 0 ≤ i < n − 1    A true literal raises the flag.
//! ¬sᵢ ∨ ¬xᵢ₊₁      for 0 ≤ i < n − 1    Once it is up, the next literal is false.
//! ¬sᵢ ∨ sᵢ₊₁       for 0 ≤ i < n − 2    It stays up.
//! ```
//!
//! Nothing stops the flag from going up early. That does no harm, as it can only forbid more. But
//! if no literal is true, the flags can be set in several ways.
//!
//! # Example
//!
//! For four literals:
//!
//! ```text
//! ¬x₀ ∨ s₀    ¬s₀ ∨ ¬x₁    ¬s₀ ∨ s₁
//! ¬x₁ ∨ s₁    ¬s₁ ∨ ¬x₂    ¬s₁ ∨ s₂
//! ¬x₂ ∨ s₂    ¬s₂ ∨ ¬x₃
//! ```
//!
//! # Size
//!
//! It has n − 1 auxiliary variables and 3n − 4 clauses: 8 and 23 for nine literals.
//!
//! # Unit propagation
//!
//! A true literal makes every other false, in up to n steps along the chain. In the example, x₁
//! forces s₁ and s₂ to its right, and those force ¬x₂ and ¬x₃. To its left it forces ¬s₀, and that
//! forces ¬x₀.

use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    let seen = fresh.lits(lits.len() - 1);
    for i in 0..seen.len() {
        sink.add_clause(&[!lits[i], seen[i]]);
        sink.add_clause(&[!seen[i], !lits[i + 1]]);
        if i + 1 < seen.len() {
            sink.add_clause(&[!seen[i], seen[i + 1]]);
        }
    }
}
