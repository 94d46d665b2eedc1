//! The variables' domains, and the *trail*: every removal so far, in order, with its reason.
//!
//! The first variables are the cells, in reading order. The value of a cell is its digit less one.
//! After them come the *set variables* of `propagators/sets.rs`.
//!
//! Each guess opens a *level*. Level 0 holds what follows without a guess, and the domains that it
//! leaves are the *root domains*. No solution has a value outside them.
//!
//! **Invariant.** No domain is ever empty. A removal that would empty one is not made, and is
//! returned as a [`Conflict`].

use crate::backtrack::cp::Domain;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variable(u32);

impl Variable {
    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The statement that a variable has one of these values. It is false once the domain has none of
/// them, and true once the domain has no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal<D> {
    pub variable: Variable,
    pub values: D,
}

/// Just enough about a removal to explain it later. Each number is a position in a list of the
/// network's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was guessed, and so has no explanation.
    Guess,
    /// This peer is filled with the value.
    Peer(Variable),
    /// The cell is the last place for a value in a unit.
    HiddenSingle {
        unit: u32,
        value: u8,
    },
    /// Every place for the value in `unit` is also in `other`, as is the cell that lost it.
    Locked {
        unit: u32,
        other: u32,
    },
    Clause(u32),
    Pair(u32),
    Sum(u32, Bound),
    Sets(u32, SetRule),
    Diagram {
        id: u32,
        layer: u32,
    },
}

/// The side from which a sum would miss its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    TooHigh,
    TooLow,
}

/// The five deductions of `propagators/sets.rs`, which explains them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetRule {
    NothingForCell { position: u8 },
    NoPlaceFor { value: u8 },
    InNoSet,
    OnlyPlaceFor { value: u8 },
    NeededByPeers { value: u8 },
}

#[derive(Clone, Copy, Debug)]
pub struct Removal<D> {
    pub variable: Variable,
    pub removed: D,
    /// The domain just afterwards.
    pub left: D,
    pub reason: Reason,
}

/// This reason would remove every value that this variable has left.
#[derive(Clone, Copy, Debug)]
pub struct Conflict {
    pub variable: Variable,
    pub reason: Reason,
}

#[derive(Clone)]
pub struct Store<D> {
    pub domains: Vec<D>,
    pub root: Vec<D>,
    pub trail: Vec<Removal<D>>,
    /// For each level from 1 on, the position of its guess on the trail.
    level_starts: Vec<usize>,
}

impl<D: Domain> Store<D> {
    /// No domain may be empty.
    pub fn new(domains: Vec<D>) -> Self {
        Self {
            root: domains.clone(),
            domains,
            trail: Vec::new(),
            level_starts: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn domain(&self, variable: Variable) -> D {
        self.domains[variable.index()]
    }

    /// Removes every value but these.
    #[inline(always)]
    pub fn keep(&mut self, variable: Variable, values: D, reason: Reason) -> Result<(), Conflict> {
        let domain = self.domain(variable);
        self.remove(variable, domain.without(values), reason)
    }

    /// Removes those of these values that the variable still has.
    #[inline(always)]
    pub fn remove(
        &mut self,
        variable: Variable,
        values: D,
        reason: Reason,
    ) -> Result<(), Conflict> {
        let domain = &mut self.domains[variable.index()];
        let removed = *domain & values;
        if removed.is_empty() {
            return Ok(());
        }
        let left = domain.without(values);
        if left.is_empty() {
            return Err(Conflict { variable, reason });
        }
        *domain = left;
        self.trail.push(Removal {
            variable,
            removed,
            left,
            reason,
        });
        Ok(())
    }

    /// Opens a level, and makes the literal true. It must be neither true nor false yet.
    pub fn guess(&mut self, literal: Literal<D>) {
        if self.level() == 0 {
            self.root.copy_from_slice(&self.domains);
        }
        self.level_starts.push(self.trail.len());
        let made = self.keep(literal.variable, literal.values, Reason::Guess);
        made.expect("a guess is not false");
    }

    /// Merges level 1 into level 0. The root domains shrink, and so do the clauses learned from now
    /// on, but those clauses hold only for the solutions that agree with this guess.
    pub fn commit_first_guess(&mut self) {
        let start = self.level_starts.remove(0);
        let end = self
            .level_starts
            .first()
            .map_or(self.trail.len(), |&end| end);
        for removal in &self.trail[start..end] {
            self.root[removal.variable.index()] = removal.left;
        }
    }

    /// Takes back the last removal, which must not be a guess.
    #[inline(always)]
    pub fn undo_last(&mut self) -> Removal<D> {
        let removal = self.trail.pop().expect("there is a removal to undo");
        self.domains[removal.variable.index()] = removal.left | removal.removed;
        removal
    }

    /// Takes back every level above this one, if there is any.
    pub fn backtrack_to(&mut self, level: usize) {
        let Some(&start) = self.level_starts.get(level) else {
            return;
        };
        for removal in &self.trail[start..] {
            let domain = &mut self.domains[removal.variable.index()];
            *domain = *domain | removal.removed;
        }
        self.trail.truncate(start);
        self.level_starts.truncate(level);
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    /// The position on the trail of the guess that opened a level from 1 on.
    #[inline]
    pub fn start_of(&self, level: usize) -> usize {
        self.level_starts[level - 1]
    }

    /// The level of the removal at this position of the trail.
    pub fn level_at(&self, position: usize) -> usize {
        self.level_starts
            .partition_point(|&start| start <= position)
    }
}

/// What a propagator needs to explain a removal, and where it writes the explanation.
///
/// The explanation is a clause. It has one literal for the variable that lost values, which allows
/// none of `removed`. All its other literals were false when the removal was made. So the clause
/// would have forced that removal, just as a clause forces a literal in `cdcl`.
pub struct Inquiry<'a, D> {
    pub variable: Variable,
    pub removed: D,
    /// The domains as they were just before the removal.
    pub domains: &'a [D],
    pub root: &'a [D],
    /// The false literals. Some may have no values at all.
    pub blamed: &'a mut Vec<Literal<D>>,
}

impl<D: Domain> Inquiry<'_, D> {
    /// Says that the removal would not have followed if the variable still had one of these values.
    /// Values outside its root domain are left out, since it can never have them.
    #[inline(always)]
    pub fn blame(&mut self, variable: Variable, values: D) {
        let values = values & self.root[variable.index()];
        debug_assert!(!values.intersects(self.domains[variable.index()]));
        self.blamed.push(Literal { variable, values });
    }

    /// The values of a variable's root domain, but for these.
    #[inline(always)]
    pub fn all_but(&self, variable: Variable, values: D) -> D {
        self.root[variable.index()].without(values)
    }
}
