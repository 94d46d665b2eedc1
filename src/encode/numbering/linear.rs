//! A numbering as a weighted sum of the row, the column and the digit, which are its three *axes*.
//!
//! Nearly every numbering that people use is such a sum. In `rcd` the weights are 100, 10 and 1, and
//! the first number is 111. So r4c7 = 2, whose coordinates from 0 are 3, 6 and 1, has the number
//! 111 + 300 + 60 + 1 = 472.

use std::fmt;
use std::str::FromStr;

use crate::base::names::NameError;

/// With weights up to this, the numbers of a grid of side 255 still fit in a variable.
const MOST_WEIGHT: i64 = 1_000_000;

const AXIS_NAMES: [&str; 3] = ["r", "c", "d"];

/// A sum such as `81r0 + 9c0 + d`. `r`, `c` and `d` count from 1, and `r0`, `c0` and `d0` from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinearNumbering {
    /// The weights of the row, the column and the digit. Each is at least 1.
    pub(super) weights: [i64; 3],
    /// The number for 1 in r1c1, which is at least 1.
    pub(super) first: i64,
}

impl LinearNumbering {
    /// The number for a row, a column and a digit that each count from 0.
    #[inline]
    pub(super) fn number(self, coordinates: [usize; 3]) -> i64 {
        let term = |axis: usize| self.weights[axis] * coordinates[axis] as i64;
        self.first + term(0) + term(1) + term(2)
    }

    /// Takes a number apart, as one would into hundreds, tens and ones. Returns `None` if it stands
    /// for no cell and digit of the grid.
    #[inline]
    pub(super) fn coordinates(self, number: i64, side: usize) -> Option<[usize; 3]> {
        if number < self.first {
            return None;
        }
        let mut rest = number - self.first;
        let mut coordinates = [0; 3];
        for axis in self.heaviest_first() {
            coordinates[axis] = (rest / self.weights[axis]) as usize;
            rest %= self.weights[axis];
        }
        let is_on_the_grid = coordinates.iter().all(|&coordinate| coordinate < side);
        (rest == 0 && is_on_the_grid).then_some(coordinates)
    }

    /// Whether each weight is more than the lighter axes can make together. Only then can a number be
    /// taken apart again.
    pub(super) fn tells_apart(self, side: usize) -> bool {
        let [high, middle, low] = self.heaviest_first().map(|axis| self.weights[axis]);
        let most = side as i64 - 1;
        middle > most * low && high > most * (middle + low)
    }

    #[inline]
    fn heaviest_first(self) -> [usize; 3] {
        let mut axes = [0, 1, 2];
        axes.sort_unstable_by_key(|&axis| -self.weights[axis]);
        axes
    }

    /// Returns `None` if the text is no such sum, or if a weight or the first number is out of range.
    fn parse(text: &str) -> Option<Self> {
        let mut weights = [0; 3];
        let mut first = 0;
        for term in text.replace([' ', '*'], "").replace('-', "+-").split('+') {
            let Some(name_start) = term.find(['r', 'c', 'd']) else {
                first += parse_integer(term)?;
                continue;
            };
            let (factor, name) = term.split_at(name_start);
            let factor = if factor.is_empty() {
                1
            } else {
                parse_integer(factor)?
            };
            let letter = name.strip_suffix('0').unwrap_or(name);
            let axis = AXIS_NAMES.iter().position(|&axis| axis == letter)?;
            weights[axis] += factor;
            // An axis that counts from 1 adds its factor even to the first number.
            if !name.ends_with('0') {
                first += factor;
            }
        }
        let is_in_range = |number: &i64| (1..=MOST_WEIGHT).contains(number);
        let is_sound = weights.iter().all(is_in_range) && is_in_range(&first);
        is_sound.then_some(Self { weights, first })
    }
}

/// Reads only what fits in 32 bits, so that adding terms up cannot overflow.
fn parse_integer(text: &str) -> Option<i64> {
    text.parse::<i32>().ok().map(i64::from)
}

impl FromStr for LinearNumbering {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        const EXPECTED: &str = "expected a sum such as 81r0 + 9c0 + d, whose numbers start at 1 or \
                                more; r, c and d count from 1, and r0, c0 and d0 from 0";
        Self::parse(text).ok_or_else(|| NameError(EXPECTED.into()))
    }
}

impl fmt::Display for LinearNumbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for axis in self.heaviest_first() {
            if self.weights[axis] > 1 {
                write!(f, "{}", self.weights[axis])?;
            }
            write!(f, "{}0 + ", AXIS_NAMES[axis])?;
        }
        write!(f, "{}", self.first)
    }
}
