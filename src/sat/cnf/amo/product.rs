//! The *product* encoding (Jingchao Chen, "A New SAT Encoding of the At-Most-One Constraint",
//! 2010).
//!
//! It says that at most one of n literals is true, with the help of new, *auxiliary* variables.
//!
//! Lay the literals out row by row in a table that is as near square as can be. It has q = ⌈√n⌉
//! columns and p = ⌈n/q⌉ rows, and each row and each column gets an auxiliary variable. A true
//! literal makes its row and its column true, and at most one row and one column may be true. Two
//! literals differ in their row or in their column, so they cannot both be true.
//!
//! ```text
//!        c₀  c₁  c₂
//!   r₀   x₀  x₁  x₂
//!   r₁   x₃  x₄  x₅
//! ```
//!
//! # Clauses
//!
//! ```text
//! ¬x ∨ rᵢ   and   ¬x ∨ cⱼ      for the literal x in row i and column j
//! ¬rᵢ ∨ ¬rⱼ                    for 0 ≤ i < j < p
//! ¬cᵢ ∨ ¬cⱼ                    for 0 ≤ i < j < q
//! ```
//!
//! # Example
//!
//! For six literals, as drawn above:
//!
//! ```text
//! ¬x₀ ∨ r₀    ¬x₀ ∨ c₀    ¬x₁ ∨ r₀    ¬x₁ ∨ c₁    ¬x₂ ∨ r₀    ¬x₂ ∨ c₂
//! ¬x₃ ∨ r₁    ¬x₃ ∨ c₀    ¬x₄ ∨ r₁    ¬x₄ ∨ c₁    ¬x₅ ∨ r₁    ¬x₅ ∨ c₂
//!
//! ¬r₀ ∨ ¬r₁
//! ¬c₀ ∨ ¬c₁    ¬c₀ ∨ ¬c₂    ¬c₁ ∨ ¬c₂
//! ```
//!
//! # Size
//!
//! It has p + q auxiliary variables and 2n + p(p − 1)/2 + q(q − 1)/2 clauses, or about 2√n and 3n:
//! 6 and 24 for nine literals.
//!
//! # Unit propagation
//!
//! A true literal makes every other false in three steps. In the example, x₁ forces r₀ and c₁.
//! Those force ¬r₁, ¬c₀ and ¬c₂, and every other literal is in that row or one of those columns.

use super::pairwise;
use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

/// `lits` must not be empty.
pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    // `isqrt` rounds down, and this is the square root rounded up.
    let column_count = (lits.len() - 1).isqrt() + 1;
    let rows = fresh.lits(lits.len().div_ceil(column_count));
    let columns = fresh.lits(column_count);
    for (index, &lit) in lits.iter().enumerate() {
        sink.add_clause(&[!lit, rows[index / column_count]]);
        sink.add_clause(&[!lit, columns[index % column_count]]);
    }
    pairwise::encode(&rows, sink);
    pairwise::encode(&columns, sink);
}
