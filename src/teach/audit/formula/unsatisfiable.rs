//! What is there to mark if neither formula has a model?
//!
//! Every formula without a model is equivalent to the pigeonhole formula, even x ∧ ¬x. So the models
//! cannot tell whether a student has stated the problem. But many problems fall into two parts:
//!
//! - The *choices*, which need some shown variable to be true: each pigeon is in some hole.
//! - The *restrictions*, which are all the other rules: no two pigeons share a hole.
//!
//! A *rule* is one clause, or all the clauses that hang together by their auxiliaries. So a ∨ b ∨ t
//! and ¬t ∨ c are one rule, and it is a choice, as it rejects that a, b and c are all false.
//!
//! Each part alone has models, so we compare the formulas part by part. A submission may also
//! restrict each choice to one literal, as by saying that a pigeon is in only one hole.
//!
//! A difference is no proof of a fault, as a right formula may divide its rules in another way. So
//! it is only reported, or under a strict reference it leaves the mark undecided.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::counting::{self, at_most_one};
use super::entailment::{Answer, Entailment, UNLIMITED, is_contradictory};
use super::equivalence::Equivalence;
use super::simplified::Simplified;
use super::verdict::Blamed;
use crate::base::search::{GaveUp, Meter};
use crate::sat::cnf::auxiliaries::{conjoin, shown_length};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Var};

/// The conflicts for a first search for a model.
const FIRST_ALLOWANCE: u64 = 10_000;

/// What is known of a formula's rules, where neither it nor the reference has a model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Unsatisfiable {
    /// Its choices say what the reference's do, and so do its other rules.
    SameRules,
    /// It seems not to state the rule that has this clause of the reference.
    LacksRule(Blamed),
    /// The reference seems not to state the rule that has this clause of the formula.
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
    let mut formula = counting::lemmas(&submission.formula, &reference.formula, shown, meter)?;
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

fn is_a_plain_choice(clause: &[Lit], shown: usize) -> bool {
    let is_positive = clause.iter().all(|lit| lit.is_positive());
    !clause.is_empty() && is_positive && shown_length(clause, shown) == clause.len()
}

/// Whether some choice has alternatives, and the other clauses on shown variables only forbid.
fn falls_into_parts(reference: &Simplified) -> bool {
    let shown = reference.shown;
    let has_alternatives = |clause: &[Lit]| is_a_plain_choice(clause, shown) && clause.len() > 1;
    let fits_a_part = |clause: &[Lit]| {
        let only_forbids = clause.iter().all(|lit| !lit.is_positive());
        let has_an_auxiliary = shown_length(clause, shown) < clause.len();
        is_a_plain_choice(clause, shown) || only_forbids || has_an_auxiliary
    };
    reference.formula.clauses().any(has_alternatives)
        && reference.formula.clauses().all(fits_a_part)
}

/// Returns the indices of each rule's clauses.
fn rules(whole: &Simplified) -> Vec<Vec<usize>> {
    let auxiliaries_of = |index: usize| {
        let clause = whole.formula.clause(index);
        let lits = clause[shown_length(clause, whole.shown)..].iter();
        lits.map(|lit| lit.var())
    };
    let mut clauses_with = HashMap::<Var, Vec<usize>>::new();
    for index in 0..whole.formula.len() {
        for var in auxiliaries_of(index) {
            clauses_with.entry(var).or_default().push(index);
        }
    }

    let mut rules = Vec::new();
    let mut is_in_a_rule = vec![false; whole.formula.len()];
    for first in 0..whole.formula.len() {
        let mut rule = Vec::new();
        let mut reached = vec![first];
        while let Some(index) = reached.pop() {
            if is_in_a_rule[index] {
                continue;
            }
            is_in_a_rule[index] = true;
            rule.push(index);
            for var in auxiliaries_of(index) {
                reached.extend(clauses_with.remove(&var).unwrap_or_default());
            }
        }
        if !rule.is_empty() {
            rules.push(rule);
        }
    }
    rules
}

/// Whether the rule rejects the assignment in which every shown variable is false.
fn is_a_choice(rule: &[usize], whole: &Simplified, meter: &mut Meter) -> Result<bool, GaveUp> {
    if let &[only] = rule {
        return Ok(is_a_plain_choice(whole.formula.clause(only), whole.shown));
    }
    let mut left_to_satisfy = Formula::default();
    for &index in rule {
        let clause = whole.formula.clause(index);
        let (shown_part, auxiliary_part) = clause.split_at(shown_length(clause, whole.shown));
        if shown_part.iter().all(|lit| lit.is_positive()) {
            left_to_satisfy.add_clause(auxiliary_part);
        }
    }
    is_contradictory(&left_to_satisfy, UNLIMITED, meter)
}

/// Returns the choices, and the restrictions.
fn parts<'a>(whole: &Simplified<'a>, meter: &mut Meter) -> Result<[Simplified<'a>; 2], GaveUp> {
    let mut in_choices = HashSet::new();
    for rule in rules(whole) {
        if is_a_choice(&rule, whole, meter)? {
            in_choices.extend(rule);
        }
    }
    let choices = whole.part(|index| in_choices.contains(&index));
    let restrictions = whole.part(|index| !in_choices.contains(&index));
    Ok([choices, restrictions])
}

fn compare_parts(
    submission: &Simplified,
    reference: &Simplified,
    meter: &mut Meter,
) -> Result<Unsatisfiable, GaveUp> {
    let clauses = reference.formula.clauses();
    let plain_choices = clauses.filter(|clause| is_a_plain_choice(clause, reference.shown));
    let one_of_each_choice = Formula::from_iter(plain_choices.flat_map(at_most_one));

    let own_parts = parts(submission, meter)?;
    for (own, wanted) in own_parts.iter().zip(&parts(reference, meter)?) {
        let mut proof = Equivalence::prepare(own, meter.alarm())?;
        if let Some(found) = proof.find_extra_model(wanted, Formula::default(), meter)? {
            return Ok(Unsatisfiable::LacksRule(wanted.blame(found.blamed[0])));
        }
        let mut allowed = one_of_each_choice.clone();
        conjoin(&mut allowed, &wanted.formula, wanted.shown);
        if let Some(found) = proof.find_lost_model(&allowed, &HashSet::new(), meter)? {
            return Ok(Unsatisfiable::FurtherRule(own.blame(found.blamed[0])));
        }
    }
    Ok(Unsatisfiable::SameRules)
}
