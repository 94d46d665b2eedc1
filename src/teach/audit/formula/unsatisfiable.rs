//! What is there to mark if neither formula has a model?
//!
//! Every formula without a model is equivalent to the pigeonhole formula, even x ∧ ¬x. So the models
//! cannot tell whether a student has stated the problem. But many problems fall into two parts:
//!
//! - The *choices*, which are the clauses of positive shown literals: each pigeon is in some hole.
//! - The *restrictions*, which are all the other clauses: no two pigeons share a hole.
//!
//! Each part alone has models, so we compare the formulas part by part. A submission may also
//! restrict each choice to one literal, as by saying that a pigeon is in only one hole.
//!
//! A difference is no proof of a fault, as a right formula may divide its rules in another way. So
//! it is only reported, or under a strict reference it leaves the mark undecided.

use std::collections::HashSet;

use serde::Serialize;

use super::counting;
use super::entailment::{Answer, Entailment, UNLIMITED};
use super::equivalence::Equivalence;
use super::rules::Rule;
use super::simplified::Simplified;
use super::verdict::Blamed;
use crate::base::search::{GaveUp, Meter};
use crate::sat::cnf::auxiliaries::{conjoin, shown_length};
use crate::sat::cnf::{Formula, Lit};

/// The conflicts for a first search for a model.
const FIRST_ALLOWANCE: u64 = 10_000;

/// What is known of a formula's rules, where neither it nor the reference has a model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unsatisfiable {
    /// Its positive clauses say what the reference's do, and so do its other clauses.
    SameRules,
    /// It does not state this clause of the reference.
    LacksRule(Blamed),
    /// The reference does not state this clause of the formula.
    FurtherRule(Blamed),
    /// The reference does not fall into those two parts.
    NotCompared,
}

impl Unsatisfiable {
    pub(super) fn is_a_difference(&self) -> bool {
        matches!(self, Self::LacksRule(_) | Self::FurtherRule(_))
    }
}

/// Examines two formulas that are known to be equivalent. Returns `None` if they have a model, or if
/// that is hard to tell and has no bearing on the mark.
pub(super) fn examine(
    submission: &Simplified,
    reference: &Simplified,
    is_strict: bool,
    meter: &mut Meter,
) -> Result<Option<Unsatisfiable>, GaveUp> {
    let shown = submission.shown;
    let mut formula = counting::lemmas(
        &submission.formula,
        &reference.formula,
        shown,
        meter.alarm(),
    )?;
    conjoin(&mut formula, &submission.formula, shown);

    // A formula entails the empty clause just if it has no model.
    let mut entailment = Entailment::new(formula, meter)?;
    let mut answer = entailment.ask(&[], FIRST_ALLOWANCE, meter)?;
    if let Answer::Countermodel(_) = answer {
        return Ok(None);
    }
    let found = if !falls_into_parts(reference) {
        Unsatisfiable::NotCompared
    } else {
        compare_parts(submission, reference, meter)?
    };
    if is_strict && found.is_a_difference() {
        answer = entailment.ask(&[], UNLIMITED, meter)?;
    }
    Ok(matches!(answer, Answer::Entailed).then_some(found))
}

fn is_a_choice(clause: &[Lit], shown: usize) -> bool {
    let is_positive = clause.iter().all(|lit| lit.is_positive());
    !clause.is_empty() && is_positive && shown_length(clause, shown) == clause.len()
}

/// Whether some choice has alternatives, and the other clauses on shown variables only forbid.
fn falls_into_parts(reference: &Simplified) -> bool {
    let shown = reference.shown;
    let has_alternatives = |clause: &[Lit]| is_a_choice(clause, shown) && clause.len() > 1;
    let fits_a_part = |clause: &[Lit]| {
        let only_forbids = clause.iter().all(|lit| !lit.is_positive());
        let has_an_auxiliary = shown_length(clause, shown) < clause.len();
        is_a_choice(clause, shown) || only_forbids || has_an_auxiliary
    };
    reference.formula.clauses().any(has_alternatives)
        && reference.formula.clauses().all(fits_a_part)
}

/// Returns the choices, and the restrictions.
fn parts<'a>(whole: &Simplified<'a>) -> [Simplified<'a>; 2] {
    let is_choice = |index| is_a_choice(whole.formula.clause(index), whole.shown);
    [whole.part(is_choice), whole.part(|index| !is_choice(index))]
}

fn compare_parts(
    submission: &Simplified,
    reference: &Simplified,
    meter: &mut Meter,
) -> Result<Unsatisfiable, GaveUp> {
    let reference_parts = parts(reference);
    let [choices, _] = &reference_parts;
    let sets = choices.formula.clauses().map(<[Lit]>::to_vec);
    let one_of_each_choice = Rule::AtMostOne(sets.collect()).clauses();
    let allowed_beyond_each_part = [Formula::default(), one_of_each_choice];

    let pairs = parts(submission).into_iter().zip(&reference_parts);
    for ((own, wanted), mut allowed) in pairs.zip(allowed_beyond_each_part) {
        let mut proof = Equivalence::prepare(&own, meter.alarm())?;
        if let Some(found) = proof.find_extra_model(wanted, Formula::default(), meter)? {
            return Ok(Unsatisfiable::LacksRule(wanted.blame(found.blamed[0])));
        }
        conjoin(&mut allowed, &wanted.formula, wanted.shown);
        if let Some(found) = proof.find_lost_model(&allowed, &HashSet::new(), meter)? {
            return Ok(Unsatisfiable::FurtherRule(own.blame(found.blamed[0])));
        }
    }
    Ok(Unsatisfiable::SameRules)
}
