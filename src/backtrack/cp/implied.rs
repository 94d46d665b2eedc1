//! The sums that units and stated sums make together: what killer solvers call the rule of 45.
//!
//! A unit adds up to 1 + 2 + ... + side, and so an *area* of several has a known sum too. Take from it the
//! stated sums that lie mostly inside, and what is left is short: the cells that they miss ("innies"),
//! less those by which they stick out ("outies"). Such a sum says nothing new, but says it where a
//! propagator can see it.

use std::collections::BTreeSet;

use super::crowded::crowded_sums;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Linear, PerCell, Predicate, Rules};

/// A longer sum seldom strikes out anything.
const MOST_TERMS: usize = 6;

/// What is to be left of an area.
#[derive(Clone, Copy, PartialEq)]
enum Leftover {
    Innies,
    Outies,
    Both,
}

impl Leftover {
    /// Whether to take away a sum with so many cells inside the area, and so many outside.
    fn takes(self, inside: usize, outside: usize) -> bool {
        match self {
            Self::Innies => outside == 0,
            Self::Outies => inside > 0,
            Self::Both => inside > outside,
        }
    }
}

pub fn implied_sums(rules: &Rules, alarm: &Alarm) -> Result<Vec<Linear>, GaveUp> {
    let side = rules.side();
    let stated = rules.primitives().iter().filter_map(|primitive| {
        if let Predicate::Linear(linear) = &primitive.predicate {
            Some(linear)
        } else {
            None
        }
    });
    let stated =
        Vec::from_iter(stated.filter(|linear| linear.terms.iter().all(|term| term.1.abs() == 1)));
    if stated.is_empty() {
        return Ok(Vec::new());
    }
    let mut work = Work {
        stated: &stated,
        sums_at: PerCell::from_fn(side, |_| Vec::new()),
        weights: PerCell::from_fn(side, |_| 0),
    };
    for (index, linear) in stated.iter().enumerate() {
        linear
            .cells()
            .for_each(|cell| work.sums_at[cell].push(index));
    }

    let mut found = BTreeSet::new();
    for units in areas(rules) {
        alarm.check()?;
        let cells = Vec::from_iter(
            units
                .iter()
                .flat_map(|&unit| rules.units()[unit].cells.iter().copied()),
        );
        let total = (units.len() * side * (side + 1) / 2) as i64;
        for leftover in [Leftover::Innies, Leftover::Outies, Leftover::Both] {
            let Linear { terms, total } = work.take_sums(&cells, total, leftover);
            let is_mixed = terms
                .iter()
                .any(|term| term.1.signum() != terms[0].1.signum());
            let is_short = if is_mixed {
                leftover == Leftover::Both && terms.len() < MOST_TERMS
            } else {
                terms.len() <= MOST_TERMS
            };
            if is_short && terms.len() < cells.len() && (!terms.is_empty() || total != 0) {
                let sign = terms.iter().min().map_or(1, |first| first.1.signum());
                let left = Linear::new(
                    terms.iter().map(|&(cell, weight)| (cell, sign * weight)),
                    sign * total,
                );
                found.insert((left.terms, left.total));
            }
        }
    }
    found.extend(
        crowded_sums(&stated, rules, alarm)?
            .into_iter()
            .map(|linear| (linear.terms, linear.total)),
    );
    stated
        .iter()
        .for_each(|linear| _ = found.remove(&(linear.terms.clone(), linear.total)));
    Ok(found
        .into_iter()
        .map(|(terms, total)| Linear { terms, total })
        .collect())
}

/// Each unit; each run of rows, or of columns; and each two boxes or regions that touch.
fn areas(rules: &Rules) -> Vec<Vec<usize>> {
    let (side, [rows, columns, blocks]) = (rules.side(), rules.tilings());
    let mut areas = Vec::from_iter((0..rules.units().len()).map(|unit| vec![unit]));
    for lines in [rows, columns].map(Vec::from_iter) {
        // On a large grid, a long run is never nearly covered by sums.
        areas.extend(
            (2..=side.min(16))
                .flat_map(|length| lines.windows(length))
                .map(<[usize]>::to_vec),
        );
    }
    let block_of = |cell: Cell| {
        rules
            .groups_of(cell)
            .iter()
            .map(|group| group.index())
            .find(|group| blocks.contains(group))
    };
    let touching = Cell::all(side).flat_map(|cell| {
        cell.neighbours(side)
            .filter_map(move |other| Some([block_of(cell)?, block_of(other)?]))
    });
    areas.extend(
        BTreeSet::from_iter(touching.filter(|[a, b]| a < b))
            .into_iter()
            .map(Vec::from),
    );
    areas
}

struct Work<'a> {
    stated: &'a [&'a Linear],
    sums_at: PerCell<Vec<usize>>,
    /// All 0 between two areas.
    weights: PerCell<i64>,
}

impl Work<'_> {
    /// Takes stated sums from an area's.
    fn take_sums(&mut self, area: &[Cell], mut total: i64, leftover: Leftover) -> Linear {
        area.iter().for_each(|&cell| self.weights[cell] += 1);
        let mut touching =
            Vec::from_iter(area.iter().flat_map(|&cell| &self.sums_at[cell]).copied());
        touching.sort_unstable();
        touching.dedup();
        let mut cells = area.to_vec();
        for linear in touching.into_iter().map(|index| self.stated[index]) {
            for sign in [1, -1] {
                let cancelled = linear
                    .terms
                    .iter()
                    .filter(|&&(cell, weight)| self.weights[cell] * weight * sign > 0)
                    .count();
                if leftover.takes(cancelled, linear.terms.len() - cancelled) {
                    linear
                        .terms
                        .iter()
                        .for_each(|&(cell, weight)| self.weights[cell] -= sign * weight);
                    cells.extend(linear.cells());
                    total -= sign * linear.total;
                    break;
                }
            }
        }
        let terms = cells
            .into_iter()
            .map(|cell| (cell, std::mem::take(&mut self.weights[cell])));
        Linear {
            terms: terms.filter(|term| term.1 != 0).collect(),
            total,
        }
    }
}
