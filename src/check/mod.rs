//! The one checker, which sees every solution from every engine (method of solving).
//!
//! It imports only the module `puzzle` and shares no solving code with an engine, so that the same
//! mistake cannot be in both. Engines see each rule translated into simpler ones: a thermometer on
//! the cells a, b and c becomes "a < b" and "b < c". The checker judges the rule as stated, by its
//! plain definition, and so catches a wrong translation too. Keep it plain enough to audit by eye.
//!
//! A grid solves a puzzle if it is of the right size, keeps the givens, has no blank and breaks no
//! rule. This file tests all but the last in [`violations`], and the rows, columns and boxes in
//! [`clashes`]. `variants.rs` defines the further rules for the whole grid, such as "no digit
//! repeats on a diagonal". `constraints.rs` defines those for chosen cells, such as a thermometer.
//!
//! `classic.rs` is a short cut for *classic* puzzles: 9×9, with 3×3 boxes and no further rule. It
//! can only accept a grid: whatever it does not accept is judged here.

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
use crate::puzzle::{Cell, ClassicCells, Constraint, Grid, GroupName, Puzzle, Rules, StatedRule};

/// Checks that a grid is full, keeps the givens and breaks no rule.
///
/// ```
/// use sudolab::{Puzzle, check};
///
/// let puzzle: Puzzle = "1... ..1. .1.. ...1".replace(' ', "\n").parse()?;
/// // To get a full grid from text, read it as a puzzle in which every cell is given.
/// let answer: Puzzle = "1234 3412 2143 4311".replace(' ', "\n").parse()?;
/// let broken = check(&puzzle, answer.givens()).unwrap_err();
/// assert_eq!(broken[0].to_string(), "row 4 repeats 1 at r4c3 and r4c4");
/// # Ok::<(), sudolab::ReadError>(())
/// ```
#[inline]
pub fn check(puzzle: &Puzzle, solution: &Grid) -> Result<(), Vec<Violation>> {
    if let Some(givens) = puzzle.as_classic()
        && let Some(cells) = solution.as_classic()
        && classic::are_solutions(givens, std::slice::from_ref(cells))
    {
        return Ok(());
    }
    let found = violations(puzzle, solution);
    if found.is_empty() { Ok(()) } else { Err(found) }
}

/// Checks many 9×9 grids at once, and returns the first that is not a solution.
pub(crate) fn first_rejected(puzzle: &Puzzle, grids: &[ClassicCells]) -> Option<Grid> {
    if let Some(givens) = puzzle.as_classic()
        && classic::are_solutions(givens, grids)
    {
        return None;
    }
    let mut grids = grids.iter().map(Grid::from_classic);
    grids.find(|grid| check(puzzle, grid).is_err())
}

/// Checks that the givens do not break a rule already. A puzzle that passes may still have no
/// solution.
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

/// Lists every way in which a grid fails to solve a puzzle.
fn violations(puzzle: &Puzzle, solution: &Grid) -> Vec<Violation> {
    if solution.side() != puzzle.givens().side() {
        let fault = Fault::WrongSide {
            found: solution.side(),
            expected: puzzle.givens().side(),
        };
        return vec![Violation::new(fault, Vec::new())];
    }
    let mut found = Vec::new();
    for (cell, given) in puzzle.givens().filled() {
        if let Some(digit) = solution.get(cell)
            && digit != given
        {
            let fault = Fault::GivenChanged { given, digit };
            found.push(Violation::new(fault, vec![cell]));
        }
    }
    let blanks: Vec<Cell> = solution.blanks().collect();
    if !blanks.is_empty() {
        found.push(Violation::new(Fault::Blank, blanks));
    }
    // A full row, column or box without a repeat holds every digit, so nothing needs to look for
    // missing digits.
    found.extend(clashes(puzzle.rules(), solution));
    found
}

/// Whether a full grid keeps one constraint, if the rules give it these boxes.
pub(crate) fn keeps(grid: &Grid, constraint: &Constraint, rules: &Rules) -> bool {
    let mut judge = Judge::new(rules, grid);
    constraints::apply(constraint, &mut judge);
    judge.has_found_nothing()
}

/// Lists the rules that a grid's filled cells break. The grid may have blanks.
pub(crate) fn clashes(rules: &Rules, grid: &Grid) -> Vec<Violation> {
    let side = rules.side();
    // The judge tests each requirement on the grid, and collects the violations.
    let mut judge = Judge::new(rules, grid);
    for row in 0..side {
        let cells = (0..side).map(|column| Cell::new(row, column));
        judge.forbid_repeats(&GroupName::Row(row), cells);
    }
    for column in 0..side {
        let cells = (0..side).map(|row| Cell::new(row, column));
        judge.forbid_repeats(&GroupName::Column(column), cells);
    }
    // A jigsaw has irregular regions in place of boxes, and a Latin square has neither.
    if let Some((height, width)) = rules.shape().boxes() {
        let boxes_across = side / width;
        for index in 0..side {
            let top = index / boxes_across * height;
            let left = index % boxes_across * width;
            let cells = Cell::rectangle(top, left, height, width);
            judge.forbid_repeats(&GroupName::Box(index), cells);
        }
    }
    for (index, cells) in rules.regions().iter().enumerate() {
        judge.forbid_repeats(&GroupName::Region(index), cells.iter().copied());
    }
    // A source identifies one further rule. Each violation records the source that it breaks.
    for source in rules.sources() {
        judge.begin_rule(source);
        match rules.rule(source) {
            StatedRule::Variant(variant) => variants::check(variant, &mut judge),
            StatedRule::Constraint(constraint) => constraints::check(constraint, &mut judge),
        }
    }

    // A repeat is the easiest fault to see, so repeats come first: `false` sorts before `true`.
    let mut found = judge.into_violations();
    found.sort_by_key(|violation| violation.kind() != ViolationKind::Repeat);
    found
}
