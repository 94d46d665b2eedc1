//! What the solver is given: clauses, and at-most-one constraints that are not written as clauses.
//!
//! Such a constraint is called a *set*, and its literals are its *members*. At most one member of a
//! set may be true. In an *exact* set, exactly one must be.

use crate::sat::cnf::{ClauseSink, Formula, Lit, Size};

/// Clauses, and the sets beside them.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub formula: Formula,
    pub sets: Sets,
}

impl Problem {
    /// The size, with each set counted as one clause.
    pub fn size(&self) -> Size {
        Size {
            vars: self.formula.var_count().max(self.sets.var_count()),
            clauses: (self.formula.len() + self.sets.len()) as u64,
        }
    }
}

impl From<Formula> for Problem {
    fn from(formula: Formula) -> Self {
        Self {
            formula,
            sets: Sets::default(),
        }
    }
}

/// The position of a set among the [`Sets`].
pub(super) type SetId = u32;

#[derive(Clone, Debug, Default)]
pub struct Sets {
    /// The members of each set, stored as if they were a clause.
    members: Formula,
    is_exact: Vec<bool>,
}

pub(super) struct Set<'a> {
    pub members: &'a [Lit],
    pub is_exact: bool,
}

impl Sets {
    /// Adds a set. It must have two members or more, and no variable may come twice.
    pub fn add(&mut self, members: &[Lit], is_exact: bool) {
        self.members.add_clause(members);
        self.is_exact.push(is_exact);
    }

    pub(super) fn len(&self) -> usize {
        self.is_exact.len()
    }

    pub(super) fn var_count(&self) -> usize {
        self.members.var_count()
    }

    #[inline]
    pub(super) fn members(&self, set: SetId) -> &[Lit] {
        self.members.clause(set as usize)
    }

    #[inline]
    pub(super) fn members_mut(&mut self, set: SetId) -> &mut [Lit] {
        self.members.clause_mut(set as usize)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Set<'_>> {
        let sets = self.members.clauses().zip(&self.is_exact);
        sets.map(|(members, &is_exact)| Set { members, is_exact })
    }
}
