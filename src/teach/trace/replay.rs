//! A SAT solver's steps, replayed on the grid.

use super::frame::{CellState, Frame, Move, Recorder};
use crate::base::search::{GaveUp, Meter, Observer};
use crate::encode::{Encoder, NarratedFormula, Origin};
use crate::puzzle::{Cell, Digit, DigitSet, Group, PerCell};
use crate::sat::cnf::{Conflict, Lit, Model};
use crate::sat::{dpll, learned_clauses};

pub struct Replay<'a, 'r> {
    pub encoder: &'a Encoder,
    pub narrated: &'a NarratedFormula<'a>,
    pub recorder: &'a mut Recorder<'r>,
    values: Model,
    /// The literals of `values` in the order that they were set.
    pub trail: Vec<Lit>,
    /// For each guess in force, the length of the trail before it.
    pub guesses: Vec<usize>,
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
            values: Model::default(),
            trail: Vec::new(),
            guesses: Vec::new(),
        }
    }

    pub fn frame(&self, kind: Move, text: String, about: &[Lit], clause: Option<&[Lit]>) -> Frame {
        let subjects = about
            .iter()
            .filter_map(|lit| self.encoder.cell_of(lit.var()))
            .collect();
        let clause = clause.map(|clause| {
            clause
                .iter()
                .map(|lit| format!("{lit} "))
                .collect::<String>()
                + "0"
        });
        Frame {
            clause,
            ..Frame::new(kind, text, self.guesses.len(), subjects)
        }
    }

    pub fn learned(&self, text: String, clause: &[Lit]) -> Frame {
        let literal = |lit: &Lit| {
            self.encoder
                .meaning(lit.var())
                .map(|(cell, digit)| (cell, digit, lit.is_positive()))
        };
        let literals = clause.iter().filter_map(literal).collect();
        Frame {
            literals,
            ..self.frame(Move::Learned, text, clause, Some(clause))
        }
    }

    fn set(&mut self, lit: Lit) {
        self.values.set(lit);
        self.trail.push(lit);
    }

    pub fn guess(&mut self, lit: Lit) -> Frame {
        let frame = self.frame(
            Move::Guess,
            format!("guess {}", self.narrated.narrator.literal(lit)),
            &[lit],
            None,
        );
        self.guesses.push(self.trail.len());
        self.set(lit);
        frame
    }

    /// `index` is the clause's position in the formula, unless it was learned.
    ///
    /// Most literals that propagation sets only strike out a candidate. They get no frame of their
    /// own, and show in the candidates of the next.
    pub fn force(&mut self, lit: Lit, clause: &[Lit], index: Option<usize>) -> Option<Frame> {
        self.set(lit);
        let is_a_digit = self.encoder.cell_of(lit.var()).is_some()
            && (lit.is_positive() || self.encoder.meaning(lit.var()).is_none());
        if index.is_some_and(|index| {
            !is_a_digit || matches!(self.narrated.origin(index), Origin::Given(..))
        }) {
            return None;
        }
        let text = format!(
            "{}: the last way to keep {}",
            self.narrated.narrator.literal(lit),
            self.quoted(clause, index)
        );
        Some(self.frame(Move::Forced, text, &[lit], Some(clause)))
    }

    pub fn conflict(&self, clause: &[Lit], index: Option<usize>) -> Frame {
        self.frame(
            Move::DeadEnd,
            format!("conflict: {} is false", self.quoted(clause, index)),
            clause,
            Some(clause),
        )
    }

    fn quoted(&self, clause: &[Lit], index: Option<usize>) -> String {
        match index {
            Some(index) => format!("\"{}\"", self.narrated.explain(index)),
            None => format!(
                "the learned \"{}\"",
                self.narrated.narrator.implication(clause)
            ),
        }
    }

    pub fn keep_guesses(&mut self, count: usize) {
        if let Some(length) = self.guesses.drain(count.min(self.guesses.len())..).next() {
            self.trail
                .drain(length..)
                .for_each(|lit| self.values.unset(lit.var()));
        }
    }

    /// A digit strikes its peers' candidates in the frame that names it. The solver's queue gets to them only some
    /// steps later, and until then the grid would contradict the words.
    pub fn show(&mut self, frame: Frame) {
        let Self {
            encoder,
            values,
            recorder,
            ..
        } = self;
        let (puzzle, rules) = (encoder.puzzle(), encoder.puzzle().rules());
        let digits = PerCell::from_fn(rules.side(), |cell| {
            puzzle
                .givens()
                .get(cell)
                .or_else(|| encoder.digit_by(cell, |lit| values.value(lit) == Some(true)))
        });
        let placed_in = |group: &Group| {
            group
                .cells
                .iter()
                .filter_map(|&cell| digits[cell])
                .collect()
        };
        let placed: Vec<DigitSet> = rules.groups().iter().map(placed_in).collect();
        let is_possible = |cell: Cell, digit| {
            rules
                .groups_of(cell)
                .iter()
                .all(|group| !placed[group.index()].contains(digit))
                && encoder
                    .conditions(cell, digit)
                    .is_some_and(|lits| lits.iter().all(|&lit| values.value(lit) != Some(false)))
        };
        recorder.record(frame, &|cell| {
            let candidates = Digit::all(rules.side()).filter(|&digit| is_possible(cell, digit));
            CellState::new(cell, digits[cell], candidates.collect())
        });
    }

    /// varisat shows only what it learns, and not its guesses.
    pub fn learning(&mut self, meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        let allowance = (self.recorder.limit as u64).saturating_add(1);
        let (learned, verdict) = meter.with_allowance(allowance, |meter| {
            learned_clauses(&self.narrated.formula, meter)
        });
        let (mut shown, side) = (
            self.recorder.shown.clone(),
            self.encoder.puzzle().rules().side(),
        );
        for clause in learned {
            if let &[lit] = &clause[..]
                && let Some((cell, digit)) = self.encoder.meaning(lit.var())
            {
                let state = &mut shown[cell.index(side)];
                if lit.is_positive() {
                    *state = CellState::new(cell, Some(digit), state.candidates);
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
}

impl Observer<dpll::Step> for Replay<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> dpll::Step) {
        let NarratedFormula {
            formula, narrator, ..
        } = self.narrated;
        let frame = match step() {
            _ if self.recorder.is_cut => None,
            dpll::Step::Guess(lit) => Some(self.guess(lit)),
            dpll::Step::Forced(lit, index) => self.force(lit, formula.clause(index), Some(index)),
            dpll::Step::Conflict(Conflict(None)) => {
                Some(self.frame(Move::DeadEnd, "conflict".into(), &[], None))
            }
            dpll::Step::Conflict(Conflict(Some(index))) => {
                Some(self.conflict(formula.clause(index), Some(index)))
            }
            dpll::Step::Flip(lit) => {
                self.keep_guesses(self.guesses.len() - 1);
                self.set(!lit);
                Some(self.frame(
                    Move::Undo,
                    format!("undo the guess, so {}", narrator.literal(!lit)),
                    &[lit],
                    None,
                ))
            }
        };
        frame.into_iter().for_each(|frame| self.show(frame));
    }

    fn has_seen_enough(&self) -> bool {
        self.recorder.is_cut
    }
}
