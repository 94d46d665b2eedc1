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
//! | read and write puzzles | [`str::parse`] and [`Puzzle::to_text`] for one, [`Reader`] and [`Writer`] for a file |
//! | build one | [`Puzzle`], [`Rules`], [`Grid`], [`ConstraintKind`] |
//! | get some | [`sets`], [`generate`] |
//! | solve, count or list solutions | [`Solver`], [`Engine`], [`Budget`] |
//! | see counters and times | [`Stats`] |
//! | solve millions | [`Solver::stream`] |
//! | check a solution | [`check()`] |
//! | get clauses, and decode a model | [`Encoder`], [`ClauseSink`] |
//! | go through DIMACS files | [`dimacs`] |
//! | race engines, yours among them | [`compare`], [`report`] |
//! | see how and why | [`explain`], [`trace`], [`propagate`], [`prove`] |
//! | teach | [`audit`], [`course`] |
//!
//! A *given* is a digit that the puzzle supplies. A *group* is a set of cells in which no digit
//! repeats, and a *unit* is a group that holds every digit, such as a row. A *cage* is a group with
//! a sum. A *constraint* is any other rule for some cells, such as a thermometer.
//!
//! # Features
//!
//! These three are on by default, and none changes the API, except that `run_command_line` needs `cli`.
//! Without them the crate builds for WebAssembly. The others only build the Python package, the
//! offline lab and the tests.
//!
//! | feature | adds |
//! |---|---|
//! | `cli` | The `sudolab` program. It needs the other two. |
//! | `process` | Outside SAT solvers, and outside programs in a comparison. |
//! | `threads` | More than one thread for a batch. |

// From the bottom layer to the top. A module imports only from those before it, and
// `tests/layers.rs` reads this list to hold it to that.
mod names;

mod wording;

mod puzzle;

mod search;

mod error;

mod cnf;

mod check;

mod candidates;

mod numbering;

mod draw;
mod text;

mod encode;

mod process;

mod sat;

mod direct;

mod via_sat;

mod solve;

mod grade;

pub mod dimacs;

pub mod generate;

pub mod sets;

pub mod compare;

mod teach;

mod browser;

pub mod report;

#[cfg(any(feature = "cli", feature = "web"))]
mod keywords;

#[cfg(any(feature = "cli", feature = "web"))]
mod lab;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "python")]
mod python;

#[cfg(test)]
mod testing;

pub use check::{Violation, ViolationKind, check, check_givens};
/// The `sudolab` program, on this process's arguments.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command_line;
pub use cnf::{Amo, ClauseSink, Formula, Lit, Model, Var};
pub use direct::{CpOptions, LocalOptions, MrvOptions, SinglesOptions, Strength};
pub use encode::{
    DecodeError, EncodeError, EncodeOptions, Encoder, Encoding, PairEncoding, Reduce, SumEncoding,
};
pub use error::{Error, ErrorKind};
pub use grade::{Grade, grade};
pub use names::NameError;
pub use puzzle::{
    Cage, Cell, Constraint, ConstraintKind, Digit, Grid, Puzzle, PuzzleError, Rules, RulesBuilder, Shape,
    Variant,
};
pub use sat::cdcl::CdclOptions;
pub use sat::{Backend, Branching, Program};
pub use search::{Budget, Counters, GaveUp, Meter, Phases, Progress};
pub use solve::{Answer, Count, Engine, Goal, Job, Outcome, SolveError, Solver, Stats};
pub use teach::{audit, course, explain, propagate, prove, trace};
pub use text::{Entry, Form, Format, Note, Pair, Pairs, ReadError, ReadOptions, Reader, StandIn, Writer};
pub use via_sat::{SatOptions, SatStats};
pub use wording::{Setting, Wording};

/// Runs the examples of the README and the library guide as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
struct Guides;
