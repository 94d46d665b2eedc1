//! Building the *implication graph* that shows how a SAT solver came to a conflict.
//!
//! The solver guesses literals, and each clause with only one literal left forces that one. The
//! *trail* lists the true literals in the order in which they were set. A literal's *level* is the
//! number of guesses in force once it was set. A *conflict* is a clause whose literals are all
//! false. In the graph, a node is a true literal, with an edge from each literal that forced it.
//!
//! ```text
//! level 1    guess a ───────────────┐
//!                                   ↓
//! level 2    guess d ──→ e ───────→ f ──→ conflict
//!                        └────────→ g ───────↑
//! ```
//!
//! Of the literals that lie on every path from the last guess to the conflict, e is the latest.
//! That makes e the *first unique implication point* (UIP). As e and a together cause the conflict,
//! the solver *learns* the clause ¬e ∨ ¬a. It then *backjumps*: it takes back the guesses after
//! level 1, where the new clause forces ¬e. The literals that the learned clause negates, here e
//! and a, are the *cut*.
//!
//! We draw only the part from the cut to the conflict, so d is left out. A walk back along the
//! trail finds it, with a set of the literals that are still *wanted* as nodes. At first those are
//! the causes of the conflict, f and g. When the walk meets a wanted literal, that becomes a node,
//! and its own causes are wanted in turn, unless it is in the cut.
//!
//! Two more things are left out, to keep the graph small enough to read:
//!
//! - A literal of level 0 needs no guess, so it is to blame for nothing.
//! - A struck candidate is drawn as the digit that struck it. Write r1c2 for the cell in row 1 and
//!   column 2. If r1c1=5 forces r1c2≠5, and that helps to force r1c2=7, then the edge runs straight
//!   from r1c1=5 to r1c2=7. This halves the graph.

use std::collections::{BTreeSet, HashMap};

use super::graph::{ImplicationGraph, Node, Role};
use super::replay::Replay;
use crate::encode::Encoder;
use crate::sat::cnf::{Lit, Var};

/// When and why each variable was last set. An entry is out of date while its variable is free.
#[derive(Default)]
pub struct Reasons {
    by_var: HashMap<Var, Reason>,
}

struct Reason {
    level: usize,
    causes: Vec<Lit>,
}

impl Reasons {
    /// Notes that `lit` has been set. `causes` are the true literals that forced it.
    pub fn record(&mut self, lit: Lit, level: usize, causes: Vec<Lit>) {
        self.by_var.insert(lit.var(), Reason { level, causes });
    }

    /// How many guesses were in force once this literal was set.
    pub fn level(&self, lit: Lit) -> usize {
        self.by_var[&lit.var()].level
    }

    /// The true literals that forced this one. A guess has none.
    pub fn causes(&self, lit: Lit) -> &[Lit] {
        &self.by_var[&lit.var()].causes
    }

    /// The literals to show in place of `causes`: those of level 0 are left out, and a struck
    /// candidate is replaced by the one literal that struck it, unless it is among `keep`.
    pub fn shown(&self, causes: &[Lit], keep: &[Lit], encoder: &Encoder) -> Vec<Lit> {
        let mut shown = Vec::new();
        for &cause in causes {
            if self.level(cause) == 0 {
                continue;
            }
            let is_struck = !cause.is_positive() && encoder.meaning(cause.var()).is_some();
            let lit = match *self.causes(cause) {
                [striker] if is_struck && !keep.contains(&cause) => striker,
                _ => cause,
            };
            if !shown.contains(&lit) {
                shown.push(lit);
            }
        }
        shown
    }
}

/// Builds the graph of a conflict. Call it before the backjump.
///
/// `replay` holds our copy of the solver's trail and guesses. `conflict_causes` are the true
/// literals that made the conflict. The `learned` clause starts with the negation of the UIP, and
/// the backjump keeps `kept` guesses.
pub fn implication_graph(
    replay: &Replay,
    reasons: &Reasons,
    conflict_causes: &[Lit],
    learned: &[Lit],
    kept: usize,
) -> ImplicationGraph {
    let builder = Builder {
        replay,
        reasons,
        cut: negated(learned),
    };
    let guess_label = |&position: &usize| builder.label(replay.trail[position]);
    let narrator = &replay.narrated.narrator;
    ImplicationGraph {
        nodes: builder.nodes(conflict_causes),
        guesses: replay.guesses.iter().map(guess_label).collect(),
        kept,
        learned: narrator.implication(learned),
        asserted: narrator.literal(learned[0]),
    }
}

pub fn negated(lits: &[Lit]) -> Vec<Lit> {
    lits.iter().map(|&lit| !lit).collect()
}

struct Builder<'b, 'a, 'r> {
    replay: &'b Replay<'a, 'r>,
    reasons: &'b Reasons,
    /// The true literals that the learned clause negates, with the UIP first.
    cut: Vec<Lit>,
}

impl Builder<'_, '_, '_> {
    fn nodes(&self, conflict_causes: &[Lit]) -> Vec<Node> {
        let conflict_causes = self.drawn(conflict_causes);
        let lits = self.walk_back(conflict_causes.clone());

        let position_of: HashMap<Lit, usize> = lits.iter().copied().zip(0..).collect();
        let positions = |causes: BTreeSet<Lit>| causes.iter().map(|lit| position_of[lit]).collect();
        let mut nodes = Vec::new();
        for lit in lits {
            nodes.push(Node {
                label: self.label(lit),
                words: self.replay.narrated.narrator.literal(lit),
                level: self.reasons.level(lit),
                role: self.role(lit),
                causes: positions(self.drawn_causes_of(lit)),
            });
        }
        nodes.push(Node {
            label: "conflict".into(),
            words: "the conflict".into(),
            level: self.replay.guesses.len(),
            role: Role::Conflict,
            causes: positions(conflict_causes),
        });
        nodes
    }

    /// The wanted literals and all that led to them from the cut, in the order that they were set.
    /// A literal's causes were set before it, so one pass backwards finds them all.
    fn walk_back(&self, mut wanted: BTreeSet<Lit>) -> Vec<Lit> {
        let mut lits = Vec::new();
        for &lit in self.replay.trail.iter().rev() {
            if wanted.remove(&lit) {
                wanted.extend(self.drawn_causes_of(lit));
                lits.push(lit);
            }
        }
        lits.reverse();
        lits
    }

    fn drawn_causes_of(&self, lit: Lit) -> BTreeSet<Lit> {
        if self.cut.contains(&lit) {
            BTreeSet::new()
        } else {
            self.drawn(self.reasons.causes(lit))
        }
    }

    fn drawn(&self, causes: &[Lit]) -> BTreeSet<Lit> {
        BTreeSet::from_iter(self.reasons.shown(causes, &self.cut, self.replay.encoder))
    }

    fn role(&self, lit: Lit) -> Role {
        if lit == self.cut[0] {
            Role::Uip
        } else if self.cut.contains(&lit) {
            Role::Blamed
        } else {
            Role::Implied
        }
    }

    /// A candidate is labelled like "r1c2=5" or "r1c2≠5", and any other variable by its number.
    fn label(&self, lit: Lit) -> String {
        let var = lit.var();
        match self.replay.encoder.meaning(var) {
            Some((cell, digit)) if lit.is_positive() => format!("{cell}={digit}"),
            Some((cell, digit)) => format!("{cell}≠{digit}"),
            None if lit.is_positive() => format!("x{var}"),
            None => format!("¬x{var}"),
        }
    }
}
