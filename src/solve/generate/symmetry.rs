//! Symmetries for the pattern of givens.
//!
//! A symmetry takes each cell to another, its *image*. A cell's *orbit* is the cell, its image, the
//! image of that, and so on until the cell comes round again. Under a quarter turn of a 9×9, the
//! orbit of r1c2 is r1c2, r2c9, r9c8 and r8c1, and the centre is an orbit by itself. A pattern has
//! the symmetry if each orbit is wholly given or wholly blank.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::base::names::parse_by_name;
use crate::puzzle::Cell;

/// A symmetry of the pattern of givens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None,
    /// A half turn, as in newspapers.
    Rotate180,
    /// A quarter turn.
    Rotate90,
    /// Left to right.
    Mirror,
    /// Top to bottom.
    Flip,
    /// Across the main diagonal.
    Diagonal,
}

parse_by_name!(Symmetry, "symmetry");

impl Symmetry {
    #[inline]
    fn image(self, cell: Cell, side: usize) -> Cell {
        let row = cell.row();
        let column = cell.column();
        let last = side - 1;
        match self {
            Self::None => cell,
            Self::Rotate180 => Cell::new(last - row, last - column),
            Self::Rotate90 => Cell::new(column, last - row),
            Self::Mirror => Cell::new(row, last - column),
            Self::Flip => Cell::new(last - row, column),
            Self::Diagonal => Cell::new(column, row),
        }
    }

    /// Returns the cells that must be given together with this one, or blank together.
    #[inline]
    pub(super) fn orbit(self, first: Cell, side: usize) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(first), move |&cell| {
            let next = self.image(cell, side);
            (next != first).then_some(next)
        })
    }

    /// Returns the first cell of each orbit, with the orbits in random order.
    pub(super) fn shuffled_orbits(self, side: usize, random: &mut ChaCha8Rng) -> Vec<Cell> {
        let mut firsts = Vec::with_capacity(side * side);
        for cell in Cell::all(side) {
            if self.orbit(cell, side).all(|other| cell <= other) {
                firsts.push(cell);
            }
        }
        firsts.shuffle(random);
        firsts
    }
}
