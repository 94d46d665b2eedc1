//! Deductions in words.

use crate::backtrack::candidates::{Cause, Contradiction, Reason};
use crate::puzzle::{Cell, Digit, Rules};

pub fn placement(rules: &Rules, cell: Cell, digit: Digit, reason: Reason) -> String {
    match reason {
        Reason::Guess => format!("guess {cell} = {digit}"),
        Reason::Move => format!("put {digit} in {cell}"),
        Reason::NakedSingle => format!("{cell} = {digit}: its last candidate"),
        Reason::HiddenSingle(unit) => {
            format!(
                "{cell} = {digit}: the last place for {digit} in {}",
                rules.groups()[unit.index()].name
            )
        }
    }
}

pub fn dead_end(rules: &Rules, contradiction: Contradiction) -> String {
    match contradiction {
        Contradiction::EmptyCell(cell) => format!("dead end: no digit is left for {cell}"),
        Contradiction::NoPlace(unit, digit) => {
            format!(
                "dead end: {digit} has no place in {}",
                rules.groups()[unit.index()].name
            )
        }
        Contradiction::Unmet(_, Cause::Stated(source)) => {
            format!("dead end: {} cannot be kept", rules.name_of(source))
        }
        Contradiction::Unmet(_, Cause::Unit(unit) | Cause::Locked(unit)) => {
            format!(
                "dead end: {} cannot be filled",
                rules.groups()[unit.index()].name
            )
        }
        Contradiction::Unmet(cell, _) => {
            format!("dead end: the sum that starts at {cell} cannot be made")
        }
    }
}

pub fn elimination(rules: &Rules, cell: Cell, digit: Digit, cause: Cause) -> String {
    let why = match cause {
        Cause::FailedGuess => "that guess failed".into(),
        Cause::Unit(unit) => format!("{} could not be filled", rules.groups()[unit.index()].name),
        Cause::Locked(unit) => {
            format!(
                "every place for {digit} in {} is its peer",
                rules.groups()[unit.index()].name
            )
        }
        Cause::Probe => "trying it leads to a dead end".into(),
        Cause::Sum => "no sum can use it".into(),
        Cause::Stated(source) => format!("{} rules it out", rules.name_of(source)),
    };
    format!("{cell} is not {digit}: {why}")
}
