//! What the tests of whole audits have in common.

use crate::base::search::Budget;
use crate::encode::{EncodeOptions, Encoder};
use crate::puzzle::Puzzle;
use crate::sat::cnf::Formula;
use crate::teach::audit::{Audit, AuditOptions, audit};

/// Audits a formula with far fewer conflicts than a search by brute force would take.
pub fn mark(formula: Formula, options: &AuditOptions) -> Audit {
    let budget = Budget::default().max_steps(100_000);
    audit(&formula.into(), options, &budget).unwrap()
}

pub fn against(puzzle: &Puzzle) -> AuditOptions {
    AuditOptions::default().puzzle(puzzle.clone())
}

pub fn encoded(puzzle: &Puzzle, options: EncodeOptions) -> Formula {
    Encoder::new(puzzle, options).unwrap().to_formula()
}
