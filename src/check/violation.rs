//! A broken rule, in words.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::puzzle::{Cell, Digit, Source};

/// One broken rule. It displays as a sentence that names the rule and its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    fault: Fault,
    cells: Vec<Cell>,
    /// The rule that is broken, or `None` for a given, a row, a column, a box or a region.
    pub(crate) source: Option<Source>,
}

/// The way in which a grid fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ViolationKind {
    /// The grid is not of the puzzle's size.
    WrongSide,
    /// A cell does not hold its given.
    GivenChanged,
    /// Cells have no digit.
    Blank,
    /// A digit is twice in a group, such as a row, a cage or an extra region.
    Repeat,
    /// A cage does not add up.
    WrongSum,
    /// Any other [`Constraint`](crate::Constraint) or [`Variant`](crate::Variant) is not kept.
    Broken,
}

/// A [`ViolationKind`], with what its message needs to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    WrongSide {
        found: usize,
        expected: usize,
    },
    GivenChanged {
        given: Digit,
        digit: Digit,
    },
    Blank,
    Repeat {
        /// The name of the group.
        group: String,
        digit: Digit,
    },
    WrongSum {
        found: u32,
        expected: u32,
    },
    Broken {
        /// The name of the rule.
        name: String,
        /// What the rule requires, in words.
        requirement: &'static str,
        /// The digit in each of the cells at fault.
        digits: Vec<Digit>,
    },
}

impl Violation {
    pub(super) fn new(fault: Fault, cells: Vec<Cell>) -> Self {
        Self {
            fault,
            cells,
            source: None,
        }
    }

    /// What is wrong, for a program to tell cases apart.
    pub fn kind(&self) -> ViolationKind {
        match self.fault {
            Fault::WrongSide { .. } => ViolationKind::WrongSide,
            Fault::GivenChanged { .. } => ViolationKind::GivenChanged,
            Fault::Blank => ViolationKind::Blank,
            Fault::Repeat { .. } => ViolationKind::Repeat,
            Fault::WrongSum { .. } => ViolationKind::WrongSum,
            Fault::Broken { .. } => ViolationKind::Broken,
        }
    }

    /// The cells at fault.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = Cell::list(&self.cells);
        match &self.fault {
            Fault::WrongSide { found, expected } => {
                write!(
                    f,
                    "the grid is {found}×{found}, but the puzzle is {expected}×{expected}"
                )
            }
            Fault::GivenChanged { given, digit } => {
                write!(f, "{cells} is given as {given}, but holds {digit}")
            }
            Fault::Blank => write!(f, "no digit in {cells}"),
            Fault::Repeat { group, digit } => write!(f, "{group} repeats {digit} at {cells}"),
            Fault::WrongSum { found, expected } => {
                write!(f, "the cage of {cells} sums to {found}, not {expected}")
            }
            Fault::Broken {
                name,
                requirement,
                digits,
            } => {
                let mut held = Vec::new();
                for (cell, digit) in self.cells.iter().zip(digits) {
                    held.push(format!("{cell}={digit}"));
                }
                let held = Cell::list(&held);
                write!(f, "{name} is broken by {held}: {requirement}")
            }
        }
    }
}

impl std::error::Error for Violation {}

impl Serialize for Violation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Violation", 3)?;
        fields.serialize_field("kind", &self.kind())?;
        fields.serialize_field("cells", &self.cells)?;
        fields.serialize_field("message", &self.to_string())?;
        fields.end()
    }
}
