//! Candidates, and the plain deductions that strike them out. `mrv` searches with these, the encoder
//! reduces a puzzle with them before it writes a formula, and explanations are made of them.
//!
//! | file | its idea |
//! |---|---|
//! | `givens` | The candidates that the givens leave. |
//! | `board` | Candidates that follow each placement, and notice singles. |
//! | `filter` | What the rules beyond "all different" strike out. |
//! | `combinations` | The sets of digits that make a sum. |
//! | `rule_of_45`, `sums` | The sums that follow from stated ones. |
//! | `step` | What an observer is told. |

mod board;
mod combinations;
mod filter;
mod givens;
mod rule_of_45;
mod step;
mod sums;
#[cfg(test)]
mod tests;

pub use board::{Candidates, Mark};
pub use combinations::combinations;
pub use filter::Filter;
pub use givens::left_by_givens;
pub use rule_of_45::{Area, Remainder, RuleOf45, units_and_runs};
pub use step::{Cause, Contradiction, Reason, Step};
pub use sums::{Sum, implied_sums};
