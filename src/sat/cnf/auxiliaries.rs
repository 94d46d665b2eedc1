//! Formulas whose first variables are *shown*, and mean something outside the formula. The rest are
//! *auxiliaries*.
//!
//! Such a formula *accepts* some values of the shown variables if there are values of the
//! auxiliaries to go with them. In the functions below, `shown` is the number of shown variables.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::contradiction::plain_contradiction;
use super::{ClauseSink, Formula, FreshVars, Lit, Model, Propagator, Var};
use crate::base::search::Alarm;

/// Renumbers a formula so that its `shown` variables come first. `place_of` gives the new number of
/// each of those, and `None` for an auxiliary. The auxiliaries follow without gaps, in the order in
/// which they are first used. The clauses keep their order, and each is sorted and repeats no literal.
///
/// Returns the formula and its number of variables.
pub fn put_shown_first(
    original: &Formula,
    shown: usize,
    place_of: impl Fn(Var) -> Option<Var>,
) -> (Formula, usize) {
    let mut fresh = FreshVars::after(shown);
    let mut auxiliaries = HashMap::new();
    let mut new_var = |var: Var| match place_of(var) {
        Some(place) => place,
        None => *auxiliaries.entry(var).or_insert_with(|| fresh.lit().var()),
    };
    let mut formula = Formula::default();
    let mut renumbered = Vec::new();
    for clause in original.clauses() {
        renumbered.clear();
        for lit in clause {
            renumbered.push(new_var(lit.var()).lit(lit.is_positive()));
        }
        renumbered.sort_unstable();
        renumbered.dedup();
        formula.add_clause(&renumbered);
    }
    (formula, fresh.used())
}

/// Adds the clauses of `other`, with its auxiliaries moved past every variable that `formula` has.
/// The result accepts just what both accepted.
pub fn conjoin(formula: &mut Formula, other: &Formula, shown: usize) {
    let shift = formula.var_count().saturating_sub(shown);
    let moved = |&lit: &Lit| {
        if is_shown(lit, shown) {
            lit
        } else {
            Var::from_index(lit.var().index() + shift).lit(lit.is_positive())
        }
    };
    let mut clause = Vec::new();
    for original in other.clauses() {
        clause.clear();
        clause.extend(original.iter().map(moved));
        formula.add_clause(&clause);
    }
}

/// Takes out two kinds of auxiliary that only hide what a formula says. `keep` gets each clause that
/// is left, with its position. Each clause of `formula` must be sorted, and repeat no literal.
///
/// - **Fixed auxiliaries.** Tseitin's transformation states `a ∧ b` as the unit clause `g`, with
///   `¬g ∨ a` and `¬g ∨ b`. Once `g` is fixed, those are `a` and `b` again. No shown variable is
///   ever fixed, so what one unit clause says stays out of the other clauses.
/// - **Padding.** To give every clause the same length, a clause `C` may be written as `C ∨ t` and
///   `C ∨ ¬t`. Each of those becomes `C` again.
pub fn simplify(formula: &Formula, shown: usize, mut keep: impl FnMut(usize, &[Lit])) -> Grounds {
    let (fixed, reasons) = fixed_auxiliaries(formula, shown);
    let partners = padded_clauses(formula, shown, &fixed);
    let mut grounds = Grounds::default();
    let mut simplified = Vec::new();
    for (position, mut clause) in formula.clauses().enumerate() {
        for &lit in &clause[shown_length(clause, shown)..] {
            if let Some(&reason) = reasons.get(&!lit) {
                grounds.add(position, reason);
            }
        }
        if is_satisfied(clause, &fixed) {
            continue;
        }
        if let Some(&partner) = partners.get(&position) {
            grounds.add(position, partner);
            clause = &clause[..shown_length(clause, shown)];
        }
        simplified.clear();
        simplified.extend(free_lits(clause, &fixed));
        keep(position, &simplified);
    }
    grounds
}

/// For each clause that [`simplify`] shortened, the clauses that allowed it to. All are named by
/// their positions.
#[derive(Default)]
pub struct Grounds(HashMap<usize, Vec<usize>>);

impl Grounds {
    fn add(&mut self, position: usize, ground: usize) {
        self.0.entry(position).or_default().push(ground);
    }

    /// Returns the further clauses that these need, to say as much as they do when simplified.
    pub fn of(&self, positions: &[usize]) -> Vec<usize> {
        let mut seen = HashSet::<usize>::from_iter(positions.iter().copied());
        let mut unexamined = positions.to_vec();
        let mut further = Vec::new();
        while let Some(position) = unexamined.pop() {
            for &ground in self.0.get(&position).into_iter().flatten() {
                if seen.insert(ground) {
                    further.push(ground);
                    unexamined.push(ground);
                }
            }
        }
        further
    }
}

/// The values that unit propagation finds from the clauses that have only auxiliaries, and for each
/// true literal the position of the clause that forced it.
///
/// If those conflict, nothing is fixed, so the clauses that conflict are still there to be blamed.
fn fixed_auxiliaries(formula: &Formula, shown: usize) -> (Model, HashMap<Lit, usize>) {
    let has_only_auxiliaries =
        |&position: &usize| shown_length(formula.clause(position), shown) == 0;
    let positions = Vec::from_iter((0..formula.len()).filter(has_only_auxiliaries));
    let clauses = Formula::from_iter(positions.iter().map(|&position| formula.clause(position)));
    let Ok(Some(propagator)) = Propagator::before(&Alarm::default(), &clauses) else {
        return Default::default();
    };
    let mut reasons = HashMap::new();
    for &(lit, reason) in propagator.trail() {
        reasons.insert(lit, positions[reason.expect("nothing was assumed")]);
    }
    (propagator.model(), reasons)
}

/// The clauses that have the same shown literals, `C`.
#[derive(Default)]
struct Family {
    positions: Vec<usize>,
    /// The free auxiliary literals of each.
    tails: Vec<Vec<Lit>>,
}

/// The positions of the clauses whose auxiliaries are only padding. If some tails of a family
/// contradict each other, one of them is always false, so those clauses together say just `C`.
///
/// Each comes with a *partner*: the next of those clauses, in a ring. So from one, all are found.
fn padded_clauses(formula: &Formula, shown: usize, fixed: &Model) -> HashMap<usize, usize> {
    let mut families: BTreeMap<&[Lit], Family> = BTreeMap::new();
    for (position, clause) in formula.clauses().enumerate() {
        let (shown_part, auxiliary_part) = clause.split_at(shown_length(clause, shown));
        if shown_part.is_empty() || auxiliary_part.is_empty() || is_satisfied(clause, fixed) {
            continue;
        }
        let tail: Vec<Lit> = free_lits(auxiliary_part, fixed).collect();
        if !tail.is_empty() {
            let family = families.entry(shown_part).or_default();
            family.positions.push(position);
            family.tails.push(tail);
        }
    }

    let mut partners = HashMap::new();
    for family in families.into_values() {
        if family.tails.len() > 1
            && let Some(core) = plain_contradiction(&family.tails)
        {
            let ring = core.iter().map(|&index| family.positions[index]);
            partners.extend(ring.clone().zip(ring.cycle().skip(1)));
        }
    }
    partners
}

pub fn is_shown(lit: Lit, shown: usize) -> bool {
    lit.var().index() < shown
}

/// How many literals of a sorted clause are shown. They come first.
pub fn shown_length(clause: &[Lit], shown: usize) -> usize {
    clause.partition_point(|&lit| is_shown(lit, shown))
}

/// Whether a sorted clause has a true literal, or a literal and its negation.
fn is_satisfied(clause: &[Lit], fixed: &Model) -> bool {
    let has_true_lit = clause.iter().any(|&lit| fixed.value(lit) == Some(true));
    has_true_lit || clause.windows(2).any(|pair| pair[0] == !pair[1])
}

fn free_lits(clause: &[Lit], fixed: &Model) -> impl Iterator<Item = Lit> {
    let lits = clause.iter().copied();
    lits.filter(|&lit| fixed.value(lit).is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_auxiliaries_and_padding_are_taken_out() {
        let [a, b, g, t] = [0, 1, 2, 3].map(|index| Var::from_index(index).lit(true));
        let formula = Formula::from_iter([vec![g], vec![a, !g], vec![b, t], vec![b, !t]]);
        let mut kept = Vec::new();
        let grounds = simplify(&formula, 2, |position, clause| {
            kept.push((position, clause.to_vec()))
        });
        assert_eq!(kept, [(1, vec![a]), (2, vec![b]), (3, vec![b])]);
        assert_eq!(grounds.of(&[1]), [0]);
        assert_eq!(grounds.of(&[3]), [2]);
    }
}
