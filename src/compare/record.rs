//! The result of one engine on one puzzle. Every table, plot and file is made from these.

use serde::{Deserialize, Serialize};

use crate::search::Counters;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    Solved,
    Unsolvable,
    GaveUp,
    /// An outside program answered, and was wrong.
    Wrong,
    /// An outside program failed.
    Crashed,
    #[default]
    Unsupported,
}

impl Status {
    /// The engine reached the right verdict within the limits.
    pub fn is_finished(self) -> bool {
        matches!(self, Self::Solved | Self::Unsolvable)
    }
}

/// A line of `results.jsonl`, format 1. Fields may be added, but none renamed or removed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The puzzle's position among all the inputs, from 0.
    pub index: u64,
    /// 0 for the puzzle as given, and from 1 for its shuffled copies.
    #[serde(default)]
    pub shuffle: u32,
    pub set: String,
    pub puzzle: String,
    pub side: usize,
    /// The percentage of cells given, for a puzzle of a sweep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<f64>,
    pub engine: String,
    pub status: Status,
    /// The median of the timed runs. For a run that did not finish, the time that it had used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub encode_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solve_seconds: Option<f64>,
    /// When uniqueness is asked: 0, 1, or 2 for two or more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u64>,
    #[serde(flatten)]
    pub counters: Counters,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<u64>,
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
    pub grid: Option<serde_json::Value>,
}
