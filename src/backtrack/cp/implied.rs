//! The *implied sums* that `cp` adds to a puzzle. Each follows from the stated rules, so it changes
//! no solution. But it says in one place what no stated rule says alone, where a propagator can use
//! it.
//!
//! Most come from the rule of 45, which `candidates/rule_of_45.rs` explains. This file chooses the
//! areas to apply it to, and the results to keep. The rest come from `crowded.rs`.

use std::collections::BTreeSet;

use super::crowded::crowded_sums;
use crate::backtrack::candidates::{Area, Remainder, RuleOf45, units_and_runs};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Linear, Predicate, Rules};

/// A longer sum seldom removes anything.
const MOST_TERMS: usize = 6;
/// On a large grid, a longer run of rows or columns is never nearly covered by sums.
const MOST_LINES: usize = 16;

pub fn implied_sums(rules: &Rules, alarm: &Alarm) -> Result<Vec<Linear>, GaveUp> {
    let mut stated = Vec::new();
    for primitive in rules.primitives() {
        if let Predicate::Linear(linear) = &primitive.predicate
            && linear.terms.iter().all(|&(_, weight)| weight.abs() == 1)
        {
            stated.push(linear);
        }
    }
    if stated.is_empty() {
        return Ok(Vec::new());
    }

    // Many areas leave the same sum, so the terms and totals are gathered in a set.
    let mut found = BTreeSet::new();
    let mut rule_of_45 = RuleOf45::new(rules, &stated);
    for area in areas(rules) {
        let area_size = area.len() * rules.side();
        alarm.work(area_size + stated.len())?;
        rule_of_45.choose_area(&area);
        for remainder in [Remainder::Innies, Remainder::Outies, Remainder::Both] {
            let sum = rule_of_45.subtract_sums(remainder);
            if is_worth_keeping(&sum, remainder, area_size) {
                let sum = with_first_cell_positive(&sum);
                found.insert((sum.terms, sum.total));
            }
        }
    }
    for sum in crowded_sums(&stated, rules, alarm)? {
        found.insert((sum.terms, sum.total));
    }
    for sum in stated {
        found.remove(&(sum.terms.clone(), sum.total));
    }
    let sums = found.into_iter();
    Ok(sums.map(|(terms, total)| Linear { terms, total }).collect())
}

fn is_worth_keeping(sum: &Linear, remainder: Remainder, area_size: usize) -> bool {
    let length = sum.terms.len();
    if length == 0 {
        // "0 = 0" says nothing, but "0 = 3" shows at once that the puzzle has no solution.
        return sum.total != 0;
    }
    let adds = sum.terms.iter().any(|&(_, weight)| weight > 0);
    let subtracts = sum.terms.iter().any(|&(_, weight)| weight < 0);
    // A difference has looser bounds than a plain sum, so only the shortest are kept.
    let is_short = if adds && subtracts {
        remainder == Remainder::Both && length < MOST_TERMS
    } else {
        length <= MOST_TERMS
    };
    is_short && length < area_size
}

/// An equation and its negation say the same. This picks one of the two, so that repeats are seen.
fn with_first_cell_positive(sum: &Linear) -> Linear {
    let first = sum.terms.iter().min();
    let sign = first.map_or(1, |&(_, weight)| weight.signum());
    let terms = sum
        .terms
        .iter()
        .map(|&(cell, weight)| (cell, sign * weight));
    Linear::new(terms, sign * sum.total)
}

/// Returns each unit, each run of rows or of columns, and each two boxes or regions that touch.
fn areas(rules: &Rules) -> Vec<Area> {
    let mut areas = units_and_runs(rules, MOST_LINES);
    let [_, _, blocks] = rules.tilings();
    let block_of = |cell: Cell| {
        let mut groups = rules.groups_of(cell).iter().map(|group| group.index());
        groups.find(|group| blocks.contains(group))
    };
    let mut touching = BTreeSet::new();
    for cell in Cell::all(rules.side()) {
        for neighbour in cell.neighbours(rules.side()) {
            if let Some(own) = block_of(cell)
                && let Some(other) = block_of(neighbour)
                && own < other
            {
                touching.insert([own, other]);
            }
        }
    }
    areas.extend(touching.into_iter().map(Area::from));
    areas
}
