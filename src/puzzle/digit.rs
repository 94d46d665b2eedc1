//! The digits that cells hold.

use std::fmt;
use std::num::NonZeroU8;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::PuzzleError;

/// What a cell holds: a number from 1 to the side of its grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Digit(NonZeroU8);

impl Digit {
    /// The digit with this value, or `None` for 0, which stands for a blank.
    #[inline]
    pub fn new(value: u8) -> Option<Self> {
        NonZeroU8::new(value).map(Self)
    }

    /// The value, from 1.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0.get()
    }

    /// The value, for arithmetic.
    #[inline]
    pub(crate) const fn value(self) -> i64 {
        self.get() as i64
    }

    /// The digit at a zero-based position, below 255, in a table or a bit set.
    #[inline]
    pub(crate) fn from_index(index: usize) -> Self {
        debug_assert!(index < 255);
        Self(NonZeroU8::MIN.saturating_add(index as u8))
    }

    /// The zero-based position in a table or a bit set: the value less one.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.get() as usize - 1
    }

    /// Every digit of a grid with this side, ascending.
    pub fn all(side: usize) -> impl Iterator<Item = Self> + Clone {
        (0..side.min(255)).map(Self::from_index)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Digit {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        text.parse()
            .map(Self)
            .map_err(|_| PuzzleError(format!("found {text:?}, expected a digit from 1 to 255")))
    }
}
