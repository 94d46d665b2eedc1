//! A cell and a digit as a DIMACS number.

use crate::cnf::Var;
use crate::names::parse_by_name;
use crate::puzzle::{Cell, Digit};

/// How a cell and a digit become a DIMACS number. With row r, column c and digit d all from 1, on a grid of side n.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Numbering {
    /// (r−1)·n² + (c−1)·n + d: from 1 to n³, without gaps.
    #[default]
    Dense,
    /// r·b² + c·b + d, where b is 10 up to side 9 and n + 1 above: r4c7 = 2 is 472. Courses like it
    /// because it can be read.
    Rcd,
}

parse_by_name!(Numbering, "numbering");

impl Numbering {
    /// The base, and what the first row and column count as.
    fn base_and_origin(self, side: usize) -> (usize, usize) {
        match self {
            Self::Dense => (side, 0),
            Self::Rcd => (side.max(9) + 1, 1),
        }
    }

    /// The variable for a cell and a digit, which must be on the grid.
    pub fn var(self, side: usize, cell: Cell, digit: Digit) -> Var {
        let (base, origin) = self.base_and_origin(side);
        Var::from_index(((cell.row() + origin) * base + cell.column() + origin) * base + digit.index())
    }

    /// The cell and digit that a variable stands for, if any.
    pub fn meaning(self, side: usize, var: Var) -> Option<(Cell, Digit)> {
        let (base, origin) = self.base_and_origin(side);
        let (row, column, digit) = (var.index() / base / base, var.index() / base % base, var.index() % base);
        let (row, column) = (row.checked_sub(origin)?, column.checked_sub(origin)?);
        (row.max(column).max(digit) < side).then(|| (Cell::new(row, column), Digit::from_index(digit)))
    }

    /// The number of the last cell's last digit. Auxiliary variables come after it.
    pub(crate) fn last_number(self, side: usize) -> usize {
        self.var(side, Cell::new(side - 1, side - 1), Digit::from_index(side - 1)).index() + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_as_documented_and_read_back() {
        for (numbering, side, first, last) in [
            (Numbering::Dense, 9, 1, 729),
            (Numbering::Rcd, 4, 111, 444),
            (Numbering::Rcd, 9, 111, 999),
            (Numbering::Rcd, 16, 307, 4912),
        ] {
            let used: Vec<Var> = (0..6000)
                .map(Var::from_index)
                .filter(|&var| numbering.meaning(side, var).is_some())
                .collect();
            assert_eq!(
                (used.len(), used[0].index() + 1, numbering.last_number(side)),
                (side.pow(3), first, last)
            );
            for var in used {
                let (cell, digit) = numbering.meaning(side, var).unwrap();
                assert_eq!(numbering.var(side, cell, digit), var);
            }
        }
    }
}
