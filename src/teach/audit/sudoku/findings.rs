//! What an audit found, and the one verdict that it comes to.

use std::collections::HashSet;

use serde::Serialize;

use crate::base::search::GaveUp;
use crate::encode::numbering::{Doubt, Numbering};
use crate::formats::text::Cnf;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::cnf::Lit;
use crate::teach::audit::formula::verdict::{Blamed, Finding, Verdict};

/// A formula's mark. It displays as the verdict on a line of its own, then the evidence, and what
/// to do next.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The mark.
    pub verdict: Verdict,
    /// What it was marked against.
    pub target: Puzzle,
    /// How its variables were read.
    pub numbering: Numbering,
    /// Why a solver would refuse the file, or read it otherwise. The other findings are about the
    /// file as its author meant it.
    pub flaws: Vec<String>,
    /// One of the flaws is a variable 0. Each line was then read as a clause, with every number
    /// raised by one.
    pub is_zero_based: bool,
    /// Why it cannot be told what the variables mean, if it cannot. Nothing is then decided.
    pub doubt: Option<String>,
    /// Whether each model of the whole file, givens and all, solves the target. That alone is no
    /// pass, as a missing rule can hide behind the givens.
    pub soundness: Finding<TooWeak>,
    /// Whether each solution of the target is a model of the whole file.
    pub completeness: Finding<TooStrict>,
    /// The findings on the file without its givens, against the rules alone. They are left open if
    /// only the models are marked.
    pub rules: Proofs,
    /// The findings on its givens, if there is a puzzle and they are marked.
    pub givens: Option<Givens>,
    /// If there is no puzzle, the unit clauses that look like givens. They need only leave a model.
    pub unexplained: Vec<Blamed>,
    /// How many variables it uses.
    pub variables: usize,
    /// How many clauses it has.
    pub clauses: usize,
    /// What unit propagation deduces from its rules, if that was tried.
    pub propagation: Option<Strength>,
    #[serde(skip)]
    pub(crate) circumstances: Circumstances,
}

/// What bears on a mark beside the proofs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Circumstances {
    pub is_models_only: bool,
    /// Why it cannot be a formula for this grid, however it is read.
    pub misfit: Option<Doubt>,
    /// The numbering that it seems to have, where that is not allowed.
    pub forbidden_numbering: Option<Numbering>,
    /// The givens that it states in a form that is not allowed.
    pub forbidden_givens: Vec<(Cell, Digit)>,
    /// What stopped the first proof that did not end.
    pub limit: Option<GaveUp>,
    /// The clauses by which its first wrong given became a unit clause, if it is not written as one.
    pub behind_wrong_given: Vec<Blamed>,
    /// The time ran out before its propagation was measured.
    pub is_strength_unmeasured: bool,
}

/// Says in words why a proof did not end.
pub(super) fn why_unfinished(limit: GaveUp) -> String {
    match limit {
        GaveUp::Stuck => "the rules' sums and lines have too many states to write out".into(),
        other => other.to_string(),
    }
}

/// What unit propagation deduces from a formula, wherever on the grid the deduction applies. Each
/// level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Strength {
    /// It does not find even naked singles.
    None,
    /// A placed digit leaves its peers, and a cell's last digit is placed.
    NakedSingles,
    /// A placed digit drives the others from its cell, and a digit's last place in a unit is
    /// taken.
    HiddenSingles,
    /// It finds locked candidates, where a box meets a line.
    Locked,
}

/// The two halves of an audit.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Proofs {
    /// The verdict that the two come to.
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
    /// The verdict on them.
    pub verdict: GivensVerdict,
    /// The givens that it lacks.
    pub missing: Vec<(Cell, Digit)>,
    /// Its unit clauses that are false, or say more than the givens do.
    pub wrong: Vec<Blamed>,
}

/// The verdict on a formula's givens.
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
    /// None is absent, but it is not settled whether its further unit clauses follow from the
    /// rules.
    Undecided,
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
    /// Clauses that together reject it. For a given that the file states by a case split, only one
    /// of the cases is listed.
    pub blamed: Vec<Blamed>,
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
    /// Whether the verdict is a pass. Returns `None` if it is undecided.
    pub fn passes(&self) -> Option<bool> {
        self.verdict.passes()
    }

    /// Returns an audit that has the file's size and flaws, and every finding still open.
    pub(super) fn before_proofs(cnf: &Cnf, target: &Puzzle) -> Self {
        const UNTRIED: &str = "it was not tried";
        Self {
            verdict: Verdict::Undecided,
            target: target.clone(),
            numbering: Numbering::default(),
            flaws: cnf.parsed.flaws.clone(),
            is_zero_based: false,
            doubt: None,
            soundness: Finding::Open(UNTRIED.into()),
            completeness: Finding::Open(UNTRIED.into()),
            rules: Proofs::open(UNTRIED),
            givens: None,
            unexplained: Vec::new(),
            variables: cnf.formula().vars().len(),
            clauses: cnf.formula().len(),
            propagation: None,
            circumstances: Circumstances::default(),
        }
    }

    /// Returns the one mark that all the findings come to.
    pub(super) fn conclude(&self) -> Verdict {
        let proofs = Verdict::of(self.marked_soundness(), self.marked_completeness());
        let mut parts = vec![proofs, self.verdict_on_unit_clauses()];
        if !self.flaws.is_empty() {
            parts.push(Verdict::Malformed);
        }
        if !self.circumstances.forbidden_givens.is_empty() {
            parts.push(Verdict::TooWeak);
        }
        Verdict::worst(&parts)
    }

    fn verdict_on_unit_clauses(&self) -> Verdict {
        match &self.givens {
            Some(givens) if !givens.missing.is_empty() => Verdict::TooWeak,
            Some(givens) if !givens.wrong.is_empty() => Verdict::TooStrict,
            Some(givens) if givens.verdict == GivensVerdict::Undecided => Verdict::Undecided,
            Some(_) => Verdict::Equivalent,
            None if self.unexplained.is_empty() => Verdict::Equivalent,
            // Without a puzzle they need only leave a model, which is a matter of completeness.
            None => Verdict::of(&Finding::<TooWeak>::Proved, &self.completeness),
        }
    }

    /// Returns the verdict on the whole file's models.
    pub(super) fn models(&self) -> Verdict {
        Verdict::of(&self.soundness, &self.completeness)
    }

    /// Returns the finding of soundness on which the mark rests.
    pub(super) fn marked_soundness(&self) -> &Finding<TooWeak> {
        if self.circumstances.is_models_only {
            &self.soundness
        } else {
            &self.rules.soundness
        }
    }

    /// Returns the finding of completeness on which the mark rests.
    pub(super) fn marked_completeness(&self) -> &Finding<TooStrict> {
        if self.circumstances.is_models_only {
            &self.completeness
        } else {
            &self.rules.completeness
        }
    }

    pub(super) fn target_has_givens(&self) -> bool {
        self.target.givens().filled().next().is_some()
    }

    /// Whether the rules are too weak, and yet the whole file's models are right. That is the case
    /// for a formula that was simplified by its givens, and its other faults then stem from this.
    pub(super) fn is_hidden_by_givens(&self) -> bool {
        self.rules.verdict == Verdict::TooWeak && self.models() == Verdict::Equivalent
    }

    /// Whether the clauses that make the rules too strict are about one cell's variable, and
    /// otherwise only about auxiliaries. Together they then amount to a unit clause.
    pub(super) fn blames_a_hidden_unit_clause(&self) -> bool {
        let Some(fault) = self.marked_completeness().fault() else {
            return false;
        };
        let side = self.target.rules().side();
        let lits = fault.blamed.iter().flat_map(|clause| &clause.literals);
        let on_cells = lits.filter(|lit| self.numbering.meaning(side, lit.var()).is_some());
        fault.blamed.len() > 1 && HashSet::<&Lit>::from_iter(on_cells).len() == 1
    }

    /// Returns the givens that the formula does not state in any form.
    pub(super) fn unstated_givens(&self) -> Vec<(Cell, Digit)> {
        let Some(givens) = &self.givens else {
            return Vec::new();
        };
        let mut unstated = givens.missing.clone();
        unstated.retain(|given| !self.circumstances.forbidden_givens.contains(given));
        unstated
    }

    pub(super) fn wrong_givens(&self) -> &[Blamed] {
        self.givens.as_ref().map_or(&[], |givens| &givens.wrong)
    }

    /// Whether there is no puzzle, and no valid grid keeps the formula's own unit clauses.
    pub(super) fn own_givens_conflict(&self) -> bool {
        !self.unexplained.is_empty()
            && self.rules.completeness.is_proved()
            && self.completeness.fault().is_some()
    }
}
