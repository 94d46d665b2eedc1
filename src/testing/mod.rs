//! Random puzzles for the property tests of every layer.

mod constraints;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use strum::VariantArray;

pub use self::constraints::{constraint_kept_by, random_constraint};
use crate::base::search::{Budget, Meter};
use crate::puzzle::{Cell, Digit, Grid, KindName, Puzzle, Rules, RulesBuilder, Shape, Variant};
use crate::solve::generate::{full_grid, random_source};

pub fn unlimited() -> Meter {
    Meter::start(&Budget::default())
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2580),
        failure_persistence: None,
        ..Config::default()
    }
}

/// A puzzle and the full grid that it was cut from. `percent` of the cells are given, and then up to
/// `slips` cells are overwritten, which often leaves no solution.
pub fn puzzle(rules: &Rules, seed: u64, percent: u32, slips: usize) -> (Puzzle, Grid) {
    let (random, side) = (&mut random_source(seed, 0), rules.side());
    let full = full_grid(rules, random, &mut unlimited()).unwrap();
    let mut givens = Grid::blank(rules.shape());
    for (cell, digit) in full.filled() {
        givens.set(cell, random.random_ratio(percent, 100).then_some(digit));
    }
    for _ in 0..slips {
        let cell = Cell::new(random.random_range(0..side), random.random_range(0..side));
        // Most slips that clash are drawn again: a hidden contradiction is the harder case.
        let digits = [(); 6].map(|()| Digit::from_index(random.random_range(0..side)));
        let is_free = |digit: &&Digit| {
            rules
                .peers_by_group(cell)
                .all(|peer| givens.get(peer) != Some(**digit))
        };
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

/// Each instruction set that this CPU has, and with the feature `test-fallback`, the portable code too.
pub fn simd_levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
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

/// Small puzzles under any mix of rules, with no solution, one, or many.
pub fn variant_puzzles() -> impl Strategy<Value = Puzzle> {
    use Variant::{AntiKing, AntiKnight, Diagonal, Windoku};
    let named: Vec<(usize, &[Variant])> = vec![
        (4, &[]),
        (4, &[Diagonal]),
        (4, &[Windoku]),
        (4, &[AntiKnight]),
        (5, &[]),
        (5, &[Diagonal, AntiKing]),
        (6, &[]),
        (6, &[Diagonal]),
        (6, &[AntiKing]),
        (6, &[AntiKnight]),
    ];
    let choices = (
        prop::sample::select(named),
        any::<u64>(),
        10..50_u32,
        0..2_usize,
        any::<[bool; 2]>(),
    );
    choices.prop_map(
        |((side, variants), seed, percent, slips, [is_jigsaw, is_killer])| {
            let builder = variants.iter().copied().fold(
                Rules::builder(Shape::new(side).unwrap()),
                RulesBuilder::variant,
            );
            let (plain, full) = puzzle(&builder.clone().build().unwrap(), seed, percent, slips);
            let builder = if is_jigsaw {
                with_regions(builder, &full, seed)
            } else {
                builder
            };
            let builder = if is_killer {
                with_cages(builder, &full, seed)
            } else {
                builder
            };
            Puzzle::new(builder.build().unwrap(), plain.givens().clone()).unwrap()
        },
    )
}

/// Those, with up to three constraints of any kind. Most are kept by one of the puzzle's solutions.
pub fn modern_puzzles() -> impl Strategy<Value = Puzzle> {
    (variant_puzzles(), any::<u64>()).prop_map(|(puzzle, seed)| {
        let (random, mut rules) = (&mut random_source(seed, 3), puzzle.rules().clone());
        let solution = crate::Solver::default()
            .solutions(&puzzle, 1)
            .unwrap()
            .pop();
        for _ in 0..random.random_range(0..=3) {
            let name = *KindName::VARIANTS.choose(random).unwrap();
            let kept = solution.as_ref().filter(|_| random.random_ratio(9, 10));
            let kept =
                kept.and_then(|grid| constraint_kept_by(grid, &rules, name, random, |_| true));
            let (kind, cells) =
                kept.unwrap_or_else(|| random_constraint(name, rules.side(), random));
            rules = rules
                .to_builder()
                .constraint(kind, cells)
                .build()
                .unwrap_or(rules);
        }
        Puzzle::new(rules, puzzle.givens().clone()).unwrap()
    })
}

/// Scattered regions that a full grid keeps: each takes one cell of each digit.
fn with_regions(builder: RulesBuilder, full: &Grid, seed: u64) -> RulesBuilder {
    let mut cells: Vec<Cell> = full.cells().collect();
    cells.shuffle(&mut random_source(seed, 1));
    cells.sort_by_key(|&cell| full.get(cell));
    (0..full.side()).fold(builder, |builder, region| {
        builder.region(cells.iter().copied().skip(region).step_by(full.side()))
    })
}

/// Cages along the rows of a full grid, some bending into the next row, with a few cells left out.
fn with_cages(mut builder: RulesBuilder, full: &Grid, seed: u64) -> RulesBuilder {
    let (random, cells) = (&mut random_source(seed, 2), Vec::from_iter(full.filled()));
    let mut rest = cells.as_slice();
    while let Some(cage) = rest
        .split_off(..random.random_range(1..=3).min(rest.len()))
        .filter(|cage| !cage.is_empty())
    {
        let has_repeat = cage
            .iter()
            .any(|a| cage.iter().any(|b| a.0 != b.0 && a.1 == b.1));
        if !has_repeat && random.random_ratio(9, 10) {
            builder = builder.cage(
                cage.iter().map(|(_, digit)| u32::from(digit.get())).sum(),
                cage.iter().map(|&(cell, _)| cell),
            );
        }
    }
    builder
}

/// The header of a comparison with a limit of 1 s, to which made-up records can be added.
pub fn no_results(engines: &[&str], puzzles: usize, shard: &str) -> crate::compare::Results {
    use crate::compare::{Cases, Comparison, Contender};
    let cases = Cases::of_set(
        "set",
        vec![Puzzle::empty(Rules::new(Shape::latin(2).unwrap())); puzzles],
    );
    let contenders = engines
        .iter()
        .map(|engine| engine.parse::<Contender>().unwrap());
    Comparison::new(contenders)
        .shard(shard.parse().unwrap())
        .prepare(&cases)
        .unwrap()
}
