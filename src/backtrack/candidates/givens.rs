//! The candidates that the givens leave. Every engine but the plainest starts from these.

use crate::puzzle::{DigitSet, PerCell, Predicate, Puzzle};

/// Returns each cell's candidates once the givens have struck their digits from their peers.
///
/// A given's own cell keeps just its digit, or nothing if the same digit is given in one of its
/// peers. A digit that a rule forbids in a cell, as an odd mark does, is never a candidate there.
pub fn left_by_givens(puzzle: &Puzzle) -> PerCell<DigitSet> {
    let rules = puzzle.rules();
    let givens = puzzle.givens();
    let all = DigitSet::all(rules.side());
    let mut sets = PerCell::from_fn(rules.side(), |cell| match givens.get(cell) {
        Some(given) => DigitSet::from_iter([given]),
        None => all,
    });
    for primitive in rules.primitives() {
        if let Predicate::Domain(cell, digits) = primitive.predicate {
            sets[cell] = sets[cell] & digits;
        }
    }
    for group in rules.groups() {
        let mut given_once = DigitSet::EMPTY;
        let mut given_twice = DigitSet::EMPTY;
        for &cell in &group.cells {
            let Some(digit) = givens.get(cell) else {
                continue;
            };
            if given_once.contains(digit) {
                given_twice.insert(digit);
            } else {
                given_once.insert(digit);
            }
        }
        for &cell in &group.cells {
            let is_given = givens.get(cell).is_some();
            let struck = if is_given { given_twice } else { given_once };
            sets[cell] = sets[cell] - struck;
        }
    }
    sets
}
