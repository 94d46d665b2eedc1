//! Which of a formula's numbers belong to cells: 1 to 729, 111 to 999, or others?
//!
//! The answer is a *family*: a numbering whose row, column and digit may yet have to change places.
//! It shows in the *long rules*, the clauses of n positive literals that say "this cell has a digit"
//! or "this digit is somewhere". For example, `111 112 … 119` is about one cell in the family `rcd`.
//! In the family `dense` it runs from the middle of one cell into the next.
//!
//! Where auxiliary variables hide the long rules, the family shows in [probes](super::probe).

use std::collections::{BTreeSet, HashSet};

use super::linear::LinearNumbering;
use super::probe::Probes;
use super::scheme::Numbering;
use crate::puzzle::Grid;
use crate::sat::cnf::{Formula, Lit, Var};

pub const NAMED_FAMILIES: [Numbering; 2] = [Numbering::Dense, Numbering::Rcd];

/// Probing is slow, so a family is probed only if the formula uses this much of its cell variables.
const LEAST_PERCENT_TO_PROBE: usize = 75;

/// Fewer givens than this could match some shift by chance.
const FEWEST_GIVENS: usize = 4;

/// How many unit clauses are tried as the first given.
const MOST_SHIFTS: usize = 100;

/// The parts of a formula that give its family away.
pub struct Outline<'a> {
    pub formula: &'a Formula,
    /// The variables that occur in some clause.
    pub used: HashSet<Var>,
    /// The clauses without a negation.
    pub positive_clauses: HashSet<&'a [Lit]>,
}

/// How well a family reads a formula. Fits are compared field by field, and the greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// How many clauses say "this cell has a digit" or "this digit is somewhere".
    pub long_rules: usize,
    pub has_no_auxiliary: bool,
    pub percent_of_cell_vars_used: usize,
}

impl Fit {
    /// Whether there is a long rule for at least every other cell, which cannot be chance.
    pub fn has_long_rules(self, side: usize) -> bool {
        2 * self.long_rules >= side.pow(2)
    }
}

pub struct Family {
    /// Its weights are in the usual order: the row's is the greatest, and the digit's the least.
    pub numbering: LinearNumbering,
    /// The formula has enough of the usual rules to go by.
    pub is_founded: bool,
}

impl<'a> Outline<'a> {
    pub fn of(formula: &'a Formula) -> Self {
        let mut used = HashSet::new();
        let mut positive_clauses = HashSet::new();
        for clause in formula.clauses() {
            used.extend(clause.iter().map(|lit| lit.var()));
            if clause.iter().all(|lit| lit.is_positive()) {
                positive_clauses.insert(clause);
            }
        }
        Self {
            formula,
            used,
            positive_clauses,
        }
    }

    /// Finds the family of a formula that may state these givens.
    pub fn best_family(&self, givens: &Grid) -> Family {
        let side = givens.side();
        let (by_long_clauses, fit) = self.best_by_long_clauses(side);
        let founded = self.founded_family(by_long_clauses, fit, givens);
        Family {
            numbering: founded.unwrap_or(by_long_clauses).linear(side),
            is_founded: founded.is_some(),
        }
    }

    /// Weighs the long clauses against the probes and the givens. Returns `None` if none of the
    /// three is convincing.
    fn founded_family(
        &self,
        by_long_clauses: Numbering,
        fit: Fit,
        givens: &Grid,
    ) -> Option<Numbering> {
        let side = givens.side();
        let has_long_rules = fit.has_long_rules(side);
        // Auxiliaries can have long clauses of their own, which look like a family without a name.
        if has_long_rules && (fit.has_no_auxiliary || NAMED_FAMILIES.contains(&by_long_clauses)) {
            return Some(by_long_clauses);
        }
        let by_givens = self.family_by_givens(givens);
        let by_long_rules = has_long_rules.then_some(by_long_clauses);
        let mut candidates = Vec::from(NAMED_FAMILIES);
        for family in [by_givens, by_long_rules].into_iter().flatten() {
            if !candidates.contains(&family) {
                candidates.push(family);
            }
        }
        let by_probes = self.best_by_probes(side, &candidates);
        by_probes.or(by_long_rules).or(by_givens)
    }

    pub fn fit(&self, side: usize, family: Numbering) -> Fit {
        let is_rule = |clause: &[Lit]| {
            let Some(meanings) = family.meanings(side, clause) else {
                return false;
            };
            let (first_cell, first_digit) = meanings[0];
            meanings.iter().all(|&(cell, _)| cell == first_cell)
                || meanings.iter().all(|&(_, digit)| digit == first_digit)
        };
        let is_on_a_cell = |var: Var| family.meaning(side, var).is_some();
        let cell_vars = self.used.iter().filter(|&&var| is_on_a_cell(var)).count();
        Fit {
            long_rules: self
                .positive_of_length(side)
                .filter(|clause| is_rule(clause))
                .count(),
            has_no_auxiliary: cell_vars == self.used.len(),
            percent_of_cell_vars_used: cell_vars * 100 / side.pow(3),
        }
    }

    pub fn positive_of_length(&self, length: usize) -> impl Iterator<Item = &[Lit]> {
        let clauses = self.positive_clauses.iter().copied();
        clauses.filter(move |clause| clause.len() == length)
    }

    /// The family that fits best, with its fit. A family without a name is chosen only if it has
    /// more long rules than both named ones.
    pub fn best_by_long_clauses(&self, side: usize) -> (Numbering, Fit) {
        let mut best = Numbering::Dense;
        let mut best_fit = self.fit(side, best);
        let rcd_fit = self.fit(side, Numbering::Rcd);
        if rcd_fit > best_fit {
            best = Numbering::Rcd;
            best_fit = rcd_fit;
        }
        if let Some(linear) = self.family_by_spacing(side) {
            let unnamed = Numbering::of(linear, side);
            let fit = self.fit(side, unnamed);
            if fit.long_rules > best_fit.long_rules {
                return (unnamed, fit);
            }
        }
        (best, best_fit)
    }

    /// Reads the weights off the long clauses, which between them have every cell variable. In
    /// rising order, those numbers step by the least weight. They jump after each n, and jump further
    /// after each n². So the numbers at the positions 1, n and n² are one weight above the first.
    fn family_by_spacing(&self, side: usize) -> Option<LinearNumbering> {
        let numbers = Vec::from_iter(self.numbers_in_clauses_of_length(side));
        if numbers.len() < side.pow(3) {
            return None;
        }
        let first = numbers[0];
        let weights = [side.pow(2), side, 1].map(|position| numbers[position] - first);
        let family = LinearNumbering { weights, first };
        family.tells_apart(side).then_some(family)
    }

    fn numbers_in_clauses_of_length(&self, length: usize) -> BTreeSet<i64> {
        let lits = self.positive_of_length(length).flatten();
        lits.map(|lit| i64::from(lit.to_dimacs())).collect()
    }

    /// The candidate whose probes find the most rules. A tie goes to the earlier one.
    fn best_by_probes(&self, side: usize, candidates: &[Numbering]) -> Option<Numbering> {
        let mut best = None;
        let mut most_rules = 0;
        for &family in candidates {
            if let Some(rules) = self.rules_in_probes(side, family)
                && rules > most_rules
            {
                best = Some(family);
                most_rules = rules;
            }
        }
        best
    }

    /// Counts the rules that probing finds. Returns `None` if they are too few for a Sudoku.
    pub fn rules_in_probes(&self, side: usize, family: Numbering) -> Option<usize> {
        if self.fit(side, family).percent_of_cell_vars_used < LEAST_PERCENT_TO_PROBE {
            return None;
        }
        Probes::of(self.formula, side, family).rules_found()
    }

    /// Finds a family in which nearly all of these givens are unit clauses. It is a named one, but
    /// perhaps shifted up past some auxiliary variables.
    fn family_by_givens(&self, givens: &Grid) -> Option<Numbering> {
        let side = givens.side();
        let unit_clauses = self.numbers_in_clauses_of_length(1);
        for named in NAMED_FAMILIES {
            let number_of = |(cell, digit)| named.var(side, cell, digit).index() as i64 + 1;
            let numbers = Vec::from_iter(givens.filled().map(number_of));
            if let Some(shift) = shift_onto(&numbers, &unit_clauses) {
                let mut linear = named.linear(side);
                linear.first += shift;
                return Some(Numbering::of(linear, side));
            }
        }
        None
    }
}

/// Finds what to add to the givens' numbers so that nine in ten of them are unit clauses. If the unit
/// clauses are more than twice as many as the givens, a match could be chance, and does not count.
fn shift_onto(givens: &[i64], unit_clauses: &BTreeSet<i64>) -> Option<i64> {
    let &first = givens.first()?;
    let expected = givens.len().max(unit_clauses.len() / 2);
    let is_a_match = |shift: &i64| {
        let shifted = givens.iter().map(|number| number + shift);
        let found = shifted
            .filter(|number| unit_clauses.contains(number))
            .count();
        found >= FEWEST_GIVENS && 10 * found >= 9 * expected
    };
    let onto_a_unit_clause = unit_clauses.range(first..).map(|number| number - first);
    let mut shifts = vec![0];
    shifts.extend(onto_a_unit_clause.take(MOST_SHIFTS));
    shifts.into_iter().find(is_a_match)
}
