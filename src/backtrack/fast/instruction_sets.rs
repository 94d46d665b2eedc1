//! Which instruction sets the kernels are compiled for, and how one is chosen at run time.
//!
//! `dispatch!(level, simd => body)` compiles `body` once for each set, and runs the copy for
//! `level`. The value `simd` holds no data. Its type says which set the code may use.
//!
//! The compiler uses that set only in code that is inlined into a `dispatch!` or a `vectorize`,
//! which is why so much is `#[inline(always)]`. But every inlined call is another copy to compile,
//! for every set. So a large step is an `#[inline(never)]` function with a `vectorize` of its own,
//! and a large body is repeated by a loop and not by several calls.
//!
//! | on x86-64 | bits in a vector | lanes in a batch | compiled in |
//! |---|---|---|---|
//! | SSE2 | 128 | 256 | every build |
//! | SSE4.2 | 128 | 256, with the pass of SSE2 | release builds and unit tests |
//! | AVX2 | 256 | 256 | release builds and unit tests |
//! | AVX-512 | 512 | 512 | release builds and unit tests |
//!
//! `cargo test` compiles the library twice: with its unit tests, and as a debug build for all the
//! other tests. The unit tests hold every set to the same answers, so the debug build does without
//! all but the first. Other kinds of CPU have only one set anyway.

use fearless_simd::prelude::*;

#[cfg(not(all(debug_assertions, not(test), target_feature = "sse2")))]
pub(super) use fearless_simd::dispatch;

/// Takes the place of `fearless_simd`'s macro in a debug build, and compiles only for SSE2.
#[cfg(all(debug_assertions, not(test), target_feature = "sse2"))]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {{
        // The whole program may use SSE2, so the body needs no `vectorize`.
        let $simd = $level.as_sse2().expect("this target has SSE2");
        $body
    }};
}
#[cfg(all(debug_assertions, not(test), target_feature = "sse2"))]
pub(super) use dispatch;

/// Returns the instruction set for planes on a CPU whose vectors have 128 bits.
///
/// Planes need only logic, shifts and interleaving, all of which SSE2 has. So SSE4.2 shares the
/// code that is compiled for SSE2.
#[cfg(all(target_feature = "sse2", not(feature = "test-fallback")))]
#[inline(always)]
pub fn for_narrow_planes<S: Simd>(simd: S) -> fearless_simd::Sse2 {
    simd.level().as_sse2().expect("this target has SSE2")
}

/// Returns the instruction set for planes on a CPU whose vectors have 128 bits.
#[cfg(not(all(target_feature = "sse2", not(feature = "test-fallback"))))]
#[inline(always)]
pub fn for_narrow_planes<S: Simd>(simd: S) -> S {
    simd
}
