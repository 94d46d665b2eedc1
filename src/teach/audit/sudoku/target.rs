//! What a submission is compared with.

use super::literals::holds;
use super::submission::Submission;
use crate::base::error::Error;
use crate::base::search::Alarm;
use crate::encode::{EncodeOptions, Encoder, fill_grid};
use crate::puzzle::{Digit, Grid, Puzzle};
use crate::sat::cnf::auxiliaries::conjoin;
use crate::sat::cnf::{Amo, Formula, Model};

/// Above this side, pairwise at-most-one clauses would take most of the memory. The product scheme
/// propagates just as well.
const LARGEST_PAIRWISE_SIDE: usize = 16;

/// Says which grids are *valid*: those that solve the puzzle, and that the reference accepts.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub puzzle: &'a Puzzle,
    /// The marker's own clauses for a further rule, if there is one.
    pub reference: Option<&'a Submission<'a>>,
}

impl<'a> Target<'a> {
    pub fn without_reference(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            reference: None,
        }
    }

    /// Returns a formula whose models are the valid grids, in the dense numbering.
    pub fn formula(&self, alarm: &Alarm) -> Result<Formula, Error> {
        let amo = if self.puzzle.rules().side() <= LARGEST_PAIRWISE_SIDE {
            Amo::Pairwise
        } else {
            Amo::Product
        };
        let encoder = Encoder::before(alarm, self.puzzle, EncodeOptions::default().amo(amo))?;
        let mut formula = encoder.to_formula_before(alarm)?;
        if let Some(reference) = self.reference {
            conjoin(&mut formula, reference.formula(), reference.cell_vars());
        }
        Ok(formula)
    }

    /// Reads the grid from a model of [`Self::formula`].
    pub fn grid_in(&self, model: &Model) -> Grid {
        let shape = self.puzzle.rules().shape();
        let side = shape.side();
        let digits_in =
            |cell| Digit::all(side).filter(move |&digit| model.holds(holds(side, cell, digit)));
        fill_grid(Grid::blank(shape), digits_in)
            .expect("a model of our own formula has one digit in each cell")
    }
}
