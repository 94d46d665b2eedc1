//! Does unit propagation deduce as much from a submission as from the reference?
//!
//! Two formulas with the same models can differ greatly in this, and a solver's speed with them. A
//! *gap* is a set of shown literals from which the reference derives a further shown literal, or a
//! conflict, and the submission does not.
//!
//! We first try each clause of the reference that has only shown variables. All its literals but one
//! are assumed false, and the submission must derive the last. If it always does, it *absorbs* the
//! clause: it can copy every step in which the reference uses it. If the reference has no other
//! clauses, that proves that there is no gap.
//!
//! A reference with auxiliaries allows no such short proof. So we also try each literal alone, and
//! then some *dives*, which assume one random literal after another up to a conflict. Those can only
//! find a gap, and cannot rule one out.
//!
//! # Example
//!
//! The reference is a ∨ b. The submission is a ∨ b ∨ t and a ∨ b ∨ ¬t, which accepts the same. From
//! ¬a the reference derives b, and the submission nothing. So ¬a is a gap.

use std::fmt;

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde::Serialize;

use super::shown::Shown;
use super::trial::Trial;
use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::auxiliaries::{is_shown, shown_length};
use crate::sat::cnf::{Formula, Lit, Var};

/// A dive may visit every clause, so a large formula gets fewer dives.
const MOST_DIVES: usize = 300;
const CLAUSES_FOR_ALL_DIVES: usize = 3_000_000;

/// The dives take turns with these chances that an assumed literal is positive. Some deductions
/// need many true variables, and others many false ones.
const CHANCES_OF_TRUE: [f64; 5] = [0.5, 0.0, 1.0, 0.1, 0.9];

/// How unit propagation on a formula compares with that on the reference. It displays as `weaker`,
/// `as-strong` or `no-gap-found`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Propagation {
    /// It derives less here. Elsewhere it may derive more.
    Weaker(Gap),
    /// It is proved to derive at least as much, from any shown literals.
    AsStrong,
    /// A search found no place where it derives less, but that is no proof.
    NoGapFound,
}

impl fmt::Display for Propagation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Weaker(_) => "weaker",
            Self::AsStrong => "as-strong",
            Self::NoGapFound => "no-gap-found",
        })
    }
}

/// A deduction that unit propagation makes from the reference, and not from the formula.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Gap {
    /// The shown literals that are assumed. The reference needs each of them for this deduction.
    pub assumed: Vec<Lit>,
    /// The shown literal that the reference derives, or `None` if it reaches a conflict.
    pub missed: Option<Lit>,
}

/// Both formulas must be renumbered for `shown`, but not simplified, as that can help propagation.
pub fn compare(
    submission: &Formula,
    reference: &Formula,
    shown: &Shown,
    alarm: &Alarm,
) -> Result<Propagation, GaveUp> {
    let mut pair = Pair {
        submission: Trial::new(submission, alarm)?,
        reference: Trial::new(reference, alarm)?,
        shown: shown.count(),
        assumed: Vec::new(),
        compared: 0,
    };
    let is_plain = |clause: &&[Lit]| shown_length(clause, shown.count()) == clause.len();
    let plain_clauses = Vec::from_iter(reference.clauses().filter(is_plain));
    let has_auxiliaries = plain_clauses.len() < reference.len();

    let mut found = pair.try_single_literals()?;
    if found.is_none() {
        found = pair.try_clauses(&plain_clauses)?;
    }
    if found.is_none() && has_auxiliaries {
        let clause_count = reference.len() + submission.len();
        found = pair.try_dives((CLAUSES_FOR_ALL_DIVES / clause_count).clamp(1, MOST_DIVES))?;
    }
    let Some(gap) = found else {
        return Ok(if has_auxiliaries {
            Propagation::NoGapFound
        } else {
            Propagation::AsStrong
        });
    };
    let gap = pair.shrink(gap)?;
    Ok(Propagation::Weaker(Gap {
        assumed: gap.assumed.iter().map(|&lit| shown.original(lit)).collect(),
        missed: gap.missed.map(|lit| shown.original(lit)),
    }))
}

/// The two formulas, under the same assumptions.
struct Pair<'a> {
    submission: Trial<'a>,
    reference: Trial<'a>,
    /// How many variables are shown.
    shown: usize,
    assumed: Vec<Lit>,
    /// How much of the reference's trail is known to be derived by the submission too.
    compared: usize,
}

impl Pair<'_> {
    /// Tries no assumption, and then each one alone. That covers the clauses of up to two literals.
    fn try_single_literals(&mut self) -> Result<Option<Gap>, GaveUp> {
        if let Some(gap) = self.gap() {
            return Ok(Some(gap));
        }
        for var in (0..self.shown).map(Var::from_index) {
            for value in [true, false] {
                if let Some(gap) = self.try_assuming([var.lit(value)])? {
                    return Ok(Some(gap));
                }
            }
        }
        Ok(None)
    }

    fn try_clauses(&mut self, clauses: &[&[Lit]]) -> Result<Option<Gap>, GaveUp> {
        for clause in clauses.iter().filter(|clause| clause.len() > 2) {
            for last in *clause {
                let others = clause.iter().filter(|&lit| lit != last);
                if let Some(gap) = self.try_assuming(others.map(|&lit| !lit))? {
                    return Ok(Some(gap));
                }
            }
        }
        Ok(None)
    }

    fn try_dives(&mut self, dive_count: usize) -> Result<Option<Gap>, GaveUp> {
        // The seed is fixed, so that a file gets the same feedback every time.
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut vars = Vec::from_iter((0..self.shown).map(Var::from_index));
        for &chance in CHANCES_OF_TRUE.iter().cycle().take(dive_count) {
            vars.shuffle(&mut random);
            self.reset();
            for var in &vars {
                // This passes over a variable that has its value, and over all after a conflict.
                let lit = var.lit(random.random_bool(chance));
                if self.reference.has_derived(lit) || self.reference.has_derived(!lit) {
                    continue;
                }
                self.assume(lit)?;
                if let Some(gap) = self.gap() {
                    return Ok(Some(gap));
                }
            }
        }
        Ok(None)
    }

    fn try_assuming(&mut self, lits: impl IntoIterator<Item = Lit>) -> Result<Option<Gap>, GaveUp> {
        self.reset();
        for lit in lits {
            self.assume(lit)?;
        }
        Ok(self.gap())
    }

    fn assume(&mut self, lit: Lit) -> Result<(), GaveUp> {
        self.assumed.push(lit);
        self.submission.assume(lit)?;
        self.reference.assume(lit)
    }

    fn reset(&mut self) {
        self.assumed.clear();
        self.submission.reset();
        self.reference.reset();
        self.compared = self.reference.trail().len();
    }

    /// Returns a gap, if the present assumptions are one.
    fn gap(&mut self) -> Option<Gap> {
        if self.submission.has_conflict() {
            return None;
        }
        let missed = if self.reference.has_conflict() {
            None
        } else {
            let trail = self.reference.trail();
            let mut new_lits = trail[self.compared..].iter().map(|&(lit, _)| lit);
            self.compared = trail.len();
            let is_missed =
                |&lit: &Lit| is_shown(lit, self.shown) && !self.submission.has_derived(lit);
            Some(new_lits.find(is_missed)?)
        };
        Some(Gap {
            assumed: self.assumed.clone(),
            missed,
        })
    }

    /// Drops the assumptions that the reference can do without. From fewer, the submission derives
    /// no more than it did, so what is left is still a gap.
    fn shrink(&mut self, mut gap: Gap) -> Result<Gap, GaveUp> {
        self.reset();
        for position in (0..gap.assumed.len()).rev() {
            let lit = gap.assumed.remove(position);
            let still_follows = match gap.missed {
                Some(missed) => self.reference.derives(&gap.assumed, &[missed])?,
                None => self.reference.refutes(&gap.assumed)?,
            };
            if !still_follows {
                gap.assumed.insert(position, lit);
            }
        }
        gap.assumed.sort_unstable();
        Ok(gap)
    }
}
