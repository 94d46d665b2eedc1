//! The lexicographically smallest solution, from any engine that can find *a* solution.
//!
//! Hold a solution, and go through the blanks in reading order. Ask whether a smaller digit in
//! this cell, with the earlier cells fixed, still has a solution; if so, hold that one instead.

use super::Solver;
use super::answer::{Answer, Details, SolveError, verify};
use super::engine::Kind;
use crate::puzzle::{Digit, Puzzle};
use crate::search::{Halt, Meter};
use crate::via_sat::Kept;

impl Solver {
    pub(super) fn find_smallest(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
        kept: &mut Kept,
    ) -> Result<Answer, SolveError> {
        if self.engine.0 == Kind::Naive {
            return self.search(puzzle, 1, meter, kept);
        }
        let mut answer = self.search(puzzle, 2, meter, kept)?;
        let (Err(Halt::Enough), Some(best)) = (answer.end, &mut answer.solution) else { return Ok(answer) };
        let mut fixed = puzzle.givens().clone();
        'cells: for cell in puzzle.givens().blanks() {
            for digit in Digit::all(fixed.side()) {
                fixed.set(cell, Some(digit));
                if best.get(cell) == Some(digit) {
                    break;
                }
                if puzzle.rules().peers(cell).any(|peer| fixed.get(peer) == Some(digit)) {
                    continue;
                }
                let attempt = self.search(&puzzle.with_givens(fixed.clone()), 1, meter, kept)?;
                if let (Some(total), Some(part)) = (&mut answer.details, &attempt.details) {
                    **total = Details {
                        time: total.time + part.time,
                        counters: part.counters,
                        ..Details::default()
                    };
                }
                if let Some(reason) = attempt.gave_up().or(meter.alarm().check().err()) {
                    answer.end = Err(reason.into());
                    break 'cells;
                }
                if let Some(smaller) = attempt.solution {
                    *best = smaller;
                    break;
                }
            }
        }
        verify(puzzle, best)?;
        Ok(answer)
    }
}
