//! A formula from outside, put into one numbering and simplified.

use std::collections::HashSet;

use super::findings::Blamed;
use crate::encode::numbering::Numbering;
use crate::formats::text::Cnf;
use crate::puzzle::{Cell, Digit};
use crate::sat::cnf::auxiliaries::simplify;
use crate::sat::cnf::{ClauseSink, Formula, Lit};

/// A file's clauses in their order, each once, with dense numbers for the cells and the auxiliaries packed after.
/// Auxiliaries that the file fixes are [gone](simplify), so a given is a unit clause here however it was dressed.
pub struct Submission<'a> {
    pub formula: Formula,
    pub side: usize,
    file: &'a Cnf,
    /// Where each clause is among the file's.
    positions: Vec<u32>,
}

/// A clause of one literal on a cell's variable.
#[derive(Clone, Copy)]
pub struct UnitClause {
    pub index: usize,
    pub lit: Lit,
    pub cell: Cell,
    pub digit: Digit,
    /// It is a unit clause in the file too, and not one that auxiliaries lead to.
    pub is_written: bool,
}

/// The literal for a cell holding a digit.
pub fn holds(side: usize, cell: Cell, digit: Digit) -> Lit {
    Numbering::Dense.var(side, cell, digit).lit(true)
}

/// The literals for each digit in one cell.
pub fn digits_of(side: usize, cell: Cell) -> Vec<Lit> {
    Digit::all(side)
        .map(|digit| holds(side, cell, digit))
        .collect()
}

/// The literals for one digit in each of some cells.
pub fn places_of(side: usize, digit: Digit, cells: &[Cell]) -> Vec<Lit> {
    cells.iter().map(|&cell| holds(side, cell, digit)).collect()
}

/// "At most one", pairwise.
pub fn not_both(lits: Vec<Lit>) -> impl Iterator<Item = Vec<Lit>> {
    let count = lits.len();
    let pairs =
        (0..count).flat_map(move |earlier| (earlier + 1..count).map(move |later| (earlier, later)));
    pairs.map(move |(earlier, later)| vec![!lits[earlier], !lits[later]])
}

impl<'a> Submission<'a> {
    pub fn new(file: &'a Cnf, side: usize, numbering: Numbering) -> Self {
        let mut submission = Self {
            formula: Formula::default(),
            side,
            file,
            positions: Vec::new(),
        };
        let (dense, _) = numbering.to_dense(side, file.formula());
        let mut seen = HashSet::new();
        simplify(&dense, side.pow(3), |position, clause| {
            if seen.insert(dense.clause(position)) {
                submission.formula.add_clause(clause);
                submission.positions.push(position as u32);
            }
        });
        submission
    }

    /// How many variables are the cells'.
    pub fn cell_vars(&self) -> usize {
        self.side.pow(3)
    }

    pub fn without(&self, units: &[UnitClause]) -> Self {
        let dropped = HashSet::<usize>::from_iter(units.iter().map(|unit| unit.index));
        let kept = || (0..self.formula.len()).filter(|index| !dropped.contains(index));
        let formula = kept().map(|index| self.formula.clause(index)).collect();
        Self {
            formula,
            positions: kept().map(|index| self.positions[index]).collect(),
            ..*self
        }
    }

    /// Adds a clause that the file does not have. It must hold in every valid grid, as it cannot be blamed.
    pub fn grant(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }

    pub fn unit_clauses(&self) -> impl Iterator<Item = UnitClause> {
        self.formula
            .clauses()
            .zip(&self.positions)
            .enumerate()
            .filter_map(|(index, (clause, &position))| {
                let &[lit] = clause else { return None };
                let (cell, digit) = Numbering::Dense.meaning(self.side, lit.var())?;
                let written = self.file.formula().clause(position as usize);
                let is_written = written.iter().all(|&other| other == written[0]);
                Some(UnitClause {
                    index,
                    lit,
                    cell,
                    digit,
                    is_written,
                })
            })
    }

    /// A clause as the file has it.
    pub fn blame(&self, index: usize) -> Blamed {
        let position = self.positions[index] as usize;
        Blamed {
            line: self.file.parsed.lines[position],
            literals: self.file.formula().clause(position).to_vec(),
        }
    }
}
