//! The learned clauses. A clause whose literals are all false but one makes that one true, by
//! removing every other value from its variable. No clause has a variable twice.
//!
//! As in `sat/cdcl/watches.rs`, a clause *watches* its first two literals, and is visited only when
//! one of those becomes false.
//!
//! **Forgetting.** A SAT solver keeps tens of thousands of clauses. Here the propagators do most of
//! the deducing, and visiting so many would cost far more than it saves. So only a few hundred are
//! kept, or a few thousand in a long search: those that are short, and that recent conflicts have used.

use super::store::{Conflict, Inquiry, Literal, Reason, Store, Variable};
use super::watch_list::{BLOCK, Watch, WatchList};
use crate::backtrack::cp::Domain;

/// This many clauses are kept at first, and more as the square root of the conflicts grows. The tests
/// keep far fewer, so that small puzzles forget too.
const FIRST_KEPT: f64 = if cfg!(test) { 4.0 } else { 200.0 };
const KEPT_PER_ROOT_OF_CONFLICTS: f64 = 1.5;

#[derive(Clone)]
pub struct Clauses<D> {
    /// A forgotten clause leaves a slot with no literals, so that the others keep their numbers.
    slots: Vec<Clause<D>>,
    free_slots: Vec<u32>,
    /// For each variable, the clauses that watch one of its literals.
    watches: Vec<WatchList<D>>,
    learned: usize,
    /// The next forgetting is due when so many have been learned.
    next_forgetting: usize,
}

#[derive(Clone)]
struct Clause<D> {
    literals: Vec<Literal<D>>,
    /// How often conflicts have used it. This is halved at each forgetting.
    uses: u32,
}

#[inline(always)]
fn is_true<D: Domain>(literal: Literal<D>, store: &Store<D>) -> bool {
    store
        .domain(literal.variable)
        .without(literal.values)
        .is_empty()
}

#[inline(always)]
fn is_false<D: Domain>(literal: Literal<D>, store: &Store<D>) -> bool {
    !store.domain(literal.variable).intersects(literal.values)
}

impl<D: Domain> Clauses<D> {
    pub fn new(variable_count: usize) -> Self {
        Self {
            slots: Vec::new(),
            free_slots: Vec::new(),
            watches: vec![WatchList::new(); variable_count],
            learned: 0,
            next_forgetting: FIRST_KEPT as usize,
        }
    }

    /// Adds a clause, and returns its number. The first literal must be the one that it forces, and
    /// the second the last of the others to have become false.
    pub fn learn(&mut self, literals: &[Literal<D>]) -> u32 {
        self.learned += 1;
        let id = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Clause {
                literals: Vec::new(),
                uses: 0,
            });
            self.slots.len() as u32 - 1
        });
        let clause = &mut self.slots[id as usize];
        clause.literals.extend_from_slice(literals);
        clause.uses = 1;
        if let [first, second, ..] = *literals {
            self.watch(first, id, second);
            self.watch(second, id, first);
        }
        id
    }

    #[inline(always)]
    fn watch(&mut self, literal: Literal<D>, clause: u32, blocker: Literal<D>) {
        self.watches[literal.variable.index()].push(literal.values, Watch { clause, blocker });
    }

    /// Visits the clauses whose watched literal has become false, now that a variable has lost these
    /// values.
    #[inline]
    pub fn propagate(
        &mut self,
        variable: Variable,
        lost: D,
        store: &mut Store<D>,
    ) -> Result<(), Conflict> {
        let domain = store.domain(variable);
        // We go from the end, so that a watch can be removed by moving the last into its place.
        for block in (0..self.watches[variable.index()].block_count()).rev() {
            let mut newly_false = self.watches[variable.index()].newly_false(block, lost, domain);
            while let Some(last) = newly_false.checked_ilog2() {
                newly_false ^= 1 << last;
                let position = block * BLOCK + last as usize;
                if !is_true(
                    self.watches[variable.index()].watches[position].blocker,
                    store,
                ) {
                    self.visit(variable, position, store)?;
                }
            }
        }
        Ok(())
    }

    /// Finds the clause another literal to watch, or else makes its other watched literal true.
    #[inline(always)]
    fn visit(
        &mut self,
        variable: Variable,
        position: usize,
        store: &mut Store<D>,
    ) -> Result<(), Conflict> {
        let list = &mut self.watches[variable.index()];
        let id = list.watches[position].clause;
        let literals = &mut self.slots[id as usize].literals[..];
        let own = usize::from(literals[1].variable == variable);
        let other = literals[1 - own];
        if is_true(other, store) {
            list.watches[position].blocker = other;
            return Ok(());
        }
        for candidate in 2..literals.len() {
            let literal = literals[candidate];
            if is_false(literal, store) {
                continue;
            }
            if is_true(literal, store) {
                list.watches[position].blocker = literal;
            } else {
                literals.swap(own, candidate);
                list.swap_remove(position);
                self.watch(literal, id, other);
            }
            return Ok(());
        }
        store.keep(other.variable, other.values, Reason::Clause(id))
    }

    /// A clause is its own explanation.
    #[inline]
    pub fn explain(&self, id: u32, inquiry: &mut Inquiry<D>) -> D {
        let mut allowed = D::EMPTY;
        for literal in &self.slots[id as usize].literals {
            if literal.variable == inquiry.variable {
                allowed = literal.values;
            } else {
                inquiry.blame(literal.variable, literal.values);
            }
        }
        allowed
    }

    /// Takes note that a conflict's analysis has used a clause.
    #[inline]
    pub fn count_use(&mut self, id: u32) {
        let uses = &mut self.slots[id as usize].uses;
        *uses = uses.saturating_add(1);
    }

    pub fn is_forgetting_due(&self) -> bool {
        self.learned >= self.next_forgetting
    }

    /// Forgets the clauses that have the most literals for each use. One that is the reason for a
    /// removal in force must stay, as it may still have to explain that.
    pub fn forget(&mut self, store: &Store<D>) {
        let growth = KEPT_PER_ROOT_OF_CONFLICTS * (self.learned as f64).sqrt();
        let kept = (FIRST_KEPT + growth) as usize;
        self.next_forgetting = self.learned + kept / 2;

        let mut is_a_reason = vec![false; self.slots.len()];
        // Level 0 is never explained.
        let first_guess = if store.level() == 0 {
            store.trail.len()
        } else {
            store.start_of(1)
        };
        for removal in &store.trail[first_guess..] {
            if let Reason::Clause(id) = removal.reason {
                is_a_reason[id as usize] = true;
            }
        }
        let mut candidates = Vec::new();
        for (id, clause) in self.slots.iter_mut().enumerate() {
            if !clause.literals.is_empty() && !is_a_reason[id] {
                let cost = clause.literals.len() as f32 / (clause.uses as f32 + 0.5);
                candidates.push((cost, id as u32));
            }
            clause.uses /= 2;
        }
        if candidates.len() <= kept {
            return;
        }
        candidates.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for &(_, id) in &candidates[kept..] {
            self.slots[id as usize].literals.clear();
            self.free_slots.push(id);
        }
        for watches in &mut self.watches {
            watches.retain(|watch| !self.slots[watch.clause as usize].literals.is_empty());
        }
    }
}
