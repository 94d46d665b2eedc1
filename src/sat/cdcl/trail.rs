//! The *trail*: the true literals in the order that they were set, each with its reason.
//!
//! A literal is *free* until it is set true or false. A *decision* is a guess that a free literal
//! is true. A clause *forces* a literal when all its other literals are false, and to *propagate* a
//! literal is to set those that are forced because it is true.
//!
//! A decision opens a *decision level*, which also holds all that the decision forces. Level 0
//! holds what needs no decision. The *reason* for a forced literal is the clause that forced it,
//! and the other literals of that clause are its *antecedents*. The reasons make the *implication
//! graph*, in which an edge runs to each literal from the negation of each of its antecedents.
//!
//! **Invariant.** A literal's antecedents were false before it was set. So the trail is a
//! topological order of the graph, and backtracking only has to cut off its end.
//!
//! **Example.** Take the clauses ¬a ∨ b, ¬d ∨ e, ¬a ∨ ¬e ∨ f, ¬b ∨ ¬e ∨ g and ¬f ∨ ¬g, and decide
//! a, c and d in turn. The last clause is then false, and `analyze.rs` goes on from there.
//!
//! ```text
//! position   0   1        2   3   4        5             6
//! literal    a   b        c   d   e        f             g
//! level      1   1        2   3   3        3             3
//! reason     -   ¬a ∨ b   -   -   ¬d ∨ e   ¬a ∨ ¬e ∨ f   ¬b ∨ ¬e ∨ g
//!
//! level_starts = [0, 2, 3]
//! ```

use super::arena::ClauseRef;
use super::problem::SetId;
use crate::sat::cnf::{Lit, Model, Var};

/// Why a literal is true.
///
/// A *unit* clause has one literal, a *binary* clause two, and a *long* clause more. A *set* is a
/// constraint that at most one, or exactly one, of its *members* is true. The solver keeps it as a
/// list of those literals, and not as clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It has no antecedents: it is a decision, or at level 0 a unit clause.
    None,
    /// A binary clause forced it, because this other literal is false. A set gives this reason
    /// too: a true member x forces ¬y for each other member y, as the clause ¬x ∨ ¬y would.
    Binary(Lit),
    /// It is the first literal of this clause, and all the others are false.
    Long(ClauseRef),
    /// It is the first member of this exactly-one set, and all the others are false.
    Set(SetId),
}

/// A clause whose literals are all false.
#[derive(Clone, Copy)]
pub enum Conflict {
    Binary([Lit; 2]),
    Long(ClauseRef),
    /// Every member of this exactly-one set is false.
    Set(SetId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Value {
    Free,
    True,
    False,
}

/// The value of each literal. Both signs have an entry, so that a test is a single look-up.
struct Values(Vec<Value>);

impl Values {
    #[inline]
    fn of(&self, lit: Lit) -> Value {
        self.0[lit.code()]
    }

    #[inline]
    fn make_true(&mut self, lit: Lit) {
        self.0[lit.code()] = Value::True;
        self.0[(!lit).code()] = Value::False;
    }

    #[inline]
    fn make_free(&mut self, lit: Lit) {
        self.0[lit.code()] = Value::Free;
        self.0[(!lit).code()] = Value::Free;
    }
}

/// When and why a variable got its value. It is out of date while the variable is free.
#[derive(Clone, Copy)]
struct Assignment {
    level: u32,
    reason: Reason,
}

pub struct Trail {
    values: Values,
    /// Indexed by variable.
    assignments: Vec<Assignment>,
    lits: Vec<Lit>,
    /// Where in `lits` each level starts, from level 1 on.
    level_starts: Vec<usize>,
    /// How many of `lits` have been fully propagated. The rest are waiting their turn.
    pub propagated: usize,
}

impl Trail {
    pub fn new(var_count: usize) -> Self {
        let mut trail = Self {
            values: Values(Vec::new()),
            assignments: Vec::new(),
            lits: Vec::with_capacity(var_count),
            level_starts: Vec::new(),
            propagated: 0,
        };
        trail.grow(var_count);
        trail
    }

    pub fn grow(&mut self, var_count: usize) {
        self.values.0.resize(2 * var_count, Value::Free);
        let unassigned = Assignment {
            level: 0,
            reason: Reason::None,
        };
        self.assignments.resize(var_count, unassigned);
    }

    pub fn var_count(&self) -> usize {
        self.assignments.len()
    }

    /// The true literals, in the order that they were set.
    #[inline]
    pub fn lits(&self) -> &[Lit] {
        &self.lits
    }

    /// The literals of all the levels up to and including this one.
    pub fn lits_up_to(&self, level: usize) -> &[Lit] {
        match self.level_starts.get(level) {
            Some(&start_of_next) => &self.lits[..start_of_next],
            None => &self.lits,
        }
    }

    /// The values of the variables. Once none is free and no clause is false, they are a solution.
    pub fn model(&self) -> Model {
        self.lits.iter().copied().collect()
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.values.of(lit) == Value::True
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.values.of(lit) == Value::False
    }

    #[inline]
    pub fn is_free(&self, lit: Lit) -> bool {
        self.values.of(lit) == Value::Free
    }

    /// The current decision level, which is the number of decisions in force.
    #[inline]
    pub fn level(&self) -> usize {
        self.level_starts.len()
    }

    #[inline]
    pub fn level_of(&self, var: Var) -> usize {
        self.assignments[var.index()].level as usize
    }

    #[inline]
    pub fn reason(&self, var: Var) -> Reason {
        self.assignments[var.index()].reason
    }

    /// Points a reason at the new place of a clause. Clauses move when others are deleted.
    pub fn change_reason(&mut self, var: Var, reason: Reason) {
        self.assignments[var.index()].reason = reason;
    }

    /// Makes a free literal true, at the current level.
    #[inline]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        self.values.make_true(lit);
        let level = self.level() as u32;
        self.assignments[lit.var().index()] = Assignment { level, reason };
        self.lits.push(lit);
    }

    /// Makes every free literal of `lits` false, all for one reason. Returns how many of `lits` are
    /// true. No variable may come twice in `lits`.
    ///
    /// It means `for lit in lits { if is_free(lit) { assign(!lit, reason) } }`. But whether a
    /// literal is free is a toss-up, and the processor would often guess that branch wrong. So each
    /// negation is written to the next slot of the trail, and the next one overwrites it unless the
    /// literal was free.
    #[inline]
    pub fn falsify_free(&mut self, lits: &[Lit], reason: Reason) -> usize {
        let start = self.lits.len();
        self.lits.extend_from_slice(lits);
        let slots = &mut self.lits[start..];
        let mut free_count = 0;
        let mut true_count = 0;
        for &lit in lits {
            let value = self.values.of(lit);
            slots[free_count] = !lit;
            free_count += usize::from(value == Value::Free);
            true_count += usize::from(value == Value::True);
        }
        self.lits.truncate(start + free_count);

        let level = self.level() as u32;
        for &negation in &self.lits[start..] {
            self.values.make_true(negation);
            self.assignments[negation.var().index()] = Assignment { level, reason };
        }
        true_count
    }

    /// Opens a level with this literal. It may be an *assumption*, a literal that the solver's
    /// caller requires to be true. One that is true already gets an empty level.
    pub fn decide(&mut self, lit: Lit) {
        self.level_starts.push(self.lits.len());
        if self.is_free(lit) {
            self.assign(lit, Reason::None);
        }
    }

    /// Undoes every level above this one, and reports each variable that is free again.
    #[inline]
    pub fn backtrack_to(&mut self, level: usize, mut on_unassign: impl FnMut(Var)) {
        let Some(&length) = self.level_starts.get(level) else {
            return;
        };
        for lit in self.lits.drain(length..) {
            self.values.make_free(lit);
            on_unassign(lit.var());
        }
        self.level_starts.truncate(level);
        self.propagated = length;
    }
}
