//! A formula from outside, put into one numbering.

use super::findings::Blamed;
use crate::cnf::{Formula, Lit};
use crate::numbering::Numbering;
use crate::puzzle::{Cell, Digit};
use crate::text::Cnf;

/// Some of a file's clauses in their order, with dense numbers for the cells and the auxiliaries packed after.
pub struct Submission<'a> {
    pub formula: Formula,
    pub side: usize,
    /// The highest number in use, by a cell or an auxiliary.
    pub var_count: usize,
    file: &'a Cnf,
    /// Where each clause is among the file's.
    positions: Vec<usize>,
}

/// A clause of one literal on a cell's variable.
#[derive(Clone, Copy)]
pub struct Unit {
    pub index: usize,
    pub lit: Lit,
    pub cell: Cell,
    pub digit: Digit,
}

impl<'a> Submission<'a> {
    pub fn new(file: &'a Cnf, side: usize, numbering: Numbering) -> Self {
        let (formula, var_count) = numbering.to_dense(side, file.formula());
        Self { positions: (0..formula.len()).collect(), formula, side, var_count, file }
    }

    /// The units must be in order.
    pub fn without(&self, units: &[Unit]) -> Self {
        let kept = || {
            (0..self.formula.len())
                .filter(|index| units.binary_search_by_key(index, |unit| unit.index).is_err())
        };
        let formula = kept().map(|index| self.formula.clause(index)).collect();
        Self { formula, positions: kept().map(|index| self.positions[index]).collect(), ..*self }
    }

    pub fn holds(&self, cell: Cell, digit: Digit) -> Lit {
        Numbering::Dense.var(self.side, cell, digit).lit(true)
    }

    pub fn units(&self) -> impl Iterator<Item = Unit> {
        self.formula.clauses().enumerate().filter_map(|(index, clause)| {
            let &[lit] = clause else { return None };
            Numbering::Dense.meaning(self.side, lit.var()).map(|(cell, digit)| Unit {
                index,
                lit,
                cell,
                digit,
            })
        })
    }

    /// A clause as the file has it.
    pub fn blame(&self, index: usize) -> Blamed {
        let position = self.positions[index];
        Blamed {
            line: self.file.parsed.lines[position],
            literals: self.file.formula().clause(position).to_vec(),
        }
    }
}
