//! The lexicographically smallest solution, from any engine that can find *a* solution.
//!
//! Hold a solution, and go through the blanks in reading order. Ask whether a smaller digit in
//! this cell, with the earlier cells fixed, still has a solution; if so, hold that one instead.

use super::Solver;
use super::answer::{Answer, verify};
use super::engine::Engine;
use super::stats::Stats;
use crate::base::error::Error;
use crate::base::search::{Halt, Meter};
use crate::encode::via_sat::ReusedSolver;
use crate::puzzle::{Digit, Puzzle};

impl Solver {
    pub(super) fn find_smallest(
        &self,
        puzzle: &Puzzle,
        meter: &mut Meter,
        reused: &mut ReusedSolver,
    ) -> Result<Answer, Error> {
        if self.engine == Engine::naive() {
            return self.search(puzzle, 1, meter, reused);
        }
        let mut answer = self.search(puzzle, 2, meter, reused)?;
        let (Err(Halt::Enough), Some(best)) = (answer.end, &mut answer.solution) else {
            return Ok(answer);
        };
        let mut fixed = puzzle.givens().clone();
        'cells: for cell in puzzle.givens().blanks() {
            for digit in Digit::all(fixed.side()) {
                fixed.set(cell, Some(digit));
                if best.get(cell) == Some(digit) {
                    break;
                }
                if puzzle
                    .rules()
                    .peers_by_group(cell)
                    .any(|peer| fixed.get(peer) == Some(digit))
                {
                    continue;
                }
                let attempt = self.search(&puzzle.with_givens(fixed.clone()), 1, meter, reused)?;
                if let (Some(total), Some(part)) = (
                    answer
                        .details
                        .as_mut()
                        .and_then(|details| details.stats.as_mut()),
                    attempt.stats(),
                ) {
                    *total = Stats {
                        time: total.time + part.time,
                        counters: part.counters,
                        sat: None,
                        ..*total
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
        // The second solution may have become the first.
        answer.second_solution = None;
        Ok(answer)
    }
}
