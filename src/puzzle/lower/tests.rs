//! Each rule's lowering, held to its definition: every engine must count what the checker counts.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use strum::VariantArray;

use crate::puzzle::{ConstraintKind, Grid, KindName, Puzzle, Rules, RulesBuilder, Shape, Variant};
use crate::solve::generate::{random_source, shuffled};
use crate::testing::{constraint_kept_by, puzzle, random_constraint};
use crate::{
    Count, Encoding, Engine, PairEncoding, Reduce, SatOptions, Solver, SumEncoding, check,
};

/// Plain puzzles, each with all of its few hundred solutions.
fn small_puzzles(has_boxes: bool) -> Vec<(Puzzle, Vec<Grid>)> {
    let shapes = [(4, 0), (5, 20), (6, 25), (9, 36)]
        .into_iter()
        .filter(|&(side, _)| has_boxes || side == 5);
    let with_solutions = |(side, percent)| {
        let rules = Rules::new(Shape::new(side).unwrap());
        let puzzles = (0..).map(|seed| puzzle(&rules, seed, percent, 0).0);
        let mut listed = puzzles.map(|puzzle| {
            (
                Solver::new(Engine::dlx()).solutions(&puzzle, 400).unwrap(),
                puzzle,
            )
        });
        listed
            .find(|(solutions, _)| (100..400).contains(&solutions.len()))
            .map(|(solutions, puzzle)| (puzzle, solutions))
    };
    shapes.filter_map(with_solutions).collect()
}

/// Says whether the rules left some of the grids, but not all.
fn assert_counts_agree(
    builder: RulesBuilder,
    (plain, grids): &(Puzzle, Vec<Grid>),
    random: &mut impl Rng,
) -> bool {
    let puzzle = Puzzle::new(builder.build().unwrap(), plain.givens().clone()).unwrap();
    let expected = grids
        .iter()
        .filter(|grid| check(&puzzle, grid).is_ok())
        .count();
    let mut engines = Vec::from(
        ["mrv", "cp", "cp:strength=matching", "cdcl:amo=native"].map(|name| name.parse().unwrap()),
    );
    for (&sum, &pair) in SumEncoding::VARIANTS
        .iter()
        .zip(PairEncoding::VARIANTS.iter().cycle())
    {
        // Whole formulas for a 9×9 are slow to load, and the smaller grids try those.
        let reductions = &Reduce::VARIANTS[usize::from(plain.rules().side() == 9)..];
        let (encoding, reduce) = (
            *Encoding::VARIANTS.choose(random).unwrap(),
            *reductions.choose(random).unwrap(),
        );
        engines.push(
            Engine::sat(
                SatOptions::default()
                    .encoding(encoding)
                    .reduce(reduce)
                    .pair(pair)
                    .sum(sum),
            )
            .unwrap(),
        );
    }
    for (engine, puzzle) in engines
        .into_iter()
        .map(|engine| (engine, puzzle.clone()))
        .chain([(Engine::auto(), shuffled(&puzzle, random.random()))])
    {
        let count = Solver::new(engine.clone()).count(&puzzle, 1000);
        assert_eq!(
            count,
            Ok(Count::Exactly(expected as u64)),
            "{engine} on\n{puzzle}"
        );
    }
    (1..grids.len()).contains(&expected)
}

#[test]
fn each_kind_has_the_solutions_that_the_checker_accepts() {
    let puzzles = [small_puzzles(false), small_puzzles(true)];
    for (seed, &name) in (0..).zip(KindName::VARIANTS) {
        let (random, mut telling) = (&mut random_source(seed, 0), 0);
        for (round, case) in puzzles[usize::from(name != KindName::Region)]
            .iter()
            .cycle()
            .take(24)
            .enumerate()
        {
            let (mut rules, grid) = (case.0.rules().clone(), case.1.choose(random).unwrap());
            // Two at once show how they bear on each other. Every third round, they may have no solution.
            for _ in 0..1 + round / 12 {
                let says_something = |(kind, cells): &(ConstraintKind, Vec<_>)| {
                    let alone = case
                        .0
                        .rules()
                        .to_builder()
                        .constraint(kind.clone(), cells.clone())
                        .build()
                        .map(Puzzle::empty);
                    alone.is_ok_and(|alone| {
                        case.1
                            .iter()
                            .step_by(16)
                            .any(|grid| check(&alone, grid).is_err())
                    })
                };
                let kept = (round % 3 > 0)
                    .then(|| constraint_kept_by(grid, &rules, name, random, says_something))
                    .flatten();
                let (kind, cells) =
                    kept.unwrap_or_else(|| random_constraint(name, rules.side(), random));
                rules = rules
                    .to_builder()
                    .constraint(kind, cells)
                    .build()
                    .unwrap_or(rules);
            }
            telling += usize::from(assert_counts_agree(rules.to_builder(), case, random));
        }
        assert!(telling >= 3, "only {telling} cases of {name} tell anything");
    }
}

/// The negative rules leave few grids, so the marks that one grid needs are put in.
#[test]
fn each_variant_has_the_solutions_that_the_checker_accepts() {
    let (puzzles, random) = (small_puzzles(true), &mut random_source(1, 0));
    for &variant in Variant::VARIANTS {
        let mut telling = 0;
        for case in puzzles
            .iter()
            .cycle()
            .take(16)
            .filter(|case| variant != Variant::Windoku || case.0.rules().side() == 4)
        {
            let (mut builder, grid) = (
                case.0.rules().to_builder().variant(variant),
                case.1.choose(random).unwrap(),
            );
            let ratio = random.random_range(2..=3);
            for (a, b) in grid
                .cells()
                .flat_map(|a| a.neighbours(grid.side()).map(move |b| (a, b)))
            {
                let [low, high] = [a, b].map(|cell| grid.get(cell).unwrap().get());
                let mark = match variant {
                    _ if low > high => continue,
                    Variant::NonConsecutive | Variant::NegativeRatio if high == ratio * low => {
                        ConstraintKind::Ratio { by: ratio }
                    }
                    Variant::NonConsecutive | Variant::NegativeRatio if high == low + 1 => {
                        ConstraintKind::Difference { by: 1 }
                    }
                    Variant::NegativeXv if low + high == 10 => ConstraintKind::X,
                    Variant::NegativeXv if low + high == 5 => ConstraintKind::V,
                    _ => continue,
                };
                builder = builder.constraint(mark, [a, b]);
            }
            telling += usize::from(assert_counts_agree(builder, case, random));
        }
        // No 4×4 keeps the king's rule, and grids of the other sides seldom do.
        assert!(
            telling > 0 || variant == Variant::AntiKing,
            "no case of {variant} tells anything"
        );
    }
}

#[test]
fn constraints_that_would_take_too_long_to_work_out_are_refused() {
    let column = |column| crate::puzzle::Cell::rectangle(0, column, 255, 1);
    let builder = Rules::builder(Shape::new(255).unwrap())
        .constraint(ConstraintKind::XSum { sum: 16_000 }, column(0));
    assert!(
        builder
            .build()
            .unwrap_err()
            .to_string()
            .contains("the X-sum of 16000 from r1c1 to r255c1, the constraints need")
    );
}
