//! A file's clauses as the proofs take them, each with the way back to its line.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::verdict::Blamed;
use crate::formats::text::Cnf;
use crate::sat::cnf::auxiliaries::{Grounds, simplify};
use crate::sat::cnf::{ClauseSink, Formula, Lit};

/// A file's clauses in their order, each once and sorted. The shown variables come first.
/// Auxiliaries that only hide what the file says are [taken out](simplify).
pub struct Simplified<'a> {
    pub formula: Formula,
    /// How many variables are shown.
    pub shown: usize,
    pub file: &'a Cnf,
    /// For each clause of `formula`, its position among the file's clauses.
    positions: Vec<u32>,
    grounds: Rc<Grounds>,
}

impl<'a> Simplified<'a> {
    /// `renumbered` is the file's formula with its `shown` variables put first.
    pub fn new(file: &'a Cnf, renumbered: &Formula, shown: usize) -> Self {
        let mut simplified = Self::empty(file, shown);
        let mut seen = HashSet::new();
        let grounds = simplify(renumbered, shown, |position, clause| {
            if seen.insert(renumbered.clause(position)) {
                simplified.formula.add_clause(clause);
                simplified.positions.push(position as u32);
            }
        });
        simplified.grounds = Rc::new(grounds);
        simplified
    }

    fn empty(file: &'a Cnf, shown: usize) -> Self {
        Self {
            formula: Formula::default(),
            shown,
            file,
            positions: Vec::new(),
            grounds: Rc::default(),
        }
    }

    /// Returns a copy with only the clauses whose indices `is_kept` picks.
    pub fn part(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        self.rewritten(|index| is_kept(index).then(|| self.formula.clause(index)))
    }

    /// Returns a copy in which each clause is replaced as `rewrite` says for its index, or is
    /// dropped if that says `None`.
    pub fn rewritten<'b>(&self, rewrite: impl Fn(usize) -> Option<&'b [Lit]>) -> Self {
        let mut copy = Self::empty(self.file, self.shown);
        copy.grounds = Rc::clone(&self.grounds);
        for index in self.indices_from_the_file() {
            if let Some(clause) = rewrite(index) {
                copy.formula.add_clause(clause);
                copy.positions.push(self.positions[index]);
            }
        }
        copy
    }

    /// Adds a clause that the file does not have. It must hold in every model of the reference,
    /// because it has no line that could be blamed.
    pub fn grant(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }

    /// The indices of the clauses that were not granted.
    pub fn indices_from_the_file(&self) -> Range<usize> {
        0..self.positions.len()
    }

    /// Returns the clause at this index as the file has it, with its line.
    pub fn blame(&self, index: usize) -> Blamed {
        self.as_written(self.positions[index] as usize)
    }

    /// Returns these clauses as the file has them, and then those by which they were simplified.
    /// The fault may lie in either. Of the latter the shortest come first, as a chain of fixed
    /// auxiliaries starts at a unit clause.
    pub fn blame_all(&self, indices: &[usize]) -> Vec<Blamed> {
        let positions = Vec::from_iter(indices.iter().map(|&index| self.positions[index] as usize));
        let mut grounds = self.grounds.of(&positions);
        grounds.sort_unstable_by_key(|&ground| (self.file.formula().clause(ground).len(), ground));
        let all = positions.into_iter().chain(grounds);
        all.map(|position| self.as_written(position)).collect()
    }

    fn as_written(&self, position: usize) -> Blamed {
        Blamed {
            line: self.file.parsed.lines[position],
            literals: self.file.formula().clause(position).to_vec(),
        }
    }
}
