//! Counting solutions up to two, which is the generator's only test of a puzzle.
//!
//! With clues and few givens, one count can take a thousand times as long as the one before. So a
//! counter has only so much *patience*: a number of steps for each count. [`Patience`] lists what it may do then.

use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::Puzzle;
use crate::solve::{Count, Goal, Solver};

pub struct Counter {
    solver: Solver,
    patience: Patience,
}

#[derive(Clone, Copy)]
pub enum Patience {
    Endless,
    /// After so many steps the count gives up, and the caller tries an easier puzzle.
    ThenGiveUp(u64),
    /// After so many steps the puzzle is taken to have several solutions. That may keep a given or a
    /// clue that could have gone, but never lets a wrong puzzle through.
    ThenAssumeSeveral(u64),
}

/// Puzzles, sorted by their numbers of solutions.
#[derive(Default)]
pub struct Solvable {
    pub with_one: Vec<Puzzle>,
    pub with_several: Vec<Puzzle>,
}

impl Counter {
    pub fn new(patience: Patience) -> Self {
        Self {
            solver: Solver::default().on_one_thread(),
            patience,
        }
    }

    /// Returns exactly 0, exactly 1, or at least 2. To give up is an error.
    pub fn count(&self, puzzle: &Puzzle, meter: &mut Meter) -> Result<Count, Error> {
        meter.alarm().check()?;
        let allowance = match self.patience {
            Patience::Endless => u64::MAX,
            Patience::ThenGiveUp(steps) | Patience::ThenAssumeSeveral(steps) => steps,
        };
        let answer = meter.with_allowance(allowance, |meter| {
            self.solver.answer_on(puzzle, Goal::Count(2), meter)
        })?;
        match (answer.count(), self.patience) {
            (Count::GaveUp(reason), Patience::ThenAssumeSeveral(_)) if meter.outlasts(reason) => {
                Ok(Count::AtLeast(2))
            }
            (Count::GaveUp(reason), _) => Err(reason.into()),
            (count, _) => Ok(count),
        }
    }

    /// Counts for puzzles under the same rules, in order, until `enough` have exactly one solution.
    pub fn sift(
        &self,
        puzzles: Vec<Puzzle>,
        enough: usize,
        meter: &mut Meter,
    ) -> Result<Solvable, Error> {
        meter.alarm().check()?;
        // Classic puzzles are so much quicker in a batch that it pays to count them all.
        let is_classic = puzzles.iter().all(|puzzle| puzzle.rules().is_classic());
        let batch = if is_classic { &puzzles[..] } else { &[] };
        let mut counts_of_batch = self.solver.count_all(batch, 2).into_iter();

        let mut solvable = Solvable::default();
        for puzzle in puzzles {
            let count = match counts_of_batch.next() {
                Some(count) => count?,
                None => self.count(&puzzle, meter)?,
            };
            match count {
                Count::Exactly(0) => {}
                Count::Exactly(_) => solvable.with_one.push(puzzle),
                Count::AtLeast(_) | Count::GaveUp(_) => solvable.with_several.push(puzzle),
            }
            if solvable.with_one.len() == enough {
                break;
            }
        }
        Ok(solvable)
    }
}
