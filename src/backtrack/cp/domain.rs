//! A cell's *domain*: the values that it may still take, kept as a set of bits.
//!
//! A *value* is a digit less one, so that the value `v` is bit `v`. The candidates 1, 3 and 4 are
//! the values 0, 2 and 3, and so the bits `0b1101`. A cell with one value left is *filled*, and one
//! with more is *open*. The same type serves for any other set of values.
//!
//! The solver is compiled once for each implementation of [`Domain`], so that an operation on a set
//! is an instruction or two on all but the largest grids.

use std::ops::{BitAnd, BitOr};

use crate::puzzle::{Digit, DigitSet};

/// A set of values. `&` is intersection, and `|` is union.
pub trait Domain:
    Copy + Eq + BitAnd<Output = Self> + BitOr<Output = Self> + Send + Sync + 'static
{
    /// Every value is less than this, so it is also the largest side that the type can serve.
    const CAPACITY: usize;
    const EMPTY: Self;

    /// Returns the set of one value.
    fn single(value: usize) -> Self;

    /// Returns the values less than `end`, which must be at most [`Self::CAPACITY`].
    fn below(end: usize) -> Self;

    fn without(self, other: Self) -> Self;

    fn size(self) -> usize;

    /// Returns the lowest value. For the empty set, the result means nothing.
    fn lowest(self) -> usize;

    /// Returns the highest value. For the empty set, the result means nothing.
    fn highest(self) -> usize;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// A cell's domain is never empty, so for a cell this says that it is filled.
    #[inline]
    fn has_at_most_one(self) -> bool {
        self.without_lowest().is_empty()
    }

    #[inline]
    fn has_at_most_two(self) -> bool {
        self.without_lowest().has_at_most_one()
    }

    #[inline]
    fn without_lowest(self) -> Self {
        self.without(Self::single(self.lowest()))
    }

    #[inline]
    fn has(self, value: usize) -> bool {
        self.intersects(Self::single(value))
    }

    #[inline]
    fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Returns this set if the condition holds, and otherwise the empty set.
    ///
    /// `all = all | set.only_if(condition)` means `if condition { all = all | set }`. It needs no
    /// jump, which pays in inner loops, where the processor could not predict the condition.
    #[inline]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// Returns the values in ascending order.
    #[inline]
    fn values(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let lowest = self.lowest();
            self = self.without_lowest();
            Some(lowest)
        })
    }

    /// Returns the values from `low` to `high` inclusive. Either may be out of range.
    #[inline]
    fn between(low: i64, high: i64) -> Self {
        let below = |end: i64| Self::below(end.clamp(0, Self::CAPACITY as i64) as usize);
        below(high + 1).without(below(low))
    }

    /// Returns the set of one value, or the empty set if the number is out of range.
    #[inline]
    fn exactly(number: i64) -> Self {
        Self::between(number, number)
    }

    /// Returns `value + offset` for each value, where that is in range.
    fn plus(self, offset: i64) -> Self {
        let mut sums = Self::EMPTY;
        for value in self.values() {
            sums = sums | Self::exactly(value as i64 + offset);
        }
        sums
    }

    /// Returns `total - value` for each value, where that is in range.
    fn subtracted_from(self, total: i64) -> Self {
        let mut differences = Self::EMPTY;
        for value in self.values() {
            differences = differences | Self::exactly(total - value as i64);
        }
        differences
    }

    /// Returns which of the six values from `6 * index` on are in the set, as a number below 64.
    fn sextet(self, index: usize) -> usize {
        let values = (6 * index..Self::CAPACITY).take(6);
        values
            .filter(|&value| self.has(value))
            .map(|value| 1 << (value % 6))
            .sum()
    }

    fn from_digits(digits: DigitSet) -> Self {
        let mut values = Self::EMPTY;
        for digit in digits.iter() {
            values = values | Self::single(digit.index());
        }
        values
    }

    /// Widens a set of the first 16 values, which is how tables keep them.
    fn from_bits(bits: u16) -> Self {
        let mut values = Self::EMPTY;
        for value in u64::from(bits).values() {
            values = values | Self::single(value);
        }
        values
    }
}

/// Implements [`Domain`] for a machine word. The top bit is never a value, so that `below` can
/// shift by `CAPACITY` without overflow.
macro_rules! word_as_domain {
    ($word:ty, $double_word:ty) => {
        impl Domain for $word {
            const CAPACITY: usize = <$word>::BITS as usize - 1;
            const EMPTY: Self = 0;

            #[inline]
            fn single(value: usize) -> Self {
                1 << value
            }

            #[inline]
            fn below(end: usize) -> Self {
                (1 << end) - 1
            }

            #[inline]
            fn without(self, other: Self) -> Self {
                self & !other
            }

            #[inline]
            fn size(self) -> usize {
                self.count_ones() as usize
            }

            #[inline]
            fn lowest(self) -> usize {
                // With a bit set, the compiler adds no test for zero. Likewise in `highest`.
                (self | 1 << Self::CAPACITY).trailing_zeros() as usize
            }

            #[inline]
            fn highest(self) -> usize {
                (self | 1).ilog2() as usize
            }

            #[inline]
            fn without_lowest(self) -> Self {
                // Subtracting 1 clears the lowest bit, and sets only bits that were clear.
                self & self.wrapping_sub(1)
            }

            #[inline]
            fn plus(self, offset: i64) -> Self {
                // Adding to every value is a shift, left or right by the sign of the offset. To spare
                // a jump on that sign, shift left as far as any offset could, and then back right.
                let furthest = Self::CAPACITY as i64;
                let raised = <$double_word>::from(self) << furthest;
                let shifted = raised >> (furthest - offset.clamp(-furthest, furthest));
                shifted as Self & Self::below(Self::CAPACITY)
            }

            #[inline]
            fn subtracted_from(self, total: i64) -> Self {
                // Reversing the bits turns each value `v` into `CAPACITY - v`. One more shift keeps
                // the top bit clear.
                let reversed = self.reverse_bits() >> 1;
                reversed.plus(total - (Self::CAPACITY as i64 - 1))
            }

            #[inline]
            fn sextet(self, index: usize) -> usize {
                (self >> (6 * index)) as usize % 64
            }

            #[inline]
            fn from_bits(bits: u16) -> Self {
                bits.into()
            }
        }
    };
}

word_as_domain!(u32, u64);
word_as_domain!(u64, u128);

/// Four words, for the grids that one cannot serve.
impl Domain for DigitSet {
    const CAPACITY: usize = 255;
    const EMPTY: Self = DigitSet::EMPTY;

    #[inline]
    fn single(value: usize) -> Self {
        [Digit::from_index(value)].into_iter().collect()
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
    fn size(self) -> usize {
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

    fn from_digits(digits: DigitSet) -> Self {
        digits
    }
}
