//! Marking somebody's own formula for the rules of a Sudoku. For any other problem, see
//! [`cnf::audit`](crate::cnf::audit).
//!
//! A formula is right if it accepts only valid grids (*soundness*) and every valid grid
//! (*completeness*). Each half ends in a proof, a grid that shows the fault, or the limit that was
//! reached. A missing rule can hide behind the givens, so the rules are marked without them, and
//! the givens on their own.
//!
//! ```
//! use sudolab::audit::{AuditOptions, Finding, Verdict, audit};
//! use sudolab::{Budget, EncodeOptions, Encoder, Puzzle, Rules, Shape};
//!
//! // The rules of a 4×4, with the boxes forgotten.
//! let latin = Puzzle::empty(Rules::new(Shape::latin(4)?));
//! let formula = Encoder::new(&latin, EncodeOptions::default())?.to_formula();
//!
//! let marked = audit(&formula.into(), &AuditOptions::default(), &Budget::default())?;
//! assert_eq!(marked.verdict, Verdict::TooWeak);
//! let Finding::Refuted(fault) = &marked.soundness else { unreachable!() };
//! assert!(fault.broken_rule.starts_with("box"));
//! # Ok::<(), sudolab::Error>(())
//! ```

// `formula` marks any formula against a reference, and knows no Sudoku. Read it first. `sudoku`
// builds on it. For both, `sheet` is the table for a class, and `program` runs a student's encoder
// to get the formula.

pub(crate) mod formula;
pub(crate) mod program;
mod sheet;
mod sudoku;

pub use self::formula::verdict::{Blamed, Finding, Verdict};
pub use self::program::run_encoder;
pub use self::sheet::{Row, Sheet};
pub use self::sudoku::audit;
pub use self::sudoku::findings::{
    Audit, Givens, GivensVerdict, Proofs, Strength, TooStrict, TooWeak,
};
pub use self::sudoku::options::AuditOptions;
