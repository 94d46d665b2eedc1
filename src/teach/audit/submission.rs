//! A formula from outside, put into one numbering and simplified.

use std::collections::HashSet;

use super::findings::Blamed;
use crate::encode::numbering::Numbering;
use crate::formats::text::Cnf;
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::auxiliaries::simplify;
use crate::sat::cnf::{ClauseSink, Formula, Lit};

/// A file's clauses in their order, each once. The cells' variables come first, in the dense
/// numbering, and the auxiliaries follow without gaps.
///
/// Auxiliaries whose values the file fixes are [taken out](simplify). So a given is a unit clause
/// here, even if the file states it through auxiliaries.
pub struct Submission<'a> {
    pub formula: Formula,
    pub side: usize,
    file: &'a Cnf,
    /// For each clause of `formula`, its position among the file's clauses.
    positions: Vec<u32>,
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
        let mut submission = Self::empty(file, side);
        let (dense, _) = numbering.to_dense(side, file.formula());
        let mut seen = HashSet::new();
        simplify(&dense, submission.cell_vars(), |position, clause| {
            if seen.insert(dense.clause(position)) {
                submission.formula.add_clause(clause);
                submission.positions.push(position as u32);
            }
        });
        submission
    }

    fn empty(file: &'a Cnf, side: usize) -> Self {
        Self {
            formula: Formula::default(),
            side,
            file,
            positions: Vec::new(),
        }
    }

    /// Returns how many variables stand for a cell and a digit.
    pub fn cell_vars(&self) -> usize {
        self.side.pow(3)
    }

    /// Returns a copy that lacks these unit clauses.
    pub fn without(&self, units: &[UnitClause]) -> Self {
        let dropped = HashSet::<usize>::from_iter(units.iter().map(|unit| unit.index));
        let mut rest = Self::empty(self.file, self.side);
        for (index, clause) in self.formula.clauses().enumerate() {
            if !dropped.contains(&index) {
                rest.formula.add_clause(clause);
                rest.positions.push(self.positions[index]);
            }
        }
        rest
    }

    /// Adds a clause that the file does not have. It must hold in every valid grid, because it has
    /// no line that could be blamed.
    pub fn grant(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }

    /// Lists the unit clauses on cells' variables that come from the file.
    pub fn unit_clauses(&self) -> impl Iterator<Item = UnitClause> {
        (0..self.positions.len()).filter_map(|index| self.unit_clause_at(index))
    }

    fn unit_clause_at(&self, index: usize) -> Option<UnitClause> {
        let &[lit] = self.formula.clause(index) else {
            return None;
        };
        let (cell, digit) = Numbering::Dense.meaning(self.side, lit.var())?;
        let written = self.file.formula().clause(self.positions[index] as usize);
        Some(UnitClause {
            index,
            lit,
            cell,
            digit,
            // The file may repeat the one literal.
            is_written: written.iter().all(|&other| other == written[0]),
        })
    }

    /// Returns the clause at this position as the file has it, with its line.
    pub fn blame(&self, index: usize) -> Blamed {
        let position = self.positions[index] as usize;
        Blamed {
            line: self.file.parsed.lines[position],
            literals: self.file.formula().clause(position).to_vec(),
        }
    }

    /// Returns each of these unit clauses as the file has it.
    pub fn blame_units(&self, units: &[UnitClause]) -> Vec<Blamed> {
        units.iter().map(|unit| self.blame(unit.index)).collect()
    }
}
