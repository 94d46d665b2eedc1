//! Experiments: several engines on the same puzzles, and the records that they leave.

mod contender;
mod header;
mod measure;
mod merge;
mod own_solver;
mod record;
mod results_file;
mod sweep;

pub use self::contender::Contender;
pub use self::header::{Header, Inputs, Mode, Plan, Shard};
pub use self::measure::{Runner, check_agreement, copy_of, measure};
pub use self::merge::merge;
pub use self::record::{Record, Status};
pub use self::results_file::{Results, ResultsError, ResultsFile};
pub use self::sweep::sweep;
use crate::puzzle::Puzzle;

/// One puzzle of an experiment.
#[derive(Clone)]
pub struct Case {
    pub set: String,
    pub name: String,
    pub puzzle: Puzzle,
    /// The percentage of cells given, for a puzzle of a sweep.
    pub fill: Option<f64>,
}

/// Somebody's text without the characters that a terminal would obey, or that XML forbids.
pub fn printable(text: &str) -> String {
    text.replace(
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}'),
        " ",
    )
}
