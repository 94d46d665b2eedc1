//! The settings under which tests run.

use fearless_simd::Level;
use proptest::test_runner::{Config, RngSeed};

use crate::base::search::{Budget, Meter};
use crate::compare::{Cases, Comparison, Contender, Results};
use crate::puzzle::{Puzzle, Rules, Shape};

/// A meter that never stops a search.
pub fn unlimited() -> Meter {
    Meter::start(&Budget::default())
}

/// Makes a property test try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2580),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Each instruction set that this CPU has. The feature `test-fallback` adds the portable code.
pub fn simd_levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_avx2().map(Level::Avx2));
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_sse2().map(Level::Sse2));
    }
    #[cfg(feature = "test-fallback")]
    levels.push(Level::fallback());
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// The header of a comparison with a limit of 1 s, to which made-up records can be added.
pub fn no_results(engines: &[&str], puzzles: usize, shard: &str) -> Results {
    let smallest = Puzzle::empty(Rules::new(Shape::latin(2).unwrap()));
    let cases = Cases::of_set("set", vec![smallest; puzzles]);
    let contenders = engines
        .iter()
        .map(|engine| engine.parse::<Contender>().unwrap());
    Comparison::new(contenders)
        .shard(shard.parse().unwrap())
        .prepare(&cases)
        .unwrap()
}
