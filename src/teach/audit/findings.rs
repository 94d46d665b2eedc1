//! What an audit found.

use serde::Serialize;

use crate::cnf::Lit;
use crate::numbering::Numbering;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};

/// A formula's mark. It displays as the verdict on a line of its own, then the evidence, and what to do next.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The whole file in a word. A missing rule can hide behind the givens, so to mark it use [`Self::passes`].
    pub verdict: Verdict,
    /// What the whole file was marked against: the puzzle, with those of its givens that the file has.
    pub target: Puzzle,
    /// How its variables were read.
    pub numbering: Numbering,
    /// They start at 0, so that no solver can read the file. The rest is of each line as a clause, with every number
    /// raised by one.
    pub is_zero_based: bool,
    /// Why it cannot be told what the variables mean, if it cannot. Nothing is then decided.
    pub doubt: Option<String>,
    /// Whether it accepts only valid grids.
    pub soundness: Finding<TooWeak>,
    /// Whether it accepts every valid grid.
    pub completeness: Finding<TooStrict>,
    /// The file less its givens, against the rules alone.
    pub rules: Proofs,
    /// Its givens, if there is a puzzle.
    pub givens: Option<Givens>,
    /// If there is none: the unit clauses that look like givens.
    pub unexplained: Vec<Blamed>,
}

/// The two halves of an audit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proofs {
    /// Both in a word.
    pub verdict: Verdict,
    /// Whether the clauses accept only valid grids.
    pub soundness: Finding<TooWeak>,
    /// Whether they accept every valid grid.
    pub completeness: Finding<TooStrict>,
}

/// A formula's unit clauses on cells, against a puzzle's givens.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Givens {
    /// In a word.
    pub verdict: GivensVerdict,
    /// The givens that it lacks.
    pub missing: Vec<(Cell, Digit)>,
    /// Its unit clauses that are false, or say more than the givens do.
    pub wrong: Vec<Blamed>,
}

/// A formula's givens in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum GivensVerdict {
    /// They are the puzzle's.
    Exact,
    /// Some are absent, and none is wrong.
    Missing,
    /// One is false, or is not the puzzle's.
    Wrong,
}

/// An audit in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// Both halves are proved.
    Equivalent,
    /// The formula accepts a broken grid, and may reject a valid one too.
    TooWeak,
    /// It rejects a valid grid.
    TooStrict,
    /// No fault was found, and no proof.
    Undecided,
}

/// The result of one half of an audit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finding<Fault> {
    /// This half holds.
    Proved,
    /// It does not, as this shows.
    Refuted(Fault),
    /// Neither is known. The text says what was tried.
    Open(String),
}

/// A model of the formula that is no valid grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TooWeak {
    /// The model, with the first digit of a cell that has several.
    pub grid: Grid,
    /// What is wrong with it, in words.
    pub broken_rule: String,
    /// The cells at fault.
    pub cells: Vec<Cell>,
}

/// A valid grid that the formula rejects.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TooStrict {
    /// The grid.
    pub grid: Grid,
    /// Clauses that together reject it.
    pub blamed: Vec<Blamed>,
}

/// A clause, as the file has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Blamed {
    /// The line on which it ends.
    pub line: u64,
    /// Its literals.
    pub literals: Vec<Lit>,
}

impl<Fault> Finding<Fault> {
    pub(super) fn map<T>(self, convert: impl FnOnce(Fault) -> T) -> Finding<T> {
        match self {
            Self::Proved => Finding::Proved,
            Self::Refuted(fault) => Finding::Refuted(convert(fault)),
            Self::Open(tried) => Finding::Open(tried),
        }
    }
}

impl Proofs {
    pub(super) fn new(soundness: Finding<TooWeak>, completeness: Finding<TooStrict>) -> Self {
        let verdict = match (&soundness, &completeness) {
            (Finding::Proved, Finding::Proved) => Verdict::Equivalent,
            (Finding::Refuted(_), _) => Verdict::TooWeak,
            (_, Finding::Refuted(_)) => Verdict::TooStrict,
            _ => Verdict::Undecided,
        };
        Self { verdict, soundness, completeness }
    }
}

impl Audit {
    /// Whether the rules and the givens are both right. `None` if no fault was found, and no proof.
    pub fn passes(&self) -> Option<bool> {
        let has_right_givens =
            self.givens.as_ref().is_none_or(|givens| givens.verdict == GivensVerdict::Exact);
        match self.rules.verdict {
            _ if self.is_zero_based || !has_right_givens || !self.unexplained.is_empty() => Some(false),
            Verdict::Undecided => None,
            verdict => Some(verdict == Verdict::Equivalent),
        }
    }
}
