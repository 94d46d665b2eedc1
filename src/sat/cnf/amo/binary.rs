//! The *binary* encoding, also called bitwise (Frisch, Peugniez, Doggett and Nightingale, "Solving
//! Non-Boolean Satisfiability Problems with Stochastic Local Search", 2005).
//!
//! The auxiliary variables are the bits of one number, with b₀ the lowest. A true xᵢ forces that
//! number to be i. Two indices differ in some bit, so two true literals would force it both ways.
//!
//! # Clauses
//!
//! With k = ⌈log₂ n⌉ bits, for 0 ≤ i < n and 0 ≤ j < k:
//!
//! ```text
//! ¬xᵢ ∨ bⱼ       if bit j of i is 1
//! ¬xᵢ ∨ ¬bⱼ      if bit j of i is 0
//! ```
//!
//! If no literal is true, the bits may have any values.
//!
//! # Example
//!
//! For four literals, whose indices b₁b₀ are 00, 01, 10 and 11:
//!
//! ```text
//! ¬x₀ ∨ ¬b₀    ¬x₀ ∨ ¬b₁
//! ¬x₁ ∨ b₀     ¬x₁ ∨ ¬b₁
//! ¬x₂ ∨ ¬b₀    ¬x₂ ∨ b₁
//! ¬x₃ ∨ b₀     ¬x₃ ∨ b₁
//! ```
//!
//! # Size
//!
//! It has k auxiliary variables and nk clauses: 4 and 36 for nine literals.
//!
//! # Unit propagation
//!
//! A true literal makes every other false in two steps. In the example, x₁ forces b₀ and ¬b₁. Then
//! b₀ forces ¬x₀ and ¬x₂, and ¬b₁ forces ¬x₃.

use crate::sat::cnf::{ClauseSink, FreshVars, Lit, bits_for};

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    let bits = fresh.lits(bits_for(lits.len()));
    for (index, &lit) in lits.iter().enumerate() {
        force_number(lit, index, &bits, sink);
    }
}

/// Writes "if `lit` is true, `bits` spell `number`", with the lowest bit first.
pub fn force_number(lit: Lit, number: usize, bits: &[Lit], sink: &mut impl ClauseSink) {
    for (place, &bit) in bits.iter().enumerate() {
        let is_one = (number >> place) & 1 == 1;
        sink.add_clause(&[!lit, if is_one { bit } else { !bit }]);
    }
}
