//! A Sudoku laboratory. It solves each puzzle two ways, as a SAT formula and by direct
//! backtracking, and passes every answer through one shared checker.
//!
//! ```
//! use sudolab::{Outcome, Puzzle, Solver};
//!
//! let puzzle: Puzzle =
//!     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! for engine in ["fast", "sat:encoding=minimal"] {
//!     let Outcome::Solved(grid) = Solver::new(engine.parse()?).solve(&puzzle)? else {
//!         panic!("the puzzle has a solution");
//!     };
//!     assert!(grid.to_string().starts_with("5 3 4 6 7 8 9 1 2\n"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | read puzzles | [`str::parse`] for one, [`Reader`] for a file |
//! | build one | [`Puzzle`], [`Rules`], [`Grid`] |
//! | solve or count | [`Solver`], [`Engine`], [`Budget`] |
//! | check a solution | [`check()`] |
//! | get clauses, and decode a model | [`Encoder`], [`ClauseSink`] |
//!
//! A *given* is a digit that the puzzle supplies. A *group* is a set of cells in which no digit
//! repeats, and a *unit* is a group that holds every digit, such as a row. A *cage* is a group with
//! a sum.

// From the bottom layer to the top. A module imports only from those before it, and
// `tests/layers.rs` reads this list to hold it to that.
mod names;

mod puzzle;

mod search;

mod cnf;

mod check;

mod candidates;

mod numbering;

mod text;

mod encode;

mod process;

mod sat;

mod direct;

mod via_sat;

mod solve;

mod generate;

mod sets;

mod compare;

mod teach;

mod report;

mod cli;

#[cfg(test)]
mod testing;

pub use check::{Violation, check};
/// The `sudolab` program. It lives here so that it can use what the library does not export.
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use cnf::{Amo, ClauseSink, Lit, Model, Var};
pub use encode::{DecodeError, EncodeError, EncodeOptions, Encoder, Encoding, Reduce};
pub use names::NameError;
pub use puzzle::{Cage, Cell, Digit, Grid, Puzzle, PuzzleError, Rules, RulesBuilder, Shape, Variant};
pub use search::{Budget, GaveUp};
pub use solve::{Count, Engine, Outcome, SolveError, Solver};
pub use text::{ReadError, ReadOptions, Reader};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
