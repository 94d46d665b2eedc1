//! Decoding a model without the encoder that made its formula.
//!
//! Somebody else's formula has a variable for each cell and digit, in a known numbering. Our own
//! may have other variables, such as the bits of a digit, so its file lists a *condition* for each
//! cell and digit: the literals that all hold exactly when the cell has that digit. If r1c1 of a 4×4
//! is kept in two bits, with variable 1 as the lower, its conditions are:
//!
//! ```text
//! digit       1        2       3       4
//! literals    -1 -2    1 -2    -1 2    1 2
//! ```
//!
//! A model in which variable 1 is false and variable 2 is true then puts 3 in r1c1. A condition with
//! no literals always holds, and stands for a digit that was known before encoding.

use crate::encode::numbering::Numbering;
use crate::encode::{DecodeError, checked, fill_grid};
use crate::formats::text::Condition;
use crate::puzzle::{Cell, Digit, Grid, PerCell, Puzzle};
use crate::sat::cnf::{Lit, Model};

/// What the variables of a formula in a file mean.
pub enum VariableMap<'a> {
    Numbered(Numbering),
    /// The conditions of each cell. The file may have been edited, so a cell or a digit here may lie
    /// outside the grid, and is then ignored.
    Listed(&'a [(Cell, Vec<Condition>)]),
}

impl VariableMap<'_> {
    /// Reads the grid that a model describes, and has the checker judge it.
    pub fn decode(&self, puzzle: &Puzzle, model: &Model) -> Result<Grid, DecodeError> {
        let blank = Grid::blank(puzzle.rules().shape());
        let grid = match self {
            Self::Numbered(numbering) => read_numbered(blank, *numbering, model)?,
            Self::Listed(list) => read_listed(blank, list, model)?,
        };
        checked(puzzle, grid)
    }

    /// Returns the literals which say that the cells have these digits.
    pub fn literals_of(&self, grid: &Grid) -> Vec<Lit> {
        match self {
            Self::Numbered(numbering) => numbered_literals(grid, *numbering),
            Self::Listed(list) => listed_literals(grid, list),
        }
    }
}

fn read_numbered(blank: Grid, numbering: Numbering, model: &Model) -> Result<Grid, DecodeError> {
    let side = blank.side();
    let has_digit = |cell, digit| model.holds(numbering.var(side, cell, digit).lit(true));
    fill_grid(blank, |cell| {
        Digit::all(side).filter(move |&digit| has_digit(cell, digit))
    })
}

fn read_listed(
    blank: Grid,
    list: &[(Cell, Vec<Condition>)],
    model: &Model,
) -> Result<Grid, DecodeError> {
    let side = blank.side();
    let mut conditions_of: PerCell<&[Condition]> = PerCell::from_fn(side, |_| &[][..]);
    for (cell, conditions) in list {
        if cell.is_within(side) {
            conditions_of[*cell] = conditions;
        }
    }
    let digit_if_met = |(digit, literals): &Condition| {
        let is_met = digit.index() < side && all_hold(literals, model);
        is_met.then_some(*digit)
    };
    fill_grid(blank, |cell| {
        conditions_of[cell].iter().filter_map(digit_if_met)
    })
}

fn all_hold(literals: &[Lit], model: &Model) -> bool {
    literals.iter().all(|&literal| model.holds(literal))
}

fn numbered_literals(grid: &Grid, numbering: Numbering) -> Vec<Lit> {
    let mut literals = Vec::new();
    for (cell, digit) in grid.filled() {
        literals.push(numbering.var(grid.side(), cell, digit).lit(true));
    }
    literals
}

fn listed_literals(grid: &Grid, list: &[(Cell, Vec<Condition>)]) -> Vec<Lit> {
    let mut literals = Vec::new();
    for (cell, conditions) in list {
        if !cell.is_within(grid.side()) {
            continue;
        }
        for (digit, condition) in conditions {
            if grid.get(*cell) == Some(*digit) {
                literals.extend(condition);
            }
        }
    }
    literals
}
