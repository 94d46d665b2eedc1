//! Tracing the solvers that work on clauses.

use super::{Film, Frame, Move, Watcher, cannot_trace};
use crate::candidates::DigitSet;
use crate::cnf::{Conflict, Lit, Model};
use crate::encode::{Encoder, NarratedFormula, Origin};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::sat::{Backend, dpll, learned_clauses};
use crate::search::{GaveUp, Halt, Meter};
use crate::solve::SolveError;
use crate::via_sat::Options;

pub fn record(
    puzzle: &Puzzle,
    options: &Options,
    meter: &mut Meter,
    film: &mut Film,
) -> Result<(Result<(), Halt>, Option<Grid>), SolveError> {
    let encoder =
        Encoder::new(puzzle, options.encode).map_err(|error| SolveError::Unsupported(error.to_string()))?;
    let mut tracer = Tracer { encoder: &encoder, narrated: &NarratedFormula::new(&encoder), film };
    let candidates = crate::candidates::left_by_givens(puzzle);
    tracer.film.start(puzzle, |cell| candidates[cell]);
    let verdict = match &options.backend {
        Backend::Dpll => tracer.dpll(meter),
        Backend::Varisat => tracer.varisat(meter),
        other => return Err(cannot_trace(other)),
    };
    let solution =
        verdict.as_ref().ok().and_then(Option::as_ref).map(|model| encoder.read_grid(model)).transpose();
    Ok((
        verdict.map(drop).map_err(Halt::from),
        solution.map_err(|error| SolveError::Internal(error.to_string()))?,
    ))
}

struct Tracer<'a> {
    encoder: &'a Encoder,
    narrated: &'a NarratedFormula<'a>,
    film: &'a mut Film,
}

impl Tracer<'_> {
    fn frame(&self, kind: Move, text: String, depth: usize, about: &[Lit], clause: Option<&[Lit]>) -> Frame {
        let subjects = about.iter().filter_map(|lit| self.encoder.cell_of(lit.var())).collect();
        let clause =
            clause.map(|clause| clause.iter().map(|lit| format!("{lit} ")).collect::<String>() + "0");
        Frame { clause, ..Frame::new(kind, text, depth, subjects) }
    }

    /// Most literals that propagation sets only strike out a candidate. They get no step of their
    /// own, and show in the candidates of the next.
    fn dpll(&mut self, meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        let NarratedFormula { formula, narrator, .. } = self.narrated;
        let (mut values, mut before_guesses) = (Model::default(), Vec::new());
        let observer = &mut Watcher(|step| {
            let depth = before_guesses.len();
            let frame = match step {
                _ if self.film.is_cut => return,
                dpll::Step::Guess(lit) => {
                    before_guesses.push(values.clone());
                    values.set(lit);
                    self.frame(Move::Guess, format!("guess {}", narrator.literal(lit)), depth, &[lit], None)
                }
                dpll::Step::Forced(lit, index) => {
                    values.set(lit);
                    let is_a_digit = self.encoder.cell_of(lit.var()).is_some()
                        && (lit.is_positive() || self.encoder.meaning(lit.var()).is_none());
                    if !is_a_digit || matches!(self.narrated.origin(index), Origin::Given(..)) {
                        return;
                    }
                    let text = format!(
                        "{}: the last way to keep \"{}\"",
                        narrator.literal(lit),
                        self.narrated.explain(index)
                    );
                    self.frame(Move::Forced, text, depth, &[lit], Some(formula.clause(index)))
                }
                dpll::Step::Conflict(Conflict(index)) => {
                    let (text, clause) = index
                        .map(|index| {
                            (
                                format!("conflict: \"{}\" is false", self.narrated.explain(index)),
                                formula.clause(index),
                            )
                        })
                        .unzip();
                    self.frame(
                        Move::DeadEnd,
                        text.unwrap_or("conflict".into()),
                        depth,
                        clause.unwrap_or_default(),
                        clause,
                    )
                }
                dpll::Step::Flip(lit) => {
                    values = before_guesses.pop().expect("only a guess is undone");
                    values.set(!lit);
                    self.frame(
                        Move::Undo,
                        format!("undo the guess, so {}", narrator.literal(!lit)),
                        depth - 1,
                        &[lit],
                        None,
                    )
                }
            };
            self.shoot(frame, &values);
        });
        dpll::solve(formula, meter, observer)
    }

    /// varisat shows only what it learns, and not its guesses.
    fn varisat(&mut self, meter: &mut Meter) -> Result<Option<Model>, GaveUp> {
        let allowance = (self.film.limit as u64).saturating_add(1);
        let (learned, verdict) =
            meter.with_allowance(allowance, |meter| learned_clauses(&self.narrated.formula, meter));
        let mut shown = self.film.shown.clone();
        let side = self.encoder.puzzle().rules().side();
        for clause in learned {
            if let &[lit] = &clause[..]
                && let Some((cell, digit)) = self.encoder.meaning(lit.var())
            {
                let view = &mut shown[cell.index(side)];
                if lit.is_positive() { view.0 = Some(digit) } else { view.1.remove(digit) }
            }
            let frame = self.frame(
                Move::Learned,
                format!("learn: {}", self.narrated.narrator.implication(&clause)),
                0,
                &clause,
                Some(&clause),
            );
            self.film.shoot(frame, side, |cell| shown[cell.index(side)]);
        }
        verdict
    }

    fn shoot(&mut self, frame: Frame, values: &Model) {
        let (encoder, side) = (self.encoder, self.encoder.puzzle().rules().side());
        let is_possible = |cell: Cell, digit| {
            encoder
                .conditions(cell, digit)
                .is_some_and(|lits| lits.iter().all(|&lit| values.value(lit) != Some(false)))
        };
        let candidates =
            |cell| -> DigitSet { Digit::all(side).filter(|&digit| is_possible(cell, digit)).collect() };
        self.film.shoot(frame, side, |cell| {
            (encoder.digit_by(cell, |lit| values.value(lit) == Some(true)), candidates(cell))
        });
    }
}
