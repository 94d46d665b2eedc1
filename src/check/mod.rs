//! The one checker, which sees every solution from every engine.
//!
//! It imports only the model and shares no code with an engine, so that a fault in one cannot
//! hide in the other. It judges each rule as stated, by its plain definition, and never by the primitives
//! to which it was lowered. Keep it plain enough to audit by eye.

mod classic;
mod constraints;
mod judge;
#[cfg(test)]
mod tests;
mod variants;
mod violation;

use self::judge::Judge;
use self::violation::Fault;
pub use self::violation::{Violation, ViolationKind};
use crate::puzzle::{Cell, ClassicCells, Grid, GroupName, Puzzle, Rules, Source};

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
        && classic::are_solutions(givens, std::slice::from_ref(cells))
    {
        return Ok(());
    }
    let found = violations(puzzle, solution);
    if found.is_empty() { Ok(()) } else { Err(found) }
}

/// [`check`] for many classic grids: the first that is no solution.
pub(crate) fn first_rejected(puzzle: &Puzzle, grids: &[ClassicCells]) -> Option<Grid> {
    if puzzle
        .as_classic()
        .is_some_and(|givens| classic::are_solutions(givens, grids))
    {
        return None;
    }
    grids
        .iter()
        .map(Grid::from_classic)
        .find(|grid| check(puzzle, grid).is_err())
}

fn violations(puzzle: &Puzzle, solution: &Grid) -> Vec<Violation> {
    let expected = puzzle.givens().side();
    if solution.side() != expected {
        return vec![Violation::new(
            Fault::WrongSide {
                found: solution.side(),
                expected,
            },
            Vec::new(),
        )];
    }
    let mut found = Vec::new();
    for (cell, given) in puzzle.givens().filled() {
        if let Some(digit) = solution.get(cell).filter(|&digit| digit != given) {
            found.push(Violation::new(
                Fault::GivenChanged { given, digit },
                vec![cell],
            ));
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

/// The rules that the filled cells break.
pub(crate) fn clashes(rules: &Rules, grid: &Grid) -> Vec<Violation> {
    let (side, mut judge) = (rules.side(), Judge::new(rules, grid));
    for row in 0..side {
        judge.no_repeat(
            GroupName::Row(row),
            (0..side).map(|column| Cell::new(row, column)),
        );
    }
    for column in 0..side {
        judge.no_repeat(
            GroupName::Column(column),
            (0..side).map(|row| Cell::new(row, column)),
        );
    }
    for (index, cells) in rules
        .blocks()
        .iter()
        .enumerate()
        .filter(|_| rules.shape().boxes().is_some())
    {
        judge.no_repeat(GroupName::Box(index), cells.iter().copied());
    }
    for (index, cells) in rules.regions().iter().enumerate() {
        judge.no_repeat(GroupName::Region(index), cells.iter().copied());
    }
    for source in rules.sources() {
        judge.source = Some(source);
        match source {
            Source::Variant(variant) => variants::judge(variant, &mut judge),
            Source::Cage(index) => constraints::judge_cage(&rules.cages()[index], &mut judge),
            Source::Constraint(index) => {
                constraints::judge(&rules.constraints()[index], &mut judge)
            }
        }
    }
    // A repeat is the plainest fault, so those come first.
    judge
        .found
        .sort_by_key(|violation| violation.kind() != ViolationKind::Repeat);
    judge.found
}
