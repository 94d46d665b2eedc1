//! Clauses in memory.
//!
//! A formula can have millions of clauses, most of them of two literals. So they share one vector,
//! and a second says where each ends. For (a ∨ b) ∧ ¬a ∧ (b ∨ c ∨ d):
//!
//! ```text
//! lits   [ a  b | ¬a | b  c  d ]
//! ends   [      2    3         6 ]
//! ```

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ClauseSink, Lit, Model, Size, Var};

/// Clauses in memory, end to end in one buffer. It displays as DIMACS, and through serde it is a
/// list of lists of numbers.
///
/// ```
/// use sudolab::{Formula, Lit};
///
/// let [a, b] = [1, 2].map(|number| Lit::from_dimacs(number).unwrap());
/// let formula = Formula::from_iter([vec![a, b], vec![!a]]);
/// assert_eq!(formula.to_string(), "p cnf 2 2\n1 2 0\n-1 0\n");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    lits: Vec<Lit>,
    ends: Vec<usize>,
}

impl Formula {
    pub(crate) fn with_capacity(clauses: usize) -> Self {
        // Most clauses have two literals, so 2¼ for each leaves room for the longer ones.
        Self {
            lits: Vec::with_capacity(clauses * 9 / 4),
            ends: Vec::with_capacity(clauses),
        }
    }

    /// The number of clauses.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is no clause.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    #[inline]
    pub(crate) fn clause(&self, index: usize) -> &[Lit] {
        &self.lits[self.span(index)]
    }

    #[inline]
    pub(crate) fn clause_mut(&mut self, index: usize) -> &mut [Lit] {
        let span = self.span(index);
        &mut self.lits[span]
    }

    /// Where a clause's literals are in `lits`.
    #[inline]
    fn span(&self, index: usize) -> Range<usize> {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        start..self.ends[index]
    }

    /// Removes the last clause if it equals this one, and returns whether it did.
    pub(crate) fn pop_if(&mut self, clause: &[Lit]) -> bool {
        let is_last = !self.is_empty() && self.clause(self.len() - 1) == clause;
        if is_last {
            self.ends.pop();
            self.lits.truncate(self.lits.len() - clause.len());
        }
        is_last
    }

    /// The clauses, in order.
    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            let clause = &self.lits[start..end];
            start = end;
            clause
        })
    }

    /// The number of the highest variable used.
    pub fn var_count(&self) -> usize {
        // The count is an `i32` and not a `usize`, because one vector instruction can then compare
        // several variables at once. Every DIMACS number fits.
        let mut count = 0;
        for lit in &self.lits {
            count = count.max(lit.var().index() as i32 + 1);
        }
        count as usize
    }

    /// The variables that occur in some clause, by rising number.
    pub(crate) fn vars(&self) -> Vec<Var> {
        let var_count = self.var_count();
        // A table with an entry for each variable is quicker than sorting, unless most are unused.
        if var_count > self.lits.len() {
            let mut vars: Vec<Var> = self.lits.iter().map(|lit| lit.var()).collect();
            vars.sort_unstable();
            vars.dedup();
            return vars;
        }
        let mut occurs = vec![false; var_count];
        for lit in &self.lits {
            occurs[lit.var().index()] = true;
        }
        let indices = (0..var_count).filter(|&index| occurs[index]);
        indices.map(Var::from_index).collect()
    }

    pub(crate) fn size(&self) -> Size {
        Size {
            vars: self.var_count(),
            clauses: self.len() as u64,
        }
    }

    /// The position of the first clause that a model makes false.
    pub(crate) fn first_broken(&self, model: &Model) -> Option<usize> {
        self.clauses()
            .position(|clause| !clause.iter().any(|&lit| model.holds(lit)))
    }

    /// Gives every clause to a sink.
    pub fn write_to(&self, sink: &mut impl ClauseSink) {
        for clause in self.clauses() {
            sink.add_clause(clause);
        }
    }
}

impl ClauseSink for Formula {
    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.lits.extend_from_slice(clause);
        self.ends.push(self.lits.len());
    }
}

impl<C: AsRef<[Lit]>> FromIterator<C> for Formula {
    fn from_iter<I: IntoIterator<Item = C>>(clauses: I) -> Self {
        let mut formula = Self::default();
        for clause in clauses {
            formula.add_clause(clause.as_ref());
        }
        formula
    }
}

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.clauses())
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Vec<Lit>>::deserialize(deserializer).map(Self::from_iter)
    }
}
