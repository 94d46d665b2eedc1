//! Small tools. Everything in a 9×9 comes in threes: bands, stacks, and the rows and columns of a
//! box.

use fearless_simd::prelude::*;

/// `each!(|i| f(i))` is `[f(0), f(1), f(2)]`.
///
/// It is a macro because a closure that is not inlined loses the instruction set. The expression
/// is compiled three times, so a loop is better unless the compiler would fail to unroll it.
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

/// `table!(4, 0, |i| i * i)` is `[0, 1, 4, 9]`. Unlike `array::from_fn`, it works in a constant.
/// `$blank` is any value of the element type.
macro_rules! table {
    ($length:expr, $blank:expr, |$i:ident| $value:expr) => {{
        let mut table = [$blank; $length];
        let mut $i = 0_usize;
        while $i < $length {
            table[$i] = $value;
            $i += 1;
        }
        table
    }};
}
pub(super) use table;

/// Returns the other two of 0, 1 and 2: the one after `i` and the one after that, wrapping round.
#[inline(always)]
pub const fn others(i: usize) -> (usize, usize) {
    ((i + 1) % 3, (i + 2) % 3)
}

/// Returns the bits that are set in at least one of three vectors.
#[inline(always)]
pub fn at_least_one<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// Returns the bits that are set in at least two of three vectors.
#[inline(always)]
pub fn at_least_two<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    (a & b) | ((a | b) & c)
}
