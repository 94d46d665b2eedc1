//! DIMACS CNF, the text format that every SAT solver reads.
//!
//! Variables are numbered from 1, and a minus sign negates. This is (x₁ ∨ ¬x₃) ∧ (x₂ ∨ x₃):
//!
//! ```text
//! c a comment
//! p cnf 3 2       the highest variable, and the number of clauses
//! 1 -3 0          a clause is its literals, then 0
//! 2 3 0
//! ```
//!
//! | file | its job |
//! |---|---|
//! | `write`, `read` | Writing a formula, and reading one. |
//! | `legend` | The comments that name variables, and say which are shown. |
//! | `doubts` | Refusing a file in which a 0 is probably missing, or one too many. |
//! | `from_zero` | Recognising a formula whose variables are numbered from 0 by mistake. |
//! | `output` | Reading a solver's answer. |
//! | `word`, `error` | What the readers share: reading one literal, and saying what is wrong. |

mod doubts;
mod error;
mod from_zero;
mod legend;
mod output;
mod read;
mod word;
mod write;

pub use error::DimacsError;
pub use legend::Legend;
pub use output::{GLUCOSE_HINT, OutputFault, OutputParser, SolverOutput, Verdict, add_to_model};
pub use read::{Parsed, Parser, comment};
pub use write::Writer;
