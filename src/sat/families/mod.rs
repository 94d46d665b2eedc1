//! Three classic problems as formulas. Each file uses only what the library makes public, so it can
//! be copied as the start of an encoder of your own. Its imports then become these:
//!
//! ```
//! use sudolab::cnf::{Graph, NamedFormula};
//! use sudolab::{Amo, Error, Lit};
//! ```
//!
//! All three follow one recipe.
//!
//! 1. Say what a solution chooses: a column for each row, a hole for each pigeon, a colour for each
//!    vertex.
//! 2. Make a table with a variable for each thing and each of its choices.
//! 3. State that each thing makes a choice.
//! 4. State which choices exclude each other.

mod colouring;
mod graph;
mod pigeonhole;
mod queens;
#[cfg(test)]
mod tests;

pub use self::colouring::colouring;
pub use self::graph::Graph;
pub use self::pigeonhole::pigeonhole;
pub use self::queens::queens;
