//! The *ladder* encoding (Ian Gent and Peter Nightingale, "A New Encoding of AllDifferent into
//! SAT", 2004).
//!
//! The auxiliary variables are the *rungs* of a ladder, and rᵢ means "none of x₀ to xᵢ is true". So
//! the rungs are true up to some point and false from there on. xᵢ is true exactly when rᵢ is the
//! first false rung, and only one rung can be the first.
//!
//! ```text
//! literals   0  0  1  0          0  0  0  0
//! rungs      1  1  0  0          1  1  1  1
//! ```
//!
//! Unlike the sequential counter's flags, the rungs are fixed by the literals. The paper's version
//! says "exactly one", and so needs one rung less.
//!
//! # Clauses
//!
//! ```text
//! ¬x₀ ∨ ¬r₀   and   x₀ ∨ r₀            x₀ is true exactly when r₀ is false.
//!
//! and for 1 ≤ i < n:
//! ¬rᵢ ∨ rᵢ₋₁                           Below a true rung, all are true.
//! ¬xᵢ ∨ rᵢ₋₁   and   ¬xᵢ ∨ ¬rᵢ         If xᵢ is true, rᵢ is the first false rung.
//! ¬rᵢ₋₁ ∨ rᵢ ∨ xᵢ                      If rᵢ is the first false rung, xᵢ is true.
//! ```
//!
//! # Example
//!
//! For three literals:
//!
//! ```text
//! ¬x₀ ∨ ¬r₀    x₀ ∨ r₀
//! ¬r₁ ∨ r₀     ¬x₁ ∨ r₀    ¬x₁ ∨ ¬r₁    ¬r₀ ∨ r₁ ∨ x₁
//! ¬r₂ ∨ r₁     ¬x₂ ∨ r₁    ¬x₂ ∨ ¬r₂    ¬r₁ ∨ r₂ ∨ x₂
//! ```
//!
//! # Size
//!
//! It has n auxiliary variables and 4n − 2 clauses: 9 and 34 for nine literals.
//!
//! # Unit propagation
//!
//! A true literal makes every other false, in up to n steps along the ladder. In the example, x₁
//! forces r₀ and ¬r₁. Then r₀ forces ¬x₀, and ¬r₁ forces ¬r₂ and ¬x₂.

use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    let rungs = fresh.lits(lits.len());
    sink.add_clause(&[!lits[0], !rungs[0]]);
    sink.add_clause(&[lits[0], rungs[0]]);
    for i in 1..lits.len() {
        let below = rungs[i - 1];
        let above = rungs[i];
        sink.add_clause(&[!above, below]);
        sink.add_clause(&[!lits[i], below]);
        sink.add_clause(&[!lits[i], !above]);
        sink.add_clause(&[!below, above, lits[i]]);
    }
}
