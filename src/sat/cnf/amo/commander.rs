//! Commander: groups of three, each pairwise, with a *commander* variable that is true exactly when
//! one of its group is. At most one commander is true, by the same scheme again.
//!
//! - **Size:** about n/2 auxiliary variables and 3.5n clauses; 3 and 24 for nine literals.
//! - **Propagation:** a true literal makes every other false, up the tree and down: O(log n) steps.
//! - **Source:** Will Klieber and Gihwon Kwon, "Efficient CNF Encoding for Selecting 1 from N
//!   Objects" (2007).

use super::pairwise;
use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

const GROUP: usize = 3;

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    if lits.len() <= GROUP {
        return pairwise::encode(lits, sink);
    }
    let mut commanders = Vec::new();
    for group in lits.chunks(GROUP) {
        let commander = fresh.lit();
        pairwise::encode(group, sink);
        group
            .iter()
            .for_each(|&lit| sink.add_clause(&[!lit, commander]));
        sink.add_clause(&[&[!commander], group].concat());
        commanders.push(commander);
    }
    encode(&commanders, fresh, sink);
}
