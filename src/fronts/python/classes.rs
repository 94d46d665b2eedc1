//! A puzzle's representative, and shuffled copies of it.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use pyo3::prelude::*;

use super::call::{self, UNLIMITED, with_partial};
use super::puzzle::Puzzle;
use crate::Entry;
use crate::generate::{self, Equivalents};

/// The equivalent keeps the title and the alphabet of its original.
fn in_place_of(original: &Puzzle, equivalent: crate::Puzzle) -> Puzzle {
    Puzzle(Entry {
        puzzle: equivalent,
        ..original.0.clone()
    })
}

#[pyfunction]
pub fn canonical(py: Python, puzzle: &Puzzle) -> PyResult<Puzzle> {
    let found = call::run(py, UNLIMITED, |_| generate::canonical(&puzzle.0.puzzle))?;
    Ok(in_place_of(puzzle, found))
}

#[pyfunction]
pub fn canonical_many(
    py: Python,
    puzzles: Vec<Py<Puzzle>>,
    threads: Option<NonZeroUsize>,
) -> PyResult<Vec<Puzzle>> {
    collect(py, Equivalents::canonical(), &puzzles, threads)
}

#[pyfunction]
pub fn shuffled(
    py: Python,
    puzzles: Vec<Py<Puzzle>>,
    copies: u32,
    seed: u64,
    threads: Option<NonZeroUsize>,
) -> PyResult<Vec<Puzzle>> {
    let equivalents = Equivalents::shuffled(copies).seed(seed);
    collect(py, equivalents, &puzzles, threads)
}

fn collect(
    py: Python,
    mut equivalents: Equivalents,
    originals: &[Py<Puzzle>],
    threads: Option<NonZeroUsize>,
) -> PyResult<Vec<Puzzle>> {
    if let Some(threads) = threads {
        equivalents = equivalents.threads(threads);
    }
    let mut made = Vec::new();
    let ended = call::run_beside(py, UNLIMITED, |budget| {
        let mut puzzles = Vec::new();
        for (position, original) in originals.iter().enumerate() {
            let puzzle = &original.get().0.puzzle;
            equivalents
                .check(puzzle)
                .map_err(|error| error.about(format_args!("puzzles[{position}]")))?;
            puzzles.push(puzzle.clone());
        }
        equivalents.for_each(&puzzles, |position, equivalent| {
            made.push(in_place_of(originals[position].get(), equivalent));
            if budget.is_interrupted() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    });
    match ended {
        Ok(()) => Ok(made),
        Err(exception) => Err(with_partial(py, exception, made)),
    }
}
