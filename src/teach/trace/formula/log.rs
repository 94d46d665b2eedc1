//! The steps of a formula's trace so far, and the ones that both solvers take.
//!
//! A solver works on the [`Compact`] formula, and the reader knows only the file. So the log takes
//! compact literals, and writes each step down in the file's numbers and names.

use std::collections::{HashMap, VecDeque};

use super::steps::{Clause, Literals, Place, Step, StepKind, WatchMove};
use crate::base::search::{Alarm, GaveUp, Observer};
use crate::formats::text::Cnf;
use crate::sat::cnf::{Compact, Conflict, Lit, PropagationStep, Var};
use crate::sat::dpll;
use crate::teach::trace::history::History;

/// A trace is cut once it holds this many literals and watch moves, to keep it within memory.
pub const MOST_ENTRIES: usize = 5_000_000;

/// Why a log takes no more steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    TooManySteps,
    TooManyEntries,
    GaveUp(GaveUp),
}

/// Clauses go by their *position* here, from 0. The learned ones follow the file's.
pub struct Log<'a> {
    cnf: &'a Cnf,
    compact: &'a Compact,
    learned: Vec<Vec<Lit>>,
    pub history: History,
    /// The clause that last forced each variable.
    reasons: HashMap<Var, usize>,
    /// The decisions that the caller asked for, and that have not had their turn.
    pub wanted: VecDeque<Lit>,
    pub steps: Vec<Step>,
    pub first_watches: Vec<Option<[Lit; 2]>>,
    /// How many steps may follow the start.
    limit: usize,
    entries: usize,
    alarm: Alarm,
    pub stop: Option<Stop>,
}

impl<'a> Log<'a> {
    pub fn new(cnf: &'a Cnf, compact: &'a Compact, limit: usize, alarm: Alarm) -> Self {
        let mut log = Self {
            cnf,
            compact,
            learned: Vec::new(),
            history: History::default(),
            reasons: HashMap::new(),
            wanted: VecDeque::new(),
            steps: Vec::new(),
            first_watches: vec![None; compact.formula.len()],
            limit,
            entries: 0,
            alarm,
            stop: None,
        };
        log.push(log.step(StepKind::Start, "no variable has a value yet".into(), None));
        log
    }

    /// Whether another step may be taken. If not, the log stops for good, so that its history stays
    /// as the last step left it.
    pub fn admit_step(&mut self) -> bool {
        const WORK_PER_STEP: usize = 256;
        if self.stop.is_some() {
            return false;
        }
        if self.steps.len() > self.limit {
            self.stop = Some(Stop::TooManySteps);
        } else if self.entries > MOST_ENTRIES {
            self.stop = Some(Stop::TooManyEntries);
        } else if let Err(reason) = self.alarm.work(WORK_PER_STEP) {
            self.stop = Some(Stop::GaveUp(reason));
        }
        self.stop.is_none()
    }

    /// Makes the next step, at the current level.
    pub fn step(&self, kind: StepKind, text: String, lit: Option<Lit>) -> Step {
        Step {
            step: self.steps.len(),
            kind,
            text,
            level: self.history.level(),
            literal: lit.map(|lit| self.original(lit)),
            name: lit.map(|lit| self.word(lit)),
            clause: None,
            derived: None,
            watches: Vec::new(),
        }
    }

    pub fn push(&mut self, step: Step) {
        let clause = step.clause.iter().map(|clause| &clause.literals);
        for literals in clause.chain(&step.derived) {
            self.entries += literals.literals.len();
        }
        self.steps.push(step);
    }

    pub fn push_with_clause(&mut self, mut step: Step, clause: Clause) {
        step.clause = Some(clause);
        self.push(step);
    }

    fn original(&self, lit: Lit) -> Lit {
        self.compact.renumbering.original(lit)
    }

    pub fn word(&self, lit: Lit) -> String {
        self.cnf.word(self.original(lit))
    }

    pub fn named(&self, lits: &[Lit]) -> Literals {
        let originals = lits.iter().map(|&lit| self.original(lit));
        Literals::new(self.cnf, originals.collect())
    }

    pub fn lits_of(&self, position: usize) -> &[Lit] {
        match position.checked_sub(self.compact.formula.len()) {
            Some(among_learned) => &self.learned[among_learned],
            None => self.compact.formula.clause(position),
        }
    }

    pub fn clause(&self, position: usize) -> Clause {
        Clause {
            place: Place::new(self.cnf, position + 1),
            literals: self.named(self.lits_of(position)),
        }
    }

    /// The clause that forced a true literal.
    pub fn reason(&self, lit: Lit) -> Clause {
        self.clause(self.reasons[&lit.var()])
    }

    /// Keeps a learned clause, and returns its position.
    pub fn add_learned(&mut self, clause: &[Lit]) -> usize {
        self.learned.push(clause.to_vec());
        self.first_watches.push(None);
        self.first_watches.len() - 1
    }

    pub fn watch(&mut self, position: usize, watched: [Lit; 2]) {
        self.first_watches[position] = Some(watched.map(|lit| self.original(lit)));
    }

    /// A moving watch is no step of its own. It joins the last one, whose values it saw.
    pub fn move_watch(&mut self, position: usize, [other, to]: [Lit; 2], from: Lit) {
        let moved = WatchMove {
            clause: position + 1,
            from: self.original(from),
            to: self.original(to),
            other: self.original(other),
        };
        let last = self.steps.last_mut().expect("a log begins with the start");
        last.watches.push(moved);
        self.entries += 1;
    }

    pub fn decide(&mut self, lit: Lit) {
        if !self.admit_step() {
            return;
        }
        let mut text = format!("decide {}", self.word(lit));
        // The solver passes over the wanted decisions that have a value, and makes the next.
        while let Some(wanted) = self.wanted.pop_front() {
            let Some(value) = self.history.value(wanted) else {
                break;
            };
            text += &format!(
                "; {} is passed over, as it is {value} already",
                self.word(wanted)
            );
        }
        self.history.guess(lit);
        self.push(self.step(StepKind::Decide, text, Some(lit)));
    }

    pub fn assume(&mut self, lit: Lit) {
        if !self.admit_step() {
            return;
        }
        let word = self.word(lit);
        let (kind, text) = match self.history.value(lit) {
            None => {
                self.history.guess(lit);
                (StepKind::Assume, format!("assume {word}"))
            }
            Some(true) => (
                StepKind::Assume,
                format!("assume {word}, which is true already"),
            ),
            Some(false) => {
                let how = match self.reasons.get(&lit.var()) {
                    Some(&position) => format!("forced by {}", self.clause(position)),
                    None => "assumed".into(),
                };
                let opposite = self.word(!lit);
                let text = format!("conflict: {word} cannot be assumed, as {opposite} is {how}");
                (StepKind::Conflict, text)
            }
        };
        self.push(self.step(kind, text, Some(lit)));
    }

    pub fn force(&mut self, position: usize, lit: Lit) {
        if !self.admit_step() {
            return;
        }
        let lits = self.lits_of(position).to_vec();
        self.history.force(lit, &lits);
        self.reasons.insert(lit.var(), position);
        let clause = self.clause(position);
        let text = format!("{} is forced by {clause}", self.word(lit));
        self.push_with_clause(self.step(StepKind::Forced, text, Some(lit)), clause);
    }

    pub fn conflict(&mut self, position: usize) {
        if !self.admit_step() {
            return;
        }
        let clause = self.clause(position);
        let text = format!("conflict in {clause}");
        self.push_with_clause(self.step(StepKind::Conflict, text, None), clause);
    }

    fn flip(&mut self, guess: Lit) {
        if !self.admit_step() {
            return;
        }
        self.history.flip(guess);
        let text = format!(
            "undo the decision {}, so {}",
            self.word(guess),
            self.word(!guess)
        );
        self.push(self.step(StepKind::Flip, text, Some(!guess)));
    }
}

/// `dpll` and its propagator name each clause by its position, so their steps need no translating.
impl Observer<dpll::Step> for Log<'_> {
    fn see(&mut self, step: impl FnOnce() -> dpll::Step) {
        if self.stop.is_some() {
            return;
        }
        match step() {
            dpll::Step::Guess(lit) => self.decide(lit),
            dpll::Step::Propagation(step) => match step {
                PropagationStep::Watch(position, watched) => self.watch(position, watched),
                PropagationStep::MoveWatch(position, watched, from) => {
                    self.move_watch(position, watched, from)
                }
                PropagationStep::Forced(position, lit) => self.force(position, lit),
            },
            dpll::Step::Conflict(Conflict(Some(position))) => self.conflict(position),
            // That is an assumption which is false already, and `assume` has said so.
            dpll::Step::Conflict(Conflict(None)) => {}
            dpll::Step::Flip(guess) => self.flip(guess),
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.stop.is_some()
    }
}
