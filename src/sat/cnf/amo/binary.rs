//! Binary, or bitwise: each literal forces its own index onto a few shared bits. Two indices differ
//! in some bit, so two literals cannot both be true.
//!
//! - **Size:** b = ⌈log₂ n⌉ auxiliary variables and nb clauses; 4 and 36 for nine literals.
//! - **Propagation:** a true literal sets the bits, and they make every other false: two steps.
//! - **Source:** Frisch, Peugniez, Doggett and Nightingale, "Solving Non-Boolean Satisfiability
//!   Problems with Stochastic Local Search" (2005).

use crate::sat::cnf::{ClauseSink, FreshVars, Lit, bits_for};

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    at_most_one_group(lits, 1, fresh, sink);
}

/// Cuts the literals into groups of a size, and allows true ones in only one group.
pub fn at_most_one_group(
    lits: &[Lit],
    size: usize,
    fresh: &mut FreshVars,
    sink: &mut impl ClauseSink,
) {
    let bits = fresh.lits(bits_for(lits.len().div_ceil(size)));
    for (position, &lit) in lits.iter().enumerate() {
        for (place, bit) in bits.iter().enumerate() {
            sink.add_clause(&[!lit, bit.var().lit((position / size) >> place & 1 == 1)]);
        }
    }
}
