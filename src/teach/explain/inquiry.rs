//! The questions behind an explanation. Each is put to the real solver.

use super::{Given, Verdict};
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::check::clashes;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules};
use crate::solve::{Goal, Solver};

/// Asks about a puzzle's rules under various givens, all within one meter.
pub struct Inquiry<'a> {
    pub puzzle: &'a Puzzle,
    pub meter: Meter,
}

impl Inquiry<'_> {
    /// Up to `limit` solutions, which is 1 or 2.
    pub fn solutions(&mut self, givens: &[Given], limit: u64) -> Result<Vec<Grid>, Error> {
        self.solutions_under(self.puzzle.rules().clone(), givens, limit)
    }

    fn solutions_under(
        &mut self,
        rules: Rules,
        givens: &[Given],
        limit: u64,
    ) -> Result<Vec<Grid>, Error> {
        self.meter.alarm().check()?;
        let mut grid = Grid::blank(self.puzzle.rules().shape());
        givens
            .iter()
            .for_each(|&(cell, digit)| grid.set(cell, Some(digit)));
        let puzzle = Puzzle::new(rules, grid)?;
        let answer = Solver::default()
            .answer_on(&puzzle, Goal::Count(limit), &mut self.meter)?
            .finished()?;
        Ok(answer.solutions().cloned().collect())
    }

    pub fn verdict(&mut self) -> Result<Verdict, Error> {
        let givens: Vec<Given> = self.puzzle.givens().filled().collect();
        let mut solutions = self.solutions(&givens, 2)?.into_iter();
        Ok(match (solutions.next(), solutions.next()) {
            (None, _) => self.conflict(givens)?,
            (Some(solution), None) => Verdict::Unique {
                solution,
                redundant: self.redundant(&givens)?,
            },
            (Some(first), Some(second)) => Verdict::Several {
                settling: self.settling(&givens, &first)?,
                solutions: Box::new([first, second]),
            },
        })
    }

    /// The digits that a cell has in some solution.
    pub fn possible_digits(&mut self, cell: Cell) -> Result<Vec<Digit>, Error> {
        let mut possible = Vec::new();
        for digit in Digit::all(self.puzzle.rules().side()) {
            let givens: Vec<Given> = self
                .puzzle
                .givens()
                .filled()
                .chain([(cell, digit)])
                .collect();
            if !self.solutions(&givens, 1)?.is_empty() {
                possible.push(digit);
            }
        }
        Ok(possible)
    }

    /// Drops the givens that are not needed, and then the rules. A given stays needed as rules go.
    fn conflict(&mut self, mut givens: Vec<Given>) -> Result<Verdict, Error> {
        let rules = self.puzzle.rules();
        let mut sources = Vec::from_iter(rules.sources());
        if let Some(clash) = clashes(rules, self.puzzle.givens()).first() {
            givens.retain(|(cell, _)| clash.cells().contains(cell));
            // Under plain rules one given always has a solution, though a large one is slow to find.
            if sources.is_empty() && rules.regions().is_empty() {
                return Ok(Verdict::Unsolvable {
                    conflict: givens[..2].to_vec(),
                    constraints: Vec::new(),
                });
            }
            // Constraints often fix a grid with no given at all. Either of two givens that clash would then
            // be a conflict alone, and hide the plain cause.
            if !rules.constraints().is_empty() {
                sources.retain(|&source| clash.source == Some(source));
            }
        }
        let suspected = rules.relaxed_to(&sources);
        let conflict = shrink(givens, |fewer| {
            Ok(self
                .solutions_under(suspected.clone(), fewer, 1)?
                .is_empty())
        })?;
        let needed = shrink(sources, |fewer| {
            Ok(self
                .solutions_under(rules.relaxed_to(fewer), &conflict, 1)?
                .is_empty())
        })?;
        Ok(Verdict::Unsolvable {
            conflict,
            constraints: needed
                .into_iter()
                .map(|source| rules.name_of(source))
                .collect(),
        })
    }

    fn redundant(&mut self, givens: &[Given]) -> Result<Vec<Given>, Error> {
        let mut redundant = Vec::new();
        for (position, &given) in givens.iter().enumerate() {
            if self
                .solutions(&[&givens[..position], &givens[position + 1..]].concat(), 2)?
                .len()
                == 1
            {
                redundant.push(given);
            }
        }
        Ok(redundant)
    }

    /// Rules out one rival solution after another, then drops the additions that proved needless.
    fn settling(&mut self, givens: &[Given], wanted: &Grid) -> Result<Vec<Given>, Error> {
        let mut added = Vec::new();
        while let Some(rival) = self
            .solutions(&[givens, &added].concat(), 2)?
            .into_iter()
            .find(|found| found != wanted)
        {
            added.extend(
                wanted
                    .filled()
                    .find(|&(cell, digit)| rival.get(cell) != Some(digit)),
            );
        }
        added.sort_unstable();
        shrink(added, |fewer| {
            Ok(self.solutions(&[givens, fewer].concat(), 2)?.len() == 1)
        })
    }
}

/// A subset that is still enough, and from which no one item can go. It tries to drop halves, then
/// quarters, and at last single items, which is quick when few of many matter.
fn shrink<T: Copy>(
    mut items: Vec<T>,
    mut is_enough: impl FnMut(&[T]) -> Result<bool, Error>,
) -> Result<Vec<T>, Error> {
    let mut size = items.len();
    loop {
        size = size.div_ceil(2).max(1);
        let mut start = 0;
        while start < items.len() {
            let fewer = [&items[..start], &items[(start + size).min(items.len())..]].concat();
            if is_enough(&fewer)? {
                items = fewer
            } else {
                start += size
            }
        }
        if size == 1 {
            return Ok(items);
        }
    }
}
