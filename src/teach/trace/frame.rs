//! One step of a trace, and the recorder that works out what each step changed.

use std::fmt;
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};

use super::graph::ImplicationGraph;
use crate::puzzle::{Cell, Digit, DigitSet};

/// What a step does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Move {
    /// Nothing yet: the givens and their candidates.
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
    /// That in words.
    pub text: String,
    /// The clause that fired, as DIMACS.
    pub clause: Option<String>,
    /// How many guesses are in force.
    pub depth: usize,
    /// The cells that it is about.
    pub subjects: Vec<Cell>,
    /// The cells that look different from the frame before. The first frame has them all.
    pub changes: Vec<CellState>,
    /// For a learned clause: each cell and digit that it names, and whether it says that the cell has it.
    #[serde(skip)]
    pub(crate) literals: Vec<(Cell, Digit, bool)>,
    /// And where it came from, if the solver tells.
    #[serde(skip)]
    pub(crate) graph: Option<Box<ImplicationGraph>>,
}

/// What a cell shows: its digit, or else its candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct CellState {
    /// The cell.
    pub cell: Cell,
    /// Its digit.
    pub digit: Option<Digit>,
    #[serde(serialize_with = "as_list")]
    pub(super) candidates: DigitSet,
}

fn as_list<S: Serializer>(digits: &DigitSet, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(digits.iter())
}

impl CellState {
    pub(super) fn new(cell: Cell, digit: Option<Digit>, candidates: DigitSet) -> Self {
        Self {
            cell,
            digit,
            candidates: if digit.is_some() {
                DigitSet::EMPTY
            } else {
                candidates
            },
        }
    }

    /// A blank's candidates, ascending.
    pub fn candidates(&self) -> impl Iterator<Item = Digit> + use<> {
        self.candidates.iter()
    }
}

impl Frame {
    pub(super) fn new(kind: Move, text: String, depth: usize, subjects: Vec<Cell>) -> Self {
        let (changes, literals) = Default::default();
        Self {
            step: 0,
            kind,
            text,
            clause: None,
            depth,
            subjects,
            changes,
            literals,
            graph: None,
        }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DEEPEST_INDENT: usize = 40;
        write!(
            f,
            "{:4}  {:depth$}{}",
            self.step,
            "",
            self.text,
            depth = self.depth.min(DEEPEST_INDENT)
        )
    }
}

/// Numbers the frames and hands them on, up to a limit.
pub(super) struct Recorder<'a> {
    side: usize,
    /// How many steps may follow the start.
    pub limit: usize,
    take: &'a mut dyn FnMut(Frame) -> ControlFlow<()>,
    /// The cells as the last frame left them, in reading order.
    pub shown: Vec<CellState>,
    recorded: usize,
    /// A step was left out, or the taker wants no more.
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

    /// The steps so far, without the start.
    pub fn steps(&self) -> usize {
        self.recorded.saturating_sub(1)
    }

    /// Records a step, after which each cell is as `state` says.
    pub fn record(&mut self, frame: Frame, state: &dyn Fn(Cell) -> CellState) {
        self.is_cut |= self.recorded > self.limit;
        if !self.is_cut {
            self.is_cut = self.record_past_limit(frame, state).is_break();
        }
    }

    pub fn record_past_limit(
        &mut self,
        frame: Frame,
        state: &dyn Fn(Cell) -> CellState,
    ) -> ControlFlow<()> {
        let states: Vec<CellState> = Cell::all(self.side).map(state).collect();
        let is_changed =
            |state: &&CellState| self.shown.get(state.cell.index(self.side)) != Some(state);
        let frame = Frame {
            step: self.recorded,
            changes: states.iter().filter(is_changed).copied().collect(),
            ..frame
        };
        (self.shown, self.recorded) = (states, self.recorded + 1);
        (self.take)(frame)
    }
}
