//! What the variables mean.
//!
//! Each cell is either *settled*, and has no variables, or *open*, with a list of the digits that
//! it may hold. Unreduced, every cell is open to every digit. An open cell has a variable for each
//! digit in its list ("one-hot"), or bits that spell a position in the list ("binary"). They are
//! numbered in reading order without gaps.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::{EncodeOptions, Encoding, Reduce};
use crate::backtrack::candidates::Candidates;
use crate::base::search::Silent;
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::sat::cnf::{Lit, Var, bits_for};

#[derive(Clone, Debug)]
pub struct Variables {
    settled: Grid,
    is_reduced: bool,
    is_contradictory: bool,
    /// The open cells' lists of digits, end to end.
    digits: Vec<Digit>,
    /// Where each cell's list starts, and where the last ends.
    starts: Vec<usize>,
    is_binary: bool,
    /// Likewise for each cell's variables.
    first_vars: Vec<usize>,
}

impl Variables {
    pub fn new(puzzle: &Puzzle, options: EncodeOptions) -> Self {
        let blank = || Grid::blank(puzzle.rules().shape());
        if options.reduce == Reduce::None {
            let all = DigitSet::all(puzzle.rules().side());
            return Self::with_candidates(options, blank(), |_| all);
        }
        let fill_singles = options.reduce == Reduce::Singles;
        let reduced = Candidates::new(puzzle, fill_singles).and_then(|mut candidates| {
            if fill_singles {
                candidates.fill_singles(&mut Silent)?;
            }
            Ok(Self::with_candidates(
                options,
                candidates.grid().clone(),
                |cell| candidates.of(cell),
            ))
        });
        reduced.unwrap_or_else(|_| Self {
            is_contradictory: true,
            ..Self::with_candidates(options, blank(), |_| DigitSet::EMPTY)
        })
    }

    fn with_candidates(
        options: EncodeOptions,
        settled: Grid,
        candidates: impl Fn(Cell) -> DigitSet,
    ) -> Self {
        let (is_binary, is_reduced, cells) = (
            options.encoding == Encoding::Binary,
            options.reduce != Reduce::None,
            settled.values().len(),
        );
        let (mut digits, mut starts, mut first_vars) = (
            Vec::with_capacity(4 * cells),
            vec![0; cells + 1],
            vec![0; cells + 1],
        );
        settled.cells().enumerate().for_each(|(index, cell)| {
            if settled.get(cell).is_none() {
                digits.extend(candidates(cell).iter());
            }
            let count = digits.len() - starts[index];
            starts[index + 1] = digits.len();
            first_vars[index + 1] = first_vars[index]
                + if is_binary && count > 1 {
                    bits_for(count)
                } else {
                    count
                };
        });
        Self {
            settled,
            is_reduced,
            is_contradictory: false,
            digits,
            starts,
            is_binary,
            first_vars,
        }
    }

    /// How many variables the cells take.
    pub fn count(&self) -> usize {
        self.first_vars[self.first_vars.len() - 1]
    }

    pub fn settled(&self) -> &Grid {
        &self.settled
    }

    /// Whether the reduction found that there is no solution. There are then no variables.
    pub fn is_contradictory(&self) -> bool {
        self.is_contradictory
    }

    pub fn is_reduced(&self) -> bool {
        self.is_reduced
    }

    pub fn is_binary(&self) -> bool {
        self.is_binary
    }

    /// The digits open to a cell, ascending; none if it is settled.
    #[inline]
    pub fn open_digits(&self, cell: Cell) -> &[Digit] {
        let index = cell.index(self.settled.side());
        &self.digits[self.starts[index]..self.starts[index + 1]]
    }

    /// The digits that a cell may hold, settled or not.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.open_digits(cell)
            .iter()
            .copied()
            .chain(self.settled.get(cell))
            .collect()
    }

    /// The indices of a cell's variables.
    #[inline]
    pub fn of(&self, cell: Cell) -> Range<usize> {
        let index = cell.index(self.settled.side());
        self.first_vars[index]..self.first_vars[index + 1]
    }

    /// The cell that has a variable, and which of that cell's it is.
    pub fn owner(&self, var: Var) -> Option<(Cell, usize)> {
        let (index, side) = (
            self.first_vars
                .partition_point(|&first| first <= var.index())
                - 1,
            self.settled.side(),
        );
        (var.index() < self.count()).then(|| {
            (
                Cell::new(index / side, index % side),
                var.index() - self.first_vars[index],
            )
        })
    }

    /// One-hot: each digit open to a cell, with the literal that says the cell holds it.
    #[inline]
    pub fn choices(&self, cell: Cell) -> impl Iterator<Item = (Digit, Lit)> {
        self.open_digits(cell)
            .iter()
            .zip(self.of(cell))
            .map(|(&digit, var)| (digit, Var::from_index(var).lit(true)))
    }

    /// Binary: the literals that spell a number in a cell's bits, lowest bit first.
    pub fn spell(&self, cell: Cell, code: usize) -> impl Iterator<Item = Lit> {
        self.of(cell)
            .enumerate()
            .map(move |(place, var)| Var::from_index(var).lit(code >> place & 1 == 1))
    }

    /// See [`super::Encoder::conditions`].
    pub fn conditions(&self, cell: Cell, digit: Digit) -> Option<SmallVec<[Lit; 8]>> {
        if self.settled.get(cell) == Some(digit) {
            return Some(SmallVec::new());
        }
        let position = self.open_digits(cell).binary_search(&digit).ok()?;
        Some(if self.is_binary {
            self.spell(cell, position).collect()
        } else {
            smallvec![Var::from_index(self.of(cell).start + position).lit(true)]
        })
    }

    /// The digits that an open cell holds, given which literals are true.
    pub fn digits_in(
        &self,
        cell: Cell,
        is_true: impl Fn(Lit) -> bool,
    ) -> impl Iterator<Item = Digit> {
        let first = self.of(cell).start;
        let holds = move |position| {
            if self.is_binary {
                self.spell(cell, position).all(&is_true)
            } else {
                is_true(Var::from_index(first + position).lit(true))
            }
        };
        self.open_digits(cell)
            .iter()
            .enumerate()
            .filter(move |&(position, _)| holds(position))
            .map(|(_, &digit)| digit)
    }
}
