//! Symmetries for the pattern of givens.

use rand::Rng;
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
        let (row, column, last) = (cell.row(), cell.column(), side - 1);
        match self {
            Self::None => cell,
            Self::Rotate180 => Cell::new(last - row, last - column),
            Self::Rotate90 => Cell::new(column, last - row),
            Self::Mirror => Cell::new(row, last - column),
            Self::Flip => Cell::new(last - row, column),
            Self::Diagonal => Cell::new(column, row),
        }
    }

    /// The cells that must be given together with this one, or blank together.
    #[inline]
    pub(super) fn orbit(self, first: Cell, side: usize) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(first), move |&cell| {
            Some(self.image(cell, side)).filter(|&next| next != first)
        })
    }

    /// The first cell of each orbit, in random order.
    pub(super) fn shuffled_orbits(self, side: usize, random: &mut impl Rng) -> Vec<Cell> {
        let is_first = |&first: &Cell| self.orbit(first, side).all(|cell| first <= cell);
        let mut firsts = Vec::from_iter(Cell::all(side).filter(is_first));
        firsts.shuffle(random);
        firsts
    }
}
