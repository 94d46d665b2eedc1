//! A copy of a SAT solver's trail, kept from the steps that it reports. It knows no Sudoku.
//!
//! The *trail* lists the true literals in the order in which they were set. A literal's *level* is
//! the number of guesses in force once it was set. Its *causes* are the true literals that made a
//! clause force it. Guessing a and d, with the clauses ¬d ∨ e, ¬a ∨ ¬e ∨ f and ¬e ∨ g, gives:
//!
//! ```text
//! trail     a   d   e   f      g
//! level     1   2   2   2      2
//! causes    -   -   d   a, e   e
//! ```
//!
//! A literal's causes were set before it, so one walk back along the trail finds all that led to a
//! conflict. The walk has a set of *wanted* literals, which at first are the conflict's causes. When
//! it meets one of them, that one's causes are wanted in turn. From f it finds f, e, d and a.

use std::collections::{HashMap, HashSet};

use crate::sat::cnf::{Lit, Model, Var};

#[derive(Default)]
pub struct History {
    /// The literals that are true now.
    values: Model,
    trail: Vec<Lit>,
    /// For each guess in force, its position on the trail.
    guesses: Vec<usize>,
    /// An entry is out of date while its variable is free.
    settings: HashMap<Var, Setting>,
}

/// When and why a variable was last set.
struct Setting {
    level: usize,
    causes: Vec<Lit>,
}

impl History {
    pub fn guess(&mut self, lit: Lit) {
        self.guesses.push(self.trail.len());
        self.set(lit, Vec::new());
    }

    /// Sets a literal of a clause whose other literals are all false.
    pub fn force(&mut self, lit: Lit, clause: &[Lit]) {
        let others = clause.iter().filter(|&&other| other != lit);
        self.set(lit, others.map(|&other| !other).collect());
    }

    /// Takes back the last guess, and sets its opposite.
    pub fn flip(&mut self, guess: Lit) {
        self.keep_guesses(self.level() - 1);
        self.set(!guess, Vec::new());
    }

    fn set(&mut self, lit: Lit, causes: Vec<Lit>) {
        self.values.set(lit);
        self.trail.push(lit);
        let level = self.level();
        self.settings.insert(lit.var(), Setting { level, causes });
    }

    /// Takes back all but the first `count` guesses, with everything that followed them.
    pub fn keep_guesses(&mut self, count: usize) {
        let Some(&trail_length) = self.guesses.get(count) else {
            return;
        };
        self.guesses.truncate(count);
        for lit in self.trail.drain(trail_length..) {
            self.values.unset(lit.var());
        }
    }

    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.values.value(lit)
    }

    pub fn trail(&self) -> &[Lit] {
        &self.trail
    }

    /// The literals of level 0.
    pub fn before_any_guess(&self) -> &[Lit] {
        match self.guesses.first() {
            Some(&first_guess) => &self.trail[..first_guess],
            None => &self.trail,
        }
    }

    /// The guesses in force, from the first on.
    pub fn guesses(&self) -> impl Iterator<Item = Lit> {
        self.guesses.iter().map(|&position| self.trail[position])
    }

    /// The number of guesses in force.
    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    pub fn level_of(&self, lit: Lit) -> usize {
        self.settings[&lit.var()].level
    }

    /// The true literals that forced this one. A guess has none.
    pub fn causes(&self, lit: Lit) -> &[Lit] {
        &self.settings[&lit.var()].causes
    }

    /// Leaves out the literals of level 0. They need no guess, so they are to blame for nothing.
    pub fn above_level_0(&self, lits: &[Lit]) -> Vec<Lit> {
        let mut kept = lits.to_vec();
        kept.retain(|&lit| self.level_of(lit) > 0);
        kept
    }

    /// The wanted literals and all that led to them, latest first. `causes_of` says which of a
    /// literal's causes to follow.
    pub fn walk_back<Causes: IntoIterator<Item = Lit>>(
        &self,
        wanted: impl IntoIterator<Item = Lit>,
        causes_of: impl Fn(Lit) -> Causes,
    ) -> Vec<Lit> {
        let mut wanted: HashSet<Lit> = HashSet::from_iter(wanted);
        let mut found = Vec::new();
        for &lit in self.trail.iter().rev() {
            if wanted.is_empty() {
                break;
            }
            if wanted.remove(&lit) {
                wanted.extend(causes_of(lit));
                found.push(lit);
            }
        }
        found
    }

    /// The literals that lie between a conflict and its first UIP, latest first. They are the ones
    /// that conflict analysis resolves away, in that order.
    pub fn back_to_uip(
        &self,
        conflict_causes: &[Lit],
        uip: Lit,
        causes_of: impl Fn(Lit) -> Vec<Lit>,
    ) -> Vec<Lit> {
        let is_between = |&lit: &Lit| lit != uip && self.level_of(lit) == self.level();
        let wanted = conflict_causes.iter().copied().filter(is_between);
        self.walk_back(wanted, |lit| causes_of(lit).into_iter().filter(is_between))
    }
}

pub fn negated(lits: &[Lit]) -> Vec<Lit> {
    lits.iter().map(|&lit| !lit).collect()
}
