//! Sums that are like a killer's cages, and the further such sums that the rule of 45 implies.

use super::rule_of_45::{Remainder, RuleOf45, units_and_runs};
use crate::puzzle::{Cell, Linear, PerCell, Predicate, Rules};

/// The longest run of rows or columns to which the rule of 45 is applied.
const MOST_LINES: usize = 4;

/// Cells, all peers of one another, whose digits add up to a total.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sum {
    pub cells: Vec<Cell>,
    /// It is signed, because contradictory cages can imply a negative sum.
    pub total: i64,
}

impl Sum {
    /// Returns the same statement as a `Sum`, or `None` if it has weights or its digits may repeat.
    pub fn of(linear: &Linear, rules: &Rules) -> Option<Self> {
        if !linear.is_unweighted() || linear.terms.len() > rules.side() {
            return None;
        }
        let cells = Vec::from_iter(linear.cells());
        let total = linear.total;
        are_all_peers(rules, &cells).then_some(Self { cells, total })
    }

    pub fn to_linear(&self) -> Linear {
        Linear::new(self.cells.iter().map(|&cell| (cell, 1)), self.total)
    }
}

/// Returns sums that follow from the stated ones by the rule of 45: those of innies alone, and
/// those of outies alone. Only a sum of peers is kept, since it can be listed as combinations.
pub fn implied_sums(rules: &Rules) -> Vec<Sum> {
    let cages = disjoint_plain_sums(rules);
    if cages.is_empty() {
        return Vec::new();
    }
    let mut rule_of_45 = RuleOf45::new(rules, &cages);
    let mut sums = Vec::new();
    for area in units_and_runs(rules, MOST_LINES) {
        rule_of_45.choose_area(&area);
        for (remainder, sign) in [(Remainder::Innies, 1), (Remainder::Outies, -1)] {
            let Linear { terms, total } = rule_of_45.subtract_sums(remainder);
            // As many peers as the side would hold every digit, and their sum would say nothing.
            if terms.len() < rules.side() {
                let terms = terms.iter().map(|&(cell, weight)| (cell, sign * weight));
                sums.extend(Sum::of(&Linear::new(terms, sign * total), rules));
            }
        }
    }
    sums.sort();
    sums.dedup();
    sums
}

/// Returns the stated sums that serve as cages: each that has no weights, and shares no cell with
/// an earlier such sum.
fn disjoint_plain_sums(rules: &Rules) -> Vec<&Linear> {
    let mut cages = Vec::new();
    let mut is_caged = PerCell::from_fn(rules.side(), |_| false);
    for primitive in rules.primitives() {
        if let Predicate::Linear(linear) = &primitive.predicate
            && linear.is_unweighted()
            && !linear.cells().any(|cell| is_caged[cell])
        {
            for cell in linear.cells() {
                is_caged[cell] = true;
            }
            cages.push(linear);
        }
    }
    cages
}

fn are_all_peers(rules: &Rules, cells: &[Cell]) -> bool {
    cells.iter().enumerate().all(|(position, &cell)| {
        let earlier = &cells[..position];
        earlier.iter().all(|&other| rules.are_peers(cell, other))
    })
}
