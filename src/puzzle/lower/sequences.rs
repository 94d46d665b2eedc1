//! The rules that are *lowered* to automata, that is, rewritten in that form for the solvers.
//!
//! An *automaton* reads the digits of some cells one at a time, and then accepts or rejects them.
//! To write one, ask what must be remembered of the digits so far in order to judge the rest. That
//! is the *state*. Then `out.diagram` builds the automaton and adds it to the lowered rules, from:
//!
//! - the cells, in the order in which they are read;
//! - the state before the first digit;
//! - a function `step(position, state, digit)`, which returns the next state, or `None` to reject
//!   the digits at once, and whose positions count from 0;
//! - a test of whether a sequence may finish in a state.
//!
//! An automaton need only be right about sequences that can occur, so one for a row or a column may
//! reject any in which a digit repeats. That makes it smaller. It also rules out more candidates,
//! since a candidate stays only if some accepted sequence uses it.
//!
//! The digits run from 1 to n, where n is the *side*, the width of the grid. A *line* is a path
//! drawn through cells. The tables below show the state after each digit.

use std::ops::Range;

use super::lowering::Lowering;
use crate::puzzle::{Cell, Digit};

/// The digits between the two *crusts*, 1 and n, add up to `sum`. The state is where the row has
/// got to, and between the crusts, the sum so far. For a sum of 5 on a 6×6:
///
/// ```text
/// digit   4       1          2          3          6      5
/// state   Before  Inside(0)  Inside(2)  Inside(5)  After  After
/// ```
pub fn sandwich(cells: &[Cell], sum: i64, out: &mut Lowering) {
    #[derive(Clone, PartialEq, Eq, Hash)]
    enum Place {
        Before,
        Inside(i64),
        After,
    }
    let side = out.side as i64;
    let step = |_position, place: &Place, digit: i64| {
        let is_crust = digit == 1 || digit == side;
        match *place {
            Place::Before if is_crust => Some(Place::Inside(0)),
            Place::Before => Some(Place::Before),
            Place::Inside(so_far) if is_crust => (so_far == sum).then_some(Place::After),
            Place::Inside(so_far) if so_far + digit > sum => None,
            Place::Inside(so_far) => Some(Place::Inside(so_far + digit)),
            Place::After if is_crust => None,
            Place::After => Some(Place::After),
        }
    };
    out.diagram(cells, Place::Before, step, |place| *place == Place::After);
}

/// The first X digits add up to `sum`, where X is the first digit. The state is how many digits are
/// still to be added, and what they must come to. For a sum of 6 on a 4×4:
///
/// ```text
/// digit     3  1  2  4
/// count     2  1  0  0
/// missing   3  2  0  0
/// ```
pub fn x_sum(cells: &[Cell], sum: i64, out: &mut Lowering) {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct ToAdd {
        count: i64,
        missing: i64,
    }
    const NOTHING: ToAdd = ToAdd {
        count: 0,
        missing: 0,
    };
    let side = out.side as i64;
    let step = |position, to_add: &ToAdd, digit: i64| {
        let count_with_this = if position == 0 { digit } else { to_add.count };
        if count_with_this == 0 {
            return Some(NOTHING);
        }
        let count = count_with_this - 1;
        let missing = to_add.missing - digit;
        // The `count` digits still to come all differ, so they add up to at least 1 + 2 + … +
        // `count`. The largest digits are those same ones, each raised by `side - count`.
        let least = count * (count + 1) / 2;
        let most = least + count * (side - count);
        let is_possible = (least..=most).contains(&missing);
        is_possible.then_some(ToAdd { count, missing })
    };
    // The count is not known until the first digit sets it.
    let start = ToAdd {
        count: 0,
        missing: sum,
    };
    out.diagram(cells, start, step, |to_add| *to_add == NOTHING);
}

/// The digits are the heights of buildings, and exactly `count` of them are visible. A building is
/// visible if it is taller than all before it. The state is the tallest so far, and how many are
/// visible. For a count of 2 on a 4×4:
///
/// ```text
/// digit     2  1  4  3
/// tallest   2  2  4  4
/// visible   1  1  2  2
/// ```
pub fn skyscraper(cells: &[Cell], count: i64, out: &mut Lowering) {
    #[derive(Clone, Default, PartialEq, Eq, Hash)]
    struct Skyline {
        tallest: i64,
        visible: i64,
    }
    let step = |position: usize, before: &Skyline, digit: i64| {
        let tallest = before.tallest.max(digit);
        let visible = before.visible + i64::from(digit > before.tallest);
        // Among k different digits, the tallest is at least k.
        let digits_read = position as i64 + 1;
        let has_repeat = digit == before.tallest || tallest < digits_read;
        if has_repeat || visible > count {
            return None;
        }
        Some(Skyline { tallest, visible })
    };
    out.diagram(cells, Skyline::default(), step, |end| end.visible == count);
}

/// The cells hold all of `digits`. The state is the digits that are still missing. For 1, 1 and 3:
///
/// ```text
/// digit     1       4       3    1
/// missing   [1, 3]  [1, 3]  [1]  []
/// ```
pub fn quadruple(cells: &[Cell], digits: &[Digit], out: &mut Lowering) {
    let step = |_position, missing: &Vec<Digit>, digit: i64| {
        let mut still_missing = missing.clone();
        if let Some(index) = missing.iter().position(|wanted| wanted.value() == digit) {
            still_missing.remove(index);
        }
        Some(still_missing)
    };
    out.diagram(cells, digits.to_vec(), step, Vec::is_empty);
}

/// The digits multiply to `product`. The state is what the digits still to come must multiply to. For
/// a product of 24:
///
/// ```text
/// digit      2  3  4
/// missing   12  4  1
/// ```
pub fn product(cells: &[Cell], product: u64, out: &mut Lowering) {
    let step = |_position, &missing: &u64, digit: i64| {
        let digit = digit.unsigned_abs();
        missing.is_multiple_of(digit).then_some(missing / digit)
    };
    out.diagram(cells, product, step, |&missing| missing == 1);
}

/// The cells hold one of the `allowed` tuples. Once those are sorted, the ones that begin with the
/// digits so far lie side by side, so the state is their range. For the tuples 123, 132 and 213:
///
/// ```text
/// digit   1     3     2
/// range   0..2  1..2  1..2
/// ```
pub fn table(cells: &[Cell], allowed: &[Vec<Digit>], out: &mut Lowering) {
    let mut tuples: Vec<&Vec<Digit>> = allowed.iter().collect();
    tuples.sort_unstable();
    let step = |position: usize, range: &Range<usize>, digit: i64| {
        let matching = &tuples[range.clone()];
        let first = matching.partition_point(|tuple| tuple[position].value() < digit);
        let end = matching.partition_point(|tuple| tuple[position].value() <= digit);
        (first < end).then_some(range.start + first..range.start + end)
    };
    out.diagram(cells, 0..tuples.len(), step, |_| true);
}

/// The inner digits of a line are greater than its lower end, and less than its higher end. The
/// state is those two digits. The line 6 4 3 2 is read ends first:
///
/// ```text
/// digit   6  2  4  3
/// low     6  2  2  2
/// high    6  6  6  6
/// ```
pub fn between(cells: &[Cell], out: &mut Lowering) {
    let has_inner_cells = cells.len() > 2;
    if has_inner_cells {
        // The ends must leave room for a digit between them.
        let gap = 2;
        let is_inside = |ends: Ends, digit| ends.low < digit && digit < ends.high;
        read_ends_first(cells, gap, is_inside, out);
    }
}

/// The ends of a line differ by at least `gap`, and each inner digit is less than both or greater
/// than both. With a gap of 4, the line 3 9 1 7 is read as 3 7 9 1, and then 9 and 1 are each
/// tested against 3 and 7.
pub fn lockout(cells: &[Cell], gap: i64, out: &mut Lowering) {
    let is_outside = |ends: Ends, digit| digit < ends.low || ends.high < digit;
    read_ends_first(cells, gap, is_outside, out);
}

/// The digits at the two ends of a line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Ends {
    low: i64,
    high: i64,
}

/// Lowers a line whose ends differ by at least `gap`, and whose inner digits must each fit the
/// ends. An automaton may read its cells in any order. If it reads the two ends first, they are all
/// that it needs to remember.
fn read_ends_first(cells: &[Cell], gap: i64, fits: fn(Ends, i64) -> bool, out: &mut Lowering) {
    let [first, inner @ .., last] = cells else {
        // A line of one cell says nothing.
        return;
    };
    let step = |position, &ends: &Ends, digit: i64| match position {
        0 => Some(Ends {
            low: digit,
            high: digit,
        }),
        1 => {
            let low = ends.low.min(digit);
            let high = ends.high.max(digit);
            (high - low >= gap).then_some(Ends { low, high })
        }
        _ => fits(ends, digit).then_some(ends),
    };
    let ends_first = [&[*first, *last], inner].concat();
    out.diagram(&ends_first, Ends::default(), step, |_| true);
}
