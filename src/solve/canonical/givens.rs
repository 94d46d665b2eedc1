//! The givens of a puzzle, each with a colour that no shuffle changes.
//!
//! In a full grid every line holds every digit, so all the lines look alike. What differs is the
//! company that a digit keeps. Call two givens *neighbours* if they share both a box and a line. For
//! each pair of digits we count how often they are neighbours in the whole grid, and a given's
//! *colour* sums up those counts for its own neighbours.
//!
//! Say that a box has the row 5 3 7, and that in the whole grid 5 is twice a neighbour of 3 and once of
//! 7. Then this 5 has the colour "a 2 and a 1". It keeps that wherever the row goes, and whatever the
//! digits are called.

use super::ranking::MAX_SIDE;

/// The row, the column and the digit all count from 0.
#[derive(Clone, Copy)]
pub struct Given {
    pub row: usize,
    pub column: usize,
    pub digit: usize,
    pub colour: u64,
}

pub struct Givens {
    pub list: Vec<Given>,
    pub box_height: usize,
    pub box_width: usize,
}

impl Givens {
    /// Takes the numbers of all the cells in reading order, with 0 for a blank.
    pub fn new(values: &[u8], box_height: usize, box_width: usize) -> Self {
        let mut list = Vec::with_capacity(values.len());
        for (row, values_of_row) in values.chunks(box_height * box_width).enumerate() {
            for (column, &value) in values_of_row.iter().enumerate() {
                if value != 0 {
                    list.push(Given {
                        row,
                        column,
                        digit: usize::from(value - 1),
                        colour: 0,
                    });
                }
            }
        }
        let mut givens = Self {
            list,
            box_height,
            box_width,
        };
        givens.add_colours();
        givens
    }

    pub fn side(&self) -> usize {
        self.box_height * self.box_width
    }

    /// The same givens, with rows and columns exchanged. They keep their neighbours, and so their colours.
    pub fn transposed(&self) -> Self {
        let transpose = |given: &Given| Given {
            row: given.column,
            column: given.row,
            ..*given
        };
        Self {
            list: self.list.iter().map(transpose).collect(),
            box_height: self.box_width,
            box_width: self.box_height,
        }
    }

    fn add_colours(&mut self) {
        let neighbours = self.neighbours();
        let mut meetings = [[0; MAX_SIDE]; MAX_SIDE];
        for &(first, second) in &neighbours {
            let first_digit = self.list[first].digit;
            let second_digit = self.list[second].digit;
            meetings[first_digit][second_digit] += 1;
            meetings[second_digit][first_digit] += 1;
        }
        for (first, second) in neighbours {
            let count = meetings[self.list[first].digit][self.list[second].digit];
            add_to_hash(&mut self.list[first].colour, count);
            add_to_hash(&mut self.list[second].colour, count);
        }
    }

    /// Each pair of neighbours, as positions in the list.
    fn neighbours(&self) -> Vec<(usize, usize)> {
        let mut pairs = Vec::with_capacity(self.list.len() * self.box_width);
        // The list is in reading order, so the cells above a given and to its left are already here.
        let mut given_at: [[Option<usize>; MAX_SIDE]; MAX_SIDE] = Default::default();
        for (index, given) in self.list.iter().enumerate() {
            let top = given.row - given.row % self.box_height;
            let left = given.column - given.column % self.box_width;
            let above = (top..given.row).filter_map(|row| given_at[row][given.column]);
            let beside = (left..given.column).filter_map(|column| given_at[given.row][column]);
            pairs.extend(above.chain(beside).map(|earlier| (earlier, index)));
            given_at[given.row][given.column] = Some(index);
        }
        pairs
    }
}

/// Adds a number to the hash of a collection. That hash is a sum, so it does not depend on the order.
///
/// Different collections could get one hash. That would leave a tie for the search to break, which
/// costs time but never gives a wrong answer.
pub fn add_to_hash(hash: &mut u64, number: u64) {
    *hash = hash.wrapping_add(scramble(number));
}

/// Spreads a number over all 64 bits, so that 1 and 4 do not add up to the same as 2 and 3.
pub fn scramble(number: u64) -> u64 {
    /// This is 2⁶⁴ divided by the golden ratio. Any odd number with irregular bits would do.
    const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = number.wrapping_add(1).wrapping_mul(MULTIPLIER);
    (product ^ (product >> 32)).wrapping_mul(MULTIPLIER)
}
