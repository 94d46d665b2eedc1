//! Formulas whose first variables are *shown*, and mean something outside. The rest are *auxiliaries*.
//!
//! Such a formula accepts some values of the shown variables if there are values of the auxiliaries to go with them.

use std::collections::{BTreeMap, HashSet};

use super::contradiction::plain_contradiction;
use super::{ClauseSink, Formula, Lit, Propagator, Var};
use crate::base::search::Alarm;

/// Adds the clauses of `other`, with its auxiliaries moved past every variable that `formula` has.
pub fn conjoin(formula: &mut Formula, other: &Formula, shown: usize) {
    let shift = formula.var_count().saturating_sub(shown);
    let moved = |lit: &Lit| match lit.var().index() {
        index if index < shown => *lit,
        index => Var::from_index(index + shift).lit(lit.is_positive()),
    };
    let mut clause = Vec::new();
    for original in other.clauses() {
        clause.clear();
        clause.extend(original.iter().map(moved));
        formula.add_clause(&clause);
    }
}

/// Takes out the auxiliaries that only stand between a formula and what it says. `keep` gets each clause that is left,
/// with its position. Each clause must be sorted, and repeat no literal.
///
/// Tseitin's transformation states `a ∧ b` as a unit clause `g`, with `¬g ∨ a` and `¬g ∨ b`. Once `g` is fixed, those
/// are `a` and `b` again. No shown variable is ever fixed, so what one unit clause says stays out of the other clauses.
pub fn simplify(formula: &Formula, shown: usize, mut keep: impl FnMut(usize, &[Lit])) {
    let is_auxiliary = |lit: &Lit| lit.var().index() >= shown;
    let shown_length = |clause: &[Lit]| clause.partition_point(|lit| !is_auxiliary(lit));
    let inner = Formula::from_iter(
        formula
            .clauses()
            .filter(|clause| clause.iter().all(is_auxiliary)),
    );
    // If these conflict, nothing is fixed, and the clauses that conflict are still there to be blamed.
    let fixed = Propagator::before(&Alarm::default(), &inner).ok().flatten();
    let value = |lit: Lit| fixed.as_ref().and_then(|fixed| fixed.value(lit));
    let is_satisfied = |clause: &[Lit]| {
        clause.iter().any(|&lit| value(lit) == Some(true))
            || clause.windows(2).any(|two| two[0] == !two[1])
    };
    let open_clauses = || {
        formula
            .clauses()
            .enumerate()
            .filter(|(_, clause)| !is_satisfied(clause))
    };
    let is_open = |lit: &Lit| value(*lit).is_none();

    let mut by_shown_part = BTreeMap::<&[Lit], Vec<(usize, Vec<Lit>)>>::new();
    for (position, clause) in open_clauses() {
        let (shown_part, rest) = clause.split_at(shown_length(clause));
        if !shown_part.is_empty() && rest.iter().any(is_open) {
            by_shown_part
                .entry(shown_part)
                .or_default()
                .push((position, rest.iter().copied().filter(is_open).collect()));
        }
    }
    let padded = HashSet::<usize>::from_iter(by_shown_part.into_values().flat_map(padding));

    let mut open = Vec::new();
    for (position, clause) in open_clauses() {
        let length = if padded.contains(&position) {
            shown_length(clause)
        } else {
            clause.len()
        };
        open.clear();
        open.extend(clause[..length].iter().copied().filter(is_open));
        keep(position, &open);
    }
}

/// A clause `C` may be padded, as `C ∨ t` and `C ∨ ¬t`, to give every clause the same length. This takes the clauses
/// that have `C`, each as its position and its other literals, and returns the positions of any such padding.
fn padding(rests: Vec<(usize, Vec<Lit>)>) -> Vec<usize> {
    if rests.len() < 2 {
        return Vec::new();
    }
    let (positions, rests): (Vec<_>, Vec<_>) = rests.into_iter().unzip();
    plain_contradiction(&rests)
        .into_iter()
        .flatten()
        .map(|index| positions[index])
        .collect()
}
