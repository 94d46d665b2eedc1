//! From a conflict to a learned clause. `sat/cdcl/analyze.rs` does the same for plain literals.
//!
//! The conflict's explanation is a clause whose literals are all false. We keep such a clause, as a
//! set of *blamed* values for each variable, and go back along the trail. When we meet a removal of
//! a blamed value, we *resolve* with that removal's explanation. For the variable x that lost the
//! value, the two clauses
//!
//! ```text
//! x ∈ A  ∨  C        and        x ∈ B  ∨  E        give        x ∈ A ∩ B  ∨  C  ∨  E
//! ```
//!
//! and the new literal no longer has the removed values. Two literals of any other variable become
//! one, with the union of their sets.
//!
//! We stop when only one variable has blamed values that the conflict's level removed. It is the
//! *first unique implication point* (UIP). Once that level is undone, the clause forces its literal.
//!
//! **Example.** The clause is a ∈ {1, 2} ∨ b ∈ {5}, and the last removal took the 2 from a, as its
//! peer c is 2. That explanation is a ≠ 2 ∨ c ≠ 2. Resolving gives a ∈ {1} ∨ b ∈ {5} ∨ c ≠ 2.
//!
//! Each removal is undone as it is passed. So a propagator that is asked to explain one sees the
//! domains just as they were when it made it.

use super::network::Network;
use super::queue::Queue;
use super::store::{Conflict, Inquiry, Literal, Reason, Store, Variable};
use crate::backtrack::cp::Domain;

#[derive(Clone)]
pub struct Analyzer<D> {
    /// The learned clause. Its first literal is the UIP's, and its second is the last of the others
    /// to have become false.
    pub clause: Vec<Literal<D>>,
    /// The variables that had a literal in the clause at any time.
    pub involved: Vec<Involved<D>>,
    /// Indexed by variable.
    entries: Vec<Entry<D>>,
    /// The variables whose entries are in use.
    in_use: Queue<Variable>,
    /// How many variables have blamed values that the current level removed.
    open: usize,
    explanation: Vec<Literal<D>>,
}

/// A variable's part in a conflict, by which the next guesses are chosen.
#[derive(Clone)]
pub struct Involved<D> {
    pub variable: Variable,
    /// Every value that was blamed at any time.
    pub values: D,
    /// The conflict's own level removed one of them.
    pub is_recent: bool,
}

#[derive(Clone, Copy)]
struct Entry<D> {
    blamed: D,
    ever_blamed: D,
    /// The values that the current level has removed, and that are not undone yet.
    removed_at_this_level: D,
    is_recent: bool,
}

impl<D: Domain> Entry<D> {
    #[inline(always)]
    fn is_open(&self) -> bool {
        self.blamed.intersects(self.removed_at_this_level)
    }
}

impl<D: Domain> Analyzer<D> {
    pub fn new(variable_count: usize) -> Self {
        let unused = Entry {
            blamed: D::EMPTY,
            ever_blamed: D::EMPTY,
            removed_at_this_level: D::EMPTY,
            is_recent: false,
        };
        Self {
            clause: Vec::new(),
            involved: Vec::new(),
            entries: vec![unused; variable_count],
            in_use: Queue::new(variable_count),
            open: 0,
            explanation: Vec::new(),
        }
    }

    /// Derives a clause from a conflict above level 0, and returns the level to which it allows a
    /// jump back. The store is left in the middle of the last level that has a part in the conflict.
    ///
    /// Returns `None` if no guess has any part in it.
    pub fn analyze(
        &mut self,
        conflict: Conflict,
        network: &mut Network<D>,
        store: &mut Store<D>,
    ) -> Option<usize> {
        self.enter_level(store);
        self.open = 0;
        let Conflict { variable, reason } = conflict;
        let allowed = self.ask(variable, store.domain(variable), reason, network, store);
        self.blame(variable, allowed & store.root[variable.index()]);
        self.blame_the_explanation();

        // A propagator may notice a conflict some levels after the one that caused it.
        while self.open == 0 {
            self.leave_level(store);
            network.backtrack_to(store.level() - 1, store);
            if store.level() == 0 {
                return None;
            }
            self.enter_level(store);
            self.open = self.entries.iter().filter(|entry| entry.is_open()).count();
        }
        while self.open > 1 {
            self.step_back(network, store);
        }
        let backjump_level = self.collect_clause(store);
        self.leave_level(store);
        Some(backjump_level)
    }

    /// Notes which values the current level has removed.
    fn enter_level(&mut self, store: &Store<D>) {
        for removal in &store.trail[store.start_of(store.level())..] {
            let entry = &mut self.entries[removal.variable.index()];
            entry.removed_at_this_level = entry.removed_at_this_level | removal.removed;
        }
    }

    fn leave_level(&mut self, store: &Store<D>) {
        for removal in &store.trail[store.start_of(store.level())..] {
            self.entries[removal.variable.index()].removed_at_this_level = D::EMPTY;
        }
    }

    /// Undoes the last removal, and resolves with its explanation if the clause blames it.
    #[inline(always)]
    fn step_back(&mut self, network: &mut Network<D>, store: &mut Store<D>) {
        let removal = store.undo_last();
        let variable = removal.variable;
        let entry = &mut self.entries[variable.index()];
        entry.removed_at_this_level = entry.removed_at_this_level.without(removal.removed);
        let blamed = entry.blamed & removal.removed;
        if blamed.is_empty() {
            return;
        }
        let allowed = self.ask(variable, blamed, removal.reason, network, store);
        let entry = &mut self.entries[variable.index()];
        entry.blamed = entry.blamed & allowed;
        self.open -= usize::from(!entry.is_open());
        self.blame_the_explanation();
    }

    /// Gets an explanation. Its false literals are left in `self.explanation`.
    #[inline(always)]
    fn ask(
        &mut self,
        variable: Variable,
        removed: D,
        reason: Reason,
        network: &mut Network<D>,
        store: &Store<D>,
    ) -> D {
        if let Reason::Clause(id) = reason {
            network.clauses.count_use(id);
        }
        self.explanation.clear();
        let inquiry = &mut Inquiry {
            variable,
            removed,
            domains: &store.domains,
            root: &store.root,
            blamed: &mut self.explanation,
        };
        network.explain(reason, inquiry)
    }

    #[inline(always)]
    fn blame_the_explanation(&mut self) {
        for position in 0..self.explanation.len() {
            let Literal { variable, values } = self.explanation[position];
            self.blame(variable, values);
        }
    }

    /// Adds the literal "`variable` has one of `values`" to the clause.
    #[inline(always)]
    fn blame(&mut self, variable: Variable, values: D) {
        let entry = &mut self.entries[variable.index()];
        self.in_use
            .push_if(entry.ever_blamed.is_empty() & !values.is_empty(), variable);
        let was_open = entry.is_open();
        let is_recent = values.intersects(entry.removed_at_this_level);
        self.open += usize::from(is_recent & !was_open);
        entry.is_recent |= is_recent;
        entry.blamed = entry.blamed | values;
        entry.ever_blamed = entry.ever_blamed | values;
    }

    /// Moves the clause out of the entries, and returns the level of its second literal.
    fn collect_clause(&mut self, store: &Store<D>) -> usize {
        let this_level = store.trail[store.start_of(store.level())..].iter();
        let mut variables = this_level.rev().map(|removal| removal.variable);
        let uip = variables.find(|variable| self.entries[variable.index()].is_open());
        let uip = uip.expect("one variable is open");
        let earlier = &store.trail[store.start_of(1)..store.start_of(store.level())];
        let second = earlier.iter().rposition(|removal| {
            removal.variable != uip
                && self.entries[removal.variable.index()]
                    .blamed
                    .intersects(removal.removed)
        });

        self.clause.clear();
        self.take_literal(uip);
        if let Some(position) = second {
            self.take_literal(earlier[position].variable);
        }
        self.involved.clear();
        while let Some(variable) = self.in_use.pop() {
            self.take_literal(variable);
            let entry = &mut self.entries[variable.index()];
            self.involved.push(Involved {
                variable,
                values: entry.ever_blamed,
                is_recent: entry.is_recent,
            });
            entry.ever_blamed = D::EMPTY;
            entry.is_recent = false;
        }
        second.map_or(0, |position| store.level_at(store.start_of(1) + position))
    }

    #[inline(always)]
    fn take_literal(&mut self, variable: Variable) {
        let values = std::mem::replace(&mut self.entries[variable.index()].blamed, D::EMPTY);
        if !values.is_empty() {
            self.clause.push(Literal { variable, values });
        }
    }
}
