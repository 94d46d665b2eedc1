//! The *implied sums* that `cp`, the constraint programming engine, adds to a puzzle.
//!
//! Each follows from the stated rules, so it changes no solution. It helps because a *propagator*,
//! the code that removes candidates for a constraint, sees only that one constraint. An implied sum
//! hands it what several constraints say together.
//!
//! Most come from the *rule of 45*. A *unit*, such as a row, column or box, holds every digit once,
//! so on a 9×9 grid it adds up to 45. An *area* is a list of units that do not overlap, and so has
//! a known total too. Subtracting stated sums from that total leaves a new sum. Its cells are
//! *innies*, which lie in the area but in no subtracted sum, and *outies*, which lie in a
//! subtracted sum but outside the area. Innies have the weight 1 in it, and outies -1.
//!
//! For example, let the first seven cells of a row have a stated total of 41. The other two are
//! innies, and add up to 45 - 41 = 4. So they hold 1 and 3.
//!
//! `candidates/rule_of_45.rs` does the subtracting. This file chooses the areas, and the results to
//! keep. It also takes sums from `crowded.rs`, which adds together stated sums whose cells compete
//! for the same few digits.

use std::collections::BTreeSet;

use super::crowded::crowded_sums;
use crate::backtrack::candidates::{Area, Remainder, RuleOf45, units_and_runs};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Linear, Predicate, Rules};

/// A sum of more cells than this seldom removes a candidate.
const MOST_TERMS: usize = 6;
/// The most rows or columns in an area. A larger area is unlikely to leave a short sum.
const MOST_LINES: usize = 16;

/// Returns the implied sums that are not already stated. It reports its work to `alarm`, and gives
/// up if that says to stop.
pub fn implied_sums(rules: &Rules, alarm: &Alarm) -> Result<Vec<Linear>, GaveUp> {
    // The rule of 45 cancels cells of weight 1, so it takes only sums whose weights are 1 or -1.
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
        // Subtract the sums that lie wholly inside the area, or at least partly, or mostly.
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

/// Whether a sum is short enough to help. It must also be shorter than the sum of the whole area,
/// which has `area_size` cells.
fn is_worth_keeping(sum: &Linear, remainder: Remainder, area_size: usize) -> bool {
    let length = sum.terms.len();
    if length == 0 {
        // "0 = 0" says nothing, but "0 = 3" shows at once that the puzzle has no solution.
        return sum.total != 0;
    }
    let adds = sum.terms.iter().any(|&(_, weight)| weight > 0);
    let subtracts = sum.terms.iter().any(|&(_, weight)| weight < 0);
    // A difference says less: a + b = 3 leaves each cell two digits, but a - b = 3 leaves it six.
    // So it must be shorter, and come from `Both`, which aims to leave the fewest cells.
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

/// Returns each unit, each run of neighbouring rows or columns, and each two blocks that touch. A
/// *block* is a box, or one of the irregular regions that replace the boxes in a jigsaw puzzle.
fn areas(rules: &Rules) -> Vec<Area> {
    let mut areas = units_and_runs(rules, MOST_LINES);
    let [_rows, _columns, blocks] = rules.tilings();
    // A group is any set of cells that must differ. A unit is a group, with the same number.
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
