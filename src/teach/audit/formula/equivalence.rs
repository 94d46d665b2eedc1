//! The two halves of the proof that a submission accepts just what a reference does.
//!
//! Each is a question of [`inclusion`], with one formula as the premise and the other as the
//! conclusion. A caller who knows more about the problem can pass hints to either half.

use std::collections::HashSet;

use super::inclusion::{self, Counterexample, Witness};
use super::simplified::Simplified;
use crate::base::search::{Alarm, GaveUp, Meter};
use crate::sat::cnf::Formula;
use crate::sat::cnf::auxiliaries::conjoin;

/// A submission, with the circuit that computes its auxiliaries.
pub struct Equivalence<'a> {
    submission: &'a Simplified<'a>,
    witness: Witness<'a>,
}

impl<'a> Equivalence<'a> {
    pub fn prepare(submission: &'a Simplified, alarm: &Alarm) -> Result<Self, GaveUp> {
        let witness = Witness::new(&submission.formula, submission.shown, alarm)?;
        Ok(Self {
            submission,
            witness,
        })
    }

    pub fn witness(&self) -> &Witness<'a> {
        &self.witness
    }

    /// Looks for an assignment that the submission accepts and the reference does not, and blames
    /// the reference's clauses. `None` proves soundness.
    ///
    /// The `lemmas` are a hint. They must accept all that the submission does.
    pub fn find_extra_model(
        &self,
        reference: &Simplified,
        lemmas: Formula,
        meter: &mut Meter,
    ) -> Result<Option<Counterexample>, GaveUp> {
        let mut premise = lemmas;
        conjoin(&mut premise, &self.submission.formula, reference.shown);
        let mut witness = Witness::new(&reference.formula, reference.shown, meter.alarm())?;
        inclusion::find_counterexample(&premise, &mut witness, &HashSet::new(), meter)
    }

    /// Looks for an assignment that the reference accepts and the submission does not, and blames
    /// the submission's clauses. `None` proves completeness.
    ///
    /// The `proved` goals of the witness are a hint, as for [`inclusion::find_counterexample`].
    pub fn find_lost_model(
        &mut self,
        reference: &Formula,
        proved: &HashSet<usize>,
        meter: &mut Meter,
    ) -> Result<Option<Counterexample>, GaveUp> {
        inclusion::find_counterexample(reference, &mut self.witness, proved, meter)
    }
}
