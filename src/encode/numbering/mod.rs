//! A cell and a digit as a DIMACS number.
//!
//! A DIMACS file has only numbers, and each author chooses which number says "r4c7 holds 2". That
//! choice is a *numbering*. `scheme` has the usual ones, and `linear` has the arithmetic of them all.
//!
//! The other files work out the numbering of a formula that somebody else wrote. Start with `guess`,
//! which asks two questions:
//!
//! 1. Which numbers belong to cells? `outline` tells that from the long clauses, and `side` tells
//!    the size of the grid. Where auxiliary variables hide the clauses, both fall back on `probe`.
//! 2. Which part of a number is the row, which the column, and which the digit? `evidence` scores
//!    each order.
//!
//! If even the best order leaves clauses that fit no rule, `renamed` asks whether the formula may be
//! right all the same, in a numbering that is no sum.

mod evidence;
mod guess;
mod linear;
mod outline;
mod probe;
mod renamed;
mod scheme;
mod side;

pub(crate) use self::guess::{Doubt, Guess, guess_numbering, say_layout};
pub use self::linear::LinearNumbering;
pub use self::scheme::Numbering;
pub(crate) use self::side::guess_side;
