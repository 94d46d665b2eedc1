//! A search, step by step. The real engine runs with an observer, and its events are replayed to say
//! how the grid stood after each.
//!
//! ```
//! use sudolab::Engine;
//! use sudolab::trace::{Ending, Move, Tracer};
//!
//! let puzzle = sudolab::sets::puzzle("small-stuck")?;
//! let trace = Tracer::new(&puzzle, Engine::naive())?.limit(5).run()?;
//! assert_eq!((trace.frames[1].kind, trace.frames[1].text.as_str()), (Move::Guess, "guess r1c1 = 1"));
//! assert_eq!(trace.conclusion.ending, Ending::Cut);
//! # Ok::<(), sudolab::Error>(())
//! ```

mod clauses;
mod direct;
mod frame;
pub(crate) mod graph;
mod implication;
mod learning;
mod replay;

use std::ops::ControlFlow;
use std::{fmt, io};

use serde::Serialize;

use self::frame::Recorder;
pub use self::frame::{CellState, Frame, Move};
use crate::backtrack::candidates::left_by_givens;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, GaveUp, Meter};
use crate::base::wording::{Setting, Wording, message};
use crate::check::clashes;
use crate::encode::Encoder;
use crate::encode::via_sat::SatOptions;
use crate::formats::text::picture;
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle};
use crate::sat::Backend;
use crate::solve::{Engine, Kind, Outcome, Solver};

const LARGEST_SIDE: usize = 36;

/// An engine that is ready to be watched on a puzzle, up to its first solution.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tracer {
    puzzle: Puzzle,
    engine: Engine,
    /// For a SAT engine.
    formula: Option<(Encoder, SatOptions)>,
    limit: usize,
    budget: Budget,
    wording: Wording,
}

/// A whole trace. It displays as the engine's name, a line for each step, and the conclusion.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The engine that was watched.
    pub engine: Engine,
    /// The first shows the start, and the last says how the search ended.
    pub frames: Vec<Frame>,
    /// How it ended.
    pub conclusion: Conclusion,
}

/// The end of a trace. It displays as the grid, drawn, and a sentence.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Conclusion {
    /// Why it ended.
    pub ending: Ending,
    /// That in words.
    pub text: String,
    /// The checked solution, or how the grid stood.
    pub grid: Grid,
    #[serde(skip)]
    drawing: String,
}

/// Why a trace ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The engine found a solution.
    Solved,
    /// It found that there is none.
    Unsolvable,
    /// The trace reached its limit, or was stopped by whoever took its frames.
    Cut,
    /// The engine gave up.
    GaveUp(GaveUp),
}

impl Tracer {
    /// The engines that can be traced are `singles`, `naive`, `mrv`, `cp`, `local`, and `sat` with a built-in back
    /// end. The side goes up to 36. The puzzle is traced [as it was read](Puzzle::as_read).
    pub fn new(puzzle: &Puzzle, engine: Engine) -> Result<Self, Error> {
        let puzzle = &puzzle.as_read();
        if puzzle.rules().side() > LARGEST_SIDE {
            let limit = format!("traces go up to side {LARGEST_SIDE}, the limit; solving with ");
            return Err(ErrorKind::Unsupported.because(message![
                limit,
                Setting::Stats,
                " gives the counters at any size"
            ]));
        }
        if let Kind::Direct(direct) = engine.0
            && let Some(reason) = direct.refusal(puzzle)
        {
            return Err(
                ErrorKind::Unsupported.because(format!("{direct} {reason}; try mrv, cp or cdcl"))
            );
        }
        let cannot_trace = |what: &dyn fmt::Display| {
            ErrorKind::Unsupported.because(format!(
                "{what} cannot be traced; try singles, naive, mrv, cp, local, dpll, cdcl or varisat"
            ))
        };
        let formula = match &engine.0 {
            Kind::Direct(direct) if direct.can_be_observed() => None,
            Kind::Sat(options) => match options.backend {
                Backend::External(_) => return Err(cannot_trace(&options.backend)),
                _ if let Some(own) = &options.own => {
                    Some((Encoder::own(puzzle, own)?, options.clone()))
                }
                _ => Some((Encoder::new(puzzle, options.encode)?, options.clone())),
            },
            other => return Err(cannot_trace(other)),
        };
        let (budget, wording) = (Budget::default(), Wording::default());
        Ok(Self {
            puzzle: puzzle.clone(),
            engine,
            formula,
            limit: 2000,
            budget,
            wording,
        })
    }

    /// Cuts the trace after this many steps: by default 2,000.
    pub fn limit(self, steps: usize) -> Self {
        Self {
            limit: steps,
            ..self
        }
    }

    /// Limits the search.
    pub fn budget(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// How the conclusion is worded and drawn.
    pub fn wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Runs the search, and keeps every frame.
    pub fn run(&self) -> Result<Trace, Error> {
        let mut frames = Vec::new();
        let conclusion = self.for_each_frame(|frame| {
            frames.push(frame);
            ControlFlow::Continue(())
        })?;
        Ok(Trace {
            engine: self.engine.clone(),
            frames,
            conclusion,
        })
    }

    /// Runs the search, and hands over each frame as it comes. Breaking stops the search; the last
    /// frame, of the kind [`Move::End`], still follows.
    pub fn for_each_frame(
        &self,
        mut take: impl FnMut(Frame) -> ControlFlow<()>,
    ) -> Result<Conclusion, Error> {
        self.record(&mut Recorder::new(
            self.puzzle.rules().side(),
            self.limit,
            &mut take,
        ))
    }

    /// Writes what a [`Trace`] would display, and a newline, while the search goes on. A failure to
    /// write stops it.
    pub fn write(&self, mut out: impl io::Write) -> Result<Conclusion, Error> {
        let mut written = writeln!(out, "{}", self.engine);
        let conclusion = self.for_each_frame(|frame| {
            if written.is_ok() && is_a_step(&frame) {
                written = writeln!(out, "{frame}");
            }
            if written.is_ok() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        written.and_then(|()| writeln!(out, "{conclusion}"))?;
        Ok(conclusion)
    }

    fn record(&self, recorder: &mut Recorder) -> Result<Conclusion, Error> {
        let (puzzle, candidates) = (&self.puzzle, left_by_givens(&self.puzzle));
        let start = Frame::new(Move::Start, "the givens".into(), 0, Vec::new());
        recorder.record(start, &|cell| {
            CellState::new(cell, puzzle.givens().get(cell), candidates[cell])
        });
        let outcome = match &self.formula {
            Some((encoder, options)) => {
                clauses::record(encoder, options, &mut Meter::start(&self.budget), recorder)?
            }
            None => {
                let solver = Solver::new(self.engine.clone()).budget(self.budget.clone());
                solver
                    .observe(puzzle, &mut direct::Replay::new(puzzle, recorder))?
                    .outcome()
            }
        };
        let mut states = recorder.shown.clone();
        let (ending, text) = self.ending(&outcome, recorder);
        if let (Ending::Solved, Outcome::Solved(solution)) = (ending, &outcome) {
            states = solution
                .cells()
                .map(|cell| CellState::new(cell, solution.get(cell), DigitSet::EMPTY))
                .collect();
        }
        let mut grid = Grid::blank(puzzle.rules().shape());
        states
            .iter()
            .for_each(|state| grid.set(state.cell, state.digit));
        let end = Frame::new(Move::End, text.clone(), 0, Vec::new());
        let _ = recorder.record_past_limit(end, &|cell: Cell| states[cell.index(grid.side())]);
        Ok(Conclusion {
            ending,
            text,
            drawing: picture(puzzle, &grid, &[], &self.wording),
            grid,
        })
    }

    fn ending(&self, outcome: &Outcome, recorder: &Recorder) -> (Ending, String) {
        let steps = recorder.steps();
        match *outcome {
            _ if recorder.is_cut => (
                Ending::Cut,
                format!(
                    "cut after {steps} steps; {} shows more",
                    self.wording.spell(Setting::Limit)
                ),
            ),
            Outcome::Solved(_) => (
                Ending::Solved,
                format!("solved in {steps} steps, and checked"),
            ),
            Outcome::GaveUp(GaveUp::Stuck) => (
                Ending::GaveUp(GaveUp::Stuck),
                format!("stuck after {steps} steps: no single is left"),
            ),
            Outcome::GaveUp(reason) => (
                Ending::GaveUp(reason),
                format!("gave up after {steps} steps: {reason}"),
            ),
            Outcome::Unsolvable => {
                let clash = clashes(self.puzzle.rules(), self.puzzle.givens())
                    .first()
                    .map(|clash| format!(": {clash}"));
                (
                    Ending::Unsolvable,
                    format!(
                        "unsolvable, after {steps} steps{}",
                        clash.unwrap_or_default()
                    ),
                )
            }
        }
    }
}

fn is_a_step(frame: &Frame) -> bool {
    !matches!(frame.kind, Move::Start | Move::End)
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.engine)?;
        self.frames
            .iter()
            .filter(|frame| is_a_step(frame))
            .try_for_each(|frame| writeln!(f, "{frame}"))?;
        self.conclusion.fmt(f)
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.drawing, self.text)
    }
}
