//! New puzzles. The same seed gives the same ones, on any machine.

mod full_grid;
mod shuffle;
mod symmetry;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use self::full_grid::full_grid;
pub use self::shuffle::shuffle;
pub use self::symmetry::Symmetry;
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::solve::{Count, SolveError, Solver};

/// Past this side, proving a sparse puzzle unique takes hours.
const MAX_MINIMAL_SIDE: usize = 16;

/// The random numbers for the item at `index` of a series. Items do not depend on one another.
pub fn random_source(seed: u64, index: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(index);
    random
}

/// A puzzle with one solution, from which no given can be taken without losing that. Under a
/// symmetry, givens go only together with their mirror images.
pub fn minimal(rules: &Rules, symmetry: Symmetry, random: &mut impl Rng) -> Result<Puzzle, SolveError> {
    if rules.side() > MAX_MINIMAL_SIDE {
        let message = format!(
            "minimal puzzles go up to side {MAX_MINIMAL_SIDE}, the limit; use --fill for larger grids"
        );
        return Err(SolveError::Unsupported(message));
    }
    let full = with_rules(rules, full_grid(rules, random)?);
    thin_out(full, symmetry, random, &Solver::default())
}

/// Takes givens away in random order, wherever `solver` still finds exactly one solution. A given
/// that is needed stays needed as others go, so one pass is enough.
pub fn thin_out(
    mut puzzle: Puzzle,
    symmetry: Symmetry,
    random: &mut impl Rng,
    solver: &Solver,
) -> Result<Puzzle, SolveError> {
    let mut orbits = symmetry.orbits(puzzle.rules().side());
    orbits.shuffle(random);
    for orbit in orbits {
        let mut givens = puzzle.givens().clone();
        orbit.iter().for_each(|&cell| givens.set(cell, None));
        let thinner = puzzle.with_givens(givens);
        if solver.count(&thinner, 2)? == Count::Exactly(1) {
            puzzle = thinner;
        }
    }
    Ok(puzzle)
}

/// A solvable grid with this share of its cells given. It may have several solutions.
pub fn filled(
    rules: &Rules,
    percent: f64,
    symmetry: Symmetry,
    random: &mut impl Rng,
) -> Result<Puzzle, SolveError> {
    let full = full_grid(rules, random)?;
    let mut givens = Grid::blank(rules.shape());
    let mut wanted = (full.values().len() as f64 * percent / 100.0).round() as usize;
    let mut orbits = symmetry.orbits(rules.side());
    orbits.shuffle(random);
    for orbit in orbits {
        if let Some(rest) = wanted.checked_sub(orbit.len()) {
            wanted = rest;
            orbit.iter().for_each(|&cell| givens.set(cell, full.get(cell)));
        }
    }
    Ok(with_rules(rules, givens))
}

fn with_rules(rules: &Rules, givens: Grid) -> Puzzle {
    Puzzle::new(rules.clone(), givens).expect("the grid was made for these rules")
}
