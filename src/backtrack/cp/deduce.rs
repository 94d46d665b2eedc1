//! How far the propagators get without a guess.

use super::mask::Mask;
use super::network::Network;
use super::options::Strength;
use super::store::Store;
use crate::base::search::{GaveUp, Meter};
use crate::puzzle::{DigitSet, Grid, Puzzle};

pub enum Deduced {
    /// It has not been checked.
    Solution(Grid),
    Contradiction,
    NotEnough,
}

/// Without a strength there are only naked singles. A step is one probe.
pub fn deduce(
    puzzle: &Puzzle,
    strength: Option<Strength>,
    meter: &mut Meter,
) -> Result<Deduced, GaveUp> {
    match puzzle.rules().side() {
        ..32 => deduce_with::<u32>(puzzle, strength, meter),
        32..64 => deduce_with::<u64>(puzzle, strength, meter),
        64.. => deduce_with::<DigitSet>(puzzle, strength, meter),
    }
}

fn deduce_with<M: Mask>(
    puzzle: &Puzzle,
    strength: Option<Strength>,
    meter: &mut Meter,
) -> Result<Deduced, GaveUp> {
    let alarm = meter.alarm().clone();
    let mut network = Network::<M>::new(puzzle.rules(), strength, true, &alarm)?;
    let mut store = Store::new(puzzle, network.scopes());
    Ok(
        if store.check_start().is_err()
            || network
                .deduce(&mut store, &alarm, || meter.step())?
                .is_err()
        {
            Deduced::Contradiction
        } else if store.all().iter().all(|digits| digits.has_at_most_one()) {
            let mut grid = puzzle.givens().clone();
            store.write_to(&mut grid);
            Deduced::Solution(grid)
        } else {
            Deduced::NotEnough
        },
    )
}
