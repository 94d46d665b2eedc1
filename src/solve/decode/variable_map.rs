//! Decoding a model without the encoder that made its formula.

use crate::encode::numbering::Numbering;
use crate::encode::{DecodeError, checked, fill_grid};
use crate::formats::text::Condition;
use crate::puzzle::{Cell, Digit, Grid, PerCell, Puzzle};
use crate::sat::cnf::{Lit, Model};

/// What the variables of a formula in a file mean.
pub enum VariableMap<'a> {
    Numbered(Numbering),
    /// As one of our own files lists it.
    Listed(&'a [(Cell, Vec<Condition>)]),
}

impl VariableMap<'_> {
    pub fn decode(&self, puzzle: &Puzzle, model: &Model) -> Result<Grid, DecodeError> {
        let (blank, side) = (Grid::blank(puzzle.rules().shape()), puzzle.rules().side());
        let grid = match self {
            Self::Numbered(numbering) => fill_grid(blank, |cell| {
                Digit::all(side)
                    .filter(move |&digit| model.holds(numbering.var(side, cell, digit).lit(true)))
            }),
            Self::Listed(map) => {
                let mut conditions = PerCell::from_fn(side, |_| &[][..]);
                for (cell, listed) in map.iter().filter(|(cell, _)| cell.is_within(side)) {
                    conditions[*cell] = listed;
                }
                let holds = |(digit, lits): &&Condition| {
                    digit.index() < side && lits.iter().all(|&lit| model.holds(lit))
                };
                fill_grid(blank, |cell| {
                    conditions[cell]
                        .iter()
                        .filter(holds)
                        .map(|&(digit, _)| digit)
                })
            }
        };
        checked(puzzle, grid?)
    }

    /// The literals which say that the cells have these digits.
    pub fn literals_of(&self, grid: &Grid) -> Vec<Lit> {
        let side = grid.side();
        match self {
            Self::Numbered(numbering) => grid
                .filled()
                .map(|(cell, digit)| numbering.var(side, cell, digit).lit(true))
                .collect(),
            Self::Listed(map) => {
                let mut literals = Vec::new();
                for (cell, conditions) in map.iter().filter(|(cell, _)| cell.is_within(side)) {
                    let placed = conditions
                        .iter()
                        .filter(|(digit, _)| grid.get(*cell) == Some(*digit));
                    literals.extend(placed.flat_map(|(_, lits)| lits));
                }
                literals
            }
        }
    }
}
