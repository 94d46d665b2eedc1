//! From a full grid to a puzzle that needs every given.
//!
//! Givens go in random order, wherever there is still exactly one solution. A given that is needed stays
//! needed as others go, so one pass is enough.

use rand::Rng;

use super::Symmetry;
use crate::base::error::Error;
use crate::base::search::{GaveUp, Meter};
use crate::puzzle::{Cell, DigitSet, Grid, Puzzle};
use crate::solve::{Count, Goal, Solver};

pub fn thin_out(
    full: Puzzle,
    symmetry: Symmetry,
    random: &mut impl Rng,
    solver: &Solver,
    meter: &mut Meter,
) -> Result<Puzzle, Error> {
    let mut thinning = Thinning::new(full, symmetry, random);
    while let Some(thinner) = thinning.question() {
        meter.alarm().check()?;
        thinning.answer(solver.answer_on(&thinner, Goal::Count(2), meter)?.count())?;
    }
    Ok(thinning.puzzle)
}

/// One puzzle on its way.
pub struct Thinning {
    pub puzzle: Puzzle,
    pub solution: Grid,
    symmetry: Symmetry,
    /// The first cell of each orbit still to be tried, from the last to the next; and whether it is sure to go.
    orbits: Vec<(Cell, bool)>,
}

impl Thinning {
    pub fn new(full: Puzzle, symmetry: Symmetry, random: &mut impl Rng) -> Self {
        let (rules, side) = (full.rules(), full.rules().side());
        let (groups_of, firsts) = (
            rules.groups_by_cell(),
            symmetry.shuffled_orbits(side, random),
        );
        // When an orbit is tried, the orbits after it are all still given. If those alone make its cells naked
        // singles, it can go without a search. That holds for about the first half of them.
        let mut given_later = vec![DigitSet::EMPTY; rules.groups().len()];
        let judge = |&first: &Cell| {
            let is_single = |cell| {
                let taken = groups_of[cell]
                    .iter()
                    .fold(DigitSet::EMPTY, |taken, group| {
                        taken | given_later[group.index()]
                    });
                taken.len() + 1 == side
            };
            let is_sure = symmetry.orbit(first, side).all(is_single);
            for (cell, digit) in symmetry
                .orbit(first, side)
                .filter_map(|cell| Some((cell, full.givens().get(cell)?)))
            {
                groups_of[cell]
                    .iter()
                    .for_each(|group| given_later[group.index()].insert(digit));
            }
            (first, is_sure)
        };
        let orbits = firsts.iter().rev().map(judge).collect();
        Self {
            solution: full.givens().clone(),
            puzzle: full,
            symmetry,
            orbits,
        }
    }

    /// The next puzzle whose solutions must be counted. [`Self::answer`] must follow before the next question.
    pub fn question(&mut self) -> Option<Puzzle> {
        loop {
            let &(first, is_sure) = self.orbits.last()?;
            self.set_orbit(first, false);
            if !is_sure {
                return Some(self.puzzle.clone());
            }
            self.orbits.pop();
        }
    }

    pub fn answer(&mut self, count: Count) -> Result<(), GaveUp> {
        match (count, self.orbits.pop()) {
            (Count::GaveUp(reason), _) if reason != GaveUp::Stuck => return Err(reason),
            (Count::Exactly(1), _) | (_, None) => {}
            (_, Some((first, _))) => self.set_orbit(first, true),
        }
        Ok(())
    }

    fn set_orbit(&mut self, first: Cell, is_given: bool) {
        for cell in self.symmetry.orbit(first, self.solution.side()) {
            self.puzzle
                .givens_mut()
                .set(cell, self.solution.get(cell).filter(|_| is_given));
        }
    }
}
