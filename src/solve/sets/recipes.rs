//! How the stored sets were made. The test makes them again; with `SUDOLAB_BLESS=1` it stores them.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::formats::text::{Entry, Form, Layout, Style, Writer, write_grid};
use crate::puzzle::{Cell, ConstraintKind, Digit, Grid, KindName, Puzzle, Rules, Variant};
use crate::solve::generate::{Generator, Symmetry, full_grid, random_source, shuffle, thin_out};
use crate::solve::{Count, Goal, Solver};
use crate::testing::{constraint_kept_by, unlimited};

fn thinned_for(engine: &str, random: &mut ChaCha8Rng) -> Puzzle {
    let full = Puzzle::new(
        Rules::classic(),
        full_grid(&Rules::classic(), random, &mut unlimited()).unwrap(),
    )
    .unwrap();
    thin_out(
        full,
        Symmetry::None,
        random,
        &Solver::new(engine.parse().unwrap()),
        &mut unlimited(),
    )
    .unwrap()
}

fn easy(random: &mut ChaCha8Rng) -> Puzzle {
    thinned_for("singles", random)
}

fn medium(random: &mut ChaCha8Rng) -> Puzzle {
    Generator::new(Rules::classic())
        .draw(random, &mut unlimited())
        .unwrap()
        .puzzle
}

/// Climbs by moving one given at a time. The score is summed over fresh shuffles, and the result is
/// shuffled again, so that it is the logic that is hard and not one engine's order of guessing.
fn hard(random: &mut ChaCha8Rng) -> Puzzle {
    let solver = Solver::default().stats(true);
    let score = |puzzle: &Puzzle, random: &mut ChaCha8Rng| -> u64 {
        let guesses = |_| {
            solver
                .answer(&shuffle(puzzle, random), Goal::Count(2))
                .unwrap()
                .stats()
                .unwrap()
                .counters
                .guesses
                .unwrap()
        };
        (0..4).map(guesses).sum()
    };
    let (mut best, mut best_score) = (medium(random), 0);
    for _ in 0..40_000 {
        let mut givens = best.givens().clone();
        let filled: Vec<(Cell, Digit)> = givens.filled().collect();
        givens.set(filled.choose(random).unwrap().0, None);
        givens.set(
            Cell::new(random.random_range(0..9), random.random_range(0..9)),
            Digit::new(random.random_range(1..=9)),
        );
        let moved = best.with_givens(givens);
        if solver.count(&moved, 2).unwrap() == Count::Exactly(1) {
            let moved_score = score(&moved, random);
            // Taking a slightly worse puzzle lets the climb leave a small peak.
            if 10 * moved_score >= 9 * best_score {
                (best, best_score) = (moved, moved_score);
            }
        }
    }
    shuffle(&best, random)
}

/// Few givens, and fewest at the top, so that row-by-row search learns of its mistakes late; and a
/// first row of 987654321, so that it tries the right digits last.
fn adversarial(random: &mut ChaCha8Rng) -> Puzzle {
    let lateness = |puzzle: &Puzzle| {
        puzzle
            .givens()
            .filled()
            .map(|(cell, _)| 1.0 / (cell.index(9) + 4) as f64)
            .sum::<f64>()
    };
    let sparse: Vec<Puzzle> = (0..300).map(|_| medium(random)).collect();
    let shuffles = sparse
        .iter()
        .flat_map(|puzzle| [puzzle; 200])
        .map(|puzzle| shuffle(puzzle, random));
    let puzzle = shuffles
        .min_by(|a, b| lateness(a).total_cmp(&lateness(b)))
        .unwrap();
    let solution = Solver::default()
        .answer(&puzzle, Goal::First)
        .unwrap()
        .solution
        .unwrap();
    let mut givens = Grid::blank(puzzle.rules().shape());
    for (cell, digit) in puzzle.givens().filled() {
        let column = (0..9)
            .position(|column| solution.get(Cell::new(0, column)) == Some(digit))
            .unwrap();
        givens.set(cell, Some(Digit::from_index(8 - column)));
    }
    puzzle.with_givens(givens)
}

/// A ladder, on which a faulty solver falls at the lowest rung that shows its fault.
fn judge(random: &mut ChaCha8Rng) -> Puzzle {
    let (rules, rung) = (Rules::classic(), random.get_stream());
    let solves = |engine: &str, puzzle: &Puzzle| {
        Solver::new(engine.parse().unwrap()).count(puzzle, 2) == Ok(Count::Exactly(1))
    };
    let mut first_that = |percent, is_wanted: &dyn Fn(&Puzzle) -> bool| {
        std::iter::repeat_with(|| {
            Generator::new(rules.clone())
                .fill(percent)
                .draw(random, &mut unlimited())
                .unwrap()
                .puzzle
        })
        .find(is_wanted)
        .unwrap()
    };
    match rung {
        0 => first_that(99.0, &|puzzle| {
            puzzle.givens().get(Cell::new(0, 0)).is_none()
        }),
        1 => first_that(99.0, &|puzzle| {
            puzzle.givens().get(Cell::new(8, 8)).is_none()
        }),
        2..=5 => first_that(110.0 - 12.0 * rung as f64, &|puzzle| {
            solves("singles", puzzle)
        }),
        6 => easy(random),
        7 => first_that(45.0, &|puzzle| {
            !solves("singles", puzzle) && solves("singles:hidden=true", puzzle)
        }),
        8 | 9 => first_that(50.0, &|puzzle| {
            !solves("singles:hidden=true", puzzle) && solves("auto", puzzle)
        }),
        10 => first_that(40.0, &|puzzle| {
            Solver::default().count(puzzle, 3) == Ok(Count::Exactly(2))
        }),
        11 => first_that(30.0, &|puzzle| !solves("auto", puzzle)),
        12 => Puzzle::empty(rules),
        13..=15 => medium(random),
        16 | 17 => hard(random),
        _ => adversarial(random),
    }
}

/// Each theme's name, its variants, and the kinds of constraint that it scatters.
const THEMES: [(&str, &[Variant], &[KindName]); 16] = {
    use KindName::*;
    [
        ("thermo", &[], &[Thermometer]),
        ("arrow", &[], &[Arrow]),
        ("kropki", &[], &[Difference, Ratio]),
        ("xv", &[Variant::AntiKing], &[X, V]),
        ("sandwich", &[], &[Sandwich]),
        ("little-killer", &[], &[LittleKiller]),
        ("whisper", &[], &[Whisper, Renban]),
        ("killer", &[], &[OverlappingCage]),
        ("x-sum", &[], &[XSum]),
        ("skyscraper", &[], &[Skyscraper]),
        ("between", &[], &[Between, Lockout, DoubleArrow]),
        ("region-sum", &[], &[RegionSum, Zipper]),
        ("entropic", &[], &[Entropic, Modular, Nabner]),
        (
            "quadruple",
            &[Variant::RisingDiagonal],
            &[Quadruple, Odd, Even],
        ),
        (
            "fortress",
            &[Variant::DisjointGroups],
            &[Maximum, Minimum, Palindrome],
        ),
        (
            "non-consecutive",
            &[Variant::NonConsecutive],
            &[SlowThermometer],
        ),
    ]
};

/// Scatters constraints that a random grid keeps, and then takes away every given that it can.
fn modern(variants: &[Variant], kinds: &[KindName], random: &mut ChaCha8Rng) -> Puzzle {
    const CONSTRAINTS: usize = 14;
    let mut rules = variants
        .iter()
        .fold(Rules::classic().to_builder(), |rules, &variant| {
            rules.variant(variant)
        })
        .build()
        .unwrap();
    let full = full_grid(&rules, random, &mut unlimited()).unwrap();
    let mut taken: Vec<Cell> = Vec::new();
    for &name in kinds.iter().cycle().take(CONSTRAINTS) {
        use KindName::{LittleKiller, Sandwich, Skyscraper, XSum};
        let is_outside = matches!(name, Sandwich | XSum | Skyscraper | LittleKiller);
        // A setter's constraints are long enough to say something, and do not run over each other.
        let is_tidy = |(kind, cells): &(ConstraintKind, Vec<Cell>)| {
            let is_a_line = !is_outside
                && !matches!(
                    name,
                    KindName::Odd | KindName::Even | KindName::Maximum | KindName::Minimum
                );
            let least = if matches!(
                name,
                KindName::Difference | KindName::Ratio | KindName::X | KindName::V
            ) {
                2
            } else {
                3
            };
            let is_new = |position: usize| {
                !taken.contains(&cells[position]) && !cells[..position].contains(&cells[position])
            };
            (cells.len() >= least || !is_a_line)
                && (0..if is_outside { 1 } else { cells.len() }).all(is_new)
                && !matches!(kind, ConstraintKind::Whisper { gap: ..5 })
                && (name != KindName::RegionSum
                    || cells
                        .iter()
                        .any(|cell| !rules.block_of(cells[0]).contains(cell)))
        };
        let Some((kind, cells)) = constraint_kept_by(&full, &rules, name, random, is_tidy) else {
            continue;
        };
        match name {
            Sandwich => taken.extend([cells[0], cells[8]]),
            _ if is_outside => taken.push(cells[0]),
            _ => taken.extend(&cells),
        }
        let builder = rules.to_builder();
        let builder = if let ConstraintKind::OverlappingCage { sum } = kind {
            builder.cage(sum, cells)
        } else {
            builder.constraint(kind, cells)
        };
        rules = builder.build().unwrap();
    }
    thin_out(
        Puzzle::new(rules, full).unwrap(),
        Symmetry::None,
        random,
        &Solver::default(),
        &mut unlimited(),
    )
    .unwrap()
}

fn assert_stored(name: &str, text: Vec<u8>) {
    if std::env::var_os("SUDOLAB_BLESS").is_some() {
        std::fs::write(
            format!("{}/src/solve/sets/{name}.txt", env!("CARGO_MANIFEST_DIR")),
            text,
        )
        .unwrap();
    } else {
        assert_eq!(super::text(name).unwrap(), String::from_utf8(text).unwrap());
    }
}

#[test]
#[ignore = "takes some seconds"]
fn the_modern_set_is_what_its_recipe_makes() {
    let (mut text, mut writer) = (Vec::new(), Writer::new(Form::Jsonl));
    for (index, (name, variants, kinds)) in (0..).zip(THEMES) {
        let puzzle = modern(variants, kinds, &mut random_source(6, index));
        writer.puzzle(
            &mut text,
            &Entry {
                title: Some(Box::new(format!("modern-{name}"))),
                ..puzzle.into()
            },
        );
    }
    assert_stored(
        "modern-sample",
        text.split_inclusive(|&byte| byte == b'\n')
            .step_by(2)
            .flatten()
            .copied()
            .collect(),
    );
    assert_stored("modern", text);
}

#[test]
#[ignore = "takes some seconds"]
fn stored_sets_are_what_their_recipes_make() {
    type Recipe = fn(&mut ChaCha8Rng) -> Puzzle;
    let recipes: [(&str, u64, Recipe); 5] = [
        ("easy", 30, easy),
        ("medium", 30, medium),
        ("hard", 30, hard),
        ("adversarial", 4, adversarial),
        ("judge", 20, judge),
    ];
    for (seed, (name, count, recipe)) in (1..).zip(recipes) {
        let mut text = Vec::new();
        for index in 0..count {
            write_grid(
                &mut text,
                recipe(&mut random_source(seed, index)).givens(),
                Style::plain(Layout::Line),
            );
        }
        assert_stored(name, text);
    }
}
