//! Tracing the engines that work on the grid.

use super::{Film, Frame, Move, Watcher};
use crate::candidates::{Contradiction, Reason, Step, left_by_givens};
use crate::check::clashes;
use crate::direct::{mrv, naive, singles};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::search::{Halt, Meter};
use crate::solve::Kind;
use crate::teach::words;

#[derive(Clone)]
struct State {
    grid: Grid,
    /// Candidates that went for a reason that the grid does not show.
    struck: Vec<(Cell, Digit)>,
}

pub fn record(
    puzzle: &Puzzle,
    engine: &Kind,
    meter: &mut Meter,
    film: &mut Film,
) -> (Result<(), Halt>, Option<Grid>) {
    let candidates = left_by_givens(puzzle);
    film.start(puzzle, |cell| candidates[cell]);
    if !clashes(puzzle.rules(), puzzle.givens()).is_empty() {
        return (Ok(()), None);
    }
    let mut state = State { grid: puzzle.givens().clone(), struck: Vec::new() };
    let (mut before_guesses, mut was_undo, mut solution) = (Vec::new(), false, None);
    let observer = &mut Watcher(|step| {
        if film.is_cut {
            return;
        }
        let frame = apply(
            puzzle,
            step,
            std::mem::replace(&mut was_undo, matches!(step, Step::Undo(_))),
            &mut state,
            &mut before_guesses,
        );
        let mut candidates = left_by_givens(&puzzle.with_givens(state.grid.clone()));
        state.struck.iter().for_each(|&(cell, digit)| candidates[cell].remove(digit));
        film.shoot(frame, state.grid.side(), |cell| (state.grid.get(cell), candidates[cell]));
    });
    let found = &mut |grid: &Grid| {
        solution = Some(grid.clone());
        Err(Halt::Enough)
    };
    let end = match *engine {
        Kind::Singles { hidden } => {
            singles::search(puzzle.rules(), &mut puzzle.givens().clone(), hidden, meter, observer, found)
        }
        Kind::Mrv(options) => mrv::search(puzzle, options, meter, observer, found),
        _ => naive::search(puzzle, meter, observer, found),
    };
    (end, solution)
}

fn apply(
    puzzle: &Puzzle,
    step: Step,
    follows_undo: bool,
    state: &mut State,
    before_guesses: &mut Vec<State>,
) -> Frame {
    let (rules, depth) = (puzzle.rules(), before_guesses.len());
    match step {
        Step::Place(cell, digit, reason) => {
            if reason == Reason::Guess {
                before_guesses.push(state.clone());
            }
            state.grid.set(cell, Some(digit));
            let kind = if reason == Reason::Guess { Move::Guess } else { Move::Forced };
            Frame::new(kind, words::placement(rules, cell, digit, reason), depth, vec![cell])
        }
        Step::Eliminate(cell, digit) => {
            state.struck.push((cell, digit));
            let why = if follows_undo { "that guess failed" } else { "no sum can use it" };
            Frame::new(Move::Struck, format!("{cell} is not {digit}: {why}"), depth, vec![cell])
        }
        Step::DeadEnd(contradiction) => {
            let cells = match contradiction {
                Contradiction::EmptyCell(cell) | Contradiction::ImpossibleSum(cell) => vec![cell],
                Contradiction::HomelessDigit(unit, _) => rules.groups()[unit.index()].cells.clone(),
            };
            Frame::new(Move::DeadEnd, words::dead_end(rules, contradiction), depth, cells)
        }
        Step::Undo(cell) => {
            *state = before_guesses.pop().expect("only a guess is undone");
            Frame::new(Move::Undo, format!("undo the guess in {cell}"), depth - 1, vec![cell])
        }
    }
}
