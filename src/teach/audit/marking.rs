//! Which proofs make a mark, and in which order.
//!
//! The file is split into its rules and its givens, and each is marked. If both are right, so are the whole file's
//! models. If not, a short search looks at those too, as it helps an author to know.

use super::feedback::why_unfinished;
use super::findings::{Audit, Finding, Givens, GivensVerdict, Proofs, TooStrict};
use super::givens::{self, Statements};
use super::options::{AuditOptions, Task};
use super::solver::{Answer, Solver};
use super::strength;
use super::submission::{Submission, UnitClause};
use super::target::{Proof, Target};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, Meter};
use crate::sat::cnf::Lit;

/// The conflicts for a question on which the mark does not rest.
const SIDE_ALLOWANCE: u64 = 20_000;

struct Marking<'a> {
    submission: &'a Submission<'a>,
    /// The task's puzzle.
    whole: Target<'a>,
    /// The same without its givens.
    rules: Target<'a>,
    allows_any_givens: bool,
    /// The submission's unit clauses that are no part of the rules.
    givens: Vec<UnitClause>,
    statements: Statements<'a>,
    marked: &'a mut Audit,
}

/// Fills in the findings. Those for which the budget does not last are left open.
pub fn mark(
    submission: &Submission,
    task: &Task,
    reference: Option<&Submission>,
    options: &AuditOptions,
    budget: &Budget,
    marked: &mut Audit,
) -> Result<(), Error> {
    let bare = task.puzzle.without_givens();
    let statements = Statements::of(submission, bare.rules());
    if options.is_strict && marked.circumstances.forbidden_givens.is_empty() {
        marked.circumstances.forbidden_givens = statements.in_another_form(&task.puzzle);
    }
    let rules = Target {
        puzzle: &bare,
        reference,
    };
    let first_half = &mut Meter::start(budget);
    let ended = givens::apart_from_rules(submission, rules, first_half).and_then(|givens| {
        if task.allows_any_givens {
            marked.unexplained = givens
                .iter()
                .map(|unit| submission.blame(unit.index))
                .collect();
        }
        let whole = Target {
            puzzle: &task.puzzle,
            reference,
        };
        let allows_any_givens = task.allows_any_givens;
        let mut marking = Marking {
            submission,
            whole,
            rules,
            allows_any_givens,
            givens,
            statements,
            marked,
        };
        match options.is_models_only {
            true => marking.mark_models(first_half, budget),
            false => marking.mark_rules_and_givens(first_half, budget),
        }
    });
    if let Err(error) = ended {
        let why = note_limit(marked, error)?;
        marked.rules = Proofs::open(&why);
        marked.soundness = Finding::Open(why.clone());
        marked.completeness = Finding::Open(why);
    }
    Ok(())
}

impl Marking<'_> {
    fn mark_models(&mut self, first_half: &mut Meter, budget: &Budget) -> Result<(), Error> {
        let mut proof = Proof::prepare(self.whole, self.submission, first_half.alarm())?;
        self.marked.soundness = self.finding(proof.broken_grid(first_half))?;
        self.marked.completeness =
            self.finding(self.rejected_solution(&mut proof, &mut Meter::start(budget)))?;
        Ok(())
    }

    fn mark_rules_and_givens(
        &mut self,
        first_half: &mut Meter,
        budget: &Budget,
    ) -> Result<(), Error> {
        let rules = givens::rules_part(self.submission, &self.givens);
        let mut proof = Proof::prepare(self.rules, &rules, first_half.alarm())?;
        let soundness = self.finding(proof.broken_grid(first_half))?;
        let second_half = &mut Meter::start(budget);
        let completeness = self.finding(proof.rejected_grid(&[], second_half))?;
        self.marked.rules = Proofs::new(soundness, completeness);
        if !self.allows_any_givens {
            self.marked.givens = Some(self.mark_givens(second_half)?);
        }
        self.look_at_models(second_half)?;
        self.marked.propagation =
            strength::of(&rules, self.rules.puzzle.rules(), second_half.alarm())
                .ok()
                .flatten();
        Ok(())
    }

    fn mark_givens(&mut self, meter: &mut Meter) -> Result<Givens, Error> {
        let beyond = givens::beyond(&self.givens, self.whole.puzzle);
        // What the rules imply says nothing new, unless the file fails to state them.
        let wrong = match self.marked.rules.soundness {
            Finding::Refuted(_) => Some(beyond),
            _ => match givens::not_implied(&beyond, self.rules, meter) {
                Ok(wrong) => Some(wrong),
                Err(error) => note_limit(self.marked, error).map(|_| None)?,
            },
        };
        let mut missing = self
            .statements
            .missing(self.whole.puzzle, wrong.as_deref().unwrap_or_default());
        missing.extend(&self.marked.circumstances.forbidden_givens);
        missing.sort_unstable();
        let verdict = match (wrong.as_deref(), &missing[..]) {
            (Some([_, ..]), _) => GivensVerdict::Wrong,
            (_, [_, ..]) => GivensVerdict::Missing,
            (Some([]), []) => GivensVerdict::Exact,
            (None, []) => GivensVerdict::Undecided,
        };
        let wrong = wrong
            .iter()
            .flatten()
            .map(|unit| self.submission.blame(unit.index))
            .collect();
        Ok(Givens {
            verdict,
            missing,
            wrong,
        })
    }

    /// Once the rules and the givens are marked.
    fn look_at_models(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let Proofs {
            soundness,
            completeness,
            ..
        } = self.marked.rules.clone();
        let is_all_rules = self.givens.is_empty() && self.whole.puzzle == self.rules.puzzle;
        let are_rules_right = soundness.is_proved() && completeness.is_proved();
        let are_givens_right = self
            .marked
            .givens
            .as_ref()
            .is_some_and(|givens| givens.verdict == GivensVerdict::Exact);
        (self.marked.soundness, self.marked.completeness) =
            if is_all_rules || (are_rules_right && are_givens_right) {
                (soundness, completeness)
            } else if are_rules_right && self.allows_any_givens {
                (soundness, self.finding(self.without_a_model(meter))?)
            } else {
                let mut proof = Proof::prepare(self.whole, self.submission, meter.alarm());
                let broken = meter.with_allowance(SIDE_ALLOWANCE, |meter| {
                    proof.as_ref().map_err(Error::clone)?.broken_grid(meter)
                });
                let rejected = meter.with_allowance(SIDE_ALLOWANCE, |meter| {
                    self.rejected_solution(proof.as_mut().map_err(|error| error.clone())?, meter)
                });
                (self.finding(broken)?, self.finding(rejected)?)
            };
        Ok(())
    }

    /// A solution that the whole file rejects. Where any givens are allowed, its own make the puzzle.
    fn rejected_solution(
        &self,
        proof: &mut Proof,
        meter: &mut Meter,
    ) -> Result<Option<TooStrict>, Error> {
        if !self.allows_any_givens {
            return proof.rejected_grid(&[], meter);
        }
        let own_givens = Vec::from_iter(self.givens.iter().map(|unit| unit.lit));
        self.without_a_model(meter)?.map_or_else(
            || proof.rejected_grid(&own_givens, meter),
            |fault| Ok(Some(fault)),
        )
    }

    /// If no valid grid keeps all of the file's givens: any valid grid, with the clauses that it breaks.
    fn without_a_model(&self, meter: &mut Meter) -> Result<Option<TooStrict>, Error> {
        if self.givens.is_empty() {
            return Ok(None);
        }
        let mut solver = Solver::new(self.rules.formula(meter.alarm())?, meter)?;
        let one_is_false: Vec<Lit> = self.givens.iter().map(|unit| !unit.lit).collect();
        match solver.try_to_break(&one_is_false, u64::MAX, meter)? {
            Answer::Broken(_) => Ok(None),
            _ => Proof::prepare(self.rules, self.submission, meter.alarm())?
                .rejected_grid(&[], meter),
        }
    }

    fn finding<Fault>(
        &mut self,
        search: Result<Option<Fault>, Error>,
    ) -> Result<Finding<Fault>, Error> {
        Ok(match search {
            Ok(Some(fault)) => Finding::Refuted(fault),
            Ok(None) => Finding::Proved,
            Err(error) => Finding::Open(note_limit(self.marked, error)?),
        })
    }
}

/// To run out of budget is no error of the audit's: this notes the limit, and words it. Any other error is returned.
fn note_limit(marked: &mut Audit, error: Error) -> Result<String, Error> {
    let ErrorKind::GaveUp(limit) = error.kind() else {
        return Err(error);
    };
    marked.circumstances.limit.get_or_insert(limit);
    Ok(why_unfinished(limit))
}
