//! Sets of literals of which at most one is true, or exactly one, kept whole.
//!
//! As clauses, a set of n is n(n − 1)/2 of them to load and to keep. Here it is its n literals: when one
//! becomes true, the others are made false at once, each with that one as its reason. To the rest of the
//! solver, and to a proof checker, that is just what the pairwise clauses would have done.
//!
//! "At least one" is kept by counting the members that are left. Counts must be undone and watches need not
//! be, but a count has no branch for the processor to guess wrong.

use super::trail::{Conflict, Reason, Trail};
use crate::sat::cnf::{ClauseSink, Formula, Lit, Size};

/// Clauses, and the sets beside them.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub formula: Formula,
    pub sets: Sets,
}

impl Problem {
    /// A set counts as one clause.
    pub fn size(&self) -> Size {
        let vars = self.formula.var_count().max(self.sets.var_count());
        Size {
            vars,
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

#[derive(Clone, Debug, Default)]
pub struct Sets {
    members: Formula,
    /// For each set: one of its literals must be true.
    is_exact: Vec<bool>,
}

impl Sets {
    /// There must be two literals or more, and no variable may come twice.
    pub fn add(&mut self, lits: &[Lit], is_exact: bool) {
        self.members.add_clause(lits);
        self.is_exact.push(is_exact);
    }

    fn len(&self) -> usize {
        self.is_exact.len()
    }

    fn var_count(&self) -> usize {
        self.members.var_count()
    }

    #[inline]
    pub(super) fn members(&self, set: u32) -> &[Lit] {
        self.members.clause(set as usize)
    }

    /// For a set of which at most one member is not false. That one is put first, as in any reason.
    fn force_last(&mut self, set: u32, trail: &mut Trail) -> Result<(), Conflict> {
        let members = self.members.clause_mut(set as usize);
        let last = members
            .iter()
            .position(|&lit| !trail.is_false(lit))
            .ok_or(Conflict::Set(set))?;
        if trail.is_free(members[last]) {
            members.swap(0, last);
            trail.set(members[0], Reason::Set(set));
        }
        Ok(())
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
    /// By set: its members that are not false, with a true one counted twice. At 1, the last is forced.
    /// A set that need not have a true member starts too high to get there.
    tallies: Vec<u32>,
    /// How much of the trail the tallies have seen.
    pub tallied: usize,
}

impl IndexedSets {
    pub fn new(sets: Sets) -> Self {
        let mut starts = vec![0; 2 * sets.var_count() + 1];
        sets.iter()
            .flat_map(|set| set.0)
            .for_each(|lit| starts[lit.code()] += 1);
        (1..starts.len()).for_each(|code| starts[code] += starts[code - 1]);
        let mut holding = vec![0; starts[starts.len() - 1] as usize];
        for set in (0..sets.len() as u32).rev() {
            for lit in sets.members(set) {
                starts[lit.code()] -= 1;
                holding[starts[lit.code()] as usize] = set;
            }
        }
        let tallies = sets
            .iter()
            .map(|(lits, is_exact)| lits.len() as u32 + 2 * u32::from(!is_exact))
            .collect();
        Self {
            sets,
            starts,
            holding,
            tallies,
            tallied: 0,
        }
    }

    /// Where in `holding` the sets that have a literal are.
    #[inline]
    fn places(&self, lit: Lit) -> std::ops::Range<usize> {
        let ends = self
            .starts
            .get(lit.code()..lit.code() + 2)
            .unwrap_or(&[0, 0]);
        ends[0] as usize..ends[1] as usize
    }

    /// The members of each set that has a literal.
    #[inline]
    pub fn around(&self, lit: Lit) -> impl Iterator<Item = &[Lit]> {
        self.holding[self.places(lit)]
            .iter()
            .map(|&set| self.sets.members(set))
    }

    /// Draws the consequences of the next literal of the trail. Even at a conflict, it is tallied in full.
    #[inline]
    pub fn propagate(&mut self, lit: Lit, trail: &mut Trail) -> Result<(), Conflict> {
        let (won, lost, mut end) = (self.places(lit), self.places(!lit), Ok(()));
        self.tallied += 1;
        for &set in &self.holding[won] {
            self.tallies[set as usize] += 1;
            end = end.and_then(|()| trail.strike_out(self.sets.members(set), lit));
        }
        for &set in &self.holding[lost] {
            self.tallies[set as usize] -= 1;
            if self.tallies[set as usize] == 1 {
                end = end.and_then(|()| self.sets.force_last(set, trail));
            }
        }
        end
    }

    /// Takes back the tallies of all but the first so many literals of the trail.
    pub fn go_back_to(&mut self, length: usize, trail: &Trail) {
        for &lit in trail.lits().get(length..self.tallied).unwrap_or_default() {
            let (won, lost) = (self.places(lit), self.places(!lit));
            self.holding[won]
                .iter()
                .for_each(|&set| self.tallies[set as usize] -= 1);
            self.holding[lost]
                .iter()
                .for_each(|&set| self.tallies[set as usize] += 1);
        }
        self.tallied = self.tallied.min(length);
    }
}
