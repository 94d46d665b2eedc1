//! Bimander, from binary and commander: pairwise within each pair of literals, and binary between
//! the pairs, which saves a bit.
//!
//! - **Size:** b = ⌈log₂⌈n/2⌉⌉ auxiliary variables and nb + ⌊n/2⌋ clauses; 3 and 31 for nine.
//! - **Propagation:** a true literal makes its partner false in one step, and the rest in two.
//! - **Source:** Van-Hau Nguyen and Son Mai, "A New Method to Encode the At-Most-One Constraint
//!   into SAT" (2015).

use super::{binary, pairwise};
use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    lits.chunks(2).for_each(|pair| pairwise::encode(pair, sink));
    binary::at_most_one_group(lits, 2, fresh, sink);
}
