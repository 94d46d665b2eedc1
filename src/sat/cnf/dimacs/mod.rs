//! DIMACS CNF, the text format that every SAT solver reads.
//!
//! ```text
//! c a comment
//! p cnf 3 2       the highest variable, and the number of clauses
//! 1 -3 0          a clause is its literals, then 0
//! 2 3 0
//! ```

mod from_zero;
mod output;
mod read;
mod write;

pub use output::{OutputParser, SolverOutput};
pub use read::{Parsed, Parser, comment};
pub use write::Writer;

/// What is wrong with a file, and where. Both numbers count from 1.
#[derive(Debug, PartialEq, Eq)]
pub struct DimacsError {
    pub line: u64,
    pub column: usize,
    pub message: String,
}

impl DimacsError {
    fn at(line: u64, message: impl Into<String>) -> Self {
        Self {
            line,
            column: 1,
            message: message.into(),
        }
    }
}
