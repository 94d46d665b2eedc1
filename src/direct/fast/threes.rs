//! Everything in a 9×9 comes in threes: bands, stacks, and the rows and columns of a box.

use fearless_simd::prelude::*;

/// A plane for each cell: `[band][stack][row][column]`.
pub type Cells<V> = [[[[V; 3]; 3]; 3]; 3];

/// `[f(0), f(1), f(2)]`, written out because a closure that is not inlined loses the instruction set.
macro_rules! each {
    (|$i:ident| $value:expr) => {
        [
            {
                let $i = 0;
                $value
            },
            {
                let $i = 1;
                $value
            },
            {
                let $i = 2;
                $value
            },
        ]
    };
}
pub(super) use each;

/// The other two of three.
#[inline(always)]
pub const fn others(i: usize) -> (usize, usize) {
    ((i + 1) % 3, (i + 2) % 3)
}

#[inline(always)]
pub fn at_least_two<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}
