//! Which numbers are the cells': 1 to 729, 111 to 999, or others? And what is the side?
//!
//! The answer is a *family*: a numbering whose row, column and digit may yet have to change places. It shows in the
//! long clauses, whatever their order. Where auxiliaries hide those, it shows in [probes](super::probe).

use std::collections::{BTreeSet, HashSet};

use super::probe::Probes;
use super::{LinearNumbering, Numbering};
use crate::puzzle::{Grid, Shape};
use crate::sat::cnf::{Formula, Lit, Var};

const NAMED_FAMILIES: [Numbering; 2] = [Numbering::Dense, Numbering::Rcd];

/// What the long clauses and the variables in use have to say.
pub struct Outline<'a> {
    formula: &'a Formula,
    pub used: HashSet<Var>,
    /// The clauses without a negation.
    choices: HashSet<&'a [Lit]>,
}

/// How well a family reads a formula. The greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// How many clauses say "this cell has a digit" or "this digit is somewhere".
    long_rules: usize,
    has_no_auxiliary: bool,
    percent_of_cell_vars_used: usize,
}

pub struct Family {
    /// With its weights in the order row, column, digit.
    pub numbering: LinearNumbering,
    /// The formula has enough of the usual rules to go by.
    pub is_founded: bool,
}

pub fn guess_side(formula: &Formula, numbering: Option<Numbering>) -> usize {
    Outline::of(formula).best_side(numbering)
}

impl<'a> Outline<'a> {
    pub fn of(formula: &'a Formula) -> Self {
        let mut outline = Self {
            formula,
            used: HashSet::new(),
            choices: HashSet::new(),
        };
        for clause in formula.clauses() {
            outline.used.extend(clause.iter().map(|lit| lit.var()));
            if clause.iter().all(|lit| lit.is_positive()) {
                outline.choices.insert(clause);
            }
        }
        outline
    }

    fn fit(&self, side: usize, numbering: Numbering) -> Fit {
        let is_rule = |clause: &&&[Lit]| {
            numbering.meanings(side, clause).is_some_and(|all| {
                all.iter().all(|one| one.0 == all[0].0) || all.iter().all(|one| one.1 == all[0].1)
            })
        };
        let cell_vars = self
            .used
            .iter()
            .filter(|&&var| numbering.meaning(side, var).is_some())
            .count();
        Fit {
            long_rules: self
                .choices
                .iter()
                .filter(|clause| clause.len() == side)
                .filter(is_rule)
                .count(),
            has_no_auxiliary: cell_vars == self.used.len(),
            percent_of_cell_vars_used: cell_vars * 100 / side.pow(3),
        }
    }

    /// A family without a name must earn its place by having more long rules.
    fn best_by_long_clauses(&self, side: usize) -> (Fit, Numbering) {
        let with_fit = |family| (self.fit(side, family), family);
        let [dense, rcd] = NAMED_FAMILIES.map(with_fit);
        let named = if rcd.0 > dense.0 { rcd } else { dense };
        let unnamed = self
            .spacing(side)
            .map(|family| with_fit(Numbering::of(family, side)));
        unnamed
            .filter(|unnamed| unnamed.0.long_rules > named.0.long_rules)
            .unwrap_or(named)
    }

    fn rules_in_probes(&self, side: usize, family: Numbering) -> Option<usize> {
        let is_worth_it = self.fit(side, family).percent_of_cell_vars_used >= 75;
        is_worth_it.then(|| Probes::of(self.formula, side, family).rules_found())?
    }

    /// A named family, or one moved up past some auxiliaries, in which nearly all of these givens are unit clauses.
    fn family_by_givens(&self, givens: &Grid) -> Option<Numbering> {
        const FEWEST_GIVENS: usize = 4;
        let side = givens.side();
        let units = self.choices.iter().filter(|clause| clause.len() == 1);
        let units = BTreeSet::from_iter(units.map(|unit| i64::from(unit[0].to_dimacs())));
        NAMED_FAMILIES.into_iter().find_map(|named| {
            let number = |(cell, digit)| named.var(side, cell, digit).index() as i64 + 1;
            let numbers = Vec::from_iter(givens.filled().map(number));
            let shows = |shift: &i64| {
                let found = numbers
                    .iter()
                    .filter(|&number| units.contains(&(number + shift)))
                    .count();
                found >= FEWEST_GIVENS && 10 * found >= 9 * numbers.len().max(units.len() / 2)
            };
            let first = *numbers.first()?;
            let shift = [0]
                .into_iter()
                .chain(units.range(first..).take(100).map(|unit| unit - first))
                .find(shows)?;
            let linear = named.linear(side);
            Some(Numbering::of(
                LinearNumbering {
                    first: linear.first + shift,
                    ..linear
                },
                side,
            ))
        })
    }

    /// The formula may have these givens.
    pub fn best_family(&self, givens: &Grid) -> Family {
        let side = givens.side();
        let founded = |family: Numbering| Family {
            numbering: family.linear(side),
            is_founded: true,
        };
        let (fit, by_long_clauses) = self.best_by_long_clauses(side);
        let has_long_rules = 2 * fit.long_rules >= side.pow(2);
        // Auxiliaries can have long clauses of their own, which look like a family without a name.
        if has_long_rules && (fit.has_no_auxiliary || NAMED_FAMILIES.contains(&by_long_clauses)) {
            return founded(by_long_clauses);
        }
        let by_givens = self.family_by_givens(givens);
        let mut candidates = Vec::from(NAMED_FAMILIES);
        for other in by_givens
            .into_iter()
            .chain(has_long_rules.then_some(by_long_clauses))
        {
            if !candidates.contains(&other) {
                candidates.push(other);
            }
        }
        let probed = candidates
            .into_iter()
            .filter_map(|family| Some((self.rules_in_probes(side, family)?, family)));
        // Of those that are as good, the first.
        match probed.rev().max_by_key(|&(rules, _)| rules) {
            Some((_, family)) => founded(family),
            None if has_long_rules => founded(by_long_clauses),
            None => by_givens.map_or(
                Family {
                    is_founded: false,
                    ..founded(by_long_clauses)
                },
                founded,
            ),
        }
    }

    /// The side whose rules the formula has, if that is not the one wanted.
    pub fn other_side(&self, wanted: usize) -> Option<usize> {
        let (fit, _) = self.best_by_long_clauses(wanted);
        // With exactly this side's variables, a file whose loops stop one short is a wrong formula of this side.
        let has_its_variables = fit.has_no_auxiliary && fit.percent_of_cell_vars_used == 100;
        if 2 * fit.long_rules >= wanted.pow(2) || has_its_variables {
            return None;
        }
        let side = Some(self.best_side(None)).filter(|&side| side >= 4 && side != wanted)?;
        let blank = Grid::blank(Shape::latin(side).ok()?);
        self.best_family(&blank).is_founded.then_some(side)
    }

    pub fn best_side(&self, numbering: Option<Numbering>) -> usize {
        // One long clause does not make a large grid, nor do short ones among many variables make a tiny one.
        let is_plausible = |&side: &usize| match side {
            2..=3 => self.used.len() <= 4 * side.pow(3),
            4..=25 => true,
            26..=255 => side.pow(3) <= 4 * self.used.len(),
            _ => false,
        };
        let lengths = BTreeSet::from_iter(
            self.choices
                .iter()
                .map(|clause| clause.len())
                .filter(is_plausible),
        );
        let fit = |side| {
            numbering.map_or_else(
                || self.best_by_long_clauses(side).0,
                |it| self.fit(side, it),
            )
        };
        let sides = [9, 4, 16].into_iter().chain(lengths);
        let best = sides
            .rev()
            .max_by_key(|&side| fit(side))
            .expect("there is always a side to try");
        if best >= 4 && fit(best).long_rules >= best.pow(2) {
            return best;
        }
        let families = numbering
            .as_ref()
            .map_or(&NAMED_FAMILIES[..], std::slice::from_ref);
        let shows = |&side: &usize| {
            families
                .iter()
                .any(|&family| self.rules_in_probes(side, family).is_some())
        };
        // A part of a grid can pass for a smaller one, so after the likeliest side come the larger ones.
        [9, 25, 16, 12, 10, 8, 6, 4]
            .into_iter()
            .find(shows)
            .unwrap_or(best)
    }

    /// The long clauses have every cell's variable. In rising order, those step by the least weight, with a jump after
    /// each n and a longer one after each n².
    fn spacing(&self, side: usize) -> Option<LinearNumbering> {
        let long = self
            .choices
            .iter()
            .filter(|clause| clause.len() == side)
            .flat_map(|clause| clause.iter());
        let numbers = Vec::from_iter(BTreeSet::from_iter(
            long.map(|lit| i64::from(lit.to_dimacs())),
        ));
        let first = *numbers.first().filter(|_| numbers.len() >= side.pow(3))?;
        let weights = [side.pow(2), side, 1].map(|place| numbers[place] - first);
        Some(LinearNumbering { weights, first }).filter(|family| family.tells_apart(side))
    }
}
