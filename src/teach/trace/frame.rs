//! One step of a trace, and the recorder that works out what each step changed.

use std::fmt;
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};

use super::graph::ImplicationGraph;
use crate::puzzle::{Cell, Digit, DigitSet};

/// The trace of a search is cut after this many steps, unless its caller chooses.
pub(super) const DEFAULT_LIMIT: usize = 2000;

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Move {
    /// Nothing has happened yet. The frame shows the givens and the candidates.
    Start,
    /// A choice that may have to be taken back.
    Guess,
    /// A digit that follows from the others.
    Forced,
    /// A candidate goes.
    Struck,
    /// A contradiction.
    DeadEnd,
    /// The last guess is taken back.
    Undo,
    /// A step back from a conflict, through the implication graph.
    Cause,
    /// A clause is learned from a conflict.
    Learned,
    /// The search is over, or the trace is.
    End,
}

/// One step of a search. It displays as a numbered line, indented for each guess in force.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Frame {
    /// Its position, from 0 for the start.
    pub step: usize,
    /// What it does.
    pub kind: Move,
    /// What it does, in words.
    pub text: String,
    /// The clause that fired, as DIMACS.
    pub clause: Option<String>,
    /// How many guesses are in force.
    pub depth: usize,
    /// The cells that it is about.
    pub subjects: Vec<Cell>,
    /// The cells that look different from the frame before. The first frame has them all.
    pub changes: Vec<CellState>,
    /// For a learned clause, the cell and the digit of each literal that has them, and whether the
    /// literal is positive.
    #[serde(skip)]
    pub(crate) literals: Vec<(Cell, Digit, bool)>,
    /// For a learned clause, where it came from, if the solver tells.
    #[serde(skip)]
    pub(crate) graph: Option<Box<ImplicationGraph>>,
}

/// What a cell shows: its digit, or else its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct CellState {
    /// The cell.
    pub cell: Cell,
    /// Its digit, unless it is blank.
    pub digit: Option<Digit>,
    #[serde(serialize_with = "as_list")]
    pub(super) candidates: DigitSet,
}

fn as_list<S: Serializer>(digits: &DigitSet, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(digits.iter())
}

impl CellState {
    /// A cell that has a digit shows no candidates, whichever are passed.
    pub(super) fn new(cell: Cell, digit: Option<Digit>, candidates: DigitSet) -> Self {
        let candidates = match digit {
            Some(_) => DigitSet::EMPTY,
            None => candidates,
        };
        Self {
            cell,
            digit,
            candidates,
        }
    }

    /// A blank's candidates, ascending.
    pub fn candidates(&self) -> impl Iterator<Item = Digit> + use<> {
        self.candidates.iter()
    }
}

impl Frame {
    /// The [`Recorder`] fills in the step and the changes.
    pub(super) fn new(kind: Move, text: String, depth: usize, subjects: Vec<Cell>) -> Self {
        Self {
            step: 0,
            kind,
            text,
            clause: None,
            depth,
            subjects,
            changes: Vec::new(),
            literals: Vec::new(),
            graph: None,
        }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_step(f, self.step, self.depth, &self.text)
    }
}

/// Writes a step's line: its number, and its text behind a space for each guess in force.
pub(super) fn write_step(
    f: &mut fmt::Formatter<'_>,
    step: impl fmt::Display,
    depth: usize,
    text: &str,
) -> fmt::Result {
    // A deeper indent would push the text off the screen.
    const DEEPEST_INDENT: usize = 40;
    let indent = " ".repeat(depth.min(DEEPEST_INDENT));
    write!(f, "{step:>4}  {indent}{text}")
}

/// Numbers the frames and hands them on, up to a limit.
pub(super) struct Recorder<'a> {
    side: usize,
    /// How many steps may follow the start.
    pub limit: usize,
    /// Receives each frame, and breaks if it wants no more.
    take: &'a mut dyn FnMut(Frame) -> ControlFlow<()>,
    /// The cells as the last frame left them, in reading order.
    pub shown: Vec<CellState>,
    /// How many frames were handed on, with the start.
    recorded: usize,
    /// The trace has ended early: a step was past the limit, or `take` wanted no more.
    pub is_cut: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(
        side: usize,
        limit: usize,
        take: &'a mut dyn FnMut(Frame) -> ControlFlow<()>,
    ) -> Self {
        Self {
            side,
            limit,
            take,
            shown: Vec::new(),
            recorded: 0,
            is_cut: false,
        }
    }

    /// Returns how many steps have followed the start.
    pub fn steps(&self) -> usize {
        self.recorded.saturating_sub(1)
    }

    /// Records a step, after which each cell is as `state` says.
    pub fn record(&mut self, frame: Frame, state: &dyn Fn(Cell) -> CellState) {
        if self.is_cut || self.recorded > self.limit {
            self.is_cut = true;
            return;
        }
        self.is_cut = self.record_past_limit(frame, state).is_break();
    }

    /// Records a frame even if the trace is cut, as the last frame must be.
    pub fn record_past_limit(
        &mut self,
        mut frame: Frame,
        state: &dyn Fn(Cell) -> CellState,
    ) -> ControlFlow<()> {
        let states: Vec<CellState> = Cell::all(self.side).map(state).collect();
        let is_changed =
            |state: &CellState| self.shown.get(state.cell.index(self.side)) != Some(state);
        frame.changes = states.iter().copied().filter(is_changed).collect();
        frame.step = self.recorded;
        self.shown = states;
        self.recorded += 1;
        (self.take)(frame)
    }
}
