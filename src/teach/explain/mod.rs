//! Why a puzzle is unsolvable, ambiguous or unique. Each claim is put to the real solver.

mod chain;

pub use self::chain::{Link, chain};
use crate::check::clashes;
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::search::{GaveUp, Meter};
use crate::solve::{Goal, SolveError, Solver};

pub type Given = (Cell, Digit);

pub enum Explanation {
    /// These givens have no solution, but any fewer of them have.
    Unsolvable { conflict: Vec<Given> },
    /// With `settling` added, the first solution is the only one.
    Several { solutions: Box<[Grid; 2]>, settling: Vec<Given> },
    /// Any one of `redundant` could go.
    Unique { solution: Grid, redundant: Vec<Given> },
}

#[derive(Debug, thiserror::Error)]
pub enum Unexplained {
    #[error(transparent)]
    GaveUp(#[from] GaveUp),
    #[error(transparent)]
    Failed(#[from] SolveError),
}

/// Asks about a puzzle's rules under various givens, all within one meter.
pub struct Inquiry<'a> {
    pub puzzle: &'a Puzzle,
    pub meter: Meter,
}

impl Inquiry<'_> {
    /// Up to `limit` solutions, which is 1 or 2.
    fn solutions(&mut self, givens: &[Given], limit: u64) -> Result<Vec<Grid>, Unexplained> {
        self.meter.alarm().check()?;
        let mut grid = Grid::blank(self.puzzle.rules().shape());
        givens.iter().for_each(|&(cell, digit)| grid.set(cell, Some(digit)));
        let answer = Solver::default().answer_on(
            &self.puzzle.with_givens(grid),
            Goal::Count(limit),
            &mut self.meter,
        )?;
        match answer.gave_up() {
            Some(reason) => Err(reason.into()),
            None => Ok(answer
                .solution
                .into_iter()
                .chain(answer.details.and_then(|details| details.second_solution))
                .collect()),
        }
    }

    pub fn explain(&mut self) -> Result<Explanation, Unexplained> {
        let givens: Vec<Given> = self.puzzle.givens().filled().collect();
        let mut solutions = self.solutions(&givens, 2)?.into_iter();
        Ok(match (solutions.next(), solutions.next()) {
            (None, _) => Explanation::Unsolvable { conflict: self.conflict(givens)? },
            (Some(solution), None) => Explanation::Unique { solution, redundant: self.redundant(&givens)? },
            (Some(first), Some(second)) => Explanation::Several {
                settling: self.settling(&givens, &first)?,
                solutions: Box::new([first, second]),
            },
        })
    }

    /// The digits that a cell has in some solution.
    pub fn possible_digits(&mut self, cell: Cell) -> Result<Vec<Digit>, Unexplained> {
        let mut possible = Vec::new();
        for digit in Digit::all(self.puzzle.rules().side()) {
            let givens: Vec<Given> = self.puzzle.givens().filled().chain([(cell, digit)]).collect();
            if !self.solutions(&givens, 1)?.is_empty() {
                possible.push(digit);
            }
        }
        Ok(possible)
    }

    fn conflict(&mut self, mut givens: Vec<Given>) -> Result<Vec<Given>, Unexplained> {
        let rules = self.puzzle.rules();
        if let Some(clash) = clashes(rules, self.puzzle.givens()).first() {
            givens.retain(|(cell, _)| clash.cells().contains(cell));
            // Under plain rules one given always has a solution, though a large one is slow to find.
            if rules.variants().is_empty() && rules.regions().is_empty() && rules.cages().is_empty() {
                return Ok(givens[..2].to_vec());
            }
        }
        shrink(givens, |fewer| Ok(self.solutions(fewer, 1)?.is_empty()))
    }

    fn redundant(&mut self, givens: &[Given]) -> Result<Vec<Given>, Unexplained> {
        let mut redundant = Vec::new();
        for (position, &given) in givens.iter().enumerate() {
            if self.solutions(&[&givens[..position], &givens[position + 1..]].concat(), 2)?.len() == 1 {
                redundant.push(given);
            }
        }
        Ok(redundant)
    }

    /// Rules out one rival solution after another, then drops the additions that proved needless.
    fn settling(&mut self, givens: &[Given], wanted: &Grid) -> Result<Vec<Given>, Unexplained> {
        let mut added = Vec::new();
        while let Some(rival) =
            self.solutions(&[givens, &added].concat(), 2)?.into_iter().find(|found| found != wanted)
        {
            added.extend(wanted.filled().find(|&(cell, digit)| rival.get(cell) != Some(digit)));
        }
        added.sort_unstable();
        shrink(added, |fewer| Ok(self.solutions(&[givens, fewer].concat(), 2)?.len() == 1))
    }
}

/// A subset that is still enough, and from which no one item can go. It tries to drop halves, then
/// quarters, and at last single items, which is quick when few of many matter.
fn shrink(
    mut items: Vec<Given>,
    mut is_enough: impl FnMut(&[Given]) -> Result<bool, Unexplained>,
) -> Result<Vec<Given>, Unexplained> {
    let mut size = items.len();
    loop {
        size = size.div_ceil(2).max(1);
        let mut start = 0;
        while start < items.len() {
            let fewer = [&items[..start], &items[(start + size).min(items.len())..]].concat();
            if is_enough(&fewer)? { items = fewer } else { start += size }
        }
        if size == 1 {
            return Ok(items);
        }
    }
}
