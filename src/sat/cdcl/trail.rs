//! The literals that are true, in the order that they were set, each with its reason.
//!
//! A decision opens a *level*, which also holds all that it forces. Level 0 has what needs no decision.
//! The reasons make the *implication graph*: an edge runs to each literal from those that forced it.

use crate::sat::cnf::{Lit, Var};

/// Where a clause of three or more literals is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub length: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Also for a unit clause, at level 0.
    Decision,
    /// The other literal of a clause of two, which is false. An at-most-one set stands for many of those.
    Binary(Lit),
    /// All of this clause but its first literal is false.
    Long(Span),
    /// So is all of this exactly-one set.
    Set(u32),
}

/// A clause whose literals are all false.
#[derive(Clone, Copy)]
pub enum Conflict {
    Binary([Lit; 2]),
    Long(Span),
    /// An exactly-one set.
    Set(u32),
}

pub struct Trail {
    /// By literal, so that a test is one look: 1 for true, -1 for false, and 0 for neither.
    values: Vec<i8>,
    /// By variable: its level and its reason.
    history: Vec<(u32, Reason)>,
    lits: Vec<Lit>,
    /// Where each level but 0 starts.
    starts: Vec<usize>,
    /// How many of the literals have had all of their consequences drawn.
    pub propagated: usize,
}

impl Trail {
    pub fn new(var_count: usize) -> Self {
        let lits = Vec::with_capacity(var_count);
        let mut trail = Self {
            values: Vec::new(),
            history: Vec::new(),
            lits,
            starts: Vec::new(),
            propagated: 0,
        };
        trail.grow(var_count);
        trail
    }

    pub fn grow(&mut self, var_count: usize) {
        self.values.resize(2 * var_count, 0);
        self.history.resize(var_count, (0, Reason::Decision));
    }

    pub fn var_count(&self) -> usize {
        self.history.len()
    }

    #[inline]
    pub fn lits(&self) -> &[Lit] {
        &self.lits
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.values[lit.code()] > 0
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.values[lit.code()] < 0
    }

    #[inline]
    pub fn is_free(&self, lit: Lit) -> bool {
        self.values[lit.code()] == 0
    }

    /// How many decisions are in force.
    #[inline]
    pub fn level(&self) -> usize {
        self.starts.len()
    }

    /// How many literals there are up to the end of a level.
    pub fn length_at(&self, level: usize) -> usize {
        self.starts.get(level).copied().unwrap_or(self.lits.len())
    }

    /// The literals that were set before the last decision.
    pub fn before_last_decision(&self) -> &[Lit] {
        &self.lits[..self.starts.last().copied().unwrap_or(0)]
    }

    #[inline]
    pub fn level_of(&self, var: Var) -> usize {
        self.history[var.index()].0 as usize
    }

    #[inline]
    pub fn reason(&self, var: Var) -> Reason {
        self.history[var.index()].1
    }

    /// For a clause that has moved.
    pub fn change_reason(&mut self, var: Var, reason: Reason) {
        self.history[var.index()].1 = reason;
    }

    /// Makes a free literal true.
    #[inline]
    pub fn set(&mut self, lit: Lit, reason: Reason) {
        (self.values[lit.code()], self.values[(!lit).code()]) = (1, -1);
        self.history[lit.var().index()] = (self.starts.len() as u32, reason);
        self.lits.push(lit);
    }

    /// Makes false every member of a set but a true one. Whether a member is free is a toss-up, so each is
    /// written to the end of the trail, and kept there only if it was.
    #[inline]
    pub fn strike_out(&mut self, members: &[Lit], winner: Lit) -> Result<(), Conflict> {
        let (start, mut kept, mut winners) = (self.lits.len(), 0, 0);
        self.lits.extend_from_slice(members);
        let (struck, level) = (&mut self.lits[start..], self.starts.len() as u32);
        for &member in members {
            let value = self.values[member.code()];
            struck[kept] = !member;
            kept += usize::from(value == 0);
            winners += usize::from(value > 0);
        }
        self.lits.truncate(start + kept);
        for &lit in &self.lits[start..] {
            (self.values[lit.code()], self.values[(!lit).code()]) = (1, -1);
            self.history[lit.var().index()] = (level, Reason::Binary(!winner));
        }
        if winners > 1
            && let Some(&rival) = members
                .iter()
                .find(|&&member| member != winner && self.is_true(member))
        {
            return Err(Conflict::Binary([!rival, !winner]));
        }
        Ok(())
    }

    /// An assumption that is true already gets an empty level.
    pub fn decide(&mut self, lit: Lit) {
        self.starts.push(self.lits.len());
        if self.is_free(lit) {
            self.set(lit, Reason::Decision);
        }
    }

    /// Keeps only so many decisions, and tells of each literal that is free again.
    #[inline]
    pub fn go_back_to(&mut self, level: usize, mut freed: impl FnMut(Lit)) {
        let Some(&length) = self.starts.get(level) else {
            return;
        };
        for lit in self.lits.drain(length..) {
            (self.values[lit.code()], self.values[(!lit).code()]) = (0, 0);
            freed(lit);
        }
        self.starts.truncate(level);
        self.propagated = length;
    }
}
