//! The *bimander* encoding, named after binary and commander (Van-Hau Nguyen and Son Mai, "A New
//! Method to Encode the At-Most-One Constraint into SAT", 2015).
//!
//! Cut the literals into groups, which here are pairs, so that xᵢ is in group ⌊i/2⌋. Within a group,
//! use the pairwise encoding. Between groups, use the binary one: the auxiliary variables are the
//! bits of one number, with b₀ the lowest, and a true literal forces that number to be its group's.
//! There are half as many groups as literals, which saves a bit.
//!
//! # Clauses
//!
//! With k = ⌈log₂ ⌈n/2⌉⌉ bits, for 0 ≤ i < n and 0 ≤ j < k:
//!
//! ```text
//! ¬xᵢ ∨ ¬xᵢ₊₁    if i is even and not the last
//! ¬xᵢ ∨ bⱼ       if bit j of ⌊i/2⌋ is 1
//! ¬xᵢ ∨ ¬bⱼ      if bit j of ⌊i/2⌋ is 0
//! ```
//!
//! # Example
//!
//! For five literals, in the groups {x₀, x₁}, {x₂, x₃} and {x₄}, whose numbers b₁b₀ are 00, 01
//! and 10:
//!
//! ```text
//! ¬x₀ ∨ ¬x₁    ¬x₂ ∨ ¬x₃
//!
//! ¬x₀ ∨ ¬b₀    ¬x₀ ∨ ¬b₁    ¬x₁ ∨ ¬b₀    ¬x₁ ∨ ¬b₁
//! ¬x₂ ∨ b₀     ¬x₂ ∨ ¬b₁    ¬x₃ ∨ b₀     ¬x₃ ∨ ¬b₁
//! ¬x₄ ∨ ¬b₀    ¬x₄ ∨ b₁
//! ```
//!
//! # Size
//!
//! It has k auxiliary variables and nk + ⌊n/2⌋ clauses: 3 and 31 for nine literals.
//!
//! # Unit propagation
//!
//! A true literal makes its partner false in one step, and the rest in two. In the example, x₂
//! forces ¬x₃, b₀ and ¬b₁. Then b₀ forces ¬x₀, ¬x₁ and ¬x₄.

use super::{binary, pairwise};
use crate::sat::cnf::{ClauseSink, FreshVars, Lit, bits_for};

const GROUP_SIZE: usize = 2;

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    for group in lits.chunks(GROUP_SIZE) {
        pairwise::encode(group, sink);
    }
    let group_count = lits.len().div_ceil(GROUP_SIZE);
    let bits = fresh.lits(bits_for(group_count));
    for (index, &lit) in lits.iter().enumerate() {
        binary::force_number(lit, index / GROUP_SIZE, &bits, sink);
    }
}
