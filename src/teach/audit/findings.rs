//! What an audit found.

use serde::Serialize;

use crate::base::search::GaveUp;
use crate::encode::numbering::{Doubt, Numbering};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::cnf::Lit;

/// A formula's mark. It displays as the verdict on a line of its own, then the evidence, and what to do next.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The mark.
    pub verdict: Verdict,
    /// What it was marked against.
    pub target: Puzzle,
    /// How its variables were read.
    pub numbering: Numbering,
    /// Why a solver would refuse the file, or read it otherwise. The rest is of the file as its author meant it.
    pub flaws: Vec<String>,
    /// One of those is a variable 0. The rest is of each line as a clause, with every number raised by one.
    pub is_zero_based: bool,
    /// Why it cannot be told what the variables mean, if it cannot. Nothing is then decided.
    pub doubt: Option<String>,
    /// Whether each model of the whole file, givens and all, solves the target. That alone is no pass, as a missing rule
    /// can hide behind the givens.
    pub soundness: Finding<TooWeak>,
    /// Whether each solution of the target is a model of the whole file.
    pub completeness: Finding<TooStrict>,
    /// The file less its givens, against the rules alone. They are left open if only the models are marked.
    pub rules: Proofs,
    /// Its givens, if there is a puzzle and they are marked.
    pub givens: Option<Givens>,
    /// If there is no puzzle: the unit clauses that look like givens. They need only leave a model.
    pub unexplained: Vec<Blamed>,
    /// How many variables it uses.
    pub variables: usize,
    /// How many clauses it has.
    pub clauses: usize,
    /// What unit propagation deduces from its rules, if that was tried.
    pub propagation: Option<Strength>,
    #[serde(skip)]
    pub(super) circumstances: Circumstances,
}

/// What bears on a mark beside the proofs.
#[derive(Clone, Debug, Default)]
pub(super) struct Circumstances {
    pub is_models_only: bool,
    /// Why it cannot be a formula for this grid, however it is read.
    pub misfit: Option<Doubt>,
    /// The numbering that it seems to have, where that is not allowed.
    pub forbidden_numbering: Option<Numbering>,
    /// The givens that it states in a form that is not allowed.
    pub forbidden_givens: Vec<(Cell, Digit)>,
    /// What stopped the first proof that did not end.
    pub limit: Option<GaveUp>,
}

/// What unit propagation deduces from a formula, wherever on the grid the deduction applies. Each includes those before
/// it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Strength {
    /// Not even naked singles.
    None,
    /// A placed digit leaves its peers, and a cell's last digit is placed.
    NakedSingles,
    /// A placed digit drives the others from its cell, and a digit's last place in a unit is taken.
    HiddenSingles,
    /// Locked candidates, where a box meets a line.
    Locked,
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

/// What a formula's unit clauses state, against a puzzle's givens.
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
    /// None is absent, but it is not settled whether its further unit clauses follow from the rules.
    Undecided,
}

/// An audit in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// It is proved right.
    Equivalent,
    /// It accepts a broken grid or lacks a given, and may reject a valid grid too.
    TooWeak,
    /// It rejects a valid grid, or has a wrong given or one too many.
    TooStrict,
    /// No fault was found, and no proof.
    Undecided,
    /// A solver would refuse the file, or read it otherwise.
    Malformed,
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
    /// Clauses that together reject it, once the auxiliaries that the file fixes have their values.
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
    pub(super) fn is_proved(&self) -> bool {
        matches!(self, Self::Proved)
    }

    pub(super) fn fault(&self) -> Option<&Fault> {
        if let Self::Refuted(fault) = self {
            Some(fault)
        } else {
            None
        }
    }
}

impl Verdict {
    pub(super) fn of(soundness: &Finding<TooWeak>, completeness: &Finding<TooStrict>) -> Self {
        match (soundness, completeness) {
            (Finding::Proved, Finding::Proved) => Self::Equivalent,
            (Finding::Refuted(_), _) => Self::TooWeak,
            (_, Finding::Refuted(_)) => Self::TooStrict,
            _ => Self::Undecided,
        }
    }

    /// The verdict on a whole, from those on its parts.
    fn worst(parts: &[Self]) -> Self {
        let faults = [
            Self::Malformed,
            Self::TooWeak,
            Self::TooStrict,
            Self::Undecided,
        ];
        faults
            .into_iter()
            .find(|fault| parts.contains(fault))
            .unwrap_or(Self::Equivalent)
    }
}

impl Proofs {
    pub(super) fn new(soundness: Finding<TooWeak>, completeness: Finding<TooStrict>) -> Self {
        Self {
            verdict: Verdict::of(&soundness, &completeness),
            soundness,
            completeness,
        }
    }

    pub(super) fn open(why: &str) -> Self {
        Self::new(Finding::Open(why.into()), Finding::Open(why.into()))
    }
}

impl Audit {
    /// Whether the verdict is a pass. `None` if it is undecided.
    pub fn passes(&self) -> Option<bool> {
        (self.verdict != Verdict::Undecided).then_some(self.verdict == Verdict::Equivalent)
    }

    /// The verdict on the whole file's models.
    pub(super) fn models(&self) -> Verdict {
        Verdict::of(&self.soundness, &self.completeness)
    }

    /// The one mark that all the findings come to.
    pub(super) fn conclude(&self) -> Verdict {
        let mut parts = vec![if self.circumstances.is_models_only {
            self.models()
        } else {
            self.rules.verdict
        }];
        if !self.flaws.is_empty() {
            parts.push(Verdict::Malformed);
        }
        if !self.circumstances.forbidden_givens.is_empty() {
            parts.push(Verdict::TooWeak);
        }
        match &self.givens {
            Some(givens) if !givens.missing.is_empty() => parts.push(Verdict::TooWeak),
            Some(givens) if !givens.wrong.is_empty() => parts.push(Verdict::TooStrict),
            Some(givens) if givens.verdict == GivensVerdict::Undecided => {
                parts.push(Verdict::Undecided)
            }
            None if !self.unexplained.is_empty() => {
                parts.push(Verdict::of(&Finding::Proved, &self.completeness))
            }
            _ => {}
        }
        Verdict::worst(&parts)
    }
}
