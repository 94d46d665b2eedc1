//! A set of digits, as bits.

use std::ops::{BitAnd, BitOr, Sub};

use super::Digit;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DigitSet([u64; 4]);

impl DigitSet {
    pub const EMPTY: Self = Self([0; 4]);

    pub fn all(side: usize) -> Self {
        Self(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(side.saturating_sub(64 * word) as u32)
        }))
    }

    #[inline]
    pub fn contains(&self, digit: Digit) -> bool {
        self.0[digit.index() / 64] >> (digit.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, digit: Digit) {
        self.0[digit.index() / 64] |= 1 << (digit.index() % 64);
    }

    #[inline]
    pub fn remove(&mut self, digit: Digit) {
        self.0[digit.index() / 64] &= !(1 << (digit.index() % 64));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn smallest(&self) -> Option<Digit> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Digit::from_index(
            64 * word + self.0[word].trailing_zeros() as usize,
        ))
    }

    pub fn largest(&self) -> Option<Digit> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(Digit::from_index(64 * word + self.0[word].ilog2() as usize))
    }

    /// The digits, ascending.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Digit> {
        std::iter::from_fn(move || self.smallest().inspect(|&digit| self.remove(digit)))
    }

    #[inline]
    fn zip(self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([join(a, e), join(b, f), join(c, g), join(d, h)])
    }
}

impl FromIterator<Digit> for DigitSet {
    fn from_iter<I: IntoIterator<Item = Digit>>(digits: I) -> Self {
        let mut set = Self::EMPTY;
        digits.into_iter().for_each(|digit| set.insert(digit));
        set
    }
}

impl BitAnd for DigitSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for DigitSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for DigitSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}
