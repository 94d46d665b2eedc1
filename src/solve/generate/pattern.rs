//! Building a full grid from a formula, with no search.
//!
//! In the usual pattern every row is the first row shifted: by a box's width for each row within a
//! band, and by one more for each band. For a 6×6 with boxes of 2×3:
//!
//! ```text
//! 1 2 3 | 4 5 6     shifted by 0
//! 4 5 6 | 1 2 3                3
//! ------+------
//! 2 3 4 | 5 6 1                1
//! 5 6 1 | 2 3 4                4
//! ------+------
//! 3 4 5 | 6 1 2                2
//! 6 1 2 | 3 4 5                5
//! ```
//!
//! Counting everything from 0, a cell's digit is a weighted sum of its four coordinates:
//!
//! ```text
//! (3 × row in box + 1 × band + 1 × column in box + 3 × stack) mod 6
//! ```
//!
//! That keeps the rows, columns and boxes, but may break a variant's rule. Then random weights are
//! tried until some keep every rule.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Predicate, Rules};

const MOST_FORMULAS: usize = 200_000;

/// The weights of a cell's row in its box, its band, its column in its box, and its stack.
type Weights = [usize; 4];

/// How a digit is made from weighted sums. Some rules are kept only by one of these forms.
enum Sums {
    /// The digit is one sum, modulo the side.
    One(Weights),
    /// The digit is `high × width + low`. The first part is taken modulo a box's height, and the
    /// second modulo its width.
    Two { high: Weights, low: Weights },
}

struct Formula {
    box_height: usize,
    box_width: usize,
    sums: Sums,
}

/// Returns `None` if no formula that was tried keeps the rules.
pub fn pattern(
    rules: &Rules,
    random: &mut ChaCha8Rng,
    alarm: &Alarm,
) -> Result<Option<Grid>, GaveUp> {
    let side = rules.side();
    // Without boxes, each row can stand for one.
    let (box_height, box_width) = rules.shape().boxes().unwrap_or((1, side));
    let mut formula = Formula {
        box_height,
        box_width,
        sums: Sums::One([box_width, 1, 1, box_width]),
    };
    for _ in 0..MOST_FORMULAS {
        alarm.check()?;
        if formula.keeps(rules) {
            let mut grid = Grid::blank(rules.shape());
            for cell in Cell::all(side) {
                grid.set(cell, Some(formula.digit(cell)));
            }
            return Ok(Some(grid));
        }
        // The two forms take turns.
        formula.sums = match formula.sums {
            Sums::One(_) => Sums::Two {
                high: random_weights(side, random),
                low: random_weights(side, random),
            },
            Sums::Two { .. } => Sums::One(random_weights(side, random)),
        };
    }
    Ok(None)
}

fn random_weights(side: usize, random: &mut ChaCha8Rng) -> Weights {
    std::array::from_fn(|_| random.random_range(0..side))
}

impl Formula {
    fn digit(&self, cell: Cell) -> Digit {
        let index = match self.sums {
            Sums::One(weights) => self.sum(weights, cell) % (self.box_height * self.box_width),
            Sums::Two { high, low } => {
                let high = self.sum(high, cell) % self.box_height;
                let low = self.sum(low, cell) % self.box_width;
                high * self.box_width + low
            }
        };
        Digit::from_index(index)
    }

    fn sum(&self, weights: Weights, cell: Cell) -> usize {
        let row_in_box = cell.row() % self.box_height;
        let band = cell.row() / self.box_height;
        let column_in_box = cell.column() % self.box_width;
        let stack = cell.column() / self.box_width;
        weights[0] * row_in_box
            + weights[1] * band
            + weights[2] * column_in_box
            + weights[3] * stack
    }

    /// Most formulas fail, so the tests that are likeliest to show that come first.
    fn keeps(&self, rules: &Rules) -> bool {
        // These are the first row, the first column and the first box.
        for unit in rules.units().iter().step_by(rules.side()) {
            if self.repeats_a_digit(&unit.cells) {
                return false;
            }
        }
        for primitive in rules.primitives() {
            if !self.satisfies(&primitive.predicate) {
                return false;
            }
        }
        // The groups that variants add are at the end of the list.
        for group in rules.groups().iter().rev() {
            if self.repeats_a_digit(&group.cells) {
                return false;
            }
        }
        true
    }

    fn repeats_a_digit(&self, cells: &[Cell]) -> bool {
        let mut seen = DigitSet::EMPTY;
        for &cell in cells {
            let digit = self.digit(cell);
            if seen.contains(digit) {
                return true;
            }
            seen.insert(digit);
        }
        false
    }

    fn satisfies(&self, predicate: &Predicate) -> bool {
        match predicate {
            Predicate::Pair(pair) => {
                let first = self.digit(pair.cells[0]);
                let second = self.digit(pair.cells[1]);
                pair.partners(0, first).contains(second)
            }
            // No variant is stated with these. If one were, its grid would be left to a search.
            Predicate::Domain(..) | Predicate::Linear(_) | Predicate::Diagram(_) => false,
        }
    }
}
