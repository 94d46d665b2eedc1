//! Making classic puzzles some hundreds at a time.
//!
//! Thinning out one puzzle takes about forty counts of solutions, each of which depends on the one
//! before. But `fast` is much quicker on a batch of independent puzzles. So many puzzles are thinned
//! side by side: a *round* takes the next trial of each, and counts for all of them in one batch.
//! The puzzles are the same as if they were made one by one.

use rand::rngs::ChaCha8Rng;

use super::full_grid::full_grid;
use super::sample::Sample;
use super::symmetry::Symmetry;
use super::thin_out::Thinning;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::Solver;

/// This is twice the most puzzles that `fast` works on at once, so that it is seldom short of any.
pub const LARGEST_BATCH: u64 = 1024;

/// Makes a minimal classic puzzle from each source of random numbers.
pub fn draw_side_by_side(
    symmetry: Symmetry,
    sources: impl Iterator<Item = ChaCha8Rng>,
    meter: &mut Meter,
) -> Result<Vec<Sample>, Error> {
    meter.alarm().check()?;
    let mut thinnings = Vec::new();
    for mut random in sources {
        let grid = full_grid(&Rules::classic(), &mut random, meter)?;
        let full = Puzzle::new(Rules::classic(), grid)?;
        thinnings.push(Thinning::new(full, symmetry, 0, &mut random));
    }
    thin_out_together(&mut thinnings)?;
    let sample = |thinning: Thinning| Sample::unique(thinning.puzzle, thinning.start);
    Ok(thinnings.into_iter().map(sample).collect())
}

/// Runs rounds until every puzzle is finished. That takes milliseconds, so it needs no budget.
fn thin_out_together(thinnings: &mut [Thinning]) -> Result<(), Error> {
    let solver = Solver::default().on_one_thread();
    loop {
        let mut trials = Vec::with_capacity(thinnings.len());
        let mut unfinished = Vec::with_capacity(thinnings.len());
        for thinning in thinnings.iter_mut() {
            if let Some(thinner) = thinning.next_trial() {
                trials.push(thinner.clone());
                unfinished.push(thinning);
            }
        }
        if trials.is_empty() {
            return Ok(());
        }
        for (thinning, count) in unfinished.into_iter().zip(solver.count_all(&trials, 2)) {
            thinning.end_trial(count?)?;
        }
    }
}
