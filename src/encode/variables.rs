//! What the Boolean variables mean, in the formula that encodes a puzzle for a SAT solver.
//!
//! The options may ask for a *reduction*, which does the easy deductions first, so that the formula
//! is smaller. It fills in the givens, and strikes out the candidates that they rule out. It may
//! also fill in *singles*: a cell with one candidate left, or a digit with one place left in a row,
//! column or box.
//!
//! Each cell is then either *settled* or *open*. A settled cell has a known digit, and no
//! variables. An open cell has a list of the digits that it may hold. Without a reduction every
//! cell is open to every digit, even one with a given.
//!
//! In the *one-hot* encoding, an open cell has a variable for each digit in its list, which is true
//! if the cell holds that digit. In the *binary* encoding, its variables are the bits of a number,
//! the *code*, which is the digit's position in the list, counted from 0.
//!
//! The variables are numbered in reading order, without gaps. Here r1c2 is the cell in row 1 and
//! column 2, and x0 is the variable with index 0:
//!
//! ```text
//!                       r1c1         r1c2          r1c3
//! digits                settled 5    1, 2 or 4     2 or 4
//! one-hot variables     none         x0 x1 x2      x3 x4
//! binary variables      none         x0 x1         x2
//! ```
//!
//! So "r1c2 holds 4" is x2 in one-hot. In binary it is the code 2, which is ¬x0 ∧ x1, as the lowest
//! bit comes first. The code 3 stands for no digit, and `binary.rs` writes a clause to forbid it.
//!
//! Any variable after those of the cells is *auxiliary*: an encoding adds it for its own use.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::options::{EncodeOptions, Encoding, Reduce};
use crate::backtrack::candidates::Candidates;
use crate::base::search::Silent;
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::sat::cnf::{Lit, Var, bits_for};

#[derive(Clone, Debug)]
pub struct Variables {
    settled: Grid,
    is_reduced: bool,
    is_contradictory: bool,
    is_binary: bool,
    /// The open cells' lists of digits, end to end.
    digits: Vec<Digit>,
    /// Where each cell's list starts in `digits`. A last entry says where the last list ends.
    starts: Vec<usize>,
    /// The index of each cell's first variable. A last entry holds the number of variables.
    first_vars: Vec<usize>,
}

impl Variables {
    pub fn new(puzzle: &Puzzle, options: EncodeOptions) -> Self {
        let blank = || Grid::blank(puzzle.rules().shape());
        if options.reduce == Reduce::None {
            let all = DigitSet::all(puzzle.rules().side());
            return Self::with_candidates(options, blank(), &|_| all);
        }
        Self::reduced(puzzle, options).unwrap_or_else(|| Self {
            is_contradictory: true,
            ..Self::with_candidates(options, blank(), &|_| DigitSet::EMPTY)
        })
    }

    /// Does the reduction. Returns `None` if it leads to a contradiction.
    fn reduced(puzzle: &Puzzle, options: EncodeOptions) -> Option<Self> {
        let fill_singles = options.reduce == Reduce::Singles;
        let mut candidates = Candidates::new(puzzle, fill_singles).ok()?;
        if fill_singles {
            // `Silent` means that the steps are reported to no one.
            candidates.fill_singles(&mut Silent).ok()?;
        }
        let settled = candidates.grid().clone();
        let candidates_of = |cell| candidates.of(cell);
        Some(Self::with_candidates(options, settled, &candidates_of))
    }

    fn with_candidates(
        options: EncodeOptions,
        settled: Grid,
        candidates_of: &dyn Fn(Cell) -> DigitSet,
    ) -> Self {
        let is_binary = options.encoding == Encoding::Binary;
        let cell_count = settled.values().len();
        // The givens of a 9×9 leave a cell about four candidates.
        let mut digits = Vec::with_capacity(4 * cell_count);
        let mut starts = vec![0; cell_count + 1];
        let mut first_vars = vec![0; cell_count + 1];
        for (index, cell) in settled.cells().enumerate() {
            if settled.get(cell).is_none() {
                digits.extend(candidates_of(cell).iter());
            }
            let digit_count = digits.len() - starts[index];
            // A binary cell that is open to a single digit still gets one bit, so there is always a
            // literal to say that an open cell holds its digit.
            let var_count = if is_binary && digit_count > 1 {
                bits_for(digit_count)
            } else {
                digit_count
            };
            starts[index + 1] = digits.len();
            first_vars[index + 1] = first_vars[index] + var_count;
        }
        Self {
            settled,
            is_reduced: options.reduce != Reduce::None,
            is_contradictory: false,
            is_binary,
            digits,
            starts,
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

    /// The digits open to a cell, in ascending order. A settled cell has none.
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

    /// The cell to which a variable belongs, and its position among that cell's variables. Returns
    /// `None` for an auxiliary variable.
    pub fn owner(&self, var: Var) -> Option<(Cell, usize)> {
        if var.index() >= self.count() {
            return None;
        }
        let cells_begun = self
            .first_vars
            .partition_point(|&first| first <= var.index());
        let index = cells_begun - 1;
        let side = self.settled.side();
        let cell = Cell::new(index / side, index % side);
        Some((cell, var.index() - self.first_vars[index]))
    }

    /// Each digit open to a one-hot cell, with the literal which says that the cell holds it.
    #[inline]
    pub fn choices(&self, cell: Cell) -> impl Iterator<Item = (Digit, Lit)> {
        self.open_digits(cell)
            .iter()
            .zip(self.of(cell))
            .map(|(&digit, var)| (digit, Var::from_index(var).lit(true)))
    }

    /// The literals which say that a binary cell's bits spell `code`, with the lowest bit first.
    pub fn spell(&self, cell: Cell, code: usize) -> impl Iterator<Item = Lit> {
        self.of(cell)
            .enumerate()
            .map(move |(place, var)| Var::from_index(var).lit((code >> place) & 1 == 1))
    }

    /// The literals that are all true exactly when a cell holds a digit. There are none if the cell
    /// is settled with that digit. Returns `None` if the cell cannot hold it.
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

    /// The digits that an open cell holds, given which literals are true. A solution has exactly
    /// one, but a partial or wrong assignment may have none, or several.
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
