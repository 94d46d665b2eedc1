//! Sets of literals of which at most one is true, kept whole.
//!
//! As clauses, a set of n is n(n − 1)/2 of them to load and to keep. Here it is its n literals: when one
//! becomes true, the others are made false at once, each with that one as its reason. To the rest of the
//! solver, and to a proof checker, that is just what the pairwise clauses would have done.

use crate::cnf::{ClauseSink, Formula, Lit};

#[derive(Clone, Debug, Default)]
pub struct Sets {
    members: Formula,
    /// For each set: a clause also says that one of its literals is true.
    is_exact: Vec<bool>,
}

impl Sets {
    /// No variable may come twice.
    pub fn add(&mut self, lits: &[Lit], is_exact: bool) {
        self.members.add_clause(lits);
        self.is_exact.push(is_exact);
    }

    pub fn len(&self) -> usize {
        self.is_exact.len()
    }

    pub fn var_count(&self) -> usize {
        self.members.var_count()
    }

    #[inline]
    pub(super) fn members(&self, set: u32) -> &[Lit] {
        self.members.clause(set as usize)
    }

    /// Each set, and whether exactly one of it is true.
    pub(super) fn iter(&self) -> impl Iterator<Item = (&[Lit], bool)> {
        self.members.clauses().zip(self.is_exact.iter().copied())
    }
}

/// The sets, and which of them each literal is in.
pub(super) struct IndexedSets {
    pub sets: Sets,
    /// By literal: where its part of `holding` starts, and where the last ends.
    starts: Vec<u32>,
    holding: Vec<u32>,
}

impl IndexedSets {
    pub fn new(sets: Sets) -> Self {
        let mut starts = vec![0; 2 * sets.var_count() + 1];
        sets.iter().flat_map(|set| set.0).for_each(|lit| starts[lit.code()] += 1);
        (1..starts.len()).for_each(|code| starts[code] += starts[code - 1]);
        let mut holding = vec![0; starts[starts.len() - 1] as usize];
        for set in (0..sets.len() as u32).rev() {
            for lit in sets.members(set) {
                starts[lit.code()] -= 1;
                holding[starts[lit.code()] as usize] = set;
            }
        }
        Self { sets, starts, holding }
    }

    /// The members of each set that has a literal.
    #[inline]
    pub fn around(&self, lit: Lit) -> impl Iterator<Item = &[Lit]> {
        let ends = self.starts.get(lit.code()..lit.code() + 2).unwrap_or(&[0, 0]);
        self.holding[ends[0] as usize..ends[1] as usize].iter().map(|&set| self.sets.members(set))
    }
}
