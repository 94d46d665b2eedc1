//! The two halves of the proof that a submission's models are exactly the valid grids.
//!
//! - *Soundness*: every model of the submission is a valid grid. [`soundness`] proves that for the
//!   puzzle's rules, one by one. Only a marker's further rule is left to the [general] proof.
//! - *Completeness*: every valid grid extends to a model of the submission. This is the general
//!   proof, with our own formula for the puzzle as the reference.
//!
//! Both halves skip what [`local`] has settled about sums and automata.

use super::findings::{TooStrict, TooWeak};
use super::local::{self, Settled};
use super::soundness;
use super::submission::Submission;
use super::target::Target;
use crate::base::error::Error;
use crate::base::search::{Alarm, Meter};
use crate::encode::numbering::Numbering;
use crate::sat::cnf::{ClauseSink, Lit};
use crate::teach::audit::formula::equivalence as general;

/// A submission beside its target, with the work that both halves share.
pub struct Equivalence<'a> {
    target: Target<'a>,
    submission: &'a Submission<'a>,
    proof: general::Equivalence<'a>,
    settled: Settled,
}

impl<'a> Equivalence<'a> {
    pub fn prepare(
        target: Target<'a>,
        submission: &'a Submission,
        alarm: &Alarm,
    ) -> Result<Self, Error> {
        let proof = general::Equivalence::prepare(&submission.clauses, alarm)?;
        let settled = local::compare(proof.witness(), target.puzzle.rules(), alarm)?;
        Ok(Self {
            target,
            submission,
            proof,
            settled,
        })
    }

    /// Looks for a model of the submission that is no valid grid. `None` proves soundness.
    pub fn find_broken_grid(&self, meter: &mut Meter) -> Result<Option<TooWeak>, Error> {
        let puzzle = self.target.puzzle;
        let proved = &self.settled.entailed_primitives;
        if let Some(broken) = soundness::find_broken_rule(self.submission, puzzle, proved, meter)? {
            return Ok(Some(broken));
        }
        match self.target.reference {
            Some(reference) => self.find_grid_rejected_by(reference, meter),
            None => Ok(None),
        }
    }

    /// Looks for a model of the submission that the marker's further rule rejects.
    fn find_grid_rejected_by(
        &self,
        reference: &Submission,
        meter: &mut Meter,
    ) -> Result<Option<TooWeak>, Error> {
        // The submission is known to entail the puzzle's rules, and stating them may help.
        let lemmas = Target::without_reference(self.target.puzzle).formula(meter.alarm())?;
        let found = self
            .proof
            .find_extra_model(&reference.clauses, lemmas, meter)?;
        let Some(found) = found else {
            return Ok(None);
        };
        let first_blamed = found.blamed[0];
        let line = reference.clauses.blame(first_blamed).line;
        let lits = reference.formula().clause(first_blamed).iter();
        let meanings = lits.filter_map(|lit| Numbering::Dense.meaning(reference.side, lit.var()));
        Ok(Some(TooWeak {
            grid: self.target.grid_in(&found.model),
            broken_rule: format!("the reference rejects it, from its line {line}"),
            cells: meanings.map(|(cell, _)| cell).collect(),
        }))
    }

    /// Looks for a valid grid that the submission rejects, among the grids in which the `assumed`
    /// literals hold. `None` proves completeness for those grids.
    pub fn find_rejected_grid(
        &mut self,
        assumed: &[Lit],
        meter: &mut Meter,
    ) -> Result<Option<TooStrict>, Error> {
        let mut valid = self.target.formula(meter.alarm())?;
        for &lit in assumed {
            valid.add_clause(&[lit]);
        }
        let proved = &self.settled.proved_goals;
        let found = self.proof.find_lost_model(&valid, proved, meter)?;
        Ok(found.map(|found| TooStrict {
            grid: self.target.grid_in(&found.model),
            blamed: self.submission.clauses.blame_all(&found.blamed),
        }))
    }
}
