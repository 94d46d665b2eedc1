//! Drawing up a conflict's implication graph from the trail and its reasons.

use std::collections::{BTreeSet, HashMap};

use super::graph::{ImplicationGraph, Node, Role};
use super::replay::Replay;
use crate::sat::cnf::{Lit, Var};

/// By variable: the guesses that were in force when it was last set, and the true literals that forced it.
pub type Reasons = HashMap<Var, (usize, Vec<Lit>)>;

impl ImplicationGraph {
    /// Before the backjump. `clash` is the true literals that made the conflict, and `learned` starts with the
    /// UIP's negation.
    pub(super) fn new(
        replay: &Replay,
        reasons: &Reasons,
        clash: &[Lit],
        learned: &[Lit],
        kept: usize,
    ) -> Self {
        let (narrator, reason) = (&replay.narrated.narrator, |lit: Lit| &reasons[&lit.var()]);
        let is_cut_off = |lit: Lit| learned.contains(&!lit);
        // A struck candidate is drawn as the digit that struck it, which halves the graph.
        let drawn_as = |lit: Lit| match reason(lit).1[..] {
            [digit]
                if !lit.is_positive()
                    && !is_cut_off(lit)
                    && replay.encoder.meaning(lit.var()).is_some() =>
            {
                digit
            }
            _ => lit,
        };
        let drawn = |causes: &[Lit]| -> BTreeSet<Lit> {
            causes
                .iter()
                .copied()
                .filter(|&lit| reason(lit).0 > 0)
                .map(drawn_as)
                .collect()
        };
        let causes_of = |lit: Lit| drawn(if is_cut_off(lit) { &[] } else { &reason(lit).1 });
        let (mut wanted, mut lits) = (drawn(clash), Vec::new());
        for &lit in replay.trail.iter().rev() {
            if wanted.remove(&lit) {
                wanted.extend(causes_of(lit));
                lits.push(lit);
            }
        }
        lits.reverse();

        let position_of: HashMap<Lit, usize> = lits.iter().copied().zip(0..).collect();
        let positions = |causes: BTreeSet<Lit>| causes.iter().map(|lit| position_of[lit]).collect();
        let label = |lit: Lit| match replay.encoder.meaning(lit.var()) {
            Some((cell, digit)) => {
                format!("{cell}{}{digit}", if lit.is_positive() { '=' } else { '≠' })
            }
            None => format!("{}x{}", if lit.is_positive() { "" } else { "¬" }, lit.var()),
        };
        let node = |&lit: &Lit| Node {
            label: label(lit),
            words: narrator.literal(lit),
            level: reason(lit).0,
            role: match learned.iter().position(|&negation| negation == !lit) {
                Some(0) => Role::Uip,
                Some(_) => Role::Blamed,
                None => Role::Implied,
            },
            causes: positions(causes_of(lit)),
        };
        let conflict = Node {
            label: "conflict".into(),
            words: "the conflict".into(),
            level: replay.guesses.len(),
            role: Role::Conflict,
            causes: positions(drawn(clash)),
        };
        Self {
            nodes: lits.iter().map(node).chain([conflict]).collect(),
            guesses: replay
                .guesses
                .iter()
                .map(|&start| label(replay.trail[start]))
                .collect(),
            kept,
            learned: narrator.implication(learned),
            asserted: narrator.literal(learned[0]),
        }
    }
}
