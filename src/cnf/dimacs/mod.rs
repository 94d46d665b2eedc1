//! DIMACS CNF, the text format that every SAT solver reads.
//!
//! ```text
//! c a comment
//! p cnf 3 2       the highest variable, and the number of clauses
//! 1 -3 0          a clause is its literals, then 0
//! 2 3 0
//! ```

mod write;

pub use write::Writer;
