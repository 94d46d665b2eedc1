//! Random puzzles, from classic ones to those with any mix of rules.
//!
//! Each is cut from a full grid, and may then be spoilt, so there are puzzles with no solution, with
//! one and with many.

use proptest::prelude::*;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use strum::VariantArray;

use super::constraints::{constraint_kept_by, random_cell, random_constraint};
use super::settings::unlimited;
use crate::puzzle::{Cell, Digit, Grid, KindName, Puzzle, Rules, RulesBuilder, Shape, Variant};
use crate::solve::generate::{full_grid, random_source};

// One seed gives several independent streams of random numbers.
const GIVENS_STREAM: u64 = 0;
const REGIONS_STREAM: u64 = 1;
const CAGES_STREAM: u64 = 2;
const CONSTRAINTS_STREAM: u64 = 3;

/// A puzzle, and the full grid that it was cut from. About `percent` of the cells are given, and
/// then up to `slips` cells are overwritten, which often leaves no solution.
pub fn puzzle(rules: &Rules, seed: u64, percent: u32, slips: usize) -> (Puzzle, Grid) {
    let side = rules.side();
    let random = &mut random_source(seed, GIVENS_STREAM);
    let full = full_grid(rules, random, &mut unlimited()).unwrap();
    let mut givens = Grid::blank(rules.shape());
    for (cell, digit) in full.filled() {
        if random.random_ratio(percent, 100) {
            givens.set(cell, Some(digit));
        }
    }
    for _ in 0..slips {
        let cell = random_cell(side, random);
        // A hidden contradiction is the harder case, so of several random digits, this takes the
        // first that no peer holds, if there is one.
        let digits: [Digit; 6] =
            std::array::from_fn(|_| Digit::from_index(random.random_range(0..side)));
        let is_free = |&digit: &Digit| {
            let mut peers = rules.peers_by_group(cell);
            peers.all(|peer| givens.get(peer) != Some(digit))
        };
        let digit = digits.into_iter().find(is_free).unwrap_or(digits[0]);
        givens.set(cell, Some(digit));
    }
    (Puzzle::new(rules.clone(), givens).unwrap(), full)
}

/// Classic puzzles with no solution, one, or many.
pub fn classic_puzzles() -> impl Strategy<Value = Puzzle> {
    (any::<u64>(), 28..55_u32, 0..2_usize)
        .prop_map(|(seed, percent, slips)| puzzle(&Rules::classic(), seed, percent, slips).0)
}

/// Small puzzles with any mix of variants, regions and cages, and with no solution, one, or many.
pub fn variant_puzzles() -> impl Strategy<Value = Puzzle> {
    use Variant::{AntiKing, AntiKnight, Diagonal, Windoku};
    // Each of these has a full grid, which a 4×4 with anti-king, for one, does not.
    let sides_and_variants: Vec<(usize, &[Variant])> = vec![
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
        prop::sample::select(sides_and_variants),
        any::<u64>(),
        10..50_u32,
        0..2_usize,
        any::<[bool; 2]>(),
    );
    choices.prop_map(
        |((side, variants), seed, percent, slips, [is_jigsaw, is_killer])| {
            let mut builder = Rules::builder(Shape::new(side).unwrap());
            for &variant in variants {
                builder = builder.variant(variant);
            }
            let (plain, full) = puzzle(&builder.clone().build().unwrap(), seed, percent, slips);
            if is_jigsaw {
                builder = with_regions(builder, &full, seed);
            }
            if is_killer {
                builder = with_cages(builder, &full, seed);
            }
            Puzzle::new(builder.build().unwrap(), plain.givens().clone()).unwrap()
        },
    )
}

/// The [`variant_puzzles`], each with up to three constraints of any kind. Nine constraints in ten
/// are kept by one of the puzzle's solutions.
pub fn modern_puzzles() -> impl Strategy<Value = Puzzle> {
    (variant_puzzles(), any::<u64>()).prop_map(|(puzzle, seed)| {
        let random = &mut random_source(seed, CONSTRAINTS_STREAM);
        let solutions = crate::Solver::default().solutions(&puzzle, 1).unwrap();
        let mut rules = puzzle.rules().clone();
        for _ in 0..random.random_range(0..=3) {
            let name = *KindName::VARIANTS.choose(random).unwrap();
            let mut kept = None;
            if let Some(solution) = solutions.first()
                && random.random_ratio(9, 10)
            {
                kept = constraint_kept_by(solution, &rules, name, random, |_| true);
            }
            let (kind, cells) =
                kept.unwrap_or_else(|| random_constraint(name, rules.side(), random));
            // A region is refused on a grid with boxes, and is then left out.
            if let Ok(stricter) = rules.to_builder().constraint(kind, cells).build() {
                rules = stricter;
            }
        }
        Puzzle::new(rules, puzzle.givens().clone()).unwrap()
    })
}

/// Adds scattered regions that a full grid keeps.
fn with_regions(mut builder: RulesBuilder, full: &Grid, seed: u64) -> RulesBuilder {
    // Sort the cells by their digits, and deal them out, so that each region has one of each digit.
    let mut cells: Vec<Cell> = full.cells().collect();
    cells.shuffle(&mut random_source(seed, REGIONS_STREAM));
    cells.sort_by_key(|&cell| full.get(cell));
    for region in 0..full.side() {
        builder = builder.region(cells.iter().copied().skip(region).step_by(full.side()));
    }
    builder
}

/// Adds cages that a full grid keeps. They are runs of up to three cells in reading order, and a
/// few are left out.
fn with_cages(mut builder: RulesBuilder, full: &Grid, seed: u64) -> RulesBuilder {
    let random = &mut random_source(seed, CAGES_STREAM);
    let cells: Vec<Cell> = full.cells().collect();
    let mut start = 0;
    while start < cells.len() {
        let end = cells.len().min(start + random.random_range(1..=3));
        let cage = &cells[start..end];
        start = end;

        let value_of = |&cell: &Cell| u32::from(full.get(cell).unwrap().get());
        let digits: Vec<u32> = cage.iter().map(value_of).collect();
        // A run that goes on into the next row may repeat a digit.
        let has_repeat = (1..digits.len()).any(|i| digits[..i].contains(&digits[i]));
        if !has_repeat && random.random_ratio(9, 10) {
            builder = builder.cage(digits.iter().sum(), cage.to_vec());
        }
    }
    builder
}
