//! Everything in a 9×9 comes in threes: bands, stacks, and the rows and columns of a box.

use fearless_simd::prelude::*;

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

/// An array that is worked out by the compiler. `$blank` is any value of its element type.
macro_rules! table {
    ($length:expr, $blank:expr, |$i:ident| $value:expr) => {{
        let (mut table, mut $i) = ([$blank; $length], 0_usize);
        while $i < $length {
            table[$i] = $value;
            $i += 1;
        }
        table
    }};
}
pub(super) use table;

/// The other two of three.
#[inline(always)]
pub const fn others(i: usize) -> (usize, usize) {
    ((i + 1) % 3, (i + 2) % 3)
}

#[inline(always)]
pub fn at_least_two<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a & b | (a | b) & c
}
