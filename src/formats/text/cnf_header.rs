//! The comments that open an exported formula and make it describe itself.
//!
//! ```text
//! c sudolab cnf format 1
//! c options encoding=extended amo=pairwise reduce=givens numbering=dense pair=support sum=combinations
//! c puzzle givens = """           a variant file, a line at a time
//! c puzzle ...
//! c map r1c1 5=true               each digit that the cell can hold, with the literals that say so
//! c map r1c2 1=1 2=2 4=3
//! p cnf ...
//! ```
//!
//! A file is decoded by its map and never by running the encoder again, so it stays readable
//! however the encoders change.

use std::fmt::Write;

use super::ReadError;
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::{Lit, dimacs};

const OPENING: &str = "sudolab cnf format ";
const VERSION: &str = "1";

/// The literals that are all true when a cell holds a digit.
pub type Condition = (Digit, Vec<Lit>);

#[derive(Clone, Debug, Default)]
pub struct CnfHeader {
    /// The opening line has been read.
    is_ours: bool,
    is_complete: bool,
    /// The `puzzle` lines, with an empty one for each other line so that errors keep their place.
    puzzle: String,
    /// Each cell, with the digits that it can hold.
    pub map: Vec<(Cell, Vec<Condition>)>,
}

impl CnfHeader {
    /// The comments up to the map.
    pub fn opening(options: &str, variant_file: &str) -> String {
        let puzzle: String = variant_file
            .lines()
            .map(|line| format!("\npuzzle {line}"))
            .collect();
        format!("{OPENING}{VERSION}\noptions {options}{puzzle}")
    }

    /// The comment that maps one cell.
    pub fn map_line(cell: Cell, conditions: impl Iterator<Item = Condition>) -> String {
        let mut line = format!("map {cell}");
        for (digit, lits) in conditions {
            // Writing to a `String` cannot fail.
            let _ = write!(line, " {digit}=");
            if lits.is_empty() {
                line += "true";
            }
            for (position, lit) in lits.iter().enumerate() {
                let comma = if position == 0 { "" } else { "," };
                let _ = write!(line, "{comma}{lit}");
            }
        }
        line
    }

    /// Takes each line of a file from its start, until [`Self::is_complete`].
    pub fn read_line(&mut self, line: &str) -> Result<(), ReadError> {
        if self.is_complete {
            return Ok(());
        }
        let Some(comment) = dimacs::comment(line) else {
            self.is_complete = self.is_ours && !line.trim().is_empty();
            return Ok(());
        };
        if let Some(version) = comment.strip_prefix(OPENING) {
            if version.trim() != VERSION {
                return Err(ReadError::new(format!(
                    "the file is in format {version:.8}, and this sudolab reads format {VERSION}; upgrade it"
                )));
            }
            self.is_ours = true;
        }
        if !self.is_ours {
            return Ok(());
        }
        if let Some(entry) = comment.strip_prefix("map ") {
            let Some(entry) = parse_map_line(entry) else {
                return Err(ReadError::new(
                    "expected a map line such as: c map r1c2 1=10 2=11",
                ));
            };
            self.map.push(entry);
        } else {
            self.puzzle += comment.strip_prefix("puzzle ").unwrap_or_default();
            self.puzzle += "\n";
        }
        Ok(())
    }

    pub fn is_ours(&self) -> bool {
        self.is_ours
    }

    /// Whether the file is ours, and its opening comments have all been read.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Whether the map has each cell of some grid once, and no cell has a digit twice.
    pub fn maps_a_whole_grid(&self) -> bool {
        let side = self.map.len().isqrt();
        let has_rising_digits =
            |conditions: &[Condition]| conditions.is_sorted_by(|a, b| a.0 < b.0);
        side > 1
            && self.map.iter().map(|&(cell, _)| cell).eq(Cell::all(side))
            && self
                .map
                .iter()
                .all(|(_, conditions)| has_rising_digits(conditions))
    }

    pub fn has_a_variable_for_each_digit(&self) -> bool {
        let is_one_hot = |conditions: &[Condition]| {
            conditions
                .iter()
                .all(|(_, lits)| matches!(lits[..], [lit] if lit.is_positive()))
        };
        self.map.iter().all(|(_, conditions)| {
            conditions.len().pow(2) == self.map.len() && is_one_hot(conditions)
        })
    }

    /// Whether some cells and digits are settled, and each of the others has a variable.
    pub fn is_reduced(&self) -> bool {
        let mut conditions = self.map.iter().flat_map(|(_, conditions)| conditions);
        let is_settled_or_one_hot =
            conditions.all(|(_, lits)| lits.len() <= 1 && lits.iter().all(|lit| lit.is_positive()));
        is_settled_or_one_hot && !self.has_a_variable_for_each_digit()
    }

    pub(super) fn puzzle_text(&self) -> &str {
        &self.puzzle
    }
}

/// Reads `r1c2 1=10 2=11,-12 3=true`.
fn parse_map_line(line: &str) -> Option<(Cell, Vec<Condition>)> {
    let mut words = line.split_whitespace();
    let cell = words.next()?.parse().ok()?;
    let mut conditions = Vec::new();
    for word in words {
        let (digit, condition) = word.split_once('=')?;
        let mut lits = Vec::new();
        for lit in condition.split(',').filter(|&lit| lit != "true") {
            lits.push(Lit::from_dimacs(lit.parse().ok()?)?);
        }
        conditions.push((Digit::new(digit.parse().ok()?)?, lits));
    }
    Some((cell, conditions))
}
