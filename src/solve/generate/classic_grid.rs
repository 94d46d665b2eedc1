//! The grid that a seeded `mrv` finds for an empty classic puzzle, found several times faster.
//!
//! A seed's puzzles are promised, so this must draw the same random numbers for the same ends. Singles reach
//! one fixpoint in any order, which leaves only [`Board::choose`] to follow `mrv` step by step.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::base::search::{GaveUp, Meter};
use crate::puzzle::ClassicCells;

/// A bit for each cell, in reading order.
type CellSet = u128;

const ALL_CELLS: CellSet = (1 << 81) - 1;

/// The rows, the columns and the boxes.
static UNITS: [CellSet; 27] = {
    let (mut units, mut cell) = ([0; 27], 0);
    while cell < 81 {
        let [row, column, block] = units_of(cell);
        units[row] |= 1 << cell;
        units[column] |= 1 << cell;
        units[block] |= 1 << cell;
        cell += 1;
    }
    units
};

const fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// Takes a step for each guess.
pub fn search(seed: u64, meter: &mut Meter) -> Result<ClassicCells, GaveUp> {
    let (mut random, mut postponed) = (ChaCha8Rng::seed_from_u64(seed), Vec::with_capacity(64));
    let mut board = Board::EMPTY;
    loop {
        if !board.fill_singles() {
            board = postponed.pop().expect("an empty grid has a solution");
        } else if board.open == 0 {
            return Ok(board.cells());
        } else {
            let (cell, digit) = board.choose(&mut random);
            meter.step()?;
            let mut otherwise = board;
            otherwise.places[digit] &= !(1 << cell);
            otherwise.touched[digit] = u32::MAX;
            postponed.push(otherwise);
            board.place(cell, digit);
        }
    }
}

/// Digits are counted from 0.
#[derive(Clone, Copy)]
struct Board {
    open: CellSet,
    /// For each digit, the cells that have it or may take it.
    places: [CellSet; 9],
    /// For each digit, a bit for each unit that it is not yet in.
    lacking: [u32; 9],
    /// The units where it has lost a place since its hidden singles were last looked for.
    touched: [u32; 9],
}

impl Board {
    const EMPTY: Self = Self {
        open: ALL_CELLS,
        places: [ALL_CELLS; 9],
        touched: [0; 9],
        lacking: [(1 << 27) - 1; 9],
    };

    fn place(&mut self, cell: usize, digit: usize) {
        let (own, [row, column, block]) = (1 << cell, units_of(cell));
        self.open &= !own;
        let units = 1 << row | 1 << column | 1 << block;
        for other in 0..9 {
            self.touched[other] |= units * u32::from(self.places[other] & own != 0);
            self.places[other] &= !own;
        }
        self.places[digit] =
            self.places[digit] & !(UNITS[row] | UNITS[column] | UNITS[block]) | own;
        (self.lacking[digit], self.touched[digit]) = (self.lacking[digit] & !units, u32::MAX);
    }

    /// False means a contradiction.
    fn fill_singles(&mut self) -> bool {
        loop {
            let [one, two] = self.cells_with_at_least();
            if one != ALL_CELLS {
                return false;
            }
            let (naked, before) = (self.open & !two, self.open);
            for digit in 0..9 {
                if naked != 0 {
                    while let Some(cell) = first(naked & self.open & self.places[digit]) {
                        self.place(cell, digit);
                    }
                } else if !self.fill_hidden_singles(digit) {
                    return false;
                }
            }
            if self.open == before {
                return true;
            }
        }
    }

    fn fill_hidden_singles(&mut self, digit: usize) -> bool {
        let mut units = std::mem::take(&mut self.touched[digit]) & self.lacking[digit];
        while units != 0 {
            let places = self.places[digit] & UNITS[units.trailing_zeros() as usize];
            units &= units - 1;
            if places & places.wrapping_sub(1) == 0 {
                let Some(cell) = first(places) else {
                    return false;
                };
                self.place(cell, digit);
            }
        }
        true
    }

    /// The cells with at least one candidate, those with at least two, and so on.
    fn cells_with_at_least<const MOST: usize>(&self) -> [CellSet; MOST] {
        let mut at_least = [0; MOST];
        for places in self.places {
            for count in (1..MOST).rev() {
                at_least[count] |= at_least[count - 1] & places;
            }
            at_least[0] |= places;
        }
        at_least
    }

    /// `mrv` draws a number at each cell that ties with the best so far, even if a better one is yet to come.
    fn choose(&self, random: &mut ChaCha8Rng) -> (usize, usize) {
        let more_than: [CellSet; 10] = self.cells_with_at_least();
        let (mut best, mut fewest, mut unseen) = (0, 0, self.open);
        while let Some(cell) = first(unseen) {
            (best, fewest) = (cell, self.digits_at(cell).count());
            unseen &= (unseen - 1) & !more_than[fewest];
            let mut ties = 1;
            while let Some(cell) =
                first(unseen).filter(|cell| more_than[fewest - 1] >> cell & 1 == 1)
            {
                ties += 1;
                if random.random_ratio(1, ties) {
                    best = cell;
                }
                unseen &= unseen - 1;
            }
        }
        let position = random.random_range(0..fewest);
        (
            best,
            self.digits_at(best)
                .nth(position)
                .expect("the cell has that many"),
        )
    }

    fn digits_at(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..9).filter(move |&digit| self.places[digit] & 1 << cell != 0)
    }

    fn cells(mut self) -> ClassicCells {
        let mut cells = [0; 81];
        for (digit, places) in (1..).zip(&mut self.places) {
            while let Some(cell) = first(*places) {
                cells[cell] = digit;
                *places &= *places - 1;
            }
        }
        cells
    }
}

fn first(cells: CellSet) -> Option<usize> {
    (cells != 0).then(|| cells.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backtrack::MrvOptions;
    use crate::base::search::Budget;
    use crate::puzzle::{Grid, Puzzle, Rules};
    use crate::solve::{Engine, Goal, Solver};

    #[test]
    fn it_finds_the_grid_of_mrv_after_as_many_guesses() {
        for seed in 0..5_000 {
            let [mut ours, mut theirs] = [(); 2].map(|()| Meter::start(&Budget::default()));
            let grid = Grid::from_classic(&search(seed, &mut ours).unwrap());
            let mrv = Solver::new(Engine::mrv(MrvOptions::default().seed(seed)));
            let answer = mrv
                .answer_on(&Puzzle::empty(Rules::classic()), Goal::First, &mut theirs)
                .unwrap();
            assert_eq!(
                (Some(grid), ours.steps()),
                (answer.solution, theirs.steps()),
                "seed {seed}"
            );
        }
    }
}
