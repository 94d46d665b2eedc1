//! The steps from a conflict to the clause that `cdcl` has learned from it.
//!
//! The solver reports the false clause, the reason for each literal, and what it learns. Resolving
//! the false clause with those reasons, latest first, leads to the textbook's clause, which has the
//! first unique implication point (UIP) as its only literal of the last level. The solver may learn
//! a shorter one, and then a step says why each literal could go. In the example of
//! `sat/cdcl/analyze.rs`, where a forces b:
//!
//! ```text
//! conflict                      ¬f ∨ ¬g
//! resolve with ¬b ∨ ¬e ∨ g      ¬f ∨ ¬b ∨ ¬e
//! resolve with ¬a ∨ ¬e ∨ f      ¬b ∨ ¬e ∨ ¬a      e is the first UIP.
//! shorten                       ¬e ∨ ¬a           b follows from a.
//! ```
//!
//! **Invariant.** After each step, the derived clause follows from the formula, and is false.

use std::collections::HashSet;

use super::log::Log;
use super::steps::{Step, StepKind};
use crate::sat::cnf::Lit;
use crate::teach::trace::history::negated;

/// Logs the steps. `conflict` is the false clause, and `learned` starts with the negated UIP.
pub fn derive(log: &mut Log, conflict: &[Lit], learned: &[Lit]) {
    let mut derivation = Derivation {
        blamed: log.history.above_level_0(&negated(conflict)),
        has_left_out: conflict.iter().any(|&lit| log.history.level_of(lit) == 0),
        log,
    };
    let uip = !learned[0];
    derivation.resolve_back_to(uip);
    derivation.announce(uip);
    derivation.shorten_to(&HashSet::from_iter(negated(learned)));
}

struct Derivation<'l, 'a> {
    log: &'l mut Log<'a>,
    /// True literals that cannot all hold. The derived clause is their negations.
    blamed: Vec<Lit>,
    /// A literal of level 0 has been left out of the clause, and no step has said so yet.
    has_left_out: bool,
}

impl Derivation<'_, '_> {
    fn resolve_back_to(&mut self, uip: Lit) {
        let history = &self.log.history;
        let causes_of = |lit| history.causes(lit).to_vec();
        for lit in history.back_to_uip(&self.blamed, uip, causes_of) {
            if !self.log.admit_step() {
                return;
            }
            let all_causes = self.log.history.causes(lit);
            let causes = self.log.history.above_level_0(all_causes);
            self.has_left_out |= causes.len() < all_causes.len();
            self.replace(lit, &causes);

            let reason = self.log.reason(lit);
            let text = format!(
                "resolve on {} with {}, which gives",
                self.log.word(lit),
                reason.place
            );
            let step = self.step(StepKind::Resolve, &text, lit);
            self.log.push_with_clause(step, reason);
        }
    }

    fn announce(&mut self, uip: Lit) {
        if !self.log.admit_step() {
            return;
        }
        let text = format!(
            "{} is the first UIP: only {} is of level {} in the clause",
            self.log.word(uip),
            self.log.word(!uip),
            self.log.history.level()
        );
        let step = self.step(StepKind::FirstUip, &text, uip);
        self.log.push(step);
    }

    /// Replaces each literal that is not in the solver's `cut` by those of the cut that led to it.
    fn shorten_to(&mut self, cut: &HashSet<Lit>) {
        for lit in self.blamed.clone() {
            if cut.contains(&lit) || !self.log.admit_step() {
                continue;
            }
            let history = &self.log.history;
            let causes_of = |lit| match cut.contains(&lit) {
                true => Vec::new(),
                false => history.above_level_0(history.causes(lit)),
            };
            let mut sources = history.walk_back([lit], causes_of);
            sources.retain(|source| cut.contains(source));
            self.replace(lit, &sources);

            let text = format!(
                "shorten: take out {}, as {} follows from {}; that gives",
                self.log.word(!lit),
                self.log.word(lit),
                self.log.named(&sources).joined(" and ")
            );
            let step = self.step(StepKind::Shorten, &text, !lit);
            self.log.push(step);
        }
    }

    /// Blames some literals in place of one that follows from them.
    fn replace(&mut self, lit: Lit, causes: &[Lit]) {
        self.blamed.retain(|&other| other != lit);
        let known: HashSet<Lit> = self.blamed.iter().copied().collect();
        self.blamed
            .extend(causes.iter().filter(|cause| !known.contains(cause)));
    }

    /// Makes a step whose text goes on with the derived clause.
    fn step(&mut self, kind: StepKind, start: &str, lit: Lit) -> Step {
        let derived = self.log.named(&negated(&self.blamed));
        let mut text = format!("{start} {}", derived.as_clause());
        if std::mem::take(&mut self.has_left_out) {
            text += " (without what is false at level 0)";
        }
        let mut step = self.log.step(kind, text, Some(lit));
        step.derived = Some(derived);
        step
    }
}
