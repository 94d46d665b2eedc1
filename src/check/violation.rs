//! A broken rule, in words.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::puzzle::{Cell, Digit, GroupName, Source};

/// One broken rule. It displays as a sentence that names the rule and its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    fault: Fault,
    cells: Vec<Cell>,
    /// `None` for a given, a row, a column or a box.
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
    /// A digit is twice in a group.
    Repeat,
    /// A cage does not add up.
    WrongSum,
    /// A [`Constraint`](crate::Constraint) is not kept, or a variant that is about more than repeats.
    Broken,
}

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
        group: GroupName,
        digit: Digit,
    },
    WrongSum {
        found: u32,
        expected: u32,
    },
    /// The rule's name, what it demands, and the digits of the cells.
    Broken {
        name: String,
        demand: &'static str,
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
            Fault::Broken {
                name,
                demand,
                digits,
            } => {
                let held = self
                    .cells
                    .iter()
                    .zip(digits)
                    .map(|(cell, digit)| format!("{cell}={digit}"));
                write!(
                    f,
                    "{name} is broken by {}: {demand}",
                    Cell::list(&Vec::from_iter(held))
                )
            }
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
