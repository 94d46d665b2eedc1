//! How the stored sets were made. The test makes them again; with `SUDOLAB_BLESS=1` it stores them.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::generate::{Generator, Symmetry, full_grid, random_source, shuffle, thin_out};
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules};
use crate::solve::{Count, Goal, Solver};
use crate::testing::unlimited;
use crate::text::{Layout, Style, write_grid};

fn thinned_for(engine: &str, random: &mut ChaCha8Rng) -> Puzzle {
    let full = Puzzle::new(Rules::classic(), full_grid(&Rules::classic(), random, &mut unlimited()).unwrap())
        .unwrap();
    thin_out(full, Symmetry::None, random, &Solver::new(engine.parse().unwrap()), &mut unlimited()).unwrap()
}

fn easy(random: &mut ChaCha8Rng) -> Puzzle {
    thinned_for("singles", random)
}

fn medium(random: &mut ChaCha8Rng) -> Puzzle {
    Generator::new(Rules::classic()).draw(random, &mut unlimited()).unwrap()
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
        puzzle.givens().filled().map(|(cell, _)| 1.0 / (cell.index(9) + 4) as f64).sum::<f64>()
    };
    let sparse: Vec<Puzzle> = (0..300).map(|_| medium(random)).collect();
    let shuffles = sparse.iter().flat_map(|puzzle| [puzzle; 200]).map(|puzzle| shuffle(puzzle, random));
    let puzzle = shuffles.min_by(|a, b| lateness(a).total_cmp(&lateness(b))).unwrap();
    let solution = Solver::default().answer(&puzzle, Goal::First).unwrap().solution.unwrap();
    let mut givens = Grid::blank(puzzle.rules().shape());
    for (cell, digit) in puzzle.givens().filled() {
        let column = (0..9).position(|column| solution.get(Cell::new(0, column)) == Some(digit)).unwrap();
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
            Generator::new(rules.clone()).fill(percent).draw(random, &mut unlimited()).unwrap()
        })
        .find(is_wanted)
        .unwrap()
    };
    match rung {
        0 => first_that(99.0, &|puzzle| puzzle.givens().get(Cell::new(0, 0)).is_none()),
        1 => first_that(99.0, &|puzzle| puzzle.givens().get(Cell::new(8, 8)).is_none()),
        2..=5 => first_that(110.0 - 12.0 * rung as f64, &|puzzle| solves("singles", puzzle)),
        6 => easy(random),
        7 => first_that(45.0, &|puzzle| !solves("singles", puzzle) && solves("singles:hidden=true", puzzle)),
        8 | 9 => first_that(50.0, &|puzzle| !solves("singles:hidden=true", puzzle) && solves("auto", puzzle)),
        10 => first_that(40.0, &|puzzle| Solver::default().count(puzzle, 3) == Ok(Count::Exactly(2))),
        11 => first_that(30.0, &|puzzle| !solves("auto", puzzle)),
        12 => Puzzle::empty(rules),
        13..=15 => medium(random),
        16 | 17 => hard(random),
        _ => adversarial(random),
    }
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
        if std::env::var_os("SUDOLAB_BLESS").is_some() {
            std::fs::write(format!("{}/src/sets/{name}.txt", env!("CARGO_MANIFEST_DIR")), text).unwrap();
        } else {
            assert_eq!(super::text(name).unwrap(), String::from_utf8(text).unwrap());
        }
    }
}
