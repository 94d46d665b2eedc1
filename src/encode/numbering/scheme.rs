//! The numberings that have names, and what can be done with any numbering.

use std::fmt;
use std::str::FromStr;

use super::linear::LinearNumbering;
use crate::base::names::{NameError, look_up, serde_as_text};
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::auxiliaries::put_shown_first;
use crate::sat::cnf::{Formula, Lit, Var};

/// How a cell and a digit become a DIMACS number. Below, the row r, the column c and the digit d all
/// count from 1, and the grid has side n.
///
/// ```
/// use sudolab::dimacs::Numbering;
/// use sudolab::{Cell, Digit};
///
/// let numbering: Numbering = "81d + 9c0 + r - 81".parse()?;
/// assert_eq!(numbering.var(9, "r2c1".parse::<Cell>()?, Digit::new(2).unwrap()).to_string(), "83");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// (r−1)·n² + (c−1)·n + d: from 1 to n³, without gaps.
    #[default]
    Dense,
    /// r·b² + c·b + d, where b is 10 up to side 9 and n + 1 above: r4c7 = 2 is 472. Courses like it
    /// because it can be read.
    Rcd,
    /// (c−1)·n² + (r−1)·n + d. This and the rest are read, but not written.
    ColumnMajor,
    /// (d−1)·n² + (r−1)·n + c.
    DigitMajor,
    /// A formula of your own.
    Linear(LinearNumbering),
}

impl Numbering {
    const NAMED: [Self; 4] = [Self::Dense, Self::Rcd, Self::ColumnMajor, Self::DigitMajor];

    /// The numbering as a weighted sum, for a grid of this side.
    #[inline]
    pub(super) fn linear(self, side: usize) -> LinearNumbering {
        let n = side as i64;
        let (weights, first) = match self {
            Self::Dense => ([n * n, n, 1], 1),
            Self::Rcd => {
                let base = n.max(9) + 1;
                ([base * base, base, 1], base * base + base + 1)
            }
            Self::ColumnMajor => ([n, n * n, 1], 1),
            Self::DigitMajor => ([n, 1, n * n], 1),
            Self::Linear(linear) => return linear,
        };
        LinearNumbering { weights, first }
    }

    /// Returns the named numbering that equals this sum, if there is one, and otherwise the sum.
    pub(super) fn of(linear: LinearNumbering, side: usize) -> Self {
        Self::NAMED
            .into_iter()
            .find(|named| named.linear(side) == linear)
            .unwrap_or(Self::Linear(linear))
    }

    /// The variable for a cell and a digit, which must be on the grid.
    #[inline]
    pub fn var(self, side: usize, cell: Cell, digit: Digit) -> Var {
        let coordinates = [cell.row(), cell.column(), digit.index()];
        let number = self.linear(side).number(coordinates);
        Var::from_index(number as usize - 1)
    }

    /// The cell and digit that a variable stands for, if any.
    #[inline]
    pub fn meaning(self, side: usize, var: Var) -> Option<(Cell, Digit)> {
        let number = var.index() as i64 + 1;
        let [row, column, digit] = self.linear(side).coordinates(number, side)?;
        Some((Cell::new(row, column), Digit::from_index(digit)))
    }

    /// The cell and digit of each literal. Returns `None` if one of them is an auxiliary.
    pub(super) fn meanings(self, side: usize, clause: &[Lit]) -> Option<Vec<(Cell, Digit)>> {
        clause
            .iter()
            .map(|lit| self.meaning(side, lit.var()))
            .collect()
    }

    /// Returns `rcd` if this numbering starts with the same number as that, and otherwise `dense`.
    pub(crate) fn nearest_usual(self, side: usize) -> Self {
        if self.linear(side).first == Self::Rcd.linear(side).first {
            Self::Rcd
        } else {
            Self::Dense
        }
    }

    /// How many of a formula's clauses have only auxiliary variables. Many are a sign of the wrong
    /// numbering.
    pub fn clauses_without_a_cell(self, side: usize, formula: &Formula) -> usize {
        let is_auxiliary = |lit: &Lit| self.meaning(side, lit.var()).is_none();
        formula
            .clauses()
            .filter(|clause| clause.iter().all(is_auxiliary))
            .count()
    }

    /// The number of the last cell's last digit. Auxiliary variables come after it.
    pub(crate) fn last_number(self, side: usize) -> usize {
        self.linear(side).number([side - 1; 3]) as usize
    }

    /// Refuses a numbering that does not keep the cells and digits of this side apart.
    pub(crate) fn check(self, side: usize) -> Result<(), NameError> {
        if self.linear(side).tells_apart(side) {
            return Ok(());
        }
        Err(NameError(format!(
            "the numbering {self} does not keep the rows, columns and digits \
             of a {side}×{side} apart"
        )))
    }

    /// Translates a literal from the dense numbering to this one. Auxiliary variables keep their
    /// order, after the cells.
    pub(crate) fn renumber_dense(self, side: usize, lit: Lit) -> Lit {
        let var = match Self::Dense.meaning(side, lit.var()) {
            Some((cell, digit)) => self.var(side, cell, digit),
            None => {
                let auxiliaries_before = lit.var().index() - side.pow(3);
                Var::from_index(self.last_number(side) + auxiliaries_before)
            }
        };
        var.lit(lit.is_positive())
    }

    /// Renumbers a formula: the cells get their dense numbers, and the auxiliary variables follow
    /// without gaps. The clauses keep their order. Returns the formula and its number of variables.
    pub(crate) fn to_dense(self, side: usize, original: &Formula) -> (Formula, usize) {
        put_shown_first(original, side.pow(3), |var| {
            let (cell, digit) = self.meaning(side, var)?;
            Some(Self::Dense.var(side, cell, digit))
        })
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dense => "dense",
            Self::Rcd => "rcd",
            Self::ColumnMajor => "column-major",
            Self::DigitMajor => "digit-major",
            Self::Linear(linear) => return linear.fmt(f),
        })
    }
}

impl FromStr for Numbering {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        if text.contains('+') {
            text.parse().map(Self::Linear)
        } else {
            look_up("numbering", text, &Self::NAMED)
        }
    }
}

serde_as_text!(Numbering);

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
            (Numbering::DigitMajor, 6, 1, 216),
            (Numbering::ColumnMajor, 6, 1, 216),
            ("81*r + 9*c + d".parse().unwrap(), 9, 91, 819),
            ("100 d0 + r0 + 10c0 + 7".parse().unwrap(), 4, 7, 340),
        ] {
            let used: Vec<Var> = (0..6000)
                .map(Var::from_index)
                .filter(|&var| numbering.meaning(side, var).is_some())
                .collect();
            assert_eq!(used.len(), side.pow(3));
            assert_eq!(used[0].index() + 1, first);
            assert_eq!(numbering.last_number(side), last);
            assert_eq!(numbering.to_string().parse(), Ok(numbering));
            for var in used {
                let (cell, digit) = numbering.meaning(side, var).unwrap();
                assert_eq!(numbering.var(side, cell, digit), var);
            }
        }
    }

    #[test]
    fn a_formula_that_is_no_numbering_is_refused() {
        for text in [
            "9r + c",
            "81r + 9c + d + x",
            "81r + 9c + d +",
            "81r0 + 9c0 + d0",
            "81r - 9c + d",
            "99999999999r + 9c + d",
            "(r-1)*81 + 9c + d",
        ] {
            assert!(text.parse::<Numbering>().is_err(), "{text}");
        }
        let too_narrow: Numbering = "16r + 4c + d".parse().unwrap();
        assert!(too_narrow.check(9).is_err());
    }
}
