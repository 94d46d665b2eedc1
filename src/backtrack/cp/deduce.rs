//! Propagation without search: how far the propagators get with no guess. Grading uses it.

use super::domain::Domain;
use super::model::Reasoning;
use super::network::{Network, ProbeCost};
use super::options::Strength;
use super::outcome::Stop;
use crate::base::search::{GaveUp, Meter};
use crate::puzzle::{DigitSet, Grid, Puzzle};

pub enum Deduced {
    /// Every cell was filled. The checker has not yet seen the grid.
    Solution(Grid),
    Contradiction,
    /// Some cells are still open.
    NotEnough,
}

/// Without a strength, units yield only naked singles. Each probe costs one step of the meter.
pub fn deduce(
    puzzle: &Puzzle,
    strength: Option<Strength>,
    meter: &mut Meter,
) -> Result<Deduced, GaveUp> {
    let side = puzzle.rules().side();
    if side <= u32::CAPACITY {
        deduce_with::<u32>(puzzle, strength, meter)
    } else if side <= u64::CAPACITY {
        deduce_with::<u64>(puzzle, strength, meter)
    } else {
        deduce_with::<DigitSet>(puzzle, strength, meter)
    }
}

fn deduce_with<D: Domain>(
    puzzle: &Puzzle,
    strength: Option<Strength>,
    meter: &mut Meter,
) -> Result<Deduced, GaveUp> {
    let reasoning = Reasoning {
        strength,
        uses_implied_sums: true,
    };
    let mut network = Network::<D>::new(puzzle.rules(), reasoning, meter.alarm())?;
    let mut store = network.new_store(puzzle);
    if store.check_start().is_err() {
        return Ok(Deduced::Contradiction);
    }
    match network.deduce(&mut store, meter, ProbeCost::OneStep) {
        Ok(()) => {}
        Err(Stop::Failed(_)) => return Ok(Deduced::Contradiction),
        Err(Stop::GaveUp(reason)) => return Err(reason),
    }
    let is_filled = |domain: &D| domain.has_at_most_one();
    if !store.domains().iter().all(is_filled) {
        return Ok(Deduced::NotEnough);
    }
    let mut grid = puzzle.givens().clone();
    store.write_to(&mut grid);
    Ok(Deduced::Solution(grid))
}
