//! The result of one engine on one puzzle. Every table, plot and file is made from these.

use serde::{Deserialize, Serialize};

use super::cases::Instance;
use crate::puzzle::Puzzle;
use crate::search::Counters;

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// With a checked solution.
    Solved,
    /// There is no solution.
    Unsolvable,
    /// Out of time or steps, or stuck.
    GaveUp,
    /// An engine from outside answered, and was wrong.
    Wrong,
    /// An engine from outside failed.
    Crashed,
    /// The engine cannot take the puzzle.
    #[default]
    Unsupported,
}

impl Status {
    /// The engine reached the right verdict within the limits.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Solved | Self::Unsolvable)
    }
}

/// The result of one engine on one puzzle: a line of `results.jsonl`.
// Fields may be added to format 1, but none renamed or removed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The puzzle's position among all the inputs, from 0.
    pub index: u64,
    /// 0 for the puzzle as given, and from 1 for its shuffled copies.
    #[serde(default)]
    pub shuffle: u32,
    /// The name of the puzzle's set.
    pub set: String,
    /// The puzzle's name.
    pub puzzle: String,
    /// The side of its grid.
    pub side: usize,
    /// The percentage of cells given, for a puzzle of a sweep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<f64>,
    /// The engine's name.
    pub engine: String,
    /// How the run ended.
    pub status: Status,
    /// The median of the timed runs. For a run that did not finish, the time that it had used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// Of `seconds`, for SAT: writing the clauses and reading the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encode_seconds: Option<f64>,
    /// Loading and freeing the solver.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load_seconds: Option<f64>,
    /// The solver's search.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solve_seconds: Option<f64>,
    /// When uniqueness is asked: 0, 1, or 2 for two or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u64>,
    /// The work done.
    #[serde(flatten)]
    pub counters: Counters,
    /// The number of the formula's highest variable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<u64>,
    /// The number of its clauses.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clauses: Option<u64>,
    /// The reduction finished the puzzle, and the SAT solver had nothing to do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub settled_by_reduction: bool,
    /// Why the engine did not finish.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The puzzle as `--to jsonl` writes it. Only the first engine's record has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) grid: Option<serde_json::Value>,
}

impl Record {
    /// The puzzle itself, shuffled if this is a copy. Only the first engine's record has it.
    pub fn to_puzzle(&self) -> Option<Puzzle> {
        Puzzle::deserialize(self.grid.as_ref()?).ok()
    }

    pub(crate) fn instance(&self) -> Instance {
        Instance { index: self.index, shuffle: self.shuffle }
    }
}
