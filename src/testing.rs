//! Random puzzles for the property tests of every layer.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;

use crate::generate::{full_grid, random_source};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules};

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2580), failure_persistence: None, ..Config::default() }
}

/// A puzzle and the full grid that it was cut from. `percent` of the cells are given, and then up to
/// `slips` cells are overwritten, which often leaves no solution.
pub fn puzzle(rules: &Rules, seed: u64, percent: u32, slips: usize) -> (Puzzle, Grid) {
    let (random, side) = (&mut random_source(seed, 0), rules.side());
    let full = full_grid(rules, random).unwrap();
    let mut givens = Grid::blank(rules.shape());
    for (cell, digit) in full.filled() {
        givens.set(cell, random.random_ratio(percent, 100).then_some(digit));
    }
    for _ in 0..slips {
        let cell = Cell::new(random.random_range(0..side), random.random_range(0..side));
        // Most slips that clash are drawn again: a hidden contradiction is the harder case.
        let digits = [(); 6].map(|()| Digit::from_index(random.random_range(0..side)));
        let is_free = |digit: &&Digit| rules.peers(cell).all(|peer| givens.get(peer) != Some(**digit));
        let digit = *digits.iter().find(is_free).unwrap_or(&digits[0]);
        givens.set(cell, Some(digit));
    }
    (Puzzle::new(rules.clone(), givens).unwrap(), full)
}

/// Classic puzzles with no solution, one, or many.
pub fn classic_puzzles() -> impl Strategy<Value = Puzzle> {
    (any::<u64>(), 28..55_u32, 0..2_usize)
        .prop_map(|(seed, percent, slips)| puzzle(&Rules::classic(), seed, percent, slips).0)
}

/// The portable fallback, then each instruction set that this CPU has.
pub fn simd_levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let best = Level::new();
    let mut levels = vec![Level::Fallback(fearless_simd::Fallback::new()), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
        ]
        .into_iter()
        .flatten(),
    );
    levels
}
