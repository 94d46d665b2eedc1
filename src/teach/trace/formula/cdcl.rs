//! Watching `cdcl` on a formula.
//!
//! That solver does not remember where a clause came from: it reports only the literals, with the
//! two watched ones first. So we keep an index from that form to the clause's position. If a file
//! has one clause twice, the two are told apart by their watches. While those are the same too,
//! either may stand for the other.

use std::collections::BTreeSet;

use super::analysis::derive;
use super::log::Log;
use super::steps::StepKind;
use crate::base::search::Observer;
use crate::sat::cdcl::{CdclOptions, Step};
use crate::sat::cnf::Lit;

pub struct CdclWatcher<'l, 'a> {
    log: &'l mut Log<'a>,
    options: CdclOptions,
    /// The [`key`] and the position of each clause that the solver has.
    index: BTreeSet<(Vec<Lit>, usize)>,
    /// How many of the file's clauses the solver has read.
    loaded: usize,
    /// The clause of the last conflict.
    conflict: usize,
    /// A clause that has just been learned, and is the next to force a literal.
    asserting: Option<usize>,
}

impl Observer<Step> for CdclWatcher<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if self.has_seen_enough() {
            return;
        }
        match step() {
            Step::Load(kept) => self.load(kept),
            Step::Decide(lit) => self.log.decide(lit),
            Step::Forced(clause) => {
                let position = self
                    .asserting
                    .take()
                    .unwrap_or_else(|| self.position_of(&clause));
                self.log.force(position, clause[0]);
            }
            Step::MoveWatch(clause, from) => self.move_watch(&clause, from),
            Step::Conflict(clause) => {
                self.conflict = self.position_of(&clause);
                self.log.conflict(self.conflict);
            }
            Step::Learn(clause, level) => {
                let conflict = self.log.lits_of(self.conflict).to_vec();
                derive(self.log, &conflict, &clause);
                self.learn(&clause);
                self.undo_to(
                    level,
                    StepKind::Backjump,
                    format!("jump back to level {level}"),
                );
            }
            Step::Restart => {
                self.undo_to(0, StepKind::Restart, "restart: undo every decision".into())
            }
            Step::Forget(clause) => self.forget(&clause),
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.log.stop.is_some()
    }
}

impl<'l, 'a> CdclWatcher<'l, 'a> {
    pub fn new(log: &'l mut Log<'a>, options: CdclOptions) -> Self {
        Self {
            log,
            options,
            index: BTreeSet::new(),
            loaded: 0,
            conflict: 0,
            asserting: None,
        }
    }

    fn load(&mut self, kept: Option<Vec<Lit>>) {
        if let Some(clause) = kept {
            self.index.insert((key(&clause), self.loaded));
            self.watch(self.loaded, &clause);
        }
        self.loaded += 1;
    }

    fn watch(&mut self, position: usize, clause: &[Lit]) {
        if let [first, second, ..] = *clause {
            self.log.watch(position, [first, second]);
        }
    }

    fn move_watch(&mut self, clause: &[Lit], from: Lit) {
        let mut before = clause.to_vec();
        let place = before.iter().position(|&lit| lit == from);
        before.swap(1, place.expect("a clause watches its own literals"));
        let position = self.remove(&before);
        self.index.insert((key(clause), position));
        self.log.move_watch(position, [clause[0], clause[1]], from);
    }

    fn learn(&mut self, clause: &[Lit]) {
        if !self.log.admit_step() {
            return;
        }
        let position = self.log.add_learned(clause);
        self.index.insert((key(clause), position));
        self.asserting = Some(position);
        if self.options.learn {
            self.watch(position, clause);
        }
        let learned = self.log.clause(position);
        let step = self
            .log
            .step(StepKind::Learn, format!("add {learned}"), None);
        self.log.push_with_clause(step, learned);
    }

    fn undo_to(&mut self, level: usize, kind: StepKind, text: String) {
        if self.log.admit_step() {
            self.log.history.keep_guesses(level);
            self.log.push(self.log.step(kind, text, None));
        }
    }

    fn forget(&mut self, clause: &[Lit]) {
        if self.log.admit_step() {
            let position = self.remove(clause);
            let forgotten = self.log.clause(position);
            let step = self
                .log
                .step(StepKind::Forget, format!("forget {forgotten}"), None);
            self.log.push_with_clause(step, forgotten);
        }
    }

    fn position_of(&self, clause: &[Lit]) -> usize {
        let key = key(clause);
        let mut matches = self.index.range((key.clone(), 0)..=(key, usize::MAX));
        let (_, position) = matches
            .next()
            .expect("the solver reports each clause that it keeps");
        *position
    }

    /// Takes a clause out of the index, and returns its position.
    fn remove(&mut self, clause: &[Lit]) -> usize {
        let position = self.position_of(clause);
        self.index.remove(&(key(clause), position));
        position
    }
}

/// The watched literals in order, and then the others in order. It changes only when a watch moves.
fn key(clause: &[Lit]) -> Vec<Lit> {
    let mut key = clause.to_vec();
    let (watched, others) = key.split_at_mut(clause.len().min(2));
    watched.sort_unstable();
    others.sort_unstable();
    key
}
