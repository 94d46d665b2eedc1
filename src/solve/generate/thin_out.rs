//! From a full grid to a puzzle that needs every given.
//!
//! The givens are tried in random order. Each is blanked, and is put back unless the puzzle still
//! has exactly one solution. Blanking only adds solutions, so a given that is needed now is still
//! needed later, and one pass is enough. Under a symmetry, the cells that must be given together
//! are tried together, and are called an *orbit*.
//!
//! About half of the counts can be saved. When an orbit is tried, all the later ones are still
//! given. If a cell sees every other digit among those, then blanking it leaves a naked single,
//! which adds no solution.

use rand::rngs::ChaCha8Rng;

use super::symmetry::Symmetry;
use crate::base::error::Error;
use crate::base::search::{GaveUp, Meter};
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle};
use crate::solve::{Count, Goal, Solver};

pub fn thin_out(
    full: Puzzle,
    symmetry: Symmetry,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Puzzle, Error> {
    let solver = Solver::default();
    let mut thinning = Thinning::new(full, symmetry, random);
    while let Some(thinner) = thinning.next_trial() {
        meter.alarm().check()?;
        let count = solver.answer_on(thinner, Goal::Count(2), meter)?.count();
        thinning.end_trial(count)?;
    }
    Ok(thinning.puzzle)
}

/// A puzzle that is being thinned out. The caller counts the solutions, so that it can do so for
/// many puzzles at once.
pub struct Thinning {
    pub puzzle: Puzzle,
    pub solution: Grid,
    symmetry: Symmetry,
    /// The orbits that are not yet settled. The next one is at the end.
    orbits: Vec<Orbit>,
}

struct Orbit {
    first: Cell,
    /// The later orbits make each of its cells a naked single.
    is_implied: bool,
}

impl Thinning {
    pub fn new(full: Puzzle, symmetry: Symmetry, random: &mut ChaCha8Rng) -> Self {
        Self {
            orbits: orbits_from_last(&full, symmetry, random),
            solution: full.givens().clone(),
            puzzle: full,
            symmetry,
        }
    }

    /// Blanks orbits up to the next one that may be needed. Returns the puzzle whose solutions must
    /// then be counted for [`Self::end_trial`], or `None` if the puzzle is finished.
    pub fn next_trial(&mut self) -> Option<&Puzzle> {
        loop {
            let orbit = self.orbits.last()?;
            for cell in self.symmetry.orbit(orbit.first, self.solution.side()) {
                self.puzzle.givens_mut().set(cell, None);
            }
            if !orbit.is_implied {
                return Some(&self.puzzle);
            }
            self.orbits.pop();
        }
    }

    /// Puts the orbit on trial back, unless the puzzle has one solution without it.
    pub fn end_trial(&mut self, count: Count) -> Result<(), GaveUp> {
        let orbit = self.orbits.pop().expect("an orbit is on trial");
        match count {
            Count::GaveUp(reason) => return Err(reason),
            Count::Exactly(1) => {}
            Count::Exactly(_) | Count::AtLeast(_) => {
                for cell in self.symmetry.orbit(orbit.first, self.solution.side()) {
                    self.puzzle.givens_mut().set(cell, self.solution.get(cell));
                }
            }
        }
        Ok(())
    }
}

/// Puts the orbits in a random order, and lists them from the last to be tried to the first.
fn orbits_from_last(full: &Puzzle, symmetry: Symmetry, random: &mut ChaCha8Rng) -> Vec<Orbit> {
    let side = full.rules().side();
    let groups_of = full.rules().groups_by_cell();
    // For each group, this has the digits that the orbits listed so far give it.
    let mut given_later = vec![DigitSet::EMPTY; full.rules().groups().len()];
    let firsts = symmetry.shuffled_orbits(side, random);
    let mut orbits = Vec::with_capacity(firsts.len());
    for &first in firsts.iter().rev() {
        let mut is_implied = true;
        for cell in symmetry.orbit(first, side) {
            let mut seen = DigitSet::EMPTY;
            for group in groups_of[cell].iter() {
                seen = seen | given_later[group.index()];
            }
            is_implied &= seen.len() == side - 1;
        }
        orbits.push(Orbit { first, is_implied });

        for cell in symmetry.orbit(first, side) {
            let digit = full.givens().get(cell).expect("the grid is full");
            for group in groups_of[cell].iter() {
                given_later[group.index()].insert(digit);
            }
        }
    }
    orbits
}
