//! Keeping a percentage of a full grid's cells as givens.

use rand::Rng;
use rand::seq::SliceRandom;

use super::full_grid::full_grid;
use super::symmetry::Symmetry;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Grid, Puzzle, Rules};

/// At random.
pub fn keep_share(
    full: &Puzzle,
    percent: f64,
    symmetry: Symmetry,
    random: &mut impl Rng,
) -> Puzzle {
    let (mut givens, mut wanted) = (Grid::blank(full.rules().shape()), share(full, percent));
    for first in symmetry.shuffled_orbits(givens.side(), random) {
        let orbit = Vec::from_iter(symmetry.orbit(first, givens.side()));
        if let Some(rest) = wanted.checked_sub(orbit.len()) {
            wanted = rest;
            orbit
                .iter()
                .for_each(|&cell| givens.set(cell, full.givens().get(cell)));
        }
    }
    full.with_givens(givens)
}

/// Where a second full grid has its smallest digits, as each of those is once in every row, column and box.
pub fn keep_evenly(
    full: &Puzzle,
    percent: f64,
    random: &mut impl Rng,
    meter: &mut Meter,
) -> Result<Puzzle, Error> {
    let stencil = full_grid(&Rules::new(full.rules().shape()), random, meter)?;
    let (mut cells, mut givens) = (
        Vec::from_iter(stencil.cells()),
        Grid::blank(full.rules().shape()),
    );
    cells.shuffle(random);
    cells.sort_by_key(|&cell| stencil.get(cell));
    cells[..share(full, percent)]
        .iter()
        .for_each(|&cell| givens.set(cell, full.givens().get(cell)));
    Ok(full.with_givens(givens))
}

fn share(full: &Puzzle, percent: f64) -> usize {
    (full.givens().values().len() as f64 * percent / 100.0).round() as usize
}
