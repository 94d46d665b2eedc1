//! A numbering as a formula. Every one that people use is a weighted sum of the row, the column and the digit.

use std::fmt;
use std::str::FromStr;

use crate::base::names::NameError;

/// With 255 of each, the numbers still fit a variable.
const MOST_WEIGHT: i64 = 1_000_000;

/// A sum such as `81r0 + 9c0 + d`. `r`, `c` and `d` count from 1, and `r0`, `c0` and `d0` from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinearNumbering {
    /// Of the row, the column and the digit. Each is at least 1.
    pub(super) weights: [i64; 3],
    /// The number for 1 in r1c1, which is at least 1.
    pub(super) first: i64,
}

impl LinearNumbering {
    /// The coordinates count from 0.
    #[inline]
    pub(super) fn number(self, coordinates: [usize; 3]) -> i64 {
        self.first
            + (0..3)
                .map(|axis| self.weights[axis] * coordinates[axis] as i64)
                .sum::<i64>()
    }

    /// As one takes a number apart into its decimal places.
    #[inline]
    pub(super) fn coordinates(self, number: i64, side: usize) -> Option<[usize; 3]> {
        let (mut rest, mut coordinates) =
            (Some(number - self.first).filter(|&rest| rest >= 0)?, [0; 3]);
        for axis in self.heaviest_first() {
            (coordinates[axis], rest) = (
                (rest / self.weights[axis]) as usize,
                rest % self.weights[axis],
            );
        }
        (rest == 0 && coordinates.iter().all(|&coordinate| coordinate < side))
            .then_some(coordinates)
    }

    /// Whether each weight is more than the lighter ones can make together.
    pub(super) fn tells_apart(self, side: usize) -> bool {
        let ([high, middle, low], most) = (
            self.heaviest_first().map(|axis| self.weights[axis]),
            side as i64 - 1,
        );
        middle > most * low && high > most * (middle + low)
    }

    #[inline]
    fn heaviest_first(self) -> [usize; 3] {
        let mut axes = [0, 1, 2];
        axes.sort_unstable_by_key(|&axis| -self.weights[axis]);
        axes
    }
}

impl FromStr for LinearNumbering {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let terms = text.replace([' ', '*'], "").replace('-', "+-");
        let mut sum = Self {
            weights: [0; 3],
            first: 0,
        };
        let is_sound = terms
            .split('+')
            .try_for_each(|term| sum.add(term))
            .is_some()
            && sum
                .weights
                .iter()
                .chain([&sum.first])
                .all(|number| (1..=MOST_WEIGHT).contains(number));
        is_sound.then_some(sum).ok_or_else(|| {
            NameError(
                "expected a sum such as 81r0 + 9c0 + d, whose numbers start at 1 or more; r, c and d count from 1, and r0, c0 and d0 from 0"
                    .into(),
            )
        })
    }
}

impl LinearNumbering {
    fn add(&mut self, term: &str) -> Option<()> {
        let (factor, name) = term.split_at(term.find(['r', 'c', 'd']).unwrap_or(term.len()));
        let factor = if factor.is_empty() && !name.is_empty() {
            1
        } else {
            i64::from(factor.parse::<i32>().ok()?)
        };
        if !name.is_empty() {
            self.weights[["r", "c", "d"]
                .iter()
                .position(|&axis| axis == name.strip_suffix('0').unwrap_or(name))?] += factor;
        }
        self.first += if name.ends_with('0') { 0 } else { factor };
        Some(())
    }
}

impl fmt::Display for LinearNumbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for axis in self.heaviest_first() {
            let weight = Some(self.weights[axis])
                .filter(|&weight| weight > 1)
                .map(|weight| weight.to_string());
            write!(
                f,
                "{}{}0 + ",
                weight.unwrap_or_default(),
                ["r", "c", "d"][axis]
            )?;
        }
        write!(f, "{}", self.first)
    }
}
