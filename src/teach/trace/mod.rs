//! A search, step by step. The real engine runs with an observer, and its events are then replayed
//! to say how the grid stood after each.

mod clauses;
mod direct;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;

use crate::candidates::DigitSet;
use crate::check::clashes;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::search::{Budget, GaveUp, Halt, Meter, Observer};
use crate::solve::{Engine, Kind, SolveError, verify};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Move {
    Start,
    Guess,
    Forced,
    Struck,
    DeadEnd,
    Undo,
    Learned,
    End,
}

/// What a cell shows: its digit, or else its candidates.
pub type View = (Option<Digit>, DigitSet);

pub struct Frame {
    pub kind: Move,
    pub text: String,
    /// The clause that fired, as DIMACS.
    pub clause: Option<String>,
    /// How many guesses are in force.
    pub depth: usize,
    pub subjects: Vec<Cell>,
    /// The cells that look different from the frame before.
    pub changes: Vec<(Cell, View)>,
}

pub struct Trace {
    pub engine: String,
    /// The first shows the start, and the last says how the search ended.
    pub frames: Vec<Frame>,
    /// The solution, or how the grid stood when the trace ended.
    pub grid: Grid,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Solved,
    Unsolvable,
    Cut,
    GaveUp(GaveUp),
}

/// Traces up to the first solution, or to `limit` steps.
pub fn trace(puzzle: &Puzzle, engine: &Engine, limit: usize, budget: &Budget) -> Result<Trace, SolveError> {
    engine.0.accept(puzzle)?;
    let is_full = Arc::new(AtomicBool::new(false));
    let mut meter = Meter::start(&budget.clone().interrupt(is_full.clone()));
    let mut film = Film { frames: Vec::new(), shown: Vec::new(), limit, is_cut: false, is_full };
    let (end, solution) = match &engine.0 {
        Kind::Singles { .. } | Kind::Naive | Kind::Mrv(_) => {
            direct::record(puzzle, &engine.0, &mut meter, &mut film)
        }
        Kind::Sat(options) => clauses::record(puzzle, options, &mut meter, &mut film)?,
        other => return Err(cannot_trace(other)),
    };
    let mut grid = Grid::blank(puzzle.rules().shape());
    grid.cells().zip(&film.shown).for_each(|(cell, view)| grid.set(cell, view.0));
    let steps = film.frames.len() - 1;
    let (ending, text) = match (solution, end) {
        _ if film.is_cut => (Ending::Cut, format!("cut after {steps} steps; --limit shows more")),
        (Some(solution), _) => {
            verify(puzzle, &solution)?;
            grid = solution;
            (Ending::Solved, format!("solved in {steps} steps, and checked"))
        }
        (None, Err(Halt::GaveUp(GaveUp::Stuck))) => {
            (Ending::GaveUp(GaveUp::Stuck), format!("stuck after {steps} steps: no single is left"))
        }
        (None, Err(Halt::GaveUp(reason))) => {
            (Ending::GaveUp(reason), format!("gave up after {steps} steps: {reason}"))
        }
        (None, _) => {
            let clash = clashes(puzzle.rules(), puzzle.givens())
                .first()
                .map(|clash| format!(": {clash}"))
                .unwrap_or_default();
            (Ending::Unsolvable, format!("unsolvable, after {steps} steps{clash}"))
        }
    };
    let before = film.shown.clone();
    film.limit = usize::MAX;
    let view = |cell: Cell| {
        if ending == Ending::Solved {
            (grid.get(cell), DigitSet::EMPTY)
        } else {
            before[cell.index(grid.side())]
        }
    };
    film.shoot(Frame::new(Move::End, text, 0, Vec::new()), grid.side(), view);
    Ok(Trace { engine: engine.to_string(), frames: film.frames, grid, ending })
}

fn cannot_trace(what: impl std::fmt::Display) -> SolveError {
    SolveError::Unsupported(format!("{what} cannot be traced; try singles, naive, mrv, dpll or varisat"))
}

impl Frame {
    fn new(kind: Move, text: String, depth: usize, subjects: Vec<Cell>) -> Self {
        Self { kind, text, clause: None, depth, subjects, changes: Vec::new() }
    }
}

/// Collects frames, and stops the engine once it has enough.
struct Film {
    frames: Vec<Frame>,
    shown: Vec<View>,
    limit: usize,
    is_cut: bool,
    is_full: Arc<AtomicBool>,
}

impl Film {
    fn start(&mut self, puzzle: &Puzzle, candidates: impl Fn(Cell) -> DigitSet) {
        let frame = Frame::new(Move::Start, "the givens".into(), 0, Vec::new());
        self.shoot(frame, puzzle.rules().side(), |cell| (puzzle.givens().get(cell), candidates(cell)));
    }

    fn shoot(&mut self, mut frame: Frame, side: usize, view: impl Fn(Cell) -> View) {
        if self.frames.len() > self.limit {
            self.is_cut = true;
            self.is_full.store(true, Ordering::Relaxed);
            return;
        }
        let views: Vec<View> = Cell::all(side)
            .map(view)
            .map(|(digit, candidates)| (digit, if digit.is_some() { DigitSet::EMPTY } else { candidates }))
            .collect();
        frame.changes = Cell::all(side)
            .zip(views.iter().copied())
            .filter(|(cell, view)| self.shown.get(cell.index(side)) != Some(view))
            .collect();
        self.shown = views;
        self.frames.push(frame);
    }
}

/// Lets a closure observe a search.
struct Watcher<F>(F);

impl<Event, F: FnMut(Event)> Observer<Event> for Watcher<F> {
    fn see(&mut self, event: impl FnOnce() -> Event) {
        self.0(event());
    }
}
