//! The propagators. Each file has two halves: `propagate` removes values, and `explain` gives the
//! clause for one removal, as [`Inquiry`](super::store::Inquiry) describes. It returns the values
//! of the literal for the variable that lost some.
//!
//! An explanation is the better the less it blames. The learned clause is then shorter, and applies
//! in more places. So each blames only the lost values that mattered.
//!
//! | file | its rule |
//! |---|---|
//! | `groups` | No digit repeats in a group, and a unit holds each. |
//! | `pair` | Two cells hold one of some pairs of digits. |
//! | `sets` | Some cells hold one of a few sets of digits. |
//! | `sum` | A weighted sum has a total. |
//! | `diagram` | An automaton accepts some cells' digits. |
//!
//! `supports` is no propagator, but serves `pair` and `sets`.

pub mod diagram;
pub mod groups;
pub mod pair;
pub mod sets;
pub mod sum;
pub mod supports;
#[cfg(test)]
mod tests;
