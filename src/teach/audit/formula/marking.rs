//! Which proofs make a mark, and in which order.
//!
//! Soundness and completeness each have the budget to themselves, and so has each of the two
//! searches that check a counterexample. If both halves hold, the budget is granted once more, to see
//! whether there is any model and to compare propagation.

use std::collections::HashSet;

use super::counterexample::Counterexample;
use super::equivalence::Equivalence;
use super::findings::Audit;
use super::reference::Reference;
use super::shown::Shown;
use super::simplified::Simplified;
use super::unsatisfiable::Unsatisfiable;
use super::verdict::{Finding, Verdict};
use super::{counting, propagation, unsatisfiable};
use crate::base::error::Error;
use crate::base::search::{Budget, GaveUp, Meter};
use crate::formats::text::Cnf;
use crate::sat::cnf::auxiliaries::conjoin;

/// Marks a formula against a reference. What the formula's own comments show or name is ignored.
///
/// Each stage has the budget to itself: each half of the proof, the check of a counterexample, and
/// the comparison of propagation. A half that runs out is left [open](crate::audit::Finding::Open).
pub fn audit(file: &Cnf, reference: &Reference, budget: &Budget) -> Result<Audit, Error> {
    // A file that counts its variables from 0 is malformed, but we still mark what it means.
    let raised_by_one = file.counted_from_zero();
    let cnf = raised_by_one.as_ref().unwrap_or(file);
    let shown = Shown::new(
        reference.shown(),
        &[cnf.formula(), reference.file().formula()],
    );
    let own_clauses = shown.renumber(cnf.formula());
    let reference_clauses = shown.renumber(reference.file().formula());
    let marking = Marking {
        submission: Simplified::new(cnf, &own_clauses, shown.count()),
        reference: Simplified::new(reference.file(), &reference_clauses, shown.count()),
        shown: &shown,
        budget,
    };

    let mut limit = None;
    let why = |reason: GaveUp| reason.to_string();
    let soundness = Finding::of(marking.find_extra_model(), &mut limit, why)?;
    let completeness = Finding::of(marking.find_lost_model(), &mut limit, why)?;
    let mut unsatisfiable = None;
    let mut propagation = None;
    if soundness.is_proved() && completeness.is_proved() {
        let meter = &mut Meter::start(budget);
        match unsatisfiable::examine(
            &marking.submission,
            &marking.reference,
            reference.is_strict,
            meter,
        ) {
            Ok(found) => unsatisfiable = found,
            Err(reason) if reference.is_strict => limit = Some(reason),
            Err(_) => {}
        }
        // The mark does not rest on propagation, so it is simply left out if the time runs out.
        propagation =
            propagation::compare(&own_clauses, &reference_clauses, &shown, meter.alarm()).ok();
    }

    let has_other_rules = unsatisfiable
        .as_ref()
        .is_some_and(Unsatisfiable::is_a_difference);
    let mut rules = Verdict::of(&soundness, &completeness);
    if (has_other_rules && reference.is_strict) || limit.is_some() {
        rules = Verdict::worst(&[rules, Verdict::Undecided]);
    }
    let is_well_formed = cnf.parsed.flaws.is_empty();
    Ok(Audit {
        verdict: if is_well_formed {
            rules
        } else {
            Verdict::Malformed
        },
        rules,
        shown: reference.shown().clone(),
        flaws: cnf.parsed.flaws.clone(),
        is_zero_based: raised_by_one.is_some(),
        soundness,
        completeness,
        unsatisfiable,
        variables: cnf.formula().vars().len(),
        clauses: cnf.formula().len(),
        propagation: propagation.filter(|_| rules == Verdict::Equivalent),
        reference: reference.clone(),
        limit,
    })
}

/// The two formulas, in one numbering.
struct Marking<'a> {
    submission: Simplified<'a>,
    reference: Simplified<'a>,
    shown: &'a Shown,
    budget: &'a Budget,
}

impl Marking<'_> {
    fn find_extra_model(&self) -> Result<Option<Counterexample>, Error> {
        let meter = &mut Meter::start(self.budget);
        let (own, wanted) = (&self.submission, &self.reference);
        let lemmas = counting::lemmas(&own.formula, &wanted.formula, own.shown, meter)?;
        let proof = Equivalence::prepare(own, meter.alarm())?;
        let found = proof.find_extra_model(wanted, lemmas, meter)?;
        let check = |found| Counterexample::checked(&found, own, wanted, self.shown, self.budget);
        found.map(check).transpose()
    }

    fn find_lost_model(&self) -> Result<Option<Counterexample>, Error> {
        let meter = &mut Meter::start(self.budget);
        let (own, wanted) = (&self.submission, &self.reference);
        let mut premise = counting::lemmas(&wanted.formula, &own.formula, own.shown, meter)?;
        conjoin(&mut premise, &wanted.formula, own.shown);
        let mut proof = Equivalence::prepare(own, meter.alarm())?;
        let found = proof.find_lost_model(&premise, &HashSet::new(), meter)?;
        let check = |found| Counterexample::checked(&found, wanted, own, self.shown, self.budget);
        found.map(check).transpose()
    }
}
