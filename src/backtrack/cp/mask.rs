//! A set of digits as bits: one word below side 64, and four above. Bit 0 is the digit 1, and a digit is
//! named here by its bit.

use std::ops::{BitAnd, BitOr};

use crate::puzzle::{Digit, DigitSet};

pub trait Mask:
    Copy + Eq + Default + BitAnd<Output = Self> + BitOr<Output = Self> + 'static
{
    /// How many digits there can be.
    const WIDTH: usize;

    fn of(digit: usize) -> Self;
    /// The digits before this one, which is at most [`Self::WIDTH`].
    fn below(end: usize) -> Self;
    fn without(self, other: Self) -> Self;
    fn count(self) -> usize;
    /// For an empty set, these two are some digit.
    fn lowest(self) -> usize;
    fn highest(self) -> usize;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Of a cell's candidates, which are never none, this says that it is filled.
    #[inline]
    fn has_at_most_one(self) -> bool {
        self.without_lowest().is_empty()
    }

    #[inline]
    fn without_lowest(self) -> Self {
        self.without(Self::of(self.lowest()))
    }

    #[inline]
    fn has(self, digit: usize) -> bool {
        !(self & Self::of(digit)).is_empty()
    }

    #[inline]
    fn digits(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let lowest = (!self.is_empty()).then(|| self.lowest())?;
            self = self.without_lowest();
            Some(lowest)
        })
    }

    /// The digits from `low` to `high`, either of which may be out of range.
    #[inline]
    fn between(low: i64, high: i64) -> Self {
        let below = |end: i64| Self::below(end.clamp(0, Self::WIDTH as i64) as usize);
        below(high + 1).without(below(low))
    }

    /// Each digit plus `offset`.
    fn shifted(self, offset: i64) -> Self {
        self.digits().fold(Self::default(), |all, digit| {
            all | Self::between(digit as i64 + offset, digit as i64 + offset)
        })
    }

    /// `total` less each digit.
    fn mirrored(self, total: i64) -> Self {
        self.digits().fold(Self::default(), |all, digit| {
            all | Self::between(total - digit as i64, total - digit as i64)
        })
    }

    fn from_set(digits: DigitSet) -> Self {
        digits
            .iter()
            .fold(Self::default(), |all, digit| all | Self::of(digit.index()))
    }

    /// For tables of the first 16 digits.
    fn from_bits(bits: u16) -> Self {
        (0..16)
            .filter(|digit| bits >> digit & 1 == 1)
            .fold(Self::default(), |all, digit| all | Self::of(digit))
    }
}

/// The top bit is never a digit.
macro_rules! word_as_mask {
    ($word:ty, $double:ty) => {
        impl Mask for $word {
            const WIDTH: usize = <$word>::BITS as usize - 1;

            #[inline]
            fn of(digit: usize) -> Self {
                1 << (digit & Self::WIDTH)
            }

            #[inline]
            fn below(end: usize) -> Self {
                Self::of(end) - 1
            }

            #[inline]
            fn without(self, other: Self) -> Self {
                self & !other
            }

            #[inline]
            fn count(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn lowest(self) -> usize {
                (self | 1 << Self::WIDTH).trailing_zeros() as usize
            }

            #[inline]
            fn highest(self) -> usize {
                (self | 1).ilog2() as usize
            }

            #[inline]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline]
            fn shifted(self, offset: i64) -> Self {
                let bits = i64::from(Self::BITS);
                (<$double>::from(self) << bits)
                    .unbounded_shr((bits - offset.clamp(-bits, bits)) as u32) as Self
            }

            #[inline]
            fn mirrored(self, total: i64) -> Self {
                self.reverse_bits().shifted(total - Self::WIDTH as i64)
            }

            #[inline]
            fn from_bits(bits: u16) -> Self {
                bits.into()
            }
        }
    };
}

word_as_mask!(u32, u64);
word_as_mask!(u64, u128);

impl Mask for DigitSet {
    const WIDTH: usize = 255;

    #[inline]
    fn of(digit: usize) -> Self {
        [Digit::from_index(digit)].into_iter().collect()
    }

    #[inline]
    fn below(end: usize) -> Self {
        Self::all(end)
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        self - other
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }

    #[inline]
    fn lowest(self) -> usize {
        self.smallest().map_or(0, Digit::index)
    }

    #[inline]
    fn highest(self) -> usize {
        self.largest().map_or(0, Digit::index)
    }

    fn from_set(digits: DigitSet) -> Self {
        digits
    }
}
