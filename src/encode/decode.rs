//! From a model back to a grid.
//!
//! Only the cells' own variables are read. The auxiliary ones have done their work by constraining
//! those.

use super::encoder::Encoder;
use crate::base::error::{Error, ErrorKind};
use crate::check::{Violation, check};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::cnf::{Lit, Model};

/// A model that gives no solution of the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The model gives this cell no digit.
    #[error("the model gives {0} no digit")]
    NoDigit(Cell),
    /// The model gives this cell these two digits, and perhaps more.
    #[error("the model gives {0} both {1} and {2}")]
    SeveralDigits(Cell, Digit, Digit),
    /// The model gives a full grid, in which the checker finds this.
    #[error("the model's grid is no solution: {0}")]
    Rejected(Violation),
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Self {
        Self::new(ErrorKind::Wrong, error)
    }
}

impl Encoder {
    /// Reads the solution out of a model, and checks it. Variables that it leaves out are false.
    pub fn decode(&self, model: &Model) -> Result<Grid, DecodeError> {
        checked(self.puzzle(), self.read_grid(model)?)
    }

    /// Reads the solution out of a model for an engine, whose grids are all checked later.
    ///
    /// That later check would blame sudolab for a wrong grid. So a grid from the user's own formula
    /// is checked here, where the error can name the formula.
    pub(crate) fn read_solution(&self, model: &Model) -> Result<Grid, Error> {
        match self.own_formula() {
            Some(own) => self.decode(model).map_err(|error| own.fault(error)),
            None => self
                .read_grid(model)
                .map_err(|error| Error::new(ErrorKind::Internal, error)),
        }
    }

    fn read_grid(&self, model: &Model) -> Result<Grid, DecodeError> {
        let variables = self.variables();
        fill_grid(variables.settled().clone(), |cell| {
            variables.digits_in(cell, |lit| model.holds(lit))
        })
    }

    /// The digit that a cell is known to hold, given which literals are known to be true so far.
    pub(crate) fn digit_by(&self, cell: Cell, is_true: impl Fn(Lit) -> bool) -> Option<Digit> {
        let variables = self.variables();
        let settled = variables.settled().get(cell);
        settled.or_else(|| variables.digits_in(cell, is_true).next())
    }
}

/// Fills each blank with the one digit that `digits_in` finds for it.
pub(crate) fn fill_grid<I: Iterator<Item = Digit>>(
    mut grid: Grid,
    digits_in: impl Fn(Cell) -> I,
) -> Result<Grid, DecodeError> {
    for cell in grid.cells() {
        if grid.get(cell).is_none() {
            let mut digits = digits_in(cell);
            let digit = digits.next().ok_or(DecodeError::NoDigit(cell))?;
            if let Some(other) = digits.next() {
                return Err(DecodeError::SeveralDigits(cell, digit, other));
            }
            grid.set(cell, Some(digit));
        }
    }
    Ok(grid)
}

/// Returns the grid if the checker accepts it, and otherwise the first rule that it breaks.
pub(crate) fn checked(puzzle: &Puzzle, grid: Grid) -> Result<Grid, DecodeError> {
    match check(puzzle, &grid) {
        Ok(()) => Ok(grid),
        Err(mut violations) => Err(DecodeError::Rejected(violations.swap_remove(0))),
    }
}
