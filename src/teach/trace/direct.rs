//! Tracing the engines that work on the grid.

use super::frame::{CellState, Frame, Move, Recorder};
use crate::backtrack::candidates::{Contradiction, Reason, Step, left_by_givens};
use crate::base::search::Observer;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::teach::words;

/// Replays an engine's steps on a grid of its own.
pub struct Replay<'a, 'r> {
    puzzle: &'a Puzzle,
    recorder: &'a mut Recorder<'r>,
    grid: Grid,
    placed: Vec<Cell>,
    /// Candidates that went for a reason that the grid does not show.
    struck: Vec<(Cell, Digit)>,
    /// For each guess in force, how long those two lists were before it.
    guesses: Vec<(usize, usize)>,
}

impl<'a, 'r> Replay<'a, 'r> {
    pub fn new(puzzle: &'a Puzzle, recorder: &'a mut Recorder<'r>) -> Self {
        let grid = puzzle.givens().clone();
        Self {
            puzzle,
            recorder,
            grid,
            placed: Vec::new(),
            struck: Vec::new(),
            guesses: Vec::new(),
        }
    }

    fn apply(&mut self, step: Step) -> Frame {
        let (rules, depth) = (self.puzzle.rules(), self.guesses.len());
        match step {
            Step::Place(cell, digit, reason) => {
                if reason == Reason::Guess {
                    self.guesses.push((self.placed.len(), self.struck.len()));
                }
                self.grid.set(cell, Some(digit));
                self.placed.push(cell);
                let kind = if matches!(reason, Reason::Guess | Reason::Move) {
                    Move::Guess
                } else {
                    Move::Forced
                };
                Frame::new(
                    kind,
                    words::placement(rules, cell, digit, reason),
                    depth,
                    vec![cell],
                )
            }
            Step::Eliminate(cell, digit, cause) => {
                self.struck.push((cell, digit));
                Frame::new(
                    Move::Struck,
                    words::elimination(rules, cell, digit, cause),
                    depth,
                    vec![cell],
                )
            }
            Step::DeadEnd(contradiction) => {
                let cells = match contradiction {
                    Contradiction::EmptyCell(cell) | Contradiction::Unmet(cell, _) => vec![cell],
                    Contradiction::NoPlace(unit, _) => rules.groups()[unit.index()].cells.clone(),
                };
                Frame::new(
                    Move::DeadEnd,
                    words::dead_end(rules, contradiction),
                    depth,
                    cells,
                )
            }
            Step::Evict(cell) => {
                self.grid.set(cell, None);
                Frame::new(
                    Move::Undo,
                    format!("clear {cell}, which is in the way"),
                    depth,
                    vec![cell],
                )
            }
            Step::Undo(cell) => {
                let (placed, struck) = self.guesses.pop().expect("only a guess is undone");
                self.placed
                    .drain(placed..)
                    .for_each(|cell| self.grid.set(cell, None));
                self.struck.truncate(struck);
                Frame::new(
                    Move::Undo,
                    format!("undo the guess in {cell}"),
                    depth - 1,
                    vec![cell],
                )
            }
        }
    }
}

impl Observer<Step> for Replay<'_, '_> {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        if self.has_seen_enough() {
            return;
        }
        let frame = self.apply(step());
        let mut candidates = left_by_givens(&self.puzzle.with_givens(self.grid.clone()));
        self.struck
            .iter()
            .for_each(|&(cell, digit)| candidates[cell].remove(digit));
        self.recorder.record(frame, &|cell| {
            CellState::new(cell, self.grid.get(cell), candidates[cell])
        });
    }

    fn has_seen_enough(&self) -> bool {
        self.recorder.is_cut
    }
}
