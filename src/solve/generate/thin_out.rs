//! Makes a puzzle from a full grid, by blanking givens for as long as the solution stays unique.
//!
//! The givens are tried in random order. Each is blanked, a solver counts the solutions, and the
//! given is put back unless there is exactly one. Blanking only adds solutions, so a given that is
//! needed now is still needed later, and one pass is enough.
//!
//! The pattern of givens may have to be symmetric. Under a half turn of a 9×9, for example, r1c2
//! and r9c8 must be both given or both blank. Such a set of cells is an *orbit*, and is tried as a
//! whole. So the puzzle needs every orbit that is left, but perhaps not every single given. Without
//! a symmetry, each cell is an orbit by itself.
//!
//! Many orbits need no count: about half, on a 9×9 without a symmetry. When an orbit is tried, all
//! the later ones are still given. Suppose that a cell holds 9, and that the later orbits put 1 to
//! 8 in its row, column and box. Once blanked, it is a *naked single*: a cell with one candidate.
//! So blanking it adds no solution.

use rand::rngs::ChaCha8Rng;

use super::symmetry::Symmetry;
use crate::base::error::Error;
use crate::base::search::{GaveUp, Meter};
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle};
use crate::solve::{Count, Goal, Solver};

/// Thins out a puzzle in which every cell is given. It gives up if the budget of time and steps
/// that `meter` keeps runs out.
pub fn thin_out(
    full: Puzzle,
    symmetry: Symmetry,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Puzzle, Error> {
    let solver = Solver::default().on_one_thread();
    let mut thinning = Thinning::new(full, symmetry, random);
    while let Some(thinner) = thinning.next_trial() {
        meter.alarm().check()?;
        // A second solution is enough to show that the orbit is needed, so the count stops at 2.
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
    /// The orbits that are on trial or still to be tried. The next one is at the end.
    orbits: Vec<Orbit>,
}

struct Orbit {
    /// Its first cell in reading order, from which the symmetry gives the others.
    first: Cell,
    /// The later orbits make each of its cells a naked single, so it is blanked without a count.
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
    // A group is a set of cells whose digits must differ, such as a row. For each group, this has
    // the digits that it gets from the orbits listed so far, which are those to be tried later.
    let mut given_later = vec![DigitSet::EMPTY; full.rules().groups().len()];
    let firsts = symmetry.shuffled_orbits(side, random);
    let mut orbits = Vec::with_capacity(firsts.len());
    for &first in firsts.iter().rev() {
        let mut is_implied = true;
        for cell in symmetry.orbit(first, side) {
            let mut ruled_out = DigitSet::EMPTY;
            for group in groups_of[cell].iter() {
                ruled_out = ruled_out | given_later[group.index()];
            }
            is_implied &= ruled_out.len() == side - 1;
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
