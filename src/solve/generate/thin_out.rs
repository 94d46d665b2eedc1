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

use super::counter::Counter;
use super::symmetry::Symmetry;
use crate::base::error::Error;
use crate::base::search::{GaveUp, Meter};
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle};
use crate::solve::Count;

/// Thins out a puzzle that has one solution, until it is minimal or is down to `fewest` givens.
pub fn thin_out(
    puzzle: Puzzle,
    symmetry: Symmetry,
    fewest: usize,
    counter: &Counter,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Puzzle, Error> {
    let mut thinning = Thinning::new(puzzle, symmetry, fewest, random);
    while let Some(thinner) = thinning.next_trial() {
        let count = counter.count(thinner, meter)?;
        thinning.end_trial(count)?;
    }
    Ok(thinning.puzzle)
}

/// A puzzle that is being thinned out. The caller counts the solutions, so that it can do so for
/// many puzzles at once.
pub struct Thinning {
    pub puzzle: Puzzle,
    /// The givens at the start.
    pub start: Grid,
    /// Thinning ends once no more than `fewest` givens are left.
    givens_left: usize,
    fewest: usize,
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
    pub fn new(puzzle: Puzzle, symmetry: Symmetry, fewest: usize, random: &mut ChaCha8Rng) -> Self {
        Self {
            orbits: orbits_from_last(&puzzle, symmetry, random),
            start: puzzle.givens().clone(),
            givens_left: puzzle.givens().filled().count(),
            fewest,
            puzzle,
            symmetry,
        }
    }

    /// Blanks orbits up to the next one that may be needed. Returns the puzzle whose solutions must
    /// then be counted for [`Self::end_trial`], or `None` if the puzzle is finished.
    pub fn next_trial(&mut self) -> Option<&Puzzle> {
        loop {
            if self.givens_left <= self.fewest {
                return None;
            }
            let orbit = self.orbits.last()?;
            for cell in self.symmetry.orbit(orbit.first, self.start.side()) {
                self.puzzle.givens_mut().set(cell, None);
                self.givens_left -= 1;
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
                for cell in self.symmetry.orbit(orbit.first, self.start.side()) {
                    self.puzzle.givens_mut().set(cell, self.start.get(cell));
                    self.givens_left += 1;
                }
            }
        }
        Ok(())
    }
}

/// Puts the given orbits in a random order, and lists them from the last to be tried to the first.
fn orbits_from_last(puzzle: &Puzzle, symmetry: Symmetry, random: &mut ChaCha8Rng) -> Vec<Orbit> {
    let side = puzzle.rules().side();
    let groups_of = puzzle.rules().groups_by_cell();
    // A group is a set of cells whose digits must differ, such as a row. For each group, this has
    // the digits that it gets from the orbits listed so far, which are those to be tried later.
    let mut given_later = vec![DigitSet::EMPTY; puzzle.rules().groups().len()];
    let mut firsts = symmetry.shuffled_orbits(side, random);
    firsts.retain(|&first| puzzle.givens().get(first).is_some());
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
            let digit = puzzle.givens().get(cell).expect("the orbit is given");
            for group in groups_of[cell].iter() {
                given_later[group.index()].insert(digit);
            }
        }
    }
    orbits
}
