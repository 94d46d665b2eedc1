//! The one checker, which sees every solution from every engine.
//!
//! It imports only the model and shares no code with an engine, so that a fault in one cannot
//! hide in the other. Keep it plain enough to audit by eye.

mod classic;
#[cfg(test)]
mod tests;

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::puzzle::{Cage, Cell, Digit, Grid, Group, GroupName, Puzzle, Rules};

/// Checks that a grid is full, keeps the givens and breaks no rule.
///
/// ```
/// use sudolab::{Puzzle, check};
///
/// let puzzle: Puzzle = "1... ..1. .1.. ...1".replace(' ', "\n").parse()?;
/// let answer: Puzzle = "1234 3412 2143 4311".replace(' ', "\n").parse()?;
/// let broken = check(&puzzle, answer.givens()).unwrap_err();
/// assert_eq!(broken[0].to_string(), "row 4 repeats 1 at r4c3 and r4c4");
/// # Ok::<(), sudolab::ReadError>(())
/// ```
#[inline]
pub fn check(puzzle: &Puzzle, solution: &Grid) -> Result<(), Vec<Violation>> {
    if let (Some(givens), Some(cells)) = (puzzle.as_classic(), solution.as_classic())
        && classic::is_solution(givens, cells)
    {
        return Ok(());
    }
    let found = violations(puzzle, solution);
    if found.is_empty() { Ok(()) } else { Err(found) }
}

fn violations(puzzle: &Puzzle, solution: &Grid) -> Vec<Violation> {
    let expected = puzzle.givens().side();
    if solution.side() != expected {
        return vec![Violation::new(Fault::WrongSide { found: solution.side(), expected }, Vec::new())];
    }
    let mut found = Vec::new();
    for (cell, given) in puzzle.givens().filled() {
        if let Some(digit) = solution.get(cell).filter(|&digit| digit != given) {
            found.push(Violation::new(Fault::GivenChanged { given, digit }, vec![cell]));
        }
    }
    let blanks: Vec<Cell> = solution.blanks().collect();
    if !blanks.is_empty() {
        found.push(Violation::new(Fault::Blank, blanks));
    }
    // A full unit without a repeat holds every digit, so units need no test of their own.
    found.extend(clashes(puzzle.rules(), solution));
    found
}

/// Checks that the givens do not break a rule already, however the blanks are filled.
///
/// ```
/// use sudolab::{Puzzle, ViolationKind, check_givens};
///
/// let puzzle: Puzzle = "1..1............".parse()?;
/// assert_eq!(check_givens(&puzzle).unwrap_err()[0].kind(), ViolationKind::Repeat);
/// # Ok::<(), sudolab::ReadError>(())
/// ```
pub fn check_givens(puzzle: &Puzzle) -> Result<(), Vec<Violation>> {
    let found = clashes(puzzle.rules(), puzzle.givens());
    if found.is_empty() { Ok(()) } else { Err(found) }
}

pub(crate) fn clashes(rules: &Rules, grid: &Grid) -> Vec<Violation> {
    let repeats = rules.groups().iter().flat_map(|group| repeats(group, grid));
    repeats.chain(rules.cages().iter().filter_map(|cage| wrong_sum(cage, grid))).collect()
}

fn repeats(group: &Group, grid: &Grid) -> Vec<Violation> {
    let mut times_seen = [0_u8; 256];
    let mut found = Vec::new();
    for digit in group.cells.iter().filter_map(|&cell| grid.get(cell)) {
        times_seen[digit.index()] += 1;
        if times_seen[digit.index()] == 2 {
            let cells = group.cells.iter().copied().filter(|&cell| grid.get(cell) == Some(digit));
            found.push(Violation::new(Fault::Repeat { group: group.name, digit }, cells.collect()));
        }
    }
    found
}

fn wrong_sum(cage: &Cage, grid: &Grid) -> Option<Violation> {
    let digits = || cage.cells().iter().map(|&cell| grid.get(cell));
    let found: u32 = digits().flatten().map(|digit| u32::from(digit.get())).sum();
    let is_full = digits().all(|digit| digit.is_some());
    let is_wrong = if is_full { found != cage.sum() } else { found > cage.sum() };
    is_wrong.then(|| Violation::new(Fault::WrongSum { found, expected: cage.sum() }, cage.cells().to_vec()))
}

/// One broken rule. It displays as a sentence that names the rule and its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    fault: Fault,
    cells: Vec<Cell>,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    WrongSide { found: usize, expected: usize },
    GivenChanged { given: Digit, digit: Digit },
    Blank,
    Repeat { group: GroupName, digit: Digit },
    WrongSum { found: u32, expected: u32 },
}

impl Violation {
    fn new(fault: Fault, cells: Vec<Cell>) -> Self {
        Self { fault, cells }
    }

    /// What is wrong, for a program to tell cases apart.
    pub fn kind(&self) -> ViolationKind {
        match self.fault {
            Fault::WrongSide { .. } => ViolationKind::WrongSide,
            Fault::GivenChanged { .. } => ViolationKind::GivenChanged,
            Fault::Blank => ViolationKind::Blank,
            Fault::Repeat { .. } => ViolationKind::Repeat,
            Fault::WrongSum { .. } => ViolationKind::WrongSum,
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
        match self.fault {
            Fault::WrongSide { found, expected } => {
                write!(f, "the grid is {found}×{found}, but the puzzle is {expected}×{expected}")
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
