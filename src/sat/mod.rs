//! Formulas, and the back ends that solve them. Nothing here knows about Sudoku.
//!
//! | part | its job |
//! |---|---|
//! | [`cnf`] | Literals, clauses, at-most-one schemes and DIMACS. |
//! | [`dpll`], `branching` | The textbook's solver, and its rules for guessing. |
//! | [`cdcl`] | Our own clause-learning solver. |
//! | `varisat`, `proof_monitor` | The default back end, and a way to hold it to a budget. |
//! | `external`, `program`, `reply`, `statistics` | An outside solver, its flags, its answer and its counters. |
//! | `shrink` | Making a formula on which a solver fails as small as can be. |
//! | `incremental` | The one trait through which every back end is asked. |
//! | `backend` | Choosing a back end, and loading it. |
//! | `oracle` | A short way to ask many questions about one formula. |
//! | `proof` | Proofs that a formula has no model. |
//! | [`families`] | Queens, pigeonholes and colourings as formulas. |

mod backend;
mod branching;
pub mod cdcl;
pub mod cnf;
pub mod dpll;
mod external;
pub mod families;
mod incremental;
mod oracle;
mod program;
mod proof;
mod proof_monitor;
mod reply;
pub mod shrink;
mod statistics;
#[cfg(test)]
mod tests;
mod varisat;

pub use self::backend::{Backend, ConfiguredBackend};
pub use self::branching::Branching;
pub use self::external::WrongAnswer;
pub use self::incremental::{Calls, IncrementalSolver};
pub use self::oracle::Oracle;
pub use self::program::{Program, misspelt_placeholder};
pub use self::proof::{refute, solve_with_proof};
pub use self::varisat::learned_clauses;
