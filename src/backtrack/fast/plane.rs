//! Bit slicing: hundreds of searches side by side, one in each bit of a vector.
//!
//! A *lane* is one of those searches. A *plane* is a vector that holds one fact about every lane,
//! and bit *k* of every plane belongs to lane *k*. A plane is then used like a `bool`, and each `&`,
//! `|` or `!` does its work for all the lanes:
//!
//! ```text
//! lane                                    0  1  2  3  ..  255
//! a: "5 may use row 0 of box 1"           1  1  0  1  ..  0
//! b: "5 may use column 2 of box 1"        1  0  1  1  ..  0
//! a & b: "5 may use the cell r1c3"        1  0  0  1  ..  0
//! ```

use fearless_simd::{prelude::*, u8x32, u8x64, u64x4, u64x8};

use super::threes::table;

/// A vector with a bit for each lane.
///
/// A *sheet* is 256 lanes, and a *block* is 16 bytes, within which shuffles are cheapest. A plane
/// is one sheet, or two where the CPU's vectors are that wide. On a Zen 5, two are 1.1 to 1.4 times
/// as fast as one.
///
/// ```text
/// lane     0 .. 127   128 .. 255   256 .. 383   384 .. 511
///          block      block        block        block
///          \_____ sheet 0 _____/   \______ sheet 1 ______/
/// ```
pub trait Plane: SimdInt<Self::Level, Element = u8, ByteVector = Self> {
    /// The instruction set that works on this plane.
    type Level: Simd;
    /// The same bits as 64-bit words, which every CPU can shift.
    type Words: SimdInt<Self::Level, Element = u64, ByteVector = Self>;

    const SHEETS: usize = Self::LEN / 32;

    /// Interleaves the bytes of two planes within each block.
    ///
    /// ```text
    /// a0 a1 .. a15           a0 b0 a1 b1 .. a7  b7
    /// b0 b1 .. b15    -->    a8 b8 a9 b9 .. a15 b15
    /// ```
    fn zip_blocks(self, other: Self) -> [Self; 2];

    /// Regroups the two blocks of each sheet: `A B` and `C D` become `A C` and `B D`.
    fn pair_blocks(self, other: Self) -> [Self; 2];
}

/// A plane for each cell of a box: `[row][column]`.
pub type BoxCells<P> = [[P; 3]; 3];

/// A plane for each cell of the grid: `[band][stack][row][column]`.
pub type Cells<P> = [[BoxCells<P>; 3]; 3];

impl<S: Simd> Plane for u8x32<S> {
    type Level = S;
    type Words = u64x4<S>;

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        if const { S::u8s::LEN >= 32 } {
            // The compiler turns each of these swizzles into one instruction of AVX2. Working block
            // by block would take two, and more registers than there are.
            let [lower, upper] = const { zip_sources::<32>() };
            [
                self.concat_swizzle_dyn(other, lower),
                self.concat_swizzle_dyn(other, upper),
            ]
        } else {
            let (a, b) = self.split();
            let (c, d) = other.split();
            [
                a.zip_low(c).combine(b.zip_low(d)),
                a.zip_high(c).combine(b.zip_high(d)),
            ]
        }
    }

    #[inline(always)]
    fn pair_blocks(self, other: Self) -> [Self; 2] {
        let (a, b) = self.split();
        let (c, d) = other.split();
        [a.combine(c), b.combine(d)]
    }
}

impl<S: Simd> Plane for u8x64<S> {
    type Level = S;
    type Words = u64x8<S>;

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> [Self; 2] {
        let [lower, upper] = const { zip_sources::<64>() };
        [
            self.concat_swizzle_dyn(other, lower),
            self.concat_swizzle_dyn(other, upper),
        ]
    }

    #[inline(always)]
    fn pair_blocks(self, other: Self) -> [Self; 2] {
        // Each byte's source, in the two planes laid end to end.
        const SOURCES: [[u8; 64]; 2] = table!(2, [0; 64], |block| table!(64, 0, |byte| {
            let plane = byte / 16 % 2;
            let sheet = byte / 32;
            (64 * plane + 32 * sheet + 16 * block + byte % 16) as u8
        }));
        [
            self.concat_swizzle_dyn(other, SOURCES[0]),
            self.concat_swizzle_dyn(other, SOURCES[1]),
        ]
    }
}

/// Returns where [`Plane::zip_blocks`] finds each byte, in two planes of `N` bytes laid end to end.
const fn zip_sources<const N: usize>() -> [[u8; N]; 2] {
    table!(2, [0; N], |result| table!(N, 0, |byte| {
        let plane = byte % 2;
        let block = byte / 16;
        let within_block = 8 * result + byte % 16 / 2;
        (N * plane + 16 * block + within_block) as u8
    }))
}
