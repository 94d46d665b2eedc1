//! Tests of the propagator for sums. Like the propagator, they work in values and not in digits.

use std::ops::RangeInclusive;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::constraints::deduce_from_sets;
use super::harness::{Constraint, Domains, Promise, Subject, Trials, tuples};
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::parts::split;
use crate::backtrack::cp::propagators::combinations::combinations;
use crate::backtrack::cp::propagators::{Propagator, Sum};
use crate::puzzle::{Cell, Linear, Rules};

const SIDE: usize = 9;

const ONE_ROW: &str = "r1c1 r1c2 r1c3 r1c4 r1c5";
const NO_PEERS: &str = "r1c1 r2c4 r3c7 r4c2 r5c5";
const SOME_PEERS: &str = "r1c1 r1c2 r1c7 r2c1 r5c5 r5c6 r5c7 r8c8";

/// A family of sums to draw from.
struct Sums {
    cells: &'static str,
    lengths: RangeInclusive<usize>,
    weights: &'static [i64],
}

impl Sums {
    /// The total is one that some digits make, if peers may be equal.
    fn draw(&self, random: &mut ChaCha8Rng) -> Linear {
        let mut cells = Cell::parse_list(self.cells).unwrap();
        cells.shuffle(random);
        cells.truncate(random.random_range(self.lengths.clone()));
        let mut terms = Vec::new();
        let mut total = 0;
        // Totals near the ends of their range are those that prune most.
        let digits = [1..=9, 1..=4, 6..=9].choose(random).unwrap().clone();
        for cell in cells {
            let weight = *self.weights.choose(random).unwrap();
            terms.push((cell, weight));
            total += weight * random.random_range(digits.clone());
        }
        Linear::new(terms, total)
    }

    fn check(&self, round: fn(&Linear, &Constraint, &mut Domains), reach: Reach) {
        let random = &mut ChaCha8Rng::seed_from_u64(6);
        let rules = &Rules::classic();
        let mut trials = Trials::default();
        for _ in 0..80 {
            let linear = self.draw(random);
            let is_met = &|values: &[usize]| {
                let terms = linear.terms.iter().zip(values);
                let amounts = terms.map(|(&(_, weight), &value)| weight * (value as i64 + 1));
                amounts.sum::<i64>() == linear.total
            };
            let constraint = Constraint {
                rules,
                cells: &Vec::from_iter(linear.cells()),
                is_met,
            };
            let round = |domains: &mut Domains| round(&linear, &constraint, domains);
            let promise = match reach {
                Reach::InScope => Promise::InScope(&round),
                Reach::Everywhere => Promise::Everywhere(&round),
            };
            trials.check(&constraint, subject(&linear, rules), promise, random);
        }
        trials.assert_some_pruned_and_some_failed();
    }
}

/// Which kind of [`Promise`] a family of sums is held to.
enum Reach {
    InScope,
    Everywhere,
}

fn subject(linear: &Linear, rules: &Rules) -> Subject {
    let cells = Vec::from_iter(linear.cells());
    Subject::new(rules, &cells, Propagator::Sum(Sum::new(linear, rules)))
}

/// Returns the open terms, and what their weighted values must add up to.
fn remainder(linear: &Linear, domains: &Domains) -> Linear {
    let mut terms = Vec::new();
    let mut total = linear.total;
    for &(cell, weight) in &linear.terms {
        total -= weight;
        if domains.of(cell).size() == 1 {
            total -= weight * domains.of(cell).lowest() as i64;
        } else {
            terms.push((cell, weight));
        }
    }
    Linear { terms, total }
}

fn has_few_open_cells(open: &Linear) -> bool {
    let is_unscaled = open.terms.iter().all(|&(_, weight)| weight.abs() == 1);
    open.terms.len() <= 1 || (open.terms.len() <= 3 && is_unscaled)
}

fn domain_consistency(_: &Linear, constraint: &Constraint, domains: &mut Domains) {
    domains.keep_supported(constraint.cells, &constraint.solutions(domains));
}

#[test]
fn a_short_sum_is_domain_consistent() {
    let sums = Sums {
        cells: SOME_PEERS,
        lengths: 1..=3,
        weights: &[1, 1, -1],
    };
    sums.check(domain_consistency, Reach::InScope);
}

/// The numbers from the least to the most that `weight · x` is, for `x` from `low` to `high`.
fn weighted(weight: i64, low: i64, high: i64) -> RangeInclusive<i64> {
    (weight * low).min(weight * high)..=(weight * low).max(weight * high)
}

/// Adds up all the ranges but one.
fn sum_of_others(ranges: &[RangeInclusive<i64>], own: usize) -> RangeInclusive<i64> {
    let least: i64 = ranges.iter().map(RangeInclusive::start).sum();
    let most: i64 = ranges.iter().map(RangeInclusive::end).sum();
    least - ranges[own].start()..=most - ranges[own].end()
}

fn bounds_consistency(linear: &Linear, constraint: &Constraint, domains: &mut Domains) {
    let open = remainder(linear, domains);
    if has_few_open_cells(&open) {
        return domain_consistency(linear, constraint, domains);
    }
    let mut ranges = Vec::new();
    for &(cell, weight) in &open.terms {
        let domain = domains.of(cell);
        ranges.push(weighted(
            weight,
            domain.lowest() as i64,
            domain.highest() as i64,
        ));
    }
    for (own, &(cell, weight)) in open.terms.iter().enumerate() {
        let others = sum_of_others(&ranges, own);
        domains.retain(cell, |value| {
            others.contains(&(open.total - weight * value as i64))
        });
    }
}

#[test]
fn a_sum_without_peers_is_bounds_consistent() {
    let sums = Sums {
        cells: NO_PEERS,
        lengths: 1..=4,
        weights: &[1, 1, 1, -1, -1, 2, -3, 10],
    };
    sums.check(bounds_consistency, Reach::Everywhere);
}

/// Step 1: the least sum of different values, each at least its cell's lowest, and likewise the
/// most. Returns `None` if there are no such values.
fn range_of_different_values(domains: &[u64]) -> Option<RangeInclusive<i64>> {
    let sums = |relax: fn(&u64) -> u64| {
        let relaxed = Vec::from_iter(domains.iter().map(relax));
        let tuples = tuples(&relaxed, &|_, _| true).into_iter();
        tuples.map(|values| values.iter().sum::<usize>() as i64)
    };
    let least = sums(|domain| u64::between(domain.lowest() as i64, SIDE as i64 - 1)).min()?;
    let most = sums(|domain| u64::between(0, domain.highest() as i64)).max()?;
    Some(least..=most)
}

/// Step 3.
fn narrow_cells(cells: &[Cell], sums: &[i64], domains: &mut Domains) {
    let bounds = |&domain: &u64| domain.lowest() as i64..=domain.highest() as i64;
    let ranges = Vec::from_iter(domains.of_each(cells).iter().map(bounds));
    let full_domains = vec![u64::below(SIDE); cells.len() - 1];
    let if_different = range_of_different_values(&full_domains).unwrap();
    for (own, &cell) in cells.iter().enumerate() {
        let by_bounds = sum_of_others(&ranges, own);
        let others_can_make = |rest| by_bounds.contains(&rest) && if_different.contains(&rest);
        domains.retain(cell, |value| {
            sums.iter().any(|sum| others_can_make(sum - value as i64))
        });
    }
}

/// Step 4.
fn keep_combinations(rules: &Rules, cells: &[Cell], sums: &[i64], domains: &mut Domains) {
    let is_combination = |set: &u64| {
        set.size() == cells.len() && sums.contains(&(set.values().sum::<usize>() as i64))
    };
    let sets = Vec::from_iter((0..1 << SIDE).filter(is_combination));
    deduce_from_sets(rules, cells, &sets, domains);
}

/// One round of all that the headers of `sum/short.rs` and `sum/bounds.rs` describe.
fn four_steps(linear: &Linear, constraint: &Constraint, domains: &mut Domains) {
    let rules = constraint.rules;
    let open = remainder(linear, domains);
    let mut parts = split(linear, rules);
    for part in &mut parts {
        part.cells.retain(|cell| domains.of(*cell).size() > 1);
    }
    parts.retain(|part| !part.cells.is_empty());
    if has_few_open_cells(&open) {
        domain_consistency(linear, constraint, domains);
        if let [part] = &parts[..] {
            keep_combinations(rules, &part.cells, &[open.total / part.weight], domains);
        }
        return;
    }

    let mut ranges = Vec::new();
    let mut weighted_ranges = Vec::new();
    for part in &parts {
        let Some(range) = range_of_different_values(&domains.of_each(&part.cells)) else {
            return domains.fail();
        };
        weighted_ranges.push(weighted(part.weight, *range.start(), *range.end()));
        ranges.push(range);
    }
    let mut narrowed = domains.clone();
    for (own, part) in parts.iter().enumerate() {
        let others = sum_of_others(&weighted_ranges, own);
        let is_left = |sum: &i64| others.contains(&(open.total - part.weight * sum));
        let sums = Vec::from_iter(ranges[own].clone().filter(is_left));

        // A part is passed over if it could be a whole side's width from either end of its range.
        let width = SIDE as i64 - 1;
        let least_amount = part.weight.abs() * width + weighted_ranges[own].start();
        let most_amount = weighted_ranges[own].end() - part.weight.abs() * width;
        let is_loose =
            least_amount + others.start() <= open.total && open.total <= most_amount + others.end();
        if is_loose && sums.len() > 1 {
            continue;
        }
        narrow_cells(&part.cells, &sums, &mut narrowed);
        if part.cells.len() > 1 && sums.len() <= 5 {
            keep_combinations(rules, &part.cells, &sums, &mut narrowed);
        }
    }
    *domains = narrowed;
}

#[test]
fn a_sum_of_several_parts_takes_exactly_the_four_steps() {
    let sums = Sums {
        cells: SOME_PEERS,
        lengths: 4..=5,
        weights: &[1, 1, 1, 1, 1, -1, 2],
    };
    sums.check(four_steps, Reach::InScope);
}

#[test]
fn a_cage_also_takes_the_values_that_it_needs_from_its_peers() {
    let sums = Sums {
        cells: ONE_ROW,
        lengths: 2..=5,
        weights: &[1],
    };
    sums.check(four_steps, Reach::Everywhere);
}

#[test]
fn the_table_has_exactly_the_combinations() {
    for side in [9, 16] {
        for (size, low, high) in [(2, 1, 1), (3, 3, 7), (4, 20, 23), (9, 36, 36), (3, 9, 8)] {
            let is_wanted = |set: &u64| {
                let sum = set.values().sum::<usize>() as i64;
                set.size() == size && (low..=high).contains(&sum)
            };
            let expected = (0..1 << side).filter(is_wanted).map(|set| set as u16);
            let mut found = combinations(side, size, low, high).to_vec();
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter(expected));
        }
    }
}

fn plain_sum(cells: &str, total: i64) -> (Subject, Vec<Cell>) {
    let cells = Cell::parse_list(cells).unwrap();
    let linear = Linear::new(cells.iter().map(|&cell| (cell, 1)), total);
    (subject(&linear, &Rules::classic()), cells)
}

#[test]
fn the_example_with_a_cage_of_four_is_right() {
    let (mut sum, cells) = plain_sum("r1c1 r1c2 r1c3 r1c4", 12);
    sum.run_once_on(&[]);
    assert_eq!(sum.digits_of(cells[0]), [1, 2, 3, 4, 5, 6]);
    sum.run_once_on(&[&[3, 4, 5, 6], &[3, 5], &[1], &[2]]);
    assert_eq!(sum.digits_of(cells[0]), [4, 6]);
}

#[test]
fn the_example_with_two_cells_is_right() {
    let (mut sum, cells) = plain_sum("r1c1 r1c2", 10);
    sum.run_once_on(&[&[1, 3, 5, 8], &[2, 5, 6, 7]]);
    assert_eq!(sum.digits_of(cells[0]), [3, 8]);
    assert_eq!(sum.digits_of(cells[1]), [2, 7]);
}

#[test]
fn the_example_with_two_parts_is_right() {
    let (mut sum, cells) = plain_sum("r1c1 r1c4 r1c7 r5c5", 8);
    sum.run_once_on(&[]);
    for &cell in &cells[..3] {
        assert_eq!(sum.digits_of(cell), [1, 2, 3, 4]);
    }
    assert_eq!(sum.digits_of(cells[3]), [1, 2]);
    assert_eq!(sum.digits_of(Cell::new(0, 8)), [3, 4, 5, 6, 7, 8, 9]);
}
