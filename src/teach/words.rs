//! Deductions in words.

use crate::candidates::{Contradiction, Reason};
use crate::puzzle::{Cell, Digit, Rules};

pub fn placement(rules: &Rules, cell: Cell, digit: Digit, reason: Reason) -> String {
    match reason {
        Reason::Guess => format!("guess {cell} = {digit}"),
        Reason::NakedSingle => format!("{cell} = {digit}: its last candidate"),
        Reason::HiddenSingle(unit) => {
            format!("{cell} = {digit}: the last place for {digit} in {}", rules.groups()[unit.index()].name)
        }
    }
}

pub fn dead_end(rules: &Rules, contradiction: Contradiction) -> String {
    match contradiction {
        Contradiction::EmptyCell(cell) => format!("dead end: no digit is left for {cell}"),
        Contradiction::NoPlace(unit, digit) => {
            format!("dead end: {digit} has no place in {}", rules.groups()[unit.index()].name)
        }
        Contradiction::ImpossibleSum(cell) => {
            format!("dead end: the sum that starts at {cell} cannot be made")
        }
    }
}
