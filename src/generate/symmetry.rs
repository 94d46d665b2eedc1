//! Symmetries for the pattern of givens.

use crate::names::parse_by_name;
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

    /// The sets of cells that must be given together or blank together.
    pub(super) fn orbits(self, side: usize) -> Vec<Vec<Cell>> {
        let orbit = |first: Cell| {
            std::iter::successors(Some(first), |&cell| {
                Some(self.image(cell, side)).filter(|&next| next != first)
            })
            .collect()
        };
        Cell::all(side).map(orbit).filter(|orbit: &Vec<Cell>| orbit.iter().min() == orbit.first()).collect()
    }
}
