//! Puzzles with *clues*: cages, lines, dots and the like, which stand in for givens.
//!
//! They are made as a setter might, from the solution backwards.
//!
//! 1. `layout` covers a full grid with as many true clues as fit without tangling. For each, `recipe`
//!    says which kind of `figure` to draw, and reads the clue's number off the grid.
//! 2. The givens are thinned out while all those clues are there, so that few are left.
//! 3. `set` takes away each clue that the puzzle can then do without.

mod figure;
mod kind;
mod layout;
mod recipe;
mod set;

pub use self::kind::ClueKind;
pub(super) use self::layout::{check_fits, lay_out, rules_for_the_grid};
pub(super) use self::set::Clues;
