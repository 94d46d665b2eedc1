//! Deductions in words, as traces and explanations give them.

use crate::backtrack::candidates::{Cause, Contradiction, Reason};
use crate::puzzle::{Cell, Digit, GroupId, Rules};

/// Says that a digit is placed, and why.
pub fn placement(rules: &Rules, cell: Cell, digit: Digit, reason: Reason) -> String {
    match reason {
        Reason::Guess => format!("guess {cell} = {digit}"),
        Reason::Move => format!("put {digit} in {cell}"),
        Reason::NakedSingle => format!("{cell} = {digit}: its last candidate"),
        Reason::HiddenSingle(unit) => {
            let unit = name_of(rules, unit);
            format!("{cell} = {digit}: the last place for {digit} in {unit}")
        }
    }
}

/// Says why the search cannot go on from here.
pub fn dead_end(rules: &Rules, contradiction: Contradiction) -> String {
    let why = match contradiction {
        Contradiction::EmptyCell(cell) => format!("no digit is left for {cell}"),
        Contradiction::NoPlace(unit, digit) => {
            format!("{digit} has no place in {}", name_of(rules, unit))
        }
        Contradiction::Unmet(_, Cause::Stated(source)) => {
            format!("{} cannot be kept", rules.name_of(source))
        }
        Contradiction::Unmet(_, Cause::Unit(unit) | Cause::Locked(unit)) => {
            format!("{} cannot be filled", name_of(rules, unit))
        }
        Contradiction::Unmet(cell, _) => format!("the sum that starts at {cell} cannot be made"),
    };
    format!("dead end: {why}")
}

/// Says that a candidate is struck out, and why.
pub fn elimination(rules: &Rules, cell: Cell, digit: Digit, cause: Cause) -> String {
    let why = match cause {
        Cause::FailedGuess => "that guess failed".into(),
        Cause::Unit(unit) => format!("{} could not be filled", name_of(rules, unit)),
        Cause::Locked(unit) => {
            let unit = name_of(rules, unit);
            format!("every place for {digit} in {unit} is its peer")
        }
        Cause::Probe => "trying it leads to a dead end".into(),
        Cause::Sum => "no sum can use it".into(),
        Cause::Stated(source) => format!("{} rules it out", rules.name_of(source)),
    };
    format!("{cell} is not {digit}: {why}")
}

fn name_of(rules: &Rules, unit: GroupId) -> String {
    rules.groups()[unit.index()].name.to_string()
}
