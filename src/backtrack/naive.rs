//! `naive`: backtracking row by row, digits ascending, scanning the peers for each try.
//!
//! It is the baseline and stays naive. Its order makes its first solution the lexicographically
//! smallest, and also makes it easy to defeat: a wrong digit in the first row may not be found
//! out until the last.

use crate::backtrack::candidates::{Contradiction, Reason, Step};
use crate::base::search::{Found, Halt, Meter, Observer};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules};

/// The textbook form is recursive, but the largest grid would need 65,025 nested calls. Here the
/// grid is the stack: the first `filled` blanks hold the digits being tried.
pub fn search(
    puzzle: &Puzzle,
    meter: &mut Meter,
    observer: &mut impl Observer<Step>,
    found: Found<'_, Grid>,
) -> Result<(), Halt> {
    let blanks: Vec<Cell> = puzzle.givens().blanks().collect();
    let mut grid = puzzle.givens().clone();
    let mut filled = 0;
    loop {
        observer.check()?;
        if let Some(&cell) = blanks.get(filled) {
            let tried = grid.get(cell);
            let next = next_digit(puzzle.rules(), &grid, cell, tried);
            grid.set(cell, next);
            if let Some(digit) = next {
                meter.step()?;
                observer.see(|| Step::Place(cell, digit, Reason::Guess));
                filled += 1;
                continue;
            }
            observer.see(|| Step::DeadEnd(Contradiction::EmptyCell(cell)));
        } else {
            found(&grid)?;
        }
        if filled == 0 {
            return Ok(());
        }
        filled -= 1;
        observer.see(|| Step::Undo(blanks[filled]));
    }
}

/// The smallest digit after `tried` that no peer of the cell holds.
fn next_digit(rules: &Rules, grid: &Grid, cell: Cell, tried: Option<Digit>) -> Option<Digit> {
    let first_untried = tried.map_or(0, |digit| digit.index() + 1);
    let mut untried = (first_untried..grid.side()).map(Digit::from_index);
    untried.find(|&digit| fits(rules, grid, cell, digit))
}

/// Scans the cell's row, column and box. The cell itself holds at most a smaller digit.
fn fits(rules: &Rules, grid: &Grid, cell: Cell, digit: Digit) -> bool {
    let groups = rules.groups();
    let values = grid.values();
    let side = grid.side();
    for id in rules.groups_of(cell) {
        for peer in &groups[id.index()].cells {
            if values[peer.index(side)] == digit.get() {
                return false;
            }
        }
    }
    true
}
