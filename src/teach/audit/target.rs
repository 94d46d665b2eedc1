//! What a formula is held to, and the two halves of the proof that it says just that.

use super::findings::{TooStrict, TooWeak};
use super::inclusion::{Witness, counterexample};
use super::local::{self, Local};
use super::soundness;
use super::submission::{Submission, holds};
use crate::base::error::Error;
use crate::base::search::{Alarm, Meter};
use crate::encode::numbering::Numbering;
use crate::encode::{EncodeOptions, Encoder, fill_grid};
use crate::puzzle::{Digit, Grid, Puzzle};
use crate::sat::cnf::auxiliaries::conjoin;
use crate::sat::cnf::{Amo, ClauseSink, Formula, Lit, Model};

/// A grid is *valid* if it solves the puzzle, and the reference, if there is one, accepts it.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub puzzle: &'a Puzzle,
    pub reference: Option<&'a Submission<'a>>,
}

/// A submission beside its target, with what both halves need.
pub struct Proof<'a> {
    target: Target<'a>,
    submission: &'a Submission<'a>,
    witness: Witness<'a>,
    local: Local,
}

impl Target<'_> {
    /// A formula whose models are the valid grids, in the dense numbering.
    pub fn formula(&self, alarm: &Alarm) -> Result<Formula, Error> {
        // Both schemes propagate alike, and above this side the pairs would be most of the memory.
        let amo = if self.puzzle.rules().side() <= 16 {
            Amo::Pairwise
        } else {
            Amo::Product
        };
        let encoder = Encoder::before(alarm, self.puzzle, EncodeOptions::default().amo(amo))?;
        let mut formula = encoder.to_formula_before(alarm)?;
        if let Some(reference) = self.reference {
            conjoin(&mut formula, &reference.formula, reference.cell_vars());
        }
        Ok(formula)
    }

    fn grid_in(&self, model: &Model) -> Grid {
        let shape = self.puzzle.rules().shape();
        let side = shape.side();
        let digits_in =
            |cell| Digit::all(side).filter(move |&digit| model.holds(holds(side, cell, digit)));
        fill_grid(Grid::blank(shape), digits_in)
            .expect("a model of our own formula has one digit in each cell")
    }
}

impl<'a> Proof<'a> {
    pub fn prepare(
        target: Target<'a>,
        submission: &'a Submission,
        alarm: &Alarm,
    ) -> Result<Self, Error> {
        let witness = Witness::new(&submission.formula, submission.cell_vars(), alarm)?;
        let local = local::compare(&witness, target.puzzle.rules(), alarm)?;
        Ok(Self {
            target,
            submission,
            witness,
            local,
        })
    }

    /// *Soundness.* A model of the submission that is no valid grid, if there is one.
    pub fn broken_grid(&self, meter: &mut Meter) -> Result<Option<TooWeak>, Error> {
        let broken = soundness::broken_rule(
            self.submission,
            self.target.puzzle,
            &self.local.kept_primitives,
            meter,
        )?;
        let (None, Some(reference)) = (&broken, self.target.reference) else {
            return Ok(broken);
        };

        // To keep the reference's rule is completeness turned round. The puzzle's rules are proved, and may help.
        let mut accepted = Target {
            reference: None,
            ..self.target
        }
        .formula(meter.alarm())?;
        conjoin(
            &mut accepted,
            &self.submission.formula,
            reference.cell_vars(),
        );
        let mut witness = Witness::new(&reference.formula, reference.cell_vars(), meter.alarm())?;
        let Some(found) = counterexample(&accepted, &mut witness, &Default::default(), meter)?
        else {
            return Ok(None);
        };
        let first = found.blamed[0];
        let meanings = reference
            .formula
            .clause(first)
            .iter()
            .map(|lit| Numbering::Dense.meaning(reference.side, lit.var()));
        Ok(Some(TooWeak {
            grid: self.target.grid_in(&found.model),
            broken_rule: format!(
                "the reference rejects it, from its line {}",
                reference.blame(first).line
            ),
            cells: meanings.flatten().map(|(cell, _)| cell).collect(),
        }))
    }

    /// *Completeness.* A valid grid that the submission rejects, if there is one in which these literals hold.
    pub fn rejected_grid(
        &mut self,
        assumed: &[Lit],
        meter: &mut Meter,
    ) -> Result<Option<TooStrict>, Error> {
        let mut valid = self.target.formula(meter.alarm())?;
        assumed.iter().for_each(|&lit| valid.add_clause(&[lit]));
        let found = counterexample(&valid, &mut self.witness, &self.local.true_goals, meter)?;
        Ok(found.map(|found| TooStrict {
            grid: self.target.grid_in(&found.model),
            blamed: found
                .blamed
                .into_iter()
                .map(|index| self.submission.blame(index))
                .collect(),
        }))
    }
}
