//! A cell and a digit as a DIMACS number.

mod guess;
mod linear;
mod outline;
mod probe;

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

pub(crate) use self::guess::{Doubt, Guess, guess_numbering, say_layout};
pub use self::linear::LinearNumbering;
pub(crate) use self::outline::guess_side;
use crate::base::names::{NameError, look_up, serde_as_text};
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit, Var};

/// How a cell and a digit become a DIMACS number. With row r, column c and digit d all from 1, on a grid of side n.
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

    #[inline]
    fn linear(self, side: usize) -> LinearNumbering {
        let (n, base) = (side as i64, side.max(9) as i64 + 1);
        let (weights, first) = match self {
            Self::Dense => ([n * n, n, 1], 1),
            Self::Rcd => ([base * base, base, 1], base * base + base + 1),
            Self::ColumnMajor => ([n, n * n, 1], 1),
            Self::DigitMajor => ([n, 1, n * n], 1),
            Self::Linear(linear) => return linear,
        };
        LinearNumbering { weights, first }
    }

    /// By its name, if it has one.
    fn of(linear: LinearNumbering, side: usize) -> Self {
        Self::NAMED
            .into_iter()
            .find(|named| named.linear(side) == linear)
            .unwrap_or(Self::Linear(linear))
    }

    /// The variable for a cell and a digit, which must be on the grid.
    #[inline]
    pub fn var(self, side: usize, cell: Cell, digit: Digit) -> Var {
        Var::from_index(
            self.linear(side)
                .number([cell.row(), cell.column(), digit.index()]) as usize
                - 1,
        )
    }

    /// The cell and digit that a variable stands for, if any.
    #[inline]
    pub fn meaning(self, side: usize, var: Var) -> Option<(Cell, Digit)> {
        let [row, column, digit] = self
            .linear(side)
            .coordinates(var.index() as i64 + 1, side)?;
        Some((Cell::new(row, column), Digit::from_index(digit)))
    }

    /// The cell and digit of each literal, unless one is an auxiliary.
    fn meanings(self, side: usize, clause: &[Lit]) -> Option<Vec<(Cell, Digit)>> {
        clause
            .iter()
            .map(|lit| self.meaning(side, lit.var()))
            .collect()
    }

    /// `dense` or `rcd`: whichever starts with the same number, or else `dense`.
    pub(crate) fn nearest_usual(self, side: usize) -> Self {
        if self.linear(side).first == Self::Rcd.linear(side).first {
            Self::Rcd
        } else {
            Self::Dense
        }
    }

    /// How many of a formula's clauses have only auxiliary variables. Many are a sign of the wrong numbering.
    pub fn clauses_without_a_cell(self, side: usize, formula: &Formula) -> usize {
        formula
            .clauses()
            .filter(|clause| {
                clause
                    .iter()
                    .all(|lit| self.meaning(side, lit.var()).is_none())
            })
            .count()
    }

    /// The number of the last cell's last digit. Auxiliary variables come after it.
    pub(crate) fn last_number(self, side: usize) -> usize {
        self.var(
            side,
            Cell::new(side - 1, side - 1),
            Digit::from_index(side - 1),
        )
        .index()
            + 1
    }

    /// Says why it cannot number a grid of this side, if it cannot.
    pub(crate) fn check(self, side: usize) -> Result<(), NameError> {
        match self.linear(side).tells_apart(side) {
            true => Ok(()),
            false => Err(NameError(format!(
                "the numbering {self} does not keep the rows, columns and digits of a {side}×{side} apart"
            ))),
        }
    }

    /// The clauses in their order, with dense numbers for the cells and the auxiliaries packed after; and the
    /// highest number in use.
    pub(crate) fn to_dense(self, side: usize, original: &Formula) -> (Formula, usize) {
        let (mut formula, mut fresh, mut auxiliaries) = (
            Formula::default(),
            FreshVars::after(side.pow(3)),
            HashMap::new(),
        );
        for clause in original.clauses() {
            let renumber = |lit: &Lit| match self.meaning(side, lit.var()) {
                Some((cell, digit)) => Self::Dense.var(side, cell, digit).lit(lit.is_positive()),
                None => auxiliaries
                    .entry(lit.var())
                    .or_insert_with(|| fresh.lit().var())
                    .lit(lit.is_positive()),
            };
            let mut clause = Vec::from_iter(clause.iter().map(renumber));
            clause.sort_unstable();
            clause.dedup();
            formula.add_clause(&clause);
        }
        (formula, fresh.used())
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
            assert_eq!(
                (used.len(), used[0].index() + 1, numbering.last_number(side)),
                (side.pow(3), first, last)
            );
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
        assert!(
            "16r + 4c + d"
                .parse::<Numbering>()
                .unwrap()
                .check(9)
                .is_err()
        );
    }
}
