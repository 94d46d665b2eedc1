//! How far unit propagation alone gets under an encoding.

use crate::cnf::{Conflict, Formula, Propagator};
use crate::encode::{EncodeError, EncodeOptions, Encoder, Reduce};
use crate::puzzle::{Grid, Puzzle};

pub struct Deduced {
    /// The cells that have been given a digit.
    pub grid: Grid,
    pub has_conflict: bool,
}

pub struct Experiment {
    options: EncodeOptions,
    uses_failed_literals: bool,
    /// The last formula. Without a reduction it holds only rules, and serves every puzzle under them.
    loaded: Option<(Encoder, Result<Propagator, Conflict>)>,
}

impl Experiment {
    pub fn new(options: EncodeOptions, uses_failed_literals: bool) -> Self {
        Self { options, uses_failed_literals, loaded: None }
    }

    pub fn run(&mut self, puzzle: &Puzzle) -> Result<Deduced, EncodeError> {
        let is_reusable = self.options.reduce == Reduce::None;
        let (encoder, propagator) = match self.loaded.take() {
            Some(loaded) if is_reusable && loaded.0.puzzle().rules() == puzzle.rules() => {
                self.loaded.insert(loaded)
            }
            _ => {
                let encoder = Encoder::new(
                    &if is_reusable { puzzle.without_givens() } else { puzzle.clone() },
                    self.options,
                )?;
                let mut formula = Formula::default();
                encoder.write_to(&mut formula);
                self.loaded.insert((encoder, Propagator::new(&formula)))
            }
        };
        let mut grid = puzzle.givens().clone();
        let Ok(propagator) = propagator else { return Ok(Deduced { grid, has_conflict: true }) };
        let start = propagator.trail().len();
        let mut result = encoder.assumptions(puzzle.givens()).try_for_each(|lit| propagator.assume(lit));
        if self.uses_failed_literals {
            result = result.and_then(|()| propagator.probe());
        }
        if result.is_ok() {
            for cell in puzzle.givens().blanks() {
                grid.set(cell, encoder.digit_by(cell, |lit| propagator.value(lit) == Some(true)));
            }
        }
        propagator.undo_to(start);
        Ok(Deduced { grid, has_conflict: result.is_err() })
    }
}
