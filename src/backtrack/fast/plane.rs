//! A plane: one fact about every lane. Bit *k* belongs to lane *k*.

use fearless_simd::{prelude::*, u8x32, u8x64, u64x4, u64x8};

use super::threes::table;

/// 256 lanes are a *sheet*. A plane is one sheet, or two side by side where the CPU's vectors are that wide.
/// On a Zen 5, two were 1.1 to 1.4 times as fast as one.
pub trait Plane: SimdInt<Self::Level, Element = u8, ByteVector = Self> {
    type Level: Simd;
    /// The same bits in elements that every CPU can shift.
    type Words: SimdInt<Self::Level, Element = u64, ByteVector = Self>;

    const SHEETS: usize = Self::LEN / 32;

    /// Interleaves two planes within each *block* of 16 bytes.
    ///
    /// ```text
    /// a0 a1 .. a15           a0 b0 a1 b1 .. a7  b7
    /// b0 b1 .. b15    -->    a8 b8 a9 b9 .. a15 b15
    /// ```
    fn zip_blocks(self, other: Self) -> [Self; 2];

    /// Regroups the two blocks of each sheet: `A B` and `C D` become `A C` and `B D`.
    fn pair_blocks(self, other: Self) -> [Self; 2];
}

/// A plane for each cell: `[band][stack][row][column]`.
pub type Cells<P> = [[[[P; 3]; 3]; 3]; 3];

/// Calls a function that is generic in its [`Plane`] with the one that suits this CPU.
macro_rules! with_widest_plane {
    ($S:ty, $function:ident($($argument:expr),*)) => {
        if const { <$S as Simd>::u8s::LEN == 64 } {
            $function::<fearless_simd::u8x64<$S>>($($argument),*)
        } else {
            $function::<fearless_simd::u8x32<$S>>($($argument),*)
        }
    };
}
pub(super) use with_widest_plane;

impl<S: Simd> Plane for u8x32<S> {
    type Level = S;
    type Words = u64x4<S>;

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        // The compiler knows this swizzle for one instruction of AVX2. Block by block it takes two, and spills.
        if const { S::u8s::LEN >= 32 } {
            let [lower, upper] = const { zipped::<32>() };
            return [
                self.concat_swizzle_dyn(other, lower),
                self.concat_swizzle_dyn(other, upper),
            ];
        }
        let ((a, b), (c, d)) = (self.split(), other.split());
        [
            a.zip_low(c).combine(b.zip_low(d)),
            a.zip_high(c).combine(b.zip_high(d)),
        ]
    }

    #[inline(always)]
    fn pair_blocks(self, other: Self) -> [Self; 2] {
        let ((a, b), (c, d)) = (self.split(), other.split());
        [a.combine(c), b.combine(d)]
    }
}

impl<S: Simd> Plane for u8x64<S> {
    type Level = S;
    type Words = u64x8<S>;

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        let [lower, upper] = const { zipped::<64>() };
        [
            self.concat_swizzle_dyn(other, lower),
            self.concat_swizzle_dyn(other, upper),
        ]
    }

    #[inline(always)]
    fn pair_blocks(self, other: Self) -> [Self; 2] {
        const SOURCES: [[u8; 64]; 2] = table!(2, [0; 64], |block| table!(64, 0, |i| (i / 16 % 2
            * 64
            + i / 32 * 32
            + 16 * block
            + i % 16)
            as u8));
        [
            self.concat_swizzle_dyn(other, SOURCES[0]),
            self.concat_swizzle_dyn(other, SOURCES[1]),
        ]
    }
}

/// Where [`Plane::zip_blocks`] finds each byte, in two planes of `N` bytes laid end to end.
const fn zipped<const N: usize>() -> [[u8; N]; 2] {
    table!(2, [0; N], |half| table!(
        N,
        0,
        |i| (i % 2 * N + i / 16 * 16 + 8 * half + i % 16 / 2) as u8
    ))
}
