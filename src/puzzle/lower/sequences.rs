//! The rules that are lowered to automata. Each says what must be remembered of the digits so far.
//!
//! An automaton need only be right about sequences that can occur, so those for a row or a column may
//! take it that no digit repeats. That makes them smaller, and lets them strike out more.

use super::lowering::Lowering;
use crate::puzzle::{Cell, Digit};

/// Remembers which side of the two crusts it is on, and between them the sum so far.
pub fn sandwich(cells: &[Cell], sum: i64, out: &mut Lowering) {
    #[derive(Clone, PartialEq, Eq, Hash)]
    enum Place {
        Before,
        Inside(i64),
        After,
    }
    let crusts = [1, out.side as i64];
    let step = |_, place: &Place, digit| match (place, crusts.contains(&digit)) {
        (Place::Before, true) => Some(Place::Inside(0)),
        (&Place::Inside(so_far), true) => (so_far == sum).then_some(Place::After),
        (&Place::Inside(so_far), false) => {
            (so_far + digit <= sum).then_some(Place::Inside(so_far + digit))
        }
        (Place::After, true) => None,
        (outside, false) => Some(outside.clone()),
    };
    out.diagram(cells.to_vec(), Place::Before, step, |place| {
        *place == Place::After
    });
}

/// Remembers how many digits are still to be added, and what they must come to.
pub fn x_sum(cells: &[Cell], sum: i64, out: &mut Lowering) {
    let side = out.side as i64;
    let step = |position, &(count, missing): &(i64, i64), digit| {
        let (count, missing) = match (position, count) {
            (0, _) => (digit - 1, missing - digit),
            (_, 0) => (0, 0),
            _ => (count - 1, missing - digit),
        };
        let least = count * (count + 1) / 2;
        (least..=least + count * (side - count))
            .contains(&missing)
            .then_some((count, missing))
    };
    out.diagram(cells.to_vec(), (0, sum), step, |&left| left == (0, 0));
}

/// Remembers the tallest so far, and how many have been seen.
pub fn skyscraper(cells: &[Cell], count: i64, out: &mut Lowering) {
    let side = out.side as i64;
    let step = |position, &(tallest, seen): &(i64, i64), digit: i64| {
        let next = (tallest.max(digit), seen + i64::from(digit > tallest));
        // Different digits up to this position cannot all be below their number.
        (digit != tallest && next.0 > position as i64 && next.1 <= count).then_some(next)
    };
    out.diagram(cells.to_vec(), (0, 0), step, |&end| end == (side, count));
}

/// Remembers the digits that are still missing.
pub fn quadruple(cells: &[Cell], digits: &[Digit], out: &mut Lowering) {
    let step = |_, missing: &Vec<Digit>, digit| {
        let mut missing = missing.clone();
        missing
            .iter()
            .position(|wanted| wanted.value() == digit)
            .map(|found| missing.remove(found));
        Some(missing)
    };
    out.diagram(cells.to_vec(), digits.to_vec(), step, Vec::is_empty);
}

pub fn between(cells: &[Cell], out: &mut Lowering) {
    if cells.len() > 2 {
        by_its_ends(
            cells,
            2,
            |low, digit, high| low < digit && digit < high,
            out,
        );
    }
}

pub fn lockout(cells: &[Cell], gap: i64, out: &mut Lowering) {
    by_its_ends(
        cells,
        gap,
        |low, digit, high| digit < low || high < digit,
        out,
    );
}

/// Reads the two ends first, which are at least `gap` apart, and then remembers only them.
fn by_its_ends(cells: &[Cell], gap: i64, fits: impl Fn(i64, i64, i64) -> bool, out: &mut Lowering) {
    let [first, ref inner @ .., last] = *cells else {
        return;
    };
    let step = |position, &(low, high): &(i64, i64), digit: i64| match position {
        0 => Some((digit, digit)),
        1 => ((digit - low).abs() >= gap).then_some((low.min(digit), high.max(digit))),
        _ => fits(low, digit, high).then_some((low, high)),
    };
    out.diagram([&[first, last], inner].concat(), (0, 0), step, |_| true);
}
