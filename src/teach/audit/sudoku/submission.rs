//! A formula from outside, with its variables read as cells and digits.

use std::collections::HashSet;

use crate::encode::numbering::Numbering;
use crate::formats::text::Cnf;
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::{Formula, Lit};
use crate::teach::audit::formula::simplified::Simplified;
use crate::teach::audit::formula::verdict::Blamed;

/// A file whose shown variables are those of the cells, in the dense numbering.
///
/// Its clauses are simplified. So a given is a unit clause here, even if the file states it through
/// auxiliaries.
pub struct Submission<'a> {
    pub clauses: Simplified<'a>,
    pub side: usize,
}

/// A clause of one literal on a cell's variable.
#[derive(Clone, Copy)]
pub struct UnitClause {
    /// Its position in the submission's formula.
    pub index: usize,
    pub lit: Lit,
    pub cell: Cell,
    pub digit: Digit,
    /// It is a unit clause in the file too, and did not become one when auxiliaries were taken out.
    pub is_written: bool,
}

impl<'a> Submission<'a> {
    pub fn new(file: &'a Cnf, side: usize, numbering: Numbering) -> Self {
        let (dense, _) = numbering.to_dense(side, file.formula());
        Self {
            clauses: Simplified::new(file, &dense, side.pow(3)),
            side,
        }
    }

    pub fn formula(&self) -> &Formula {
        &self.clauses.formula
    }

    /// Returns how many variables stand for a cell and a digit.
    pub fn cell_vars(&self) -> usize {
        self.clauses.shown
    }

    /// Returns a copy that lacks these unit clauses.
    pub fn without(&self, units: &[UnitClause]) -> Self {
        let dropped = HashSet::<usize>::from_iter(units.iter().map(|unit| unit.index));
        Self {
            clauses: self.clauses.part(|index| !dropped.contains(&index)),
            side: self.side,
        }
    }

    /// Lists the unit clauses on cells' variables that come from the file.
    pub fn unit_clauses(&self) -> impl Iterator<Item = UnitClause> {
        let indices = self.clauses.indices_from_the_file();
        indices.filter_map(|index| self.unit_clause_at(index))
    }

    fn unit_clause_at(&self, index: usize) -> Option<UnitClause> {
        let &[lit] = self.formula().clause(index) else {
            return None;
        };
        let (cell, digit) = Numbering::Dense.meaning(self.side, lit.var())?;
        let written = self.clauses.blame(index).literals;
        Some(UnitClause {
            index,
            lit,
            cell,
            digit,
            // The file may repeat the one literal.
            is_written: written.iter().all(|&other| other == written[0]),
        })
    }

    /// Returns each of these unit clauses as the file has it.
    pub fn blame_units(&self, units: &[UnitClause]) -> Vec<Blamed> {
        let indices = units.iter().map(|unit| unit.index);
        indices.map(|index| self.clauses.blame(index)).collect()
    }
}
