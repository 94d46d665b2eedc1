//! What the variables mean.
//!
//! Each cell is either *settled*, and has no variables, or *open*, with a list of the digits that
//! it may hold. Unreduced, every cell is open to every digit. A variable says "this cell holds this
//! digit", and they are numbered in reading order without gaps.

use smallvec::{SmallVec, smallvec};

use super::{EncodeOptions, Reduce};
use crate::candidates::{Candidates, DigitSet};
use crate::cnf::{Lit, Model, Var};
use crate::puzzle::{Cell, Digit, Grid, Puzzle};
use crate::search::Silent;

#[derive(Clone, Debug)]
pub struct Variables {
    settled: Grid,
    is_contradictory: bool,
    /// The open cells' lists of digits, end to end.
    digits: Vec<Digit>,
    /// Where each cell's list starts, and where the last ends.
    starts: Vec<usize>,
}

impl Variables {
    pub fn new(puzzle: &Puzzle, options: EncodeOptions) -> Self {
        let blank = || Grid::blank(puzzle.rules().shape());
        if options.reduce == Reduce::None {
            let all = DigitSet::all(puzzle.rules().side());
            return Self::with_candidates(blank(), |_| all);
        }
        let fill_singles = options.reduce == Reduce::Singles;
        let reduced = Candidates::new(puzzle, fill_singles).and_then(|mut candidates| {
            if fill_singles {
                candidates.fill_singles(&mut Silent)?;
            }
            Ok(Self::with_candidates(candidates.grid().clone(), |cell| candidates.of(cell)))
        });
        reduced.unwrap_or_else(|_| Self {
            is_contradictory: true,
            ..Self::with_candidates(blank(), |_| DigitSet::EMPTY)
        })
    }

    fn with_candidates(settled: Grid, candidates: impl Fn(Cell) -> DigitSet) -> Self {
        let (mut digits, mut starts) = (Vec::new(), vec![0]);
        settled.cells().for_each(|cell| {
            if settled.get(cell).is_none() {
                digits.extend(candidates(cell).iter());
            }
            starts.push(digits.len());
        });
        Self { settled, is_contradictory: false, digits, starts }
    }

    /// How many variables the cells take.
    pub fn count(&self) -> usize {
        self.digits.len()
    }

    pub fn settled(&self) -> &Grid {
        &self.settled
    }

    /// Whether the reduction found that there is no solution. There are then no variables.
    pub fn is_contradictory(&self) -> bool {
        self.is_contradictory
    }

    /// The digits open to a cell, ascending; none if it is settled.
    #[inline]
    pub fn open_digits(&self, cell: Cell) -> &[Digit] {
        let index = cell.index(self.settled.side());
        &self.digits[self.starts[index]..self.starts[index + 1]]
    }

    /// Each digit open to a cell, with the literal that says the cell holds it.
    #[inline]
    pub fn choices(&self, cell: Cell) -> impl Iterator<Item = (Digit, Lit)> {
        let first = self.starts[cell.index(self.settled.side())];
        self.open_digits(cell)
            .iter()
            .zip(first..)
            .map(|(&digit, var)| (digit, Var::from_index(var).lit(true)))
    }

    /// See [`super::Encoder::conditions`].
    pub fn conditions(&self, cell: Cell, digit: Digit) -> Option<SmallVec<[Lit; 8]>> {
        if self.settled.get(cell) == Some(digit) {
            return Some(SmallVec::new());
        }
        let position = self.open_digits(cell).binary_search(&digit).ok()?;
        Some(smallvec![Var::from_index(self.starts[cell.index(self.settled.side())] + position).lit(true)])
    }

    /// The digits that a model gives an open cell.
    pub fn digits_in(&self, model: &Model, cell: Cell) -> impl Iterator<Item = Digit> {
        self.choices(cell).filter(|&(_, lit)| model.holds(lit)).map(|(digit, _)| digit)
    }
}
