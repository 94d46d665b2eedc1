//! The questions behind an explanation. Each is put to the real solver.
//!
//! - For a puzzle with no solution, we find a minimal unsatisfiable subset of its givens, and then
//!   of its rules.
//! - For a puzzle with one solution, we take away each given in turn, and count again.
//! - For a puzzle with several, we add givens until one is left, and keep those that are needed.

use super::given::Given;
use super::shrink::shrink;
use super::verdict::Verdict;
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::check::clashes;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules};
use crate::solve::{Goal, Solver};

/// Asks about a puzzle's rules under various givens, all within one budget.
pub struct Inquiry<'a> {
    pub puzzle: &'a Puzzle,
    pub meter: Meter,
}

impl<'a> Inquiry<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: &Budget) -> Self {
        Self {
            puzzle,
            meter: Meter::start(budget),
        }
    }

    pub fn verdict(&mut self) -> Result<Verdict, Error> {
        let givens = self.givens();
        let mut solutions = self.two_solutions(&givens)?.into_iter();
        let Some(first) = solutions.next() else {
            return self.find_conflict(givens);
        };
        let Some(second) = solutions.next() else {
            return Ok(Verdict::Unique {
                solution: first,
                redundant: self.redundant_givens(&givens)?,
            });
        };
        Ok(Verdict::Several {
            settling: self.settling_givens(&givens, &first)?,
            solutions: Box::new([first, second]),
        })
    }

    pub fn is_solvable(&mut self) -> Result<bool, Error> {
        self.has_a_solution(self.puzzle.rules(), &self.givens())
    }

    /// Returns the digits that a blank cell has in some solution.
    pub fn possible_digits(&mut self, cell: Cell) -> Result<Vec<Digit>, Error> {
        let rules = self.puzzle.rules();
        let mut possible = Vec::new();
        for digit in Digit::all(rules.side()) {
            let mut givens = self.givens();
            givens.push((cell, digit));
            if self.has_a_solution(rules, &givens)? {
                possible.push(digit);
            }
        }
        Ok(possible)
    }

    /// Drops the givens that the conflict does not need, and then the rules. A given that is needed
    /// stays needed as rules go, so one pass over each is enough.
    fn find_conflict(&mut self, mut givens: Vec<Given>) -> Result<Verdict, Error> {
        let rules = self.puzzle.rules();
        // A source is a variant, a cage or a constraint: a rule that can be set aside.
        let mut sources = Vec::from_iter(rules.sources());
        if let Some(clash) = clashes(rules, self.puzzle.givens()).first() {
            givens.retain(|(cell, _)| clash.cells().contains(cell));
            // Under plain rules one given always has a solution, so two that clash are minimal. We
            // do not ask, since the solution of a large grid is slow to find.
            if sources.is_empty() && rules.regions().is_empty() {
                return Ok(Verdict::Unsolvable {
                    conflict: givens[..2].to_vec(),
                    constraints: Vec::new(),
                });
            }
            // Constraints often fix a grid with no given at all. Either of two givens that clash
            // would then be a conflict alone, and hide the plain cause.
            if !rules.constraints().is_empty() {
                sources.retain(|&source| clash.source == Some(source));
            }
        }
        let suspected_rules = rules.relaxed_to(&sources);
        let conflict = shrink(givens, &mut |fewer_givens| {
            Ok(!self.has_a_solution(&suspected_rules, fewer_givens)?)
        })?;
        let needed = shrink(sources, &mut |fewer_sources| {
            Ok(!self.has_a_solution(&rules.relaxed_to(fewer_sources), &conflict)?)
        })?;
        let constraints = needed.iter().map(|&source| rules.name_of(source)).collect();
        Ok(Verdict::Unsolvable {
            conflict,
            constraints,
        })
    }

    /// Returns each given without which the solution is still unique.
    fn redundant_givens(&mut self, givens: &[Given]) -> Result<Vec<Given>, Error> {
        let mut redundant = Vec::new();
        for position in 0..givens.len() {
            let mut others = givens.to_vec();
            let given = others.remove(position);
            if self.is_unique(&others)? {
                redundant.push(given);
            }
        }
        Ok(redundant)
    }

    /// Returns further givens that leave `wanted` as the only solution. It rules out one rival
    /// solution after another, and then drops the additions that have proved needless.
    fn settling_givens(&mut self, givens: &[Given], wanted: &Grid) -> Result<Vec<Given>, Error> {
        let mut added = Vec::new();
        loop {
            let solutions = self.two_solutions(&[givens, &added].concat())?;
            let Some(rival) = solutions.iter().find(|&found| found != wanted) else {
                break;
            };
            let differs = |&(cell, digit): &Given| rival.get(cell) != Some(digit);
            let difference = wanted.filled().find(differs);
            added.push(difference.expect("two solutions differ in some cell"));
        }
        added.sort_unstable();
        shrink(added, &mut |fewer| {
            self.is_unique(&[givens, fewer].concat())
        })
    }

    fn givens(&self) -> Vec<Given> {
        self.puzzle.givens().filled().collect()
    }

    fn has_a_solution(&mut self, rules: &Rules, givens: &[Given]) -> Result<bool, Error> {
        Ok(!self.solutions(rules, givens, 1)?.is_empty())
    }

    fn is_unique(&mut self, givens: &[Given]) -> Result<bool, Error> {
        Ok(self.two_solutions(givens)?.len() == 1)
    }

    /// Returns two solutions under the puzzle's own rules, or all of them if there are fewer.
    fn two_solutions(&mut self, givens: &[Given]) -> Result<Vec<Grid>, Error> {
        self.solutions(self.puzzle.rules(), givens, 2)
    }

    /// Returns up to `limit` solutions. The limit must be 1 or 2, since a count keeps no more.
    fn solutions(
        &mut self,
        rules: &Rules,
        givens: &[Given],
        limit: u64,
    ) -> Result<Vec<Grid>, Error> {
        self.meter.alarm().check()?;
        let mut grid = Grid::blank(rules.shape());
        for &(cell, digit) in givens {
            grid.set(cell, Some(digit));
        }
        let puzzle = Puzzle::new(rules.clone(), grid)?;
        let answer = Solver::default().answer_on(&puzzle, Goal::Count(limit), &mut self.meter)?;
        Ok(answer.finished()?.solutions().cloned().collect())
    }
}
