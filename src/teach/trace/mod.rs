//! A search, step by step. The real engine runs with an observer, and its events are replayed to say
//! how the grid stood after each. To trace a formula that has no grid, see [`cnf`](crate::cnf).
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
pub mod formula;
mod frame;
pub(crate) mod graph;
mod history;
mod implication;
mod lcg;
mod learning;
mod replay;

use std::ops::ControlFlow;
use std::{fmt, io};

use serde::Serialize;

use self::clauses::SatRun;
pub use self::frame::{CellState, Frame, Move};
use self::frame::{DEFAULT_LIMIT, Recorder};
use crate::backtrack::candidates::left_by_givens;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Budget, GaveUp, Meter};
use crate::base::wording::{Setting, Wording, message, plural};
use crate::check::clashes;
use crate::encode::Encoder;
use crate::formats::text::picture;
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle};
use crate::solve::engines::{Descriptor, SatEngine, one_of_the_engines};
use crate::solve::lcg::LcgOptions;
use crate::solve::{Engine, Outcome, Solver};

const LARGEST_SIDE: usize = 36;

/// An engine that is ready to be watched on a puzzle, up to its first solution.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tracer {
    puzzle: Puzzle,
    engine: Engine,
    /// The trace is cut after this many steps.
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
    /// The same, in words.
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
    /// Not every engine can be traced, and the error then names those that can. The side goes up
    /// to 36. The puzzle is traced [as it was read](Puzzle::as_read).
    pub fn new(puzzle: &Puzzle, engine: Engine) -> Result<Self, Error> {
        let puzzle = puzzle.as_read();
        if puzzle.rules().side() > LARGEST_SIDE {
            let limit = format!("traces go up to side {LARGEST_SIDE}, the limit; solving with ");
            return Err(ErrorKind::Unsupported.because(message![
                limit,
                Setting::Stats,
                " gives the counters at any size"
            ]));
        }
        check_can_be_traced(&engine, &puzzle)?;
        Ok(Self {
            puzzle,
            engine,
            limit: DEFAULT_LIMIT,
            budget: Budget::default(),
            wording: Wording::default(),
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
        self.record(self.sat_run()?, &mut take)
    }

    /// Writes what a [`Trace`] would display, and a newline, while the search goes on. A failure to
    /// write stops it.
    pub fn write(&self, mut out: impl io::Write) -> Result<Conclusion, Error> {
        let sat_run = self.sat_run()?;
        let mut written = writeln!(out, "{}", self.engine);
        let conclusion = self.record(sat_run, &mut |frame| {
            if written.is_ok() && is_a_step(&frame) {
                written = writeln!(out, "{frame}");
            }
            match written {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        })?;
        written?;
        writeln!(out, "{conclusion}")?;
        Ok(conclusion)
    }

    /// Encodes the puzzle, if the engine works on clauses.
    fn sat_run(&self) -> Result<Option<SatRun>, Error> {
        match self.engine.method_as::<SatEngine>() {
            Some(sat) => SatRun::new(&self.puzzle, sat, &self.budget).map(Some),
            None => Ok(None),
        }
    }

    /// Hands over the first frame, one for each step of the search, and the last.
    fn record(
        &self,
        sat_run: Option<SatRun>,
        take: &mut dyn FnMut(Frame) -> ControlFlow<()>,
    ) -> Result<Conclusion, Error> {
        let puzzle = &self.puzzle;
        let recorder = &mut Recorder::new(puzzle.rules().side(), self.limit, take);
        let candidates = left_by_givens(puzzle);
        let start = Frame::new(Move::Start, "the givens".into(), 0, Vec::new());
        recorder.record(start, &|cell| {
            CellState::new(cell, puzzle.givens().get(cell), candidates[cell])
        });

        let meter = &mut Meter::start(&self.budget);
        let outcome = match (sat_run, self.engine.method_as::<LcgOptions>()) {
            (Some(sat_run), _) => sat_run.record(meter, recorder)?,
            (None, Some(&options)) => lcg::record(puzzle, options, meter, recorder)?,
            (None, None) => {
                let solver = Solver::new(self.engine.clone()).budget(self.budget.clone());
                let mut replay = direct::Replay::new(puzzle, recorder);
                solver.observe(puzzle, &mut replay)?.outcome()
            }
        };
        Ok(self.conclude(&outcome, recorder))
    }

    /// Records the last frame. It shows the solution, or else how the grid stood.
    fn conclude(&self, outcome: &Outcome, recorder: &mut Recorder) -> Conclusion {
        let ending = match *outcome {
            _ if recorder.is_cut => Ending::Cut,
            Outcome::Solved(_) => Ending::Solved,
            Outcome::Unsolvable => Ending::Unsolvable,
            Outcome::GaveUp(reason) => Ending::GaveUp(reason),
        };
        let text = self.describe(ending, recorder.steps());
        let states = match outcome {
            Outcome::Solved(solution) if ending == Ending::Solved => {
                let filled = |cell| CellState::new(cell, solution.get(cell), DigitSet::EMPTY);
                solution.cells().map(filled).collect()
            }
            _ => recorder.shown.clone(),
        };
        let mut grid = Grid::blank(self.puzzle.rules().shape());
        for state in &states {
            grid.set(state.cell, state.digit);
        }
        let end = Frame::new(Move::End, text.clone(), 0, Vec::new());
        // No frame follows this one, so it does not matter whether more are wanted.
        let _ = recorder.record_past_limit(end, &|cell: Cell| states[cell.index(grid.side())]);
        Conclusion {
            ending,
            text,
            drawing: picture(&self.puzzle, &grid, &[], &self.wording),
            grid,
        }
    }

    fn describe(&self, ending: Ending, steps: usize) -> String {
        let steps = plural(steps, "step");
        match ending {
            Ending::Cut => {
                let limit = self.wording.spell(Setting::Limit);
                format!("cut after {steps}; {limit} shows more")
            }
            Ending::Solved => format!("solved in {steps}, and checked"),
            Ending::GaveUp(GaveUp::Stuck) => {
                format!("stuck after {steps}: no single is left")
            }
            Ending::GaveUp(reason) => format!("gave up after {steps}: {reason}"),
            Ending::Unsolvable => {
                match clashes(self.puzzle.rules(), self.puzzle.givens()).first() {
                    Some(clash) => format!("unsolvable, after {steps}: {clash}"),
                    None => format!("unsolvable, after {steps}"),
                }
            }
        }
    }
}

fn check_can_be_traced(engine: &Engine, puzzle: &Puzzle) -> Result<(), Error> {
    let name = match engine.method.program() {
        Some(program) => program.name,
        None => engine.descriptor.name,
    };
    if let Some(reason) = engine.method.refusal(puzzle) {
        let fault = format!("{name} {reason}; try mrv, cp or cdcl");
        return Err(ErrorKind::Unsupported.because(fault));
    }
    if !engine.descriptor.can_be_traced() {
        let others = one_of_the_engines(Descriptor::can_be_traced);
        let fault = format!("{name} cannot be traced; try {others}");
        return Err(ErrorKind::Unsupported.because(fault));
    }
    if let Some(file) = engine.method.formula_file() {
        // This fails if the file cannot be read, or is for another side.
        Encoder::own(puzzle, &file.formula()?)?;
    }
    Ok(())
}

fn is_a_step(frame: &Frame) -> bool {
    !matches!(frame.kind, Move::Start | Move::End)
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.engine)?;
        for frame in &self.frames {
            if is_a_step(frame) {
                writeln!(f, "{frame}")?;
            }
        }
        self.conclusion.fmt(f)
    }
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.drawing, self.text)
    }
}
