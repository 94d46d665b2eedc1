//! Which proofs make a mark, and in which order.
//!
//! Soundness and completeness each have the budget to themselves. If both hold, the budget is
//! granted once more, to see whether there is any model and to compare propagation.

use std::collections::HashSet;

use super::counterexample::Counterexample;
use super::equivalence::Equivalence;
use super::findings::Audit;
use super::reference::Reference;
use super::shown::Shown;
use super::simplified::Simplified;
use super::verdict::{Finding, Verdict};
use super::{counting, propagation, unsatisfiable};
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::formats::text::Cnf;
use crate::sat::cnf::auxiliaries::conjoin;

/// Runs the proofs. The caller must still [conclude](Audit::conclude).
pub fn mark(cnf: &Cnf, reference: &Reference, budget: &Budget) -> Result<Audit, Error> {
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
    let soundness = Finding::of(marking.find_extra_model(), &mut limit)?;
    let completeness = Finding::of(marking.find_lost_model(), &mut limit)?;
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

    Ok(Audit {
        verdict: Verdict::Undecided,
        rules: Verdict::Undecided,
        shown: reference.shown().clone(),
        flaws: cnf.parsed.flaws.clone(),
        is_zero_based: false,
        soundness,
        completeness,
        unsatisfiable,
        variables: cnf.formula().vars().len(),
        clauses: cnf.formula().len(),
        propagation,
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
        let lemmas = counting::lemmas(&own.formula, &wanted.formula, own.shown, meter.alarm())?;
        let proof = Equivalence::prepare(own, meter.alarm())?;
        let found = proof.find_extra_model(wanted, lemmas, meter)?;
        let check = |found| Counterexample::checked(&found, own, wanted, self.shown, self.budget);
        found.map(check).transpose()
    }

    fn find_lost_model(&self) -> Result<Option<Counterexample>, Error> {
        let meter = &mut Meter::start(self.budget);
        let (own, wanted) = (&self.submission, &self.reference);
        let mut premise =
            counting::lemmas(&wanted.formula, &own.formula, own.shown, meter.alarm())?;
        conjoin(&mut premise, &wanted.formula, own.shown);
        let mut proof = Equivalence::prepare(own, meter.alarm())?;
        let found = proof.find_lost_model(&premise, &HashSet::new(), meter)?;
        let check = |found| Counterexample::checked(&found, wanted, own, self.shown, self.budget);
        found.map(check).transpose()
    }
}
