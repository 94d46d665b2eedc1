//! Clues that have no kind of their own here, each stated exactly by kinds that we do have.

use super::draft::Draft;
use crate::puzzle::{Cell, ConstraintKind as Kind, Digit};

/// The table of the pairs of digits that pass a test.
pub fn pairs(side: usize, is_allowed: impl Fn(usize, usize) -> bool) -> Kind {
    let mut allowed = Vec::new();
    for a in Digit::all(side) {
        for b in Digit::all(side) {
            if is_allowed(a.get().into(), b.get().into()) {
                allowed.push([a, b]);
            }
        }
    }
    Kind::Pairs { allowed }
}

/// All the cells hold one digit: the list without its last cell is a clone of the list without its first.
pub fn all_equal(draft: &mut Draft, cells: &[Cell]) {
    if let [all_but_last @ .., _] = cells {
        draft.add(Kind::Clone, [all_but_last, &cells[1..]].concat());
    }
}

/// All the parts have one sum: each part minus the next is 0.
pub fn equal_sums(draft: &mut Draft, parts: &[Vec<Cell>]) {
    for two in parts.windows(2) {
        let weights = [vec![1; two[0].len()], vec![-1; two[1].len()]].concat();
        draft.add(Kind::Linear { weights, sum: 0 }, two.concat());
    }
}

/// A numbered room: if the first cell of the line holds k, then its k-th cell holds `digit`.
pub fn numbered_room(draft: &mut Draft, line: &[Cell], digit: usize) {
    let side = draft.side();
    if digit != 1 {
        let digits = Digit::all(side).skip(1).collect();
        draft.add(Kind::PencilMarks { digits }, vec![line[0]]);
    }
    for k in 2..=side {
        let table = pairs(side, |first, kth| first != k || kth == digit);
        draft.add(table, vec![line[0], line[k - 1]]);
    }
}
