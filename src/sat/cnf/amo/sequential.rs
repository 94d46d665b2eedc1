//! Sequential counter: pass along a flag for "one of the literals so far is true". A literal raises
//! the flag, and may not be true once it is up.
//!
//! - **Size:** n−1 auxiliary variables and 3n−4 clauses; 8 and 23 for nine literals.
//! - **Propagation:** a true literal makes every other false, in up to n steps along the chain.
//! - **Source:** Carsten Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality
//!   Constraints" (2005).

use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    let seen = fresh.lits(lits.len() - 1);
    for (i, &flag) in seen.iter().enumerate() {
        sink.add_clause(&[!lits[i], flag]);
        sink.add_clause(&[!flag, !lits[i + 1]]);
        if let Some(&next) = seen.get(i + 1) {
            sink.add_clause(&[!flag, next]);
        }
    }
}
