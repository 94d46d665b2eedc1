//! Ladder: rungs that are true up to some point and false after it. Literal i is true exactly when
//! that point is between rungs i−1 and i, so there is room for only one.
//!
//! Unlike the sequential counter, the link runs both ways: the literals fix every rung. If all the
//! rungs are true, no literal is.
//!
//! - **Size:** n auxiliary variables and 4n−2 clauses; 9 and 34 for nine literals.
//! - **Propagation:** a true literal makes every other false, in up to n steps along the ladder.
//! - **Source:** Ian Gent and Peter Nightingale, "A New Encoding of AllDifferent into SAT" (2004).
//!   Theirs says "exactly one" with a rung less.

use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    let rungs = fresh.lits(lits.len());
    sink.add_clause(&[!lits[0], !rungs[0]]);
    sink.add_clause(&[lits[0], rungs[0]]);
    for i in 1..lits.len() {
        let (below, above) = (rungs[i - 1], rungs[i]);
        sink.add_clause(&[!above, below]);
        sink.add_clause(&[!lits[i], below]);
        sink.add_clause(&[!lits[i], !above]);
        sink.add_clause(&[!below, above, lits[i]]);
    }
}
