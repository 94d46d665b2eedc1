//! What an audit against a reference found, and the one verdict that it comes to.

use serde::Serialize;

use super::counterexample::Counterexample;
use super::propagation::Propagation;
use super::reference::Reference;
use super::unsatisfiable::Unsatisfiable;
use super::verdict::{Finding, Verdict};
use crate::base::search::GaveUp;
use crate::sat::cnf::Variables;

/// A formula's mark against a reference. It displays as the verdict on a line of its own, then the
/// evidence, and what to do next.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Audit {
    /// The mark.
    pub verdict: Verdict,
    /// The mark that it would have without its `flaws`.
    pub rules: Verdict,
    /// The variables on which it was compared.
    pub shown: Variables,
    /// Why a solver would refuse the file, or read it otherwise. The other findings are about the
    /// file as its author meant it.
    pub flaws: Vec<String>,
    /// One of the flaws is a variable 0. Each line was then read as a clause, with every number
    /// raised by one.
    pub is_zero_based: bool,
    /// Whether it accepts only what the reference does. A counterexample blames the reference's clauses.
    pub soundness: Finding<Counterexample>,
    /// Whether it accepts all that the reference does. A counterexample blames its own clauses.
    pub completeness: Finding<Counterexample>,
    /// If neither formula has a model, how their rules compare.
    pub unsatisfiable: Option<Unsatisfiable>,
    /// How many variables it uses.
    pub variables: usize,
    /// How many clauses it has.
    pub clauses: usize,
    /// If it is right, how it propagates. This is left out if the time runs out.
    pub propagation: Option<Propagation>,
    #[serde(skip)]
    pub(super) reference: Reference,
    /// What stopped the first proof that did not end.
    #[serde(skip)]
    pub(super) limit: Option<GaveUp>,
}

impl Audit {
    /// Whether the verdict is a pass. Returns `None` if it is undecided.
    pub fn passes(&self) -> Option<bool> {
        self.verdict.passes()
    }
}
