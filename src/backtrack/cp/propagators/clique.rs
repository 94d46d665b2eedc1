//! Recognises a rule that says the same thing of every two of its cells, so that `sets.rs` can
//! reason about all the cells at once.
//!
//! Every rule reaches the solver as a list of simple constraints, called *primitives*. One kind is
//! the *pair*: two cells, and a *table* of the digits that they may hold together. Two digits that
//! the table allows together are *partners*.
//!
//! For example, a *renban line* must hold consecutive digits, in any order. One of three cells
//! becomes three pairs, each of which says "these two digits differ, by at most 2". The sets of
//! three digits in which every two are partners are {1, 2, 3}, {2, 3, 4}, and so on. In the graph
//! that joins each digit to its partners, such a set is a *clique*.
//!
//! The list of sets shows more than the pairs do one at a time. If the three cells can only be 1,
//! 2, 4 or 5, each of those digits still has a partner. But no set is left, as each would need a 3.

use super::peers::is_small;
use crate::backtrack::cp::domain::Domain;
use crate::puzzle::{Cell, Digit, Pair, Predicate, Primitive};

/// With more sets than this, going through them costs more than it saves.
const MOST_SETS: usize = 500;

pub struct Clique {
    pub cells: Vec<Cell>,
    /// The sets of digits that the cells can hold. Digit d is bit d - 1, and d - 1 is its *value*.
    pub sets: Vec<u16>,
}

impl Clique {
    /// Takes the primitives of one rule, and the number of digits, `side`. Returns `None` unless
    /// all of these hold:
    ///
    /// - The grid is at most 16×16, so that a set fits in a `u16`.
    /// - The primitives are pairs with the same table, and they link every two of their cells.
    /// - That table is symmetric, and forbids equal digits.
    /// - There are at most `MOST_SETS` sets.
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

/// Whether each digit has the same partners in the pair's cell 0 as in its cell 1, and is not among
/// them itself.
fn is_symmetric_and_forbids_equals(pair: &Pair, side: usize) -> bool {
    Digit::all(side).all(|digit| {
        let partners = pair.partners(0, digit);
        partners == pair.partners(1, digit) && !partners.contains(digit)
    })
}

/// Returns the sets of `size` values in which every two are partners. Each set is grown in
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
