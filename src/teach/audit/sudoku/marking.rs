//! Which proofs make a mark, and in which order.
//!
//! The file is split into its rules and its givens, and each part is marked. If both are right, so
//! are the whole file's models. If not, a short search looks at those too, as it helps an author to
//! know.
//!
//! The budget is granted twice. The *first half* runs up to the end of the proof of soundness. The
//! *second half* starts with the proof of completeness, and pays for all that follows it.

use super::equivalence::Equivalence;
use super::findings::{Audit, Givens, GivensVerdict, Proofs, TooStrict, why_unfinished};
use super::givens::{self, Statements};
use super::options::{AuditOptions, Task};
use super::submission::{Submission, UnitClause};
use super::target::Target;
use super::{split, strength};
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::teach::audit::formula::entailment::{Answer, Entailment, UNLIMITED};
use crate::teach::audit::formula::verdict::{self, Finding};

/// The conflicts for a search that only informs the author, and on which the mark does not rest.
const SHORT_SEARCH_ALLOWANCE: u64 = 20_000;

/// Fills in the findings. Those for which the budget does not last are left open.
pub fn mark(
    submission: &Submission,
    task: &Task,
    reference: Option<&Submission>,
    options: &AuditOptions,
    budget: &Budget,
    marked: &mut Audit,
) -> Result<(), Error> {
    let without_givens = task.puzzle.without_givens();
    let statements = Statements::of(submission, without_givens.rules());
    if options.is_strict && marked.circumstances.forbidden_givens.is_empty() {
        marked.circumstances.forbidden_givens = statements.in_another_form(&task.puzzle);
    }
    let mut marking = Marking {
        submission,
        whole_target: Target {
            puzzle: &task.puzzle,
            reference,
        },
        rules_target: Target {
            puzzle: &without_givens,
            reference,
        },
        allows_any_givens: task.allows_any_givens,
        own_givens: Vec::new(),
        statements,
        marked,
    };
    if let Err(error) = marking.run(budget) {
        let why = marking.note_limit(error)?;
        marked.rules = Proofs::open(&why);
        marked.soundness = Finding::Open(why.clone());
        marked.completeness = Finding::Open(why);
    }
    Ok(())
}

/// One submission, with what it is marked against and the findings so far.
struct Marking<'a> {
    submission: &'a Submission<'a>,
    /// The task's puzzle, with its givens.
    whole_target: Target<'a>,
    /// The same puzzle without its givens.
    rules_target: Target<'a>,
    allows_any_givens: bool,
    /// The submission's unit clauses that are no part of the rules. Finding them is the first step.
    own_givens: Vec<UnitClause>,
    statements: Statements<'a>,
    marked: &'a mut Audit,
}

impl Marking<'_> {
    fn run(&mut self, budget: &Budget) -> Result<(), Error> {
        let first_half = &mut Meter::start(budget);
        self.own_givens = split::givens_part(self.submission, self.rules_target, first_half)?;
        if self.allows_any_givens {
            self.marked.unexplained = self.submission.blame_units(&self.own_givens);
        }
        if self.marked.circumstances.is_models_only {
            self.mark_models_only(first_half, budget)
        } else {
            self.mark_rules_and_givens(first_half, budget)
        }
    }

    fn mark_models_only(&mut self, first_half: &mut Meter, budget: &Budget) -> Result<(), Error> {
        let alarm = first_half.alarm();
        let mut equivalence = Equivalence::prepare(self.whole_target, self.submission, alarm)?;
        let broken = equivalence.find_broken_grid(first_half);
        self.marked.soundness = self.finding(broken)?;

        let second_half = &mut Meter::start(budget);
        let rejected = self.find_rejected_solution(&mut equivalence, second_half);
        self.marked.completeness = self.finding(rejected)?;
        Ok(())
    }

    fn mark_rules_and_givens(
        &mut self,
        first_half: &mut Meter,
        budget: &Budget,
    ) -> Result<(), Error> {
        let own_rules = split::rules_part(self.submission, &self.own_givens);
        let alarm = first_half.alarm();
        let mut equivalence = Equivalence::prepare(self.rules_target, &own_rules, alarm)?;
        let soundness = self.finding(equivalence.find_broken_grid(first_half))?;

        let second_half = &mut Meter::start(budget);
        let completeness = self.finding(equivalence.find_rejected_grid(&[], second_half))?;
        self.marked.rules = Proofs::new(soundness, completeness);
        if !self.allows_any_givens {
            self.marked.givens = Some(self.mark_givens(second_half)?);
        }
        self.look_at_models(second_half)?;

        // The mark does not rest on the strength, so it is simply left out if the time runs out.
        let rules = self.rules_target.puzzle.rules();
        let strength = strength::measure(&own_rules, rules, second_half.alarm());
        self.marked.circumstances.is_strength_unmeasured = strength.is_err();
        self.marked.propagation = strength.unwrap_or(None);
        Ok(())
    }

    fn mark_givens(&mut self, meter: &mut Meter) -> Result<Givens, Error> {
        let puzzle = self.whole_target.puzzle;
        let mut wrong = givens::beyond_givens(&self.own_givens, puzzle);
        let mut is_decided = true;
        // A unit clause that the rules entail is harmless, unless the file fails to state them.
        if self.marked.rules.soundness.fault().is_none() {
            match givens::not_entailed(&wrong, self.rules_target, meter) {
                Ok(not_entailed) => wrong = not_entailed,
                Err(error) => {
                    self.note_limit(error)?;
                    wrong.clear();
                    is_decided = false;
                }
            }
        }

        if let Some(first) = wrong.first() {
            let mut blamed = self.submission.clauses.blame_all(&[first.index]);
            self.marked.circumstances.behind_wrong_given = blamed.split_off(1);
        }

        let mut missing = self.statements.missing(puzzle, &wrong);
        missing.extend(&self.marked.circumstances.forbidden_givens);
        missing.sort_unstable();

        let verdict = if !wrong.is_empty() {
            GivensVerdict::Wrong
        } else if !missing.is_empty() {
            GivensVerdict::Missing
        } else if is_decided {
            GivensVerdict::Exact
        } else {
            GivensVerdict::Undecided
        };
        Ok(Givens {
            verdict,
            missing,
            wrong: self.submission.blame_units(&wrong),
        })
    }

    /// Fills in the findings on the whole file, once its rules and its givens are marked.
    fn look_at_models(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let rules = self.marked.rules.clone();
        let are_rules_right = rules.soundness.is_proved() && rules.completeness.is_proved();
        let givens_verdict = self.marked.givens.as_ref().map(|givens| givens.verdict);
        let are_givens_right = givens_verdict == Some(GivensVerdict::Exact);
        let are_there_no_givens =
            self.own_givens.is_empty() && self.whole_target.puzzle == self.rules_target.puzzle;

        if are_there_no_givens || (are_rules_right && are_givens_right) {
            self.marked.soundness = rules.soundness;
            self.marked.completeness = rules.completeness;
        } else if are_rules_right && self.allows_any_givens {
            self.marked.soundness = rules.soundness;
            let conflict = self.find_conflict_in_givens(meter);
            self.marked.completeness = self.finding(conflict)?;
        } else {
            self.search_models_briefly(meter)?;
        }
        Ok(())
    }

    fn search_models_briefly(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let prepared = Equivalence::prepare(self.whole_target, self.submission, meter.alarm());
        let mut equivalence = match prepared {
            Ok(equivalence) => equivalence,
            // The findings on the rules and the givens still stand.
            Err(error) => {
                let why = self.note_limit(error)?;
                self.marked.soundness = Finding::Open(why.clone());
                self.marked.completeness = Finding::Open(why);
                return Ok(());
            }
        };
        let broken = meter.with_allowance(SHORT_SEARCH_ALLOWANCE, |meter| {
            equivalence.find_broken_grid(meter)
        });
        self.marked.soundness = self.finding(broken)?;
        let rejected = meter.with_allowance(SHORT_SEARCH_ALLOWANCE, |meter| {
            self.find_rejected_solution(&mut equivalence, meter)
        });
        self.marked.completeness = self.finding(rejected)?;
        Ok(())
    }

    /// Looks for a solution that the whole file rejects. Where any givens are allowed, the file's
    /// own givens make the puzzle.
    fn find_rejected_solution(
        &self,
        equivalence: &mut Equivalence,
        meter: &mut Meter,
    ) -> Result<Option<TooStrict>, Error> {
        if !self.allows_any_givens {
            return equivalence.find_rejected_grid(&[], meter);
        }
        if let Some(fault) = self.find_conflict_in_givens(meter)? {
            return Ok(Some(fault));
        }
        let assumed = Vec::from_iter(self.own_givens.iter().map(|unit| unit.lit));
        equivalence.find_rejected_grid(&assumed, meter)
    }

    /// Returns `None` if some valid grid keeps all of the file's own givens. Otherwise any valid
    /// grid shows the fault, and one is returned with the clauses that reject it.
    fn find_conflict_in_givens(&self, meter: &mut Meter) -> Result<Option<TooStrict>, Error> {
        if self.own_givens.is_empty() {
            return Ok(None);
        }
        let mut valid_grids = Entailment::new(self.rules_target.formula(meter.alarm())?, meter)?;
        let some_given_is_false = Vec::from_iter(self.own_givens.iter().map(|unit| !unit.lit));
        if let Answer::Countermodel(_) = valid_grids.ask(&some_given_is_false, UNLIMITED, meter)? {
            return Ok(None);
        }
        let alarm = meter.alarm();
        let mut equivalence = Equivalence::prepare(self.rules_target, self.submission, alarm)?;
        equivalence.find_rejected_grid(&[], meter)
    }

    /// Turns the result of a search for a fault into a finding.
    fn finding<Fault>(
        &mut self,
        search: Result<Option<Fault>, Error>,
    ) -> Result<Finding<Fault>, Error> {
        Finding::of(search, &mut self.marked.circumstances.limit, why_unfinished)
    }

    fn note_limit(&mut self, error: Error) -> Result<String, Error> {
        verdict::note_limit(error, &mut self.marked.circumstances.limit).map(why_unfinished)
    }
}
