//! A SAT solver's steps, replayed on the grid.
//!
//! A solver reports literals and clauses. A [`History`] follows its trail, and we read each cell's
//! digit and candidates from that. A clause is quoted as the rule that it states.

use super::frame::{CellState, Frame, Move, Recorder};
use super::history::History;
use crate::base::search::{GaveUp, Meter, Observer};
use crate::encode::{Encoder, NarratedFormula, Origin};
use crate::puzzle::{Cell, Digit, DigitSet, PerCell};
use crate::sat::cnf::{Conflict, Lit, Model, PropagationStep};
use crate::sat::{dpll, learned_clauses};

/// A copy of a SAT solver's state, which turns its steps into frames.
pub struct Replay<'a, 'r> {
    pub encoder: &'a Encoder,
    pub narrated: &'a NarratedFormula<'a>,
    pub recorder: &'a mut Recorder<'r>,
    pub history: History,
}

impl<'a, 'r> Replay<'a, 'r> {
    pub fn new(
        encoder: &'a Encoder,
        narrated: &'a NarratedFormula<'a>,
        recorder: &'a mut Recorder<'r>,
    ) -> Self {
        Self {
            encoder,
            narrated,
            recorder,
            history: History::default(),
        }
    }

    /// Makes a frame at the current depth, about the cells of these literals.
    pub fn frame(&self, kind: Move, text: String, about: &[Lit], clause: Option<&[Lit]>) -> Frame {
        let cell_of = |lit: &Lit| self.encoder.cell_of(lit.var());
        let subjects = about.iter().filter_map(cell_of).collect();
        let mut frame = Frame::new(kind, text, self.history.level(), subjects);
        frame.clause = clause.map(as_dimacs);
        frame
    }

    /// Makes the frame for a learned clause.
    pub fn learned(&self, text: String, clause: &[Lit]) -> Frame {
        let mut frame = self.frame(Move::Learned, text, clause, Some(clause));
        for lit in clause {
            if let Some((cell, digit)) = self.encoder.meaning(lit.var()) {
                frame.literals.push((cell, digit, lit.is_positive()));
            }
        }
        frame
    }

    /// Sets a guessed literal, and returns its frame.
    pub fn guess(&mut self, lit: Lit) -> Frame {
        let text = format!("guess {}", self.narrated.narrator.literal(lit));
        let frame = self.frame(Move::Guess, text, &[lit], None);
        self.history.guess(lit);
        frame
    }

    /// Sets a literal that a clause forces. `index` is the clause's position in the formula, or
    /// `None` if it was learned.
    ///
    /// Most literals that the formula forces only strike out a candidate. Those get no frame of
    /// their own, and show in the candidates of the next. Nor do the givens get one.
    pub fn force(&mut self, lit: Lit, clause: &[Lit], index: Option<usize>) -> Option<Frame> {
        self.history.force(lit, clause);
        if let Some(index) = index {
            let is_a_given = || matches!(self.narrated.origin(index), Origin::Given(..));
            if !self.places_a_digit(lit) || is_a_given() {
                return None;
            }
        }
        let literal = self.narrated.narrator.literal(lit);
        let rule = self.quoted(clause, index);
        let text = format!("{literal}: the last way to keep {rule}");
        Some(self.frame(Move::Forced, text, &[lit], Some(clause)))
    }

    /// Whether a literal puts a digit in a cell, or a part of one, as a bit of a binary number does.
    fn places_a_digit(&self, lit: Lit) -> bool {
        let is_about_a_cell = self.encoder.cell_of(lit.var()).is_some();
        let only_strikes = !lit.is_positive() && self.encoder.meaning(lit.var()).is_some();
        is_about_a_cell && !only_strikes
    }

    /// Makes the frame for a clause that has become false. `index` is as for [`Self::force`].
    pub fn conflict(&self, clause: &[Lit], index: Option<usize>) -> Frame {
        let text = format!("conflict: {} is false", self.quoted(clause, index));
        self.frame(Move::DeadEnd, text, clause, Some(clause))
    }

    fn quoted(&self, clause: &[Lit], index: Option<usize>) -> String {
        match index {
            Some(index) => format!("\"{}\"", self.narrated.explain(index)),
            None => {
                let implication = self.narrated.narrator.implication(clause);
                format!("the learned \"{implication}\"")
            }
        }
    }

    /// Takes back the last guess, sets its opposite, and returns the frame for that.
    fn flip(&mut self, guess: Lit) -> Frame {
        self.history.flip(guess);
        let opposite = self.narrated.narrator.literal(!guess);
        let text = format!("undo the guess, so {opposite}");
        self.frame(Move::Undo, text, &[guess], None)
    }

    /// Records a frame, with the grid as it now stands.
    pub fn show(&mut self, frame: Frame) {
        let states = self.cell_states();
        self.recorder.record(frame, &|cell| states[cell]);
    }

    /// Reads each cell's digit or candidates from the literals that are set.
    ///
    /// A digit is struck from its peers as soon as it is placed. The solver's queue gets to them
    /// only some steps later, and until then the grid would contradict the words.
    fn cell_states(&self) -> PerCell<CellState> {
        let rules = self.encoder.puzzle().rules();
        let side = rules.side();
        let digits = PerCell::from_fn(side, |cell| self.digit_in(cell));
        let mut placed_by_group = Vec::new();
        for group in rules.groups() {
            let placed = group.cells.iter().filter_map(|&cell| digits[cell]);
            placed_by_group.push(DigitSet::from_iter(placed));
        }
        let is_in_a_peer = |cell, digit| {
            let mut groups = rules.groups_of(cell).iter();
            groups.any(|group| placed_by_group[group.index()].contains(digit))
        };
        PerCell::from_fn(side, |cell| {
            let candidates = Digit::all(side)
                .filter(|&digit| !is_in_a_peer(cell, digit) && !self.is_ruled_out(cell, digit));
            CellState::new(cell, digits[cell], candidates.collect())
        })
    }

    fn digit_in(&self, cell: Cell) -> Option<Digit> {
        let is_true = |lit| self.history.value(lit) == Some(true);
        let given = self.encoder.puzzle().givens().get(cell);
        given.or_else(|| self.encoder.digit_by(cell, is_true))
    }

    /// Whether the formula has no way to put the digit in the cell, or a literal that this would
    /// take is false.
    fn is_ruled_out(&self, cell: Cell, digit: Digit) -> bool {
        let is_false = |&lit: &Lit| self.history.value(lit) == Some(false);
        match self.encoder.conditions(cell, digit) {
            Some(lits) => lits.iter().any(is_false),
            None => true,
        }
    }

    /// Runs varisat, and records each clause that it learns. It does not tell its guesses, so the
    /// grid changes only when it learns a unit clause.
    pub fn learning(&mut self, meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        // One clause more than the limit shows that the trace is cut.
        let allowance = (self.recorder.limit as u64).saturating_add(1);
        let (learned, verdict) = meter.with_allowance(allowance, |meter| {
            learned_clauses(&self.narrated.formula, meter)
        });
        let side = self.encoder.puzzle().rules().side();
        let mut shown = self.recorder.shown.clone();
        for clause in learned {
            if let &[lit] = &clause[..]
                && let Some((cell, digit)) = self.encoder.meaning(lit.var())
            {
                let state = &mut shown[cell.index(side)];
                if lit.is_positive() {
                    *state = CellState::new(cell, Some(digit), DigitSet::EMPTY);
                } else {
                    state.candidates.remove(digit);
                }
            }
            let text = format!("learn: {}", self.narrated.narrator.implication(&clause));
            let frame = self.learned(text, &clause);
            self.recorder.record(frame, &|cell| shown[cell.index(side)]);
        }
        verdict
    }

    /// Makes one of DPLL's steps. Returns its frame, if it gets one.
    fn apply(&mut self, step: dpll::Step) -> Option<Frame> {
        let formula = &self.narrated.formula;
        match step {
            dpll::Step::Guess(lit) => Some(self.guess(lit)),
            dpll::Step::Propagation(PropagationStep::Forced(index, lit)) => {
                self.force(lit, formula.clause(index), Some(index))
            }
            dpll::Step::Propagation(_) => None,
            dpll::Step::Conflict(Conflict(Some(index))) => {
                Some(self.conflict(formula.clause(index), Some(index)))
            }
            dpll::Step::Conflict(Conflict(None)) => {
                Some(self.frame(Move::DeadEnd, "conflict".into(), &[], None))
            }
            dpll::Step::Flip(guess) => Some(self.flip(guess)),
        }
    }
}

impl Observer<dpll::Step> for Replay<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> dpll::Step) {
        if self.recorder.is_cut {
            return;
        }
        if let Some(frame) = self.apply(step()) {
            self.show(frame);
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.recorder.is_cut
    }
}

fn as_dimacs(clause: &[Lit]) -> String {
    let literals = String::from_iter(clause.iter().map(|lit| format!("{lit} ")));
    literals + "0"
}
