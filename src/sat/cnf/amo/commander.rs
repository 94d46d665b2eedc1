//! The *commander* encoding of "at most one of these n literals is true" (Will Klieber and Gihwon
//! Kwon, "Efficient CNF Encoding for Selecting 1 from N Objects", 2007).
//!
//! Cut the literals into groups of three; the last may be smaller. Each group gets a new, or
//! *auxiliary*, variable: its *commander*, which is true exactly when one of the group is. At most
//! one literal of each group may be true, and at most one commander. The rule for the commanders is
//! the same problem at a third of the size, so the scheme recurses. Three literals or fewer are
//! encoded *pairwise*, with a clause ¬x ∨ ¬y for each two of them.
//!
//! ```text
//!      c₀          c₁
//!    ╱ │ ╲        ╱ ╲
//!  x₀  x₁  x₂    x₃  x₄
//! ```
//!
//! # Clauses
//!
//! For each group G, with its commander c, and with ⋁ G for the "or" of all its literals:
//!
//! ```text
//! ¬x ∨ ¬y      for each two literals x and y of G    At most one of the group is true.
//! ¬x ∨ c       for each x of G                       A true literal makes its commander true.
//! ¬c ∨ ⋁ G                                           A true commander has a true literal.
//! ```
//!
//! # Example
//!
//! For five literals, as drawn above:
//!
//! ```text
//! ¬x₀ ∨ ¬x₁    ¬x₀ ∨ ¬x₂    ¬x₁ ∨ ¬x₂
//! ¬x₀ ∨ c₀     ¬x₁ ∨ c₀     ¬x₂ ∨ c₀     ¬c₀ ∨ x₀ ∨ x₁ ∨ x₂
//!
//! ¬x₃ ∨ ¬x₄
//! ¬x₃ ∨ c₁     ¬x₄ ∨ c₁     ¬c₁ ∨ x₃ ∨ x₄
//!
//! ¬c₀ ∨ ¬c₁
//! ```
//!
//! # Size
//!
//! A full group takes one variable and seven clauses. If n is 3, 9, 27 and so on, that adds up to
//! (n − 3)/2 auxiliary variables and (7n − 15)/2 clauses: 3 and 24 for nine literals. Any other n
//! takes a few more than those formulas give.
//!
//! # Unit propagation
//!
//! When all but one of a clause's literals are false, the clause forces the last to be true. This
//! is *unit propagation*. By it, a true literal makes every other false in O(log n) rounds, up the
//! tree and down again. In the example, x₁ forces ¬x₀, ¬x₂ and c₀. Then c₀ forces ¬c₁, and that
//! forces ¬x₃ and ¬x₄.

use super::pairwise;
use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

const GROUP_SIZE: usize = 3;

/// Writes the clauses to `sink`, and takes the commanders from `fresh`, a supply of new variables.
pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    if lits.len() <= GROUP_SIZE {
        pairwise::encode(lits, sink);
        return;
    }
    let mut commanders = Vec::new();
    for group in lits.chunks(GROUP_SIZE) {
        let commander = fresh.lit();
        commanders.push(commander);

        pairwise::encode(group, sink);
        for &lit in group {
            sink.add_clause(&[!lit, commander]);
        }
        sink.add_clause(&[&[!commander], group].concat());
    }
    encode(&commanders, fresh, sink);
}
