//! Two sinks: one keeps the clauses, and one only measures them.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ClauseSink, Lit, Model};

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
        // Most clauses have two literals.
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

    #[inline]
    fn span(&self, index: usize) -> std::ops::Range<usize> {
        index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]
    }

    /// Takes the last clause away if it is this one, and says whether it was.
    pub(crate) fn pop_if(&mut self, clause: &[Lit]) -> bool {
        let is_last = self
            .len()
            .checked_sub(1)
            .is_some_and(|last| self.clause(last) == clause);
        if is_last {
            self.ends.pop();
            self.lits.truncate(self.lits.len() - clause.len());
        }
        is_last
    }

    /// The clauses, in order.
    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.ends.iter().scan(0, |start, &end| {
            Some(&self.lits[std::mem::replace(start, end)..end])
        })
    }

    /// The number of the highest variable used.
    pub fn var_count(&self) -> usize {
        self.lits
            .iter()
            .max()
            .map_or(0, |lit| lit.var().index() + 1)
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
        self.clauses().for_each(|clause| sink.add_clause(clause));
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
        clauses
            .into_iter()
            .for_each(|clause| formula.add_clause(clause.as_ref()));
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

/// What a DIMACS header says of a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    /// The number of the highest variable used.
    pub vars: usize,
    pub clauses: u64,
}

impl ClauseSink for Size {
    #[inline]
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses += 1;
        self.vars = clause
            .iter()
            .fold(self.vars, |vars, lit| vars.max(lit.var().index() + 1));
    }
}
