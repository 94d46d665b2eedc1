//! Tracing the solvers that work on clauses.

use super::frame::{CellState, Frame, Move, Recorder};
use crate::cnf::{Conflict, Lit, Model};
use crate::encode::{Encoder, NarratedFormula, Origin};
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Cell, Digit};
use crate::sat::{Backend, dpll, learned_clauses};
use crate::search::{GaveUp, Meter, Observer};
use crate::solve::{Outcome, verify};

pub fn record(
    encoder: &Encoder,
    backend: &Backend,
    meter: &mut Meter,
    recorder: &mut Recorder,
) -> Result<Outcome, Error> {
    let narrated = &NarratedFormula::new(encoder);
    let mut replay = Replay {
        encoder,
        narrated,
        recorder,
        values: Model::default(),
        trail: Vec::new(),
        guesses: Vec::new(),
    };
    let verdict = match backend {
        Backend::Dpll => dpll::solve(&narrated.formula, meter, &mut replay),
        _ => replay.learning(meter),
    };
    Ok(match verdict {
        Ok(Some(model)) => {
            let solution =
                encoder.read_grid(&model).map_err(|error| Error::new(ErrorKind::Internal, error))?;
            verify(encoder.puzzle(), &solution)?;
            Outcome::Solved(solution)
        }
        Ok(None) => Outcome::Unsolvable,
        Err(reason) => Outcome::GaveUp(reason),
    })
}

struct Replay<'a, 'r> {
    encoder: &'a Encoder,
    narrated: &'a NarratedFormula<'a>,
    recorder: &'a mut Recorder<'r>,
    values: Model,
    /// The literals of `values` in the order that they were set.
    trail: Vec<Lit>,
    /// For each guess in force, the length of the trail before it.
    guesses: Vec<usize>,
}

impl Replay<'_, '_> {
    fn frame(&self, kind: Move, text: String, about: &[Lit], clause: Option<&[Lit]>) -> Frame {
        let subjects = about.iter().filter_map(|lit| self.encoder.cell_of(lit.var())).collect();
        let clause =
            clause.map(|clause| clause.iter().map(|lit| format!("{lit} ")).collect::<String>() + "0");
        Frame { clause, ..Frame::new(kind, text, self.guesses.len(), subjects) }
    }

    fn set(&mut self, lit: Lit) {
        self.values.set(lit);
        self.trail.push(lit);
    }

    /// Most literals that propagation sets only strike out a candidate. They get no frame of their
    /// own, and show in the candidates of the next.
    fn apply(&mut self, step: dpll::Step) -> Option<Frame> {
        let NarratedFormula { formula, narrator, .. } = self.narrated;
        Some(match step {
            dpll::Step::Guess(lit) => {
                let frame = self.frame(Move::Guess, format!("guess {}", narrator.literal(lit)), &[lit], None);
                self.guesses.push(self.trail.len());
                self.set(lit);
                frame
            }
            dpll::Step::Forced(lit, index) => {
                self.set(lit);
                let is_a_digit = self.encoder.cell_of(lit.var()).is_some()
                    && (lit.is_positive() || self.encoder.meaning(lit.var()).is_none());
                if !is_a_digit || matches!(self.narrated.origin(index), Origin::Given(..)) {
                    return None;
                }
                let text = format!(
                    "{}: the last way to keep \"{}\"",
                    narrator.literal(lit),
                    self.narrated.explain(index)
                );
                self.frame(Move::Forced, text, &[lit], Some(formula.clause(index)))
            }
            dpll::Step::Conflict(Conflict(None)) => self.frame(Move::DeadEnd, "conflict".into(), &[], None),
            dpll::Step::Conflict(Conflict(Some(index))) => {
                let (text, clause) = (
                    format!("conflict: \"{}\" is false", self.narrated.explain(index)),
                    formula.clause(index),
                );
                self.frame(Move::DeadEnd, text, clause, Some(clause))
            }
            dpll::Step::Flip(lit) => {
                let length = self.guesses.pop().expect("only a guess is undone");
                self.trail.drain(length..).for_each(|lit| self.values.unset(lit.var()));
                self.set(!lit);
                self.frame(Move::Undo, format!("undo the guess, so {}", narrator.literal(!lit)), &[lit], None)
            }
        })
    }

    /// varisat shows only what it learns, and not its guesses.
    fn learning(&mut self, meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        let allowance = (self.recorder.limit as u64).saturating_add(1);
        let (learned, verdict) =
            meter.with_allowance(allowance, |meter| learned_clauses(&self.narrated.formula, meter));
        let (mut shown, side) = (self.recorder.shown.clone(), self.encoder.puzzle().rules().side());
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
            let frame = self.frame(Move::Learned, text, &clause, Some(&clause));
            self.recorder.record(frame, &|cell| shown[cell.index(side)]);
        }
        verdict
    }
}

impl Observer<dpll::Step> for Replay<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> dpll::Step) {
        let Some(frame) = (!self.has_seen_enough()).then(|| self.apply(step())).flatten() else { return };
        let Self { encoder, values, recorder, .. } = self;
        let is_possible = |cell: Cell, digit| {
            encoder
                .conditions(cell, digit)
                .is_some_and(|lits| lits.iter().all(|&lit| values.value(lit) != Some(false)))
        };
        recorder.record(frame, &|cell| {
            let digits = Digit::all(encoder.puzzle().rules().side());
            let digit = encoder.digit_by(cell, |lit| values.value(lit) == Some(true));
            CellState::new(cell, digit, digits.filter(|&digit| is_possible(cell, digit)).collect())
        });
    }

    fn has_seen_enough(&self) -> bool {
        self.recorder.is_cut
    }
}
