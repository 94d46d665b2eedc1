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
//! We draw only the part from the cut to the conflict, so d is left out. `history.rs` finds it.
//!
//! Two more things are left out, to keep the graph small enough to read:
//!
//! - A literal of level 0 needs no guess, so it is to blame for nothing.
//! - A struck candidate is drawn as the digit that struck it. Write r1c2 for the cell in row 1 and
//!   column 2. If r1c1=5 forces r1c2≠5, and that helps to force r1c2=7, then the edge runs straight
//!   from r1c1=5 to r1c2=7. This halves the graph.

use std::collections::{BTreeSet, HashMap};

use super::graph::{ImplicationGraph, Node, Role};
use super::history::negated;
use super::replay::Replay;
use crate::sat::cnf::Lit;

/// The literals to show in place of `causes`: those of level 0 are left out, and a struck
/// candidate is replaced by the one literal that struck it, unless it is among `keep`.
pub fn shown_causes(replay: &Replay, causes: &[Lit], keep: &[Lit]) -> Vec<Lit> {
    let mut shown = Vec::new();
    for cause in replay.history.above_level_0(causes) {
        let is_struck = !cause.is_positive() && replay.encoder.meaning(cause.var()).is_some();
        let lit = match *replay.history.causes(cause) {
            [striker] if is_struck && !keep.contains(&cause) => striker,
            _ => cause,
        };
        if !shown.contains(&lit) {
            shown.push(lit);
        }
    }
    shown
}

/// Builds the graph of a conflict. Call it before the backjump.
///
/// `replay` holds our copy of the solver's trail and guesses. `conflict_causes` are the true
/// literals that made the conflict. The `learned` clause starts with the negation of the UIP, and
/// the backjump keeps `kept` guesses.
pub fn implication_graph(
    replay: &Replay,
    conflict_causes: &[Lit],
    learned: &[Lit],
    kept: usize,
) -> ImplicationGraph {
    let builder = Builder {
        replay,
        cut: negated(learned),
    };
    let guess_label = |guess| builder.label(guess);
    let narrator = &replay.narrated.narrator;
    ImplicationGraph {
        nodes: builder.nodes(conflict_causes),
        guesses: replay.history.guesses().map(guess_label).collect(),
        kept,
        learned: narrator.implication(learned),
        asserted: narrator.literal(learned[0]),
    }
}

struct Builder<'b, 'a, 'r> {
    replay: &'b Replay<'a, 'r>,
    /// The true literals that the learned clause negates, with the UIP first.
    cut: Vec<Lit>,
}

impl Builder<'_, '_, '_> {
    fn nodes(&self, conflict_causes: &[Lit]) -> Vec<Node> {
        let conflict_causes = self.drawn(conflict_causes);
        let history = &self.replay.history;
        let mut lits = history.walk_back(conflict_causes.clone(), |lit| self.drawn_causes_of(lit));
        lits.reverse();

        let position_of: HashMap<Lit, usize> = lits.iter().copied().zip(0..).collect();
        let positions = |causes: BTreeSet<Lit>| causes.iter().map(|lit| position_of[lit]).collect();
        let mut nodes = Vec::new();
        for lit in lits {
            nodes.push(Node {
                label: self.label(lit),
                words: self.replay.narrated.narrator.literal(lit),
                level: history.level_of(lit),
                role: self.role(lit),
                causes: positions(self.drawn_causes_of(lit)),
            });
        }
        nodes.push(Node {
            label: "conflict".into(),
            words: "the conflict".into(),
            level: history.level(),
            role: Role::Conflict,
            causes: positions(conflict_causes),
        });
        nodes
    }

    fn drawn_causes_of(&self, lit: Lit) -> BTreeSet<Lit> {
        if self.cut.contains(&lit) {
            BTreeSet::new()
        } else {
            self.drawn(self.replay.history.causes(lit))
        }
    }

    fn drawn(&self, causes: &[Lit]) -> BTreeSet<Lit> {
        BTreeSet::from_iter(shown_causes(self.replay, causes, &self.cut))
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
