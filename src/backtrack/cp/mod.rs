//! `cp`: backtracking as constraint programmers do it.
//!
//! The loop is that of `mrv.rs`: deduce, guess, and undo a guess that fails. Three things make it
//! strong, and each can be switched off:
//!
//! - **Propagators** remove more candidates, and run only when one of their cells has changed.
//! - **Failure weights** steer the guesses to where the search has gone wrong before.
//! - **Restarts** take back the early guesses, which were made before there were any weights.
//!
//! It learns no clauses. That is what sets it apart from `cdcl`.
//!
//! | file | its idea |
//! |---|---|
//! | `search` | The loop, and when to restart. Read this first. |
//! | `domain`, `store` | Each cell's candidates, with a trail to undo by. |
//! | `propagators/` | One for each primitive, and several strengths of "all different". |
//! | `model` | Which propagators a puzzle gets. |
//! | `network`, `agenda`, `outcome` | Running them until nothing changes, or one fails. |
//! | `branch` | What to guess. |
//! | `parts` | Which cells of a sum must differ. |
//! | `implied`, `crowded`, `tight` | Further sums, which follow from the stated ones. |
//! | `deduce` | Propagation with no search, for grading. |
//! | `resistance` | How long probing takes over a puzzle, for generating hard ones. |
//! | `narrate` | The steps that a trace shows. |

mod agenda;
mod branch;
mod cell_id;
mod crowded;
mod deduce;
mod domain;
mod implied;
mod model;
mod narrate;
mod network;
mod options;
mod outcome;
mod parts;
mod propagators;
mod resistance;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod tight;

pub use self::deduce::{Deduced, deduce};
pub use self::domain::Domain;
pub use self::implied::implied_sums;
pub use self::options::{CpOptions, Strength};
pub use self::parts::split;
pub use self::propagators::Clique;
pub use self::resistance::resistance;
pub use self::search::{search, tree};
#[cfg(test)]
pub use self::tests::candidates_left;
pub use self::tight::has_a_loose_sum;
