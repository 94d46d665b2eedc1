//! Keeping a percentage of a full grid's cells as givens.
//!
//! No solutions are counted, so this is quick at any size, but the puzzle may have several.

use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::full_grid::full_grid;
use super::symmetry::Symmetry;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Cell, Grid, Puzzle, Rules};

/// Keeps random orbits of the symmetry. It may fall a few cells short, if no orbit is small enough
/// to make up the number.
pub fn keep_at_random(
    full: &Puzzle,
    percent: f64,
    symmetry: Symmetry,
    random: &mut ChaCha8Rng,
) -> Puzzle {
    let wanted = cells_wanted(full.rules().side(), percent);
    let mut puzzle = full.without_givens();
    give_more(&mut puzzle, full.givens(), wanted, symmetry, random);
    puzzle
}

/// Gives random blank orbits their digits from a solution, until the puzzle has `wanted` givens or no orbit
/// is small enough.
pub fn give_more(
    puzzle: &mut Puzzle,
    solution: &Grid,
    wanted: usize,
    symmetry: Symmetry,
    random: &mut ChaCha8Rng,
) {
    let side = solution.side();
    let mut givens = puzzle.givens().filled().count();
    for first in symmetry.shuffled_orbits(side, random) {
        let size = symmetry.orbit(first, side).count();
        if puzzle.givens().get(first).is_none() && givens + size <= wanted {
            for cell in symmetry.orbit(first, side) {
                puzzle.givens_mut().set(cell, solution.get(cell));
            }
            givens += size;
        }
    }
}

/// Keeps the same number of cells in every row, column and box, to within one.
///
/// A second full grid is the stencil. To give 30 cells of a 9×9, keep the 27 where the stencil has
/// 1, 2 or 3, which are three in every unit, and any three of those where it has 4.
pub fn keep_evenly(
    full: &Puzzle,
    percent: f64,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Puzzle, Error> {
    let stencil = full_grid(&Rules::new(full.rules().shape()), random, meter)?;
    let mut cells: Vec<Cell> = stencil.cells().collect();
    // The sort is stable, so the cells of each digit stay in random order.
    cells.shuffle(random);
    cells.sort_by_key(|&cell| stencil.get(cell));
    cells.truncate(cells_wanted(stencil.side(), percent));
    Ok(keep(full, &cells))
}

fn cells_wanted(side: usize, percent: f64) -> usize {
    ((side * side) as f64 * percent / 100.0).round() as usize
}

/// Returns the puzzle in which only these cells are given.
fn keep(full: &Puzzle, cells: &[Cell]) -> Puzzle {
    let mut givens = Grid::blank(full.rules().shape());
    for &cell in cells {
        givens.set(cell, full.givens().get(cell));
    }
    full.with_givens(givens)
}
