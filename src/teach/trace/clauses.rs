//! Tracing the solvers that work on clauses.

use std::collections::HashMap;

use super::frame::{CellState, Frame, Move, Recorder};
use crate::cnf::{Conflict, Lit, Model};
use crate::encode::{Encoder, NarratedFormula, Origin};
use crate::error::{Error, ErrorKind};
use crate::puzzle::{Cell, Digit};
use crate::sat::cdcl::{self, Cdcl};
use crate::sat::{Backend, dpll, learned_clauses};
use crate::search::{GaveUp, Meter, Observer};
use crate::solve::{Outcome, verify};
use crate::via_sat::SatOptions;

pub fn record(
    encoder: &Encoder,
    options: &SatOptions,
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
    let verdict = match options.backend {
        Backend::Cdcl(keys) => {
            let problem = options.input(encoder, meter.alarm())?;
            let position = |(index, clause)| {
                let in_time = if index % 65_536 == 0 { meter.alarm().check() } else { Ok(()) };
                in_time.map(|()| (sorted(clause), index))
            };
            let positions: Result<_, _> = narrated.formula.clauses().enumerate().map(position).collect();
            positions.and_then(|positions| {
                let mut solver = Cdcl::new(problem, keys, options.arguments.seed, meter.alarm())?;
                solver.solve(&[], meter, &mut Learning { replay, positions })
            })
        }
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

    fn guess(&mut self, lit: Lit) -> Frame {
        let frame =
            self.frame(Move::Guess, format!("guess {}", self.narrated.narrator.literal(lit)), &[lit], None);
        self.guesses.push(self.trail.len());
        self.set(lit);
        frame
    }

    /// `index` is the clause's position in the formula, unless it was learned.
    ///
    /// Most literals that propagation sets only strike out a candidate. They get no frame of their
    /// own, and show in the candidates of the next.
    fn force(&mut self, lit: Lit, clause: &[Lit], index: Option<usize>) -> Option<Frame> {
        self.set(lit);
        let is_a_digit = self.encoder.cell_of(lit.var()).is_some()
            && (lit.is_positive() || self.encoder.meaning(lit.var()).is_none());
        if index.is_some_and(|index| !is_a_digit || matches!(self.narrated.origin(index), Origin::Given(..)))
        {
            return None;
        }
        let text = format!(
            "{}: the last way to keep {}",
            self.narrated.narrator.literal(lit),
            self.quoted(clause, index)
        );
        Some(self.frame(Move::Forced, text, &[lit], Some(clause)))
    }

    fn conflict(&self, clause: &[Lit], index: Option<usize>) -> Frame {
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
            None => format!("the learned \"{}\"", self.narrated.narrator.implication(clause)),
        }
    }

    fn keep_guesses(&mut self, count: usize) {
        if let Some(length) = self.guesses.drain(count.min(self.guesses.len())..).next() {
            self.trail.drain(length..).for_each(|lit| self.values.unset(lit.var()));
        }
    }

    fn show(&mut self, frame: Frame) {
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
        let NarratedFormula { formula, narrator, .. } = self.narrated;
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

/// A replay of `cdcl`, which names a clause by its literals.
struct Learning<'a, 'r> {
    replay: Replay<'a, 'r>,
    /// The position of each of the formula's clauses.
    positions: HashMap<Vec<Lit>, usize>,
}

fn sorted(clause: &[Lit]) -> Vec<Lit> {
    let mut lits = clause.to_vec();
    lits.sort_unstable();
    lits
}

impl Learning<'_, '_> {
    /// The solver leaves out of the formula's clauses the literals that were false from the start.
    fn origin(&self, clause: &[Lit]) -> Option<usize> {
        let Replay { narrated, trail, guesses, .. } = &self.replay;
        let is_shortened_from = |whole: &[Lit]| {
            let fixed = &trail[..guesses.first().copied().unwrap_or(trail.len())];
            clause.iter().all(|lit| whole.contains(lit))
                && whole.iter().all(|&lit| clause.contains(&lit) || fixed.contains(&!lit))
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
            cdcl::Step::Decide(lit) => Some(self.replay.guess(lit)),
            cdcl::Step::Forced(clause) => {
                let index = self.origin(&clause);
                self.replay.force(clause[0], &clause, index)
            }
            cdcl::Step::Conflict(clause) => Some(self.replay.conflict(&clause, self.origin(&clause))),
            cdcl::Step::Learn(clause, level) => {
                let (undone, words) =
                    (self.replay.guesses.len() - level, self.replay.narrated.narrator.implication(&clause));
                self.replay.keep_guesses(level);
                let text = format!(
                    "learn: {words}; and undo {undone} {}",
                    if undone == 1 { "guess" } else { "guesses" }
                );
                Some(self.replay.frame(Move::Learned, text, &clause, Some(&clause)))
            }
            cdcl::Step::Restart => {
                self.replay.keep_guesses(0);
                Some(self.replay.frame(Move::Undo, "restart: undo every guess".into(), &[], None))
            }
            cdcl::Step::Forget(_) => None,
        };
        frame.into_iter().for_each(|frame| self.replay.show(frame));
    }

    fn has_seen_enough(&self) -> bool {
        self.replay.recorder.is_cut
    }
}
