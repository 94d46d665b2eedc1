//! Making a random full grid, so that all grids are about equally likely.
//!
//! The method depends on the rules, and on the *side*, which is the number of cells in a row. Two
//! backtracking solvers help: `fast`, for the classic 9×9 only, and `mrv`, for any rules.
//!
//! | rules | method |
//! |---|---|
//! | classic 9×9 | Three boxes get random digits, and `fast` fills in the rest. |
//! | others up to side 16 | `mrv` solves the empty grid, guessing at random. |
//! | larger, or if those searches fail | A regular grid is built, and then disguised. |
//!
//! A random search either ends quickly or is stuck under an early mistake for a very long time. So
//! it gets few *steps*, the units in which a solver counts its work, and is restarted with new
//! random numbers. Past side 16 it is nearly always stuck.
//!
//! A search favours some grids over others, so its grid is then stirred a little.
//!
//! The last method has three stages. [`pattern`] works out each cell's digit from its position, by
//! arithmetic. [`shuffle`] changes the whole grid in ways that keep the rules, such as relabelling
//! the digits. [`stir`] then makes many small exchanges of digits, to break up the regularity.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::pattern::pattern;
use super::shuffle::shuffle;
use super::stir::{stir, stir_lightly};
use crate::backtrack::{MrvOptions, fast};
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Halt, Meter};
use crate::puzzle::{ClassicCells, Grid, Puzzle, Rules};
use crate::solve::{Engine, Goal, Outcome, Solver, verify};

const LARGEST_SIDE_FOR_RANDOM_SEARCH: usize = 16;
const RANDOM_SEARCHES: usize = 20;
const STEPS_PER_RANDOM_SEARCH: u64 = 2_000;

/// If no pattern keeps the rules, the default solver has one try, up to this side.
const LARGEST_SIDE_FOR_LAST_SEARCH: usize = 36;
const STEPS_FOR_LAST_SEARCH: u64 = 20_000;

/// Returns a full grid that keeps the rules, and has passed the checker.
pub fn full_grid(rules: &Rules, random: &mut ChaCha8Rng, meter: &mut Meter) -> Result<Grid, Error> {
    let empty = Puzzle::empty(rules.clone());
    // Stirring keeps digits from repeating, but would break any other kind of rule, such as a sum.
    // Those other rules are the *primitives*.
    let can_be_stirred = rules.primitives().is_empty();
    if rules.side() <= LARGEST_SIDE_FOR_RANDOM_SEARCH {
        for _ in 0..RANDOM_SEARCHES {
            if let Some(mut grid) = random_search(&empty, random, meter)? {
                if can_be_stirred {
                    stir_lightly(rules, &mut grid, random);
                }
                verify(&empty, &grid)?;
                return Ok(grid);
            }
        }
    }
    let regular = empty.with_givens(any_grid(&empty, random, meter)?);
    let mut grid = shuffle(&regular, random).givens().clone();
    if can_be_stirred {
        stir(rules, &mut grid, random, meter.alarm())?;
    }
    verify(&empty, &grid)?;
    Ok(grid)
}

/// Makes one short search. Returns `None` if that finds no grid.
fn random_search(
    empty: &Puzzle,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Option<Grid>, Error> {
    if empty.rules().is_classic() {
        return classic_search(random, meter);
    }
    let mrv = Engine::mrv(MrvOptions::default().seed(random.random()));
    solve_within(empty, &Solver::new(mrv), STEPS_PER_RANDOM_SEARCH, meter)
}

/// Has `fast` complete three random boxes. Returns `None` if it does not do so quickly.
fn classic_search(random: &mut ChaCha8Rng, meter: &mut Meter) -> Result<Option<Grid>, Error> {
    let givens = random_diagonal_boxes(random);
    let mut cells = givens;
    let end = meter.with_allowance(STEPS_PER_RANDOM_SEARCH, |meter| {
        fast::search(&givens, meter, &mut |solution| {
            cells = *solution;
            Err(Halt::Enough)
        })
    });
    // `Enough` means that a grid was found. The meter *outlasts* a search that has used up only its
    // own allowance of steps. If the caller's whole budget is spent, there can be no further try.
    match end {
        Err(Halt::Enough) => {}
        Err(Halt::GaveUp(reason)) if !meter.outlasts(reason) => return Err(reason.into()),
        Err(Halt::GaveUp(_)) | Ok(()) => return Ok(None),
    }

    // `fast` tries small digits first, so they would gather in the cells where it guesses first.
    let new_digits = shuffled_digits(random);
    for digit in &mut cells {
        *digit = new_digits[usize::from(*digit - 1)];
    }
    Ok(Some(Grid::from_classic(&cells)))
}

/// Fills the three boxes on the main diagonal at random. They share no row and no column, so their
/// digits cannot clash.
fn random_diagonal_boxes(random: &mut ChaCha8Rng) -> ClassicCells {
    let mut cells = [0; 81];
    for corner in [0, 3, 6] {
        for (position, digit) in shuffled_digits(random).into_iter().enumerate() {
            let row = corner + position / 3;
            let column = corner + position % 3;
            cells[9 * row + column] = digit;
        }
    }
    cells
}

fn shuffled_digits(random: &mut ChaCha8Rng) -> [u8; 9] {
    let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    digits.shuffle(random);
    digits
}

/// Finds some grid that keeps the rules, however regular it is.
fn any_grid(empty: &Puzzle, random: &mut ChaCha8Rng, meter: &mut Meter) -> Result<Grid, Error> {
    let mut grid = pattern(empty.rules(), random, meter.alarm())?;
    if grid.is_none() && empty.rules().side() <= LARGEST_SIDE_FOR_LAST_SEARCH {
        grid = solve_within(
            empty,
            &Solver::default().on_one_thread(),
            STEPS_FOR_LAST_SEARCH,
            meter,
        )?;
    }
    grid.ok_or_else(|| {
        ErrorKind::Unsupported
            .because("found no grid for these rules at this size; try fewer rules or another size")
    })
}

/// Returns `None` if the solver would need more than `allowance` steps.
fn solve_within(
    empty: &Puzzle,
    solver: &Solver,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Option<Grid>, Error> {
    let answer = meter.with_allowance(allowance, |meter| {
        solver.answer_on(empty, Goal::First, meter)
    })?;
    match answer.outcome() {
        Outcome::Solved(grid) => Ok(Some(grid)),
        Outcome::Unsolvable => {
            Err(ErrorKind::Unsupported.because("no grid of this size keeps these rules"))
        }
        Outcome::GaveUp(reason) if meter.outlasts(reason) => Ok(None),
        Outcome::GaveUp(reason) => Err(reason.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::search::{Budget, GaveUp};
    use crate::solve::generate::random::random_source;
    use crate::testing::unlimited;

    #[test]
    fn no_cell_of_a_classic_grid_favours_a_digit() {
        let mut counts = [[0; 9]; 81];
        for index in 0..900 {
            let random = &mut random_source(1, index);
            let grid = full_grid(&Rules::classic(), random, &mut unlimited()).unwrap();
            for (cell, digit) in grid.filled() {
                counts[cell.index(9)][digit.index()] += 1;
            }
        }
        // Each count has a mean of 100, and a standard deviation under 10.
        for count in counts.as_flattened() {
            assert!((55..=145).contains(count), "{count}");
        }
    }

    /// Counts the sets of four cells, in two lines of one band or stack, that hold only two digits.
    fn rectangles(grid: &Grid) -> usize {
        let rows: Vec<Vec<u8>> = grid.rows().map(<[u8]>::to_vec).collect();
        let column = |index: usize| rows.iter().map(|row| row[index]).collect();
        let columns: Vec<Vec<u8>> = (0..9).map(column).collect();
        let mut count = 0;
        for band in rows.chunks(3).chain(columns.chunks(3)) {
            for (first, second) in [(0, 1), (0, 2), (1, 2)] {
                let pairs = Vec::from_iter(band[first].iter().zip(&band[second]));
                let is_in_one = |&&(a, b): &&(&u8, &u8)| a < b && pairs.contains(&(b, a));
                count += pairs.iter().filter(is_in_one).count();
            }
        }
        count
    }

    #[test]
    fn a_classic_grid_has_as_many_rectangles_as_a_uniform_one() {
        let mut total = 0;
        for index in 0..2000 {
            let random = &mut random_source(1, index);
            total += rectangles(&full_grid(&Rules::classic(), random, &mut unlimited()).unwrap());
        }
        // The mean of 2,000 uniform grids is 11.58, with a standard deviation of 0.08.
        let mean = total as f64 / 2000.0;
        assert!((11.3..11.9).contains(&mean), "{mean}");
    }

    #[test]
    fn a_spent_budget_gives_no_classic_grid() {
        let meter = &mut Meter::start(&Budget::default().max_steps(1));
        let error = full_grid(&Rules::classic(), &mut random_source(1, 0), meter).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::GaveUp(GaveUp::Steps));
    }
}
