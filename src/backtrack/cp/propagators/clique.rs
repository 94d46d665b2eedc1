//! Recognises a rule that says the same thing of every two of its cells, so that `sets.rs` can
//! reason about all the cells at once.
//!
//! A renban line of three cells is lowered to three pairs, each of which says "these two digits
//! differ, by at most 2". The sets of three digits in which every two are so related are {1, 2, 3},
//! {2, 3, 4}, and so on: the runs. In graph theory, such a set is a *clique*.

use super::peers::is_small;
use crate::backtrack::cp::domain::Domain;
use crate::puzzle::{Cell, Digit, Pair, Predicate, Primitive};

/// With more sets than this, going through them costs more than it saves.
const MOST_SETS: usize = 500;

pub struct Clique {
    pub cells: Vec<Cell>,
    /// The sets of values that the cells can hold.
    pub sets: Vec<u16>,
}

impl Clique {
    /// Takes the primitives of one rule. Returns `None` unless they are pairs with one table, which
    /// link every two of their cells, and that table is symmetric and forbids equal digits.
    pub fn find(primitives: &[Primitive], side: usize) -> Option<Self> {
        if !is_small(side) {
            return None;
        }
        let Predicate::Pair(first) = &primitives.first()?.predicate else {
            return None;
        };
        let mut links = Vec::new();
        for primitive in primitives {
            match &primitive.predicate {
                Predicate::Pair(pair) if pair.shares_table_with(first) => {
                    let [a, b] = pair.cells;
                    links.push([a.min(b), a.max(b)]);
                }
                _ => return None,
            }
        }
        links.sort_unstable();
        links.dedup();
        let mut cells = links.concat();
        cells.sort_unstable();
        cells.dedup();

        let links_every_two = links.len() == cells.len() * (cells.len() - 1) / 2;
        if !links_every_two || !is_symmetric_and_forbids_equals(first, side) {
            return None;
        }
        let sets = sets_of_partners(first, cells.len(), side);
        (sets.len() <= MOST_SETS).then_some(Self { cells, sets })
    }
}

fn is_symmetric_and_forbids_equals(pair: &Pair, side: usize) -> bool {
    Digit::all(side).all(|digit| {
        let partners = pair.partners(0, digit);
        partners == pair.partners(1, digit) && !partners.contains(digit)
    })
}

/// Returns the sets of `size` values of which the pair allows every two. Each set is grown in
/// ascending order, so that it is found once.
fn sets_of_partners(pair: &Pair, size: usize, side: usize) -> Vec<u16> {
    struct Growing {
        set: u64,
        /// The higher values that are partners of all those in the set.
        may_join: u64,
    }

    let partners = Digit::all(side).map(|digit| u64::from_digits(pair.partners(0, digit)));
    let partners = Vec::from_iter(partners);
    let mut sets = vec![Growing {
        set: u64::EMPTY,
        may_join: u64::below(side),
    }];
    for _ in 0..size {
        let mut larger = Vec::new();
        for Growing { set, may_join } in sets {
            for value in may_join.values() {
                larger.push(Growing {
                    set: set | u64::single(value),
                    may_join: (may_join & partners[value]).without(u64::below(value)),
                });
            }
        }
        sets = larger;
    }
    sets.iter().map(|grown| grown.set as u16).collect()
}
