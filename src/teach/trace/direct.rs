//! Tracing the engines that work on the grid.
//!
//! An engine reports each step, but not how the grid stands after it. So the steps are replayed on
//! a grid of our own, and the candidates are worked out afresh for each frame.

use super::frame::{CellState, Frame, Move, Recorder};
use crate::backtrack::candidates::{Cause, Contradiction, Reason, Step, left_by_givens};
use crate::base::search::Observer;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::teach::words;

/// Replays an engine's steps on a grid of its own.
pub struct Replay<'a, 'r> {
    puzzle: &'a Puzzle,
    recorder: &'a mut Recorder<'r>,
    grid: Grid,
    /// The cells that the engine has filled, in order.
    placed: Vec<Cell>,
    /// Candidates that went for a reason that the grid does not show.
    struck: Vec<(Cell, Digit)>,
    /// For each guess in force, where to go back to when it is undone.
    guesses: Vec<Checkpoint>,
}

/// The lengths of the lists of placed cells and struck candidates, just before a guess.
struct Checkpoint {
    placed: usize,
    struck: usize,
}

impl<'a, 'r> Replay<'a, 'r> {
    pub fn new(puzzle: &'a Puzzle, recorder: &'a mut Recorder<'r>) -> Self {
        Self {
            puzzle,
            recorder,
            grid: puzzle.givens().clone(),
            placed: Vec::new(),
            struck: Vec::new(),
            guesses: Vec::new(),
        }
    }

    /// Makes the step on the grid, and returns its frame.
    fn apply(&mut self, step: Step) -> Frame {
        match step {
            Step::Place(cell, digit, reason) => self.place(cell, digit, reason),
            Step::Eliminate(cell, digit, cause) => self.eliminate(cell, digit, cause),
            Step::DeadEnd(contradiction) => self.dead_end(contradiction),
            Step::Evict(cell) => self.evict(cell),
            Step::Undo(cell) => self.undo_guess(cell),
        }
    }

    fn place(&mut self, cell: Cell, digit: Digit, reason: Reason) -> Frame {
        let kind = match reason {
            Reason::Guess | Reason::Move => Move::Guess,
            Reason::NakedSingle | Reason::HiddenSingle(_) => Move::Forced,
        };
        let text = words::placement(self.puzzle.rules(), cell, digit, reason);
        // The frame is made first, so that a guess does not count towards its own depth.
        let frame = self.frame(kind, text, vec![cell]);
        if reason == Reason::Guess {
            self.guesses.push(Checkpoint {
                placed: self.placed.len(),
                struck: self.struck.len(),
            });
        }
        self.grid.set(cell, Some(digit));
        self.placed.push(cell);
        frame
    }

    fn eliminate(&mut self, cell: Cell, digit: Digit, cause: Cause) -> Frame {
        self.struck.push((cell, digit));
        let text = words::elimination(self.puzzle.rules(), cell, digit, cause);
        self.frame(Move::Struck, text, vec![cell])
    }

    fn dead_end(&self, contradiction: Contradiction) -> Frame {
        let rules = self.puzzle.rules();
        let cells = match contradiction {
            Contradiction::EmptyCell(cell) | Contradiction::Unmet(cell, _) => vec![cell],
            Contradiction::NoPlace(unit, _) => rules.groups()[unit.index()].cells.clone(),
        };
        self.frame(Move::DeadEnd, words::dead_end(rules, contradiction), cells)
    }

    /// Local search clears a cell that clashes with its next move.
    fn evict(&mut self, cell: Cell) -> Frame {
        self.grid.set(cell, None);
        let text = format!("clear {cell}, which is in the way");
        self.frame(Move::Undo, text, vec![cell])
    }

    fn undo_guess(&mut self, cell: Cell) -> Frame {
        let checkpoint = self.guesses.pop().expect("only a guess is undone");
        for placed in self.placed.drain(checkpoint.placed..) {
            self.grid.set(placed, None);
        }
        self.struck.truncate(checkpoint.struck);
        self.frame(Move::Undo, format!("undo the guess in {cell}"), vec![cell])
    }

    fn frame(&self, kind: Move, text: String, subjects: Vec<Cell>) -> Frame {
        Frame::new(kind, text, self.guesses.len(), subjects)
    }
}

impl Observer<Step> for Replay<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if self.has_seen_enough() {
            return;
        }
        let frame = self.apply(step());
        let mut candidates = left_by_givens(&self.puzzle.with_givens(self.grid.clone()));
        for &(cell, digit) in &self.struck {
            candidates[cell].remove(digit);
        }
        self.recorder.record(frame, &|cell| {
            CellState::new(cell, self.grid.get(cell), candidates[cell])
        });
    }

    fn has_seen_enough(&self) -> bool {
        self.recorder.is_cut
    }
}
