//! The state of a search, as both kernels understand it.
//!
//! A *segment* is the three cells that a box shares with a row or a column, so a box has six.
//! The state says only which segments of each box each digit may still use. A digit is a
//! candidate in a cell if it may use both segments that cross there, and no other digit has
//! been narrowed down to that cell.
//!
//! ```text
//!                 segment 3   4   5
//!                       +---+---+---+
//!             segment 0 |   |   |   |
//!                       +---+---+---+
//!             segment 1 |   |   | x |    x: segments 1 and 5
//!                       +---+---+---+
//!             segment 2 |   |   |   |
//!                       +---+---+---+
//! ```
//!
//! That is 486 bits where a bit for each cell and digit takes 729, and nothing is lost: every
//! deduction that the kernels make removes whole segments.

use super::threes::others;
use crate::puzzle::ClassicCells;

/// The nine digits of one box.
pub const DIGITS: u32 = 0x1ff;
const ALL: u32 = (1 << 27) - 1;

/// `words[segment][band]` holds a band's three boxes:
///
/// ```text
/// bit  31..27   26..18     17..9      8..0
///      spare    stack 2    stack 1    stack 0      digit 1 is the lowest of each nine
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub words: [[u32; 3]; 6],
}

/// A cell, by its box and its place in the box. Each coordinate is from 0 to 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub band: u8,
    pub stack: u8,
    pub row: u8,
    pub column: u8,
}

/// A cell to guess on, and the digits not yet tried there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub spot: Spot,
    pub digits: u16,
}

impl Branch {
    /// Takes out the smallest digit, as a one-bit set.
    #[inline(always)]
    pub fn take_digit(&mut self) -> u16 {
        let digit = self.digits & self.digits.wrapping_neg();
        self.digits ^= digit;
        digit
    }
}

impl Board {
    /// Givens that clash leave a digit without a segment, which the first round of either kernel
    /// notices.
    #[inline(always)]
    pub fn from_givens(givens: &ClassicCells) -> Self {
        let mut words = [[0; 3]; 6];
        for band in 0..3 {
            let (mut in_row, mut in_column) = ([0; 3], [0; 3]);
            for row in 0..3 {
                for column in 0..3 {
                    let first = 27 * band + 9 * row + column;
                    let bit = |stack: usize| GIVEN_BIT[stack][usize::from(givens[first + 3 * stack])];
                    let digits = bit(0) | bit(1) | bit(2);
                    in_row[row] |= digits;
                    in_column[column] |= digits;
                }
            }
            for i in 0..3 {
                let (a, b) = others(i);
                words[i][band] = ALL & !(in_row[a] | in_row[b]);
                words[3 + i][band] = ALL & !(in_column[a] | in_column[b]);
            }
        }
        Self { words }
    }

    /// Writes out a solved board.
    #[inline(always)]
    pub fn solution(&self) -> ClassicCells {
        let mut cells = [0; 81];
        for band in 0..3 {
            for row in 0..3 {
                for column in 0..3 {
                    let digits = self.words[row][band] & self.words[3 + column][band];
                    for stack in 0..3 {
                        let digit = DIGIT_OF_BIT[(digits >> (9 * stack) & DIGITS) as usize];
                        cells[27 * band + 9 * row + 3 * stack + column] = digit;
                    }
                }
            }
        }
        cells
    }
}

/// A given's bit in a word, by stack and value. Any byte indexes it, which saves a bounds check.
static GIVEN_BIT: [[u32; 256]; 3] = {
    let mut table = [[0; 256]; 3];
    let mut bit = 0;
    while bit < 27 {
        table[bit / 9][bit % 9 + 1] = 1 << bit;
        bit += 1;
    }
    table
};

/// The digit in a set of one. Any other set gives a blank, which the checker rejects.
static DIGIT_OF_BIT: [u8; 512] = {
    let mut table = [0; 512];
    let mut bit = 0;
    while bit < 9 {
        table[1 << bit] = bit as u8 + 1;
        bit += 1;
    }
    table
};
