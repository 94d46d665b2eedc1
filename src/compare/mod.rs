//! Experiments: several engines on the same puzzles, and the records that they leave.

mod measure;
mod record;

use std::time::Duration;

pub use self::measure::measure;
pub use self::record::{Record, Status};
use crate::puzzle::Puzzle;
use crate::solve::Engine;

/// What the engines are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    First,
    Unique,
}

pub struct Plan {
    pub engines: Vec<Engine>,
    pub mode: Mode,
    pub timeout: Duration,
    pub max_steps: Option<u64>,
    pub max_clauses: u64,
    pub repeats: Option<u32>,
}

/// One puzzle of an experiment.
pub struct Case {
    pub index: u64,
    pub set: String,
    pub name: String,
    pub puzzle: Puzzle,
}
