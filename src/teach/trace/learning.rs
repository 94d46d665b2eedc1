//! A replay of the `cdcl` solver, which also says where each learned clause comes from.
//!
//! The solver reports each guess, each forced literal with the clause that forced it, each conflict
//! and each learned clause. This observer turns those into frames, and remembers the reasons. When a
//! clause is learned, it follows the reasons back from the conflict, with a frame for each step:
//!
//! ```text
//! why: the conflict, from r3c3 is 5 @3, r5c3 is 5 @3
//! why: r3c3 is 5, from r9c1 is 5 @1, r1c7 is 5 @3
//! why: r5c3 is 5, from r9c1 is 5 @1, r1c7 is 5 @3
//! why: all of that @3 comes from r1c7 is 5, the first UIP
//! ```
//!
//! The number after an @ is a literal's *level*: how many guesses were in force when it was set. The
//! *first UIP*, or unique implication point, is the latest literal through which every path from the
//! last guess to the conflict runs. `sat/cdcl/analyze.rs` shows how the solver finds it.

use std::collections::HashMap;

use super::frame::{Frame, Move};
use super::history::negated;
use super::implication::{implication_graph, shown_causes};
use super::replay::Replay;
use crate::base::search::{Alarm, GaveUp, Observer};
use crate::sat::cdcl::Step;
use crate::sat::cnf::Lit;

pub struct Learning<'a, 'r> {
    replay: Replay<'a, 'r>,
    /// The position of each of the formula's clauses. The keys are sorted, because the solver
    /// reorders the literals of a clause.
    positions: HashMap<Vec<Lit>, usize>,
    /// The true literals that made the last conflict.
    conflict_causes: Vec<Lit>,
}

impl Observer<Step> for Learning<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if self.has_seen_enough() {
            return;
        }
        match step() {
            Step::Decide(lit) => self.show_guess(lit),
            Step::Forced(clause) => self.show_forced(&clause),
            Step::Conflict(clause) => self.show_conflict(&clause),
            Step::Learn(clause, backjump_level) => {
                self.show_derivation(&negated(&clause));
                self.show_learned(&clause, backjump_level);
            }
            Step::Restart => self.show_restart(),
            Step::Load(_) | Step::MoveWatch(..) | Step::Forget(_) => {}
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.replay.recorder.is_cut
    }
}

impl<'a, 'r> Learning<'a, 'r> {
    pub fn new(replay: Replay<'a, 'r>, alarm: &Alarm) -> Result<Self, GaveUp> {
        let mut positions = HashMap::new();
        for (position, clause) in replay.narrated.formula.clauses().enumerate() {
            alarm.work(clause.len())?;
            positions.insert(sorted(clause), position);
        }
        Ok(Self {
            replay,
            positions,
            conflict_causes: Vec::new(),
        })
    }

    /// The number of guesses in force.
    fn level(&self) -> usize {
        self.replay.history.level()
    }

    fn show_guess(&mut self, lit: Lit) {
        let frame = self.replay.guess(lit);
        self.replay.show(frame);
    }

    /// The clause has forced its first literal.
    fn show_forced(&mut self, clause: &[Lit]) {
        let lit = clause[0];
        let position = self.position_in_formula(clause);
        if let Some(frame) = self.replay.force(lit, clause, position) {
            self.replay.show(frame);
        }
    }

    fn show_conflict(&mut self, clause: &[Lit]) {
        self.conflict_causes = negated(clause);
        let position = self.position_in_formula(clause);
        let frame = self.replay.conflict(clause, position);
        self.replay.show(frame);
    }

    /// Walks back along the trail from the conflict to the first UIP, and explains each literal on
    /// the way that had a part in the conflict. The `cut` is the literals that the learned clause
    /// negates, with the UIP first. They are always shown as they are, so that the clause can be read
    /// from these lines.
    fn show_derivation(&mut self, cut: &[Lit]) {
        let uip = cut[0];
        let narrator = &self.replay.narrated.narrator;
        let history = &self.replay.history;
        let shown = |causes: &[Lit]| shown_causes(&self.replay, causes, cut);
        let causes_of = |lit| shown(history.causes(lit));

        let causes = shown(&self.conflict_causes);
        let mut frames = vec![self.cause_frame("the conflict", &causes)];
        for lit in history.back_to_uip(&causes, uip, causes_of) {
            frames.push(self.cause_frame(&narrator.literal(lit), &causes_of(lit)));
        }
        let text = format!(
            "why: all of that @{} comes from {}, the first UIP",
            self.level(),
            narrator.literal(uip)
        );
        frames.push(self.replay.frame(Move::Cause, text, &[uip], None));

        for frame in frames {
            self.replay.show(frame);
        }
    }

    fn cause_frame(&self, effect: &str, causes: &[Lit]) -> Frame {
        let mut listed = Vec::new();
        for &cause in causes {
            let words = self.replay.narrated.narrator.literal(cause);
            listed.push(format!("{words} @{}", self.replay.history.level_of(cause)));
        }
        let text = format!("why: {effect}, from {}", listed.join(", "));
        self.replay.frame(Move::Cause, text, causes, None)
    }

    /// Shows the learned clause and the backjump in one frame, which carries the conflict's graph.
    fn show_learned(&mut self, clause: &[Lit], backjump_level: usize) {
        let graph = implication_graph(&self.replay, &self.conflict_causes, clause, backjump_level);
        let undone = self.level() - backjump_level;
        let noun = if undone == 1 { "guess" } else { "guesses" };
        let text = format!("learn: {}; and undo {undone} {noun}", graph.learned);

        self.replay.history.keep_guesses(backjump_level);
        let mut frame = self.replay.learned(text, clause);
        frame.graph = Some(Box::new(graph));
        self.replay.show(frame);
    }

    fn show_restart(&mut self) {
        self.replay.history.keep_guesses(0);
        let text = "restart: undo every guess".into();
        let frame = self.replay.frame(Move::Undo, text, &[], None);
        self.replay.show(frame);
    }

    /// Finds the clause of the formula that one of the solver's clauses came from. Returns `None`
    /// for a learned clause.
    fn position_in_formula(&self, clause: &[Lit]) -> Option<usize> {
        if let Some(&position) = self.positions.get(&sorted(clause)) {
            return Some(position);
        }
        // When the solver loads a clause, it leaves out the literals that are false from the start.
        let before_any_guess = self.replay.history.before_any_guess();
        let mut originals = self.replay.narrated.formula.clauses();
        originals.position(|original| is_shortened_from(clause, original, before_any_guess))
    }
}

/// Whether `clause` is `original` without some literals that the `facts` make false.
fn is_shortened_from(clause: &[Lit], original: &[Lit], facts: &[Lit]) -> bool {
    let is_kept_or_false = |&lit: &Lit| clause.contains(&lit) || facts.contains(&!lit);
    clause.iter().all(|lit| original.contains(lit)) && original.iter().all(is_kept_or_false)
}

fn sorted(clause: &[Lit]) -> Vec<Lit> {
    let mut lits = clause.to_vec();
    lits.sort_unstable();
    lits
}
