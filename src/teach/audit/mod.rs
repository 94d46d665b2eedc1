//! Marking somebody's own formula for the rules.
//!
//! It is right if it accepts only valid grids (`soundness`) and every valid grid (`completeness`).
//! Each half ends in a proof, a grid that shows the fault, or an admission of what was left open.

mod cluster;
mod completeness;
mod soundness;
mod submission;

pub use self::submission::{Submission, guess_layout};
use crate::encode::EncodeError;
use crate::puzzle::{Cell, Grid, Puzzle};
use crate::search::{Budget, Meter};

/// The result of one half of an audit.
pub enum Finding<Fault> {
    Proved,
    Refuted(Fault),
    /// Says what was tried.
    Open(String),
}

/// A model of the formula that is no valid grid.
pub struct TooWeak {
    pub grid: Grid,
    pub broken_rule: String,
    pub cells: Vec<Cell>,
}

/// A valid grid that the formula rejects.
pub struct TooStrict {
    pub grid: Grid,
    /// Positions of clauses that together reject it.
    pub blamed: Vec<usize>,
}

pub struct Audit {
    pub soundness: Finding<TooWeak>,
    pub completeness: Finding<TooStrict>,
}

/// The valid grids are the solutions of `target`. Each half has the budget to itself.
pub fn audit(submission: &Submission, target: &Puzzle, budget: &Budget) -> Result<Audit, EncodeError> {
    let completeness = completeness::check(submission, target, &mut Meter::start(budget))?;
    Ok(Audit { soundness: soundness::check(submission, target, &mut Meter::start(budget)), completeness })
}
