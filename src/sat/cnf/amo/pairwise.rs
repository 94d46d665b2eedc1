//! Pairwise: for each two literals, "not both".
//!
//! - **Size:** no auxiliary variable and n(n−1)/2 clauses; 0 and 36 for nine literals.
//! - **Propagation:** a true literal makes every other false in one step.
//! - **Source:** folklore; also called the binomial or naive encoding.

use crate::sat::cnf::{ClauseSink, Lit};

#[inline]
pub fn encode(lits: &[Lit], sink: &mut impl ClauseSink) {
    for (i, &a) in lits.iter().enumerate() {
        for &b in &lits[i + 1..] {
            sink.add_clause(&[!a, !b]);
        }
    }
}
