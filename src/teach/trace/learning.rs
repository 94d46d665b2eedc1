//! A replay of `cdcl`, which also says where each learned clause comes from.

use std::collections::{HashMap, HashSet};

use super::frame::{Frame, Move};
use super::graph::ImplicationGraph;
use super::implication::Reasons;
use super::replay::Replay;
use crate::base::search::{Alarm, GaveUp, Observer};
use crate::sat::cdcl;
use crate::sat::cnf::Lit;

pub struct Learning<'a, 'r> {
    replay: Replay<'a, 'r>,
    /// The position of each of the formula's clauses.
    positions: HashMap<Vec<Lit>, usize>,
    graph: Reasons,
    /// The true literals that made the last conflict.
    clash: Vec<Lit>,
}

fn negated(lits: &[Lit]) -> Vec<Lit> {
    lits.iter().map(|&lit| !lit).collect()
}

fn sorted(clause: &[Lit]) -> Vec<Lit> {
    let mut lits = clause.to_vec();
    lits.sort_unstable();
    lits
}

impl<'a, 'r> Learning<'a, 'r> {
    pub fn new(replay: Replay<'a, 'r>, alarm: &Alarm) -> Result<Self, GaveUp> {
        let position = |(index, clause)| {
            let in_time = if index % 65_536 == 0 {
                alarm.check()
            } else {
                Ok(())
            };
            in_time.map(|()| (sorted(clause), index))
        };
        let positions = replay
            .narrated
            .formula
            .clauses()
            .enumerate()
            .map(position)
            .collect::<Result<_, _>>()?;
        Ok(Self {
            replay,
            positions,
            graph: HashMap::new(),
            clash: Vec::new(),
        })
    }

    fn level(&self, lit: Lit) -> usize {
        self.graph[&lit.var()].0
    }

    /// Without what needed no guess, and with each struck candidate replaced by the digit that struck it.
    fn in_digits(&self, causes: &[Lit], point: Lit) -> Vec<Lit> {
        let mut digits = Vec::new();
        for mut lit in causes.iter().copied().filter(|&lit| self.level(lit) > 0) {
            let is_struck = !lit.is_positive() && self.replay.encoder.meaning(lit.var()).is_some();
            if let (&[digit], true) = (&self.graph[&lit.var()].1[..], is_struck && lit != point) {
                lit = digit;
            }
            digits.extend(Some(lit).filter(|lit| !digits.contains(lit)));
        }
        digits
    }

    /// Walks the implication graph back from the conflict, to the point where its paths meet.
    fn derive(&mut self, point: Lit) {
        let (narrator, level) = (&self.replay.narrated.narrator, self.replay.guesses.len());
        let since_the_point = self
            .replay
            .trail
            .iter()
            .rev()
            .take_while(|&&lit| lit != point);
        let (mut involved, mut frames) = (HashSet::new(), Vec::new());
        // `None` stands for the conflict itself.
        for effect in [None].into_iter().chain(since_the_point.copied().map(Some)) {
            if effect.is_none_or(|lit| involved.contains(&lit)) {
                let causes = self.in_digits(
                    effect.map_or(&self.clash, |lit| &self.graph[&lit.var()].1),
                    point,
                );
                let listed = Vec::from_iter(
                    causes
                        .iter()
                        .map(|&lit| format!("{} @{}", narrator.literal(lit), self.level(lit))),
                );
                let effect = effect.map_or("the conflict".into(), |lit| narrator.literal(lit));
                frames.push(self.replay.frame(
                    Move::Cause,
                    format!("why: {effect}, from {}", listed.join(", ")),
                    &causes,
                    None,
                ));
                involved.extend(causes);
            }
        }
        let text = format!(
            "why: all of that @{level} comes from {}, the first UIP",
            narrator.literal(point)
        );
        frames.push(self.replay.frame(Move::Cause, text, &[point], None));
        frames.into_iter().for_each(|frame| self.replay.show(frame));
    }

    /// The solver leaves out of the formula's clauses the literals that were false from the start.
    fn origin(&self, clause: &[Lit]) -> Option<usize> {
        let Replay {
            narrated,
            trail,
            guesses,
            ..
        } = &self.replay;
        let is_shortened_from = |whole: &[Lit]| {
            let fixed = &trail[..guesses.first().copied().unwrap_or(trail.len())];
            clause.iter().all(|lit| whole.contains(lit))
                && whole
                    .iter()
                    .all(|&lit| clause.contains(&lit) || fixed.contains(&!lit))
        };
        self.positions
            .get(&sorted(clause))
            .copied()
            .or_else(|| narrated.formula.clauses().position(is_shortened_from))
    }
}

impl Observer<cdcl::Step> for Learning<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> cdcl::Step) {
        let frame = match step() {
            _ if self.has_seen_enough() => None,
            cdcl::Step::Decide(lit) => {
                self.graph
                    .insert(lit.var(), (self.replay.guesses.len() + 1, Vec::new()));
                Some(self.replay.guess(lit))
            }
            cdcl::Step::Forced(clause) => {
                self.graph.insert(
                    clause[0].var(),
                    (self.replay.guesses.len(), negated(&clause[1..])),
                );
                let index = self.origin(&clause);
                self.replay.force(clause[0], &clause, index)
            }
            cdcl::Step::Conflict(clause) => {
                self.clash = negated(&clause);
                Some(self.replay.conflict(&clause, self.origin(&clause)))
            }
            cdcl::Step::Learn(clause, level) => {
                self.derive(!clause[0]);
                let (undone, words) = (
                    self.replay.guesses.len() - level,
                    self.replay.narrated.narrator.implication(&clause),
                );
                let graph =
                    ImplicationGraph::new(&self.replay, &self.graph, &self.clash, &clause, level);
                self.replay.keep_guesses(level);
                let text = format!(
                    "learn: {words}; and undo {undone} {}",
                    if undone == 1 { "guess" } else { "guesses" }
                );
                Some(Frame {
                    graph: Some(Box::new(graph)),
                    ..self.replay.learned(text, &clause)
                })
            }
            cdcl::Step::Restart => {
                self.replay.keep_guesses(0);
                Some(
                    self.replay
                        .frame(Move::Undo, "restart: undo every guess".into(), &[], None),
                )
            }
            cdcl::Step::Forget(_) => None,
        };
        frame.into_iter().for_each(|frame| self.replay.show(frame));
    }

    fn has_seen_enough(&self) -> bool {
        self.replay.recorder.is_cut
    }
}
