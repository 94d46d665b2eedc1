//! Product: lay the literals out in a p×q table. Each one forces a variable for its row and one for
//! its column, and at most one row and one column are true.
//!
//! - **Size:** p + q auxiliary variables and 2n + C(p,2) + C(q,2) clauses, with p and q about √n;
//!   6 and 24 for nine literals.
//! - **Propagation:** a true literal makes every other false in three steps.
//! - **Source:** Jingchao Chen, "A New SAT Encoding of the At-Most-One Constraint" (2010).

use super::pairwise;
use crate::sat::cnf::{ClauseSink, FreshVars, Lit};

pub fn encode(lits: &[Lit], fresh: &mut FreshVars, sink: &mut impl ClauseSink) {
    let width = (lits.len() - 1).isqrt() + 1;
    let (rows, columns) = (fresh.lits(lits.len().div_ceil(width)), fresh.lits(width));
    for (position, &lit) in lits.iter().enumerate() {
        sink.add_clause(&[!lit, rows[position / width]]);
        sink.add_clause(&[!lit, columns[position % width]]);
    }
    pairwise::encode(&rows, sink);
    pairwise::encode(&columns, sink);
}
