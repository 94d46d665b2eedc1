//! `lcg`: lazy clause generation (Ohrimenko, Stuckey and Codish, "Propagation via Lazy Clause
//! Generation", 2009). It has `cp`'s picture of the puzzle, and `cdcl`'s memory.
//!
//! As in `cp`, each *variable* has a *domain* of the values that it may still take, and a
//! *propagator* removes the values that one rule excludes. As in `cdcl`, each conflict ends in a
//! learned clause. The two meet in the *explanation*: a clause that follows from the rule, and that
//! would have made the same removal. If a + b = 5 removes 4 from b because a has lost its 1, the
//! explanation is
//!
//! ```text
//! a ∈ {1}  ∨  b ∈ {1, 2, 3}
//! ```
//!
//! So a *literal* here says that a variable is in a set of values. A SAT encoding would write all
//! such clauses before the search. Here one is written only when the analysis of a conflict asks for
//! it, which is what *lazy* means. Most removals never need theirs.
//!
//! | file | its idea |
//! |---|---|
//! | `search` | The loop, and how it goes on after a solution. Read this first. |
//! | `store` | Variables, literals, and the trail of removals with their reasons. |
//! | `analyze` | From a conflict to a learned clause. |
//! | `propagators/` | Each kind of rule: what it removes, and how it explains that. |
//! | `clauses` | The learned clauses, and forgetting most of them. |
//! | `model` | Which variables and propagators a puzzle gets. |
//! | `network` | Running the propagators until nothing changes. |
//! | `branch` | What to guess. |
//! | `queue`, `watch_list` | Two containers that are shaped for speed. |
//! | `narrate` | The steps that a trace shows. |

mod analyze;
mod branch;
mod clauses;
mod model;
pub mod narrate;
mod network;
mod options;
mod propagators;
mod queue;
mod search;
mod store;
#[cfg(test)]
mod tests;
mod watch_list;

pub use self::options::LcgOptions;
pub use self::search::{search, tree};
