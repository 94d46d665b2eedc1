//! Puzzles are held to their orders. Solutions are counted by SAT, which the generator does not use.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use strum::VariantArray;

use super::clues::ClueKind;
use super::effort::effort;
use super::generator::Generator;
use super::sample::Sample;
use super::series::Labels;
use super::shuffle::shuffled;
use super::symmetry::Symmetry;
use crate::base::error::ErrorKind;
use crate::base::search::Budget;
use crate::puzzle::{Cell, ConstraintKind, Puzzle, Rules, Shape, Variant};
use crate::solve::grade::{Grade, grade};
use crate::solve::{Count, Solver, sets};

fn plain(side: usize) -> Rules {
    Rules::new(Shape::new(side).unwrap())
}

fn with(rules: Rules, kinds: &str) -> Generator {
    let kinds = kinds.split(',').map(|kind| kind.parse().unwrap());
    kinds.fold(Generator::new(rules), Generator::with)
}

fn first(generator: &Generator) -> Puzzle {
    generator.puzzle(0, &Budget::default()).unwrap()
}

fn series(generator: &Generator, count: u64, labels: Labels) -> Vec<Sample> {
    let mut made = Vec::new();
    let ended = generator.for_each(count, labels, &Budget::default(), |sample| {
        made.push(sample);
        ControlFlow::Continue(())
    });
    assert_eq!(ended.is_ok(), made.len() as u64 == count);
    made
}

fn is_unique(puzzle: &Puzzle) -> bool {
    let solver = Solver::new("cdcl:reduce=singles".parse().unwrap());
    solver.count(puzzle, 2).unwrap() == Count::Exactly(1)
}

fn givens(puzzle: &Puzzle) -> usize {
    puzzle.givens().filled().count()
}

fn assert_needs_everything(puzzle: &Puzzle) {
    assert!(is_unique(puzzle), "{puzzle}");
    for (cell, _) in puzzle.givens().filled() {
        let mut thinner = puzzle.clone();
        thinner.givens_mut().set(cell, None);
        assert!(!is_unique(&thinner), "{cell} can go from {puzzle}");
    }
    let sources = Vec::from_iter(puzzle.rules().sources());
    for position in 0..sources.len() {
        let mut kept = sources.clone();
        kept.remove(position);
        let thinner = Puzzle::new(puzzle.rules().relaxed_to(&kept), puzzle.givens().clone());
        assert!(
            !is_unique(&thinner.unwrap()),
            "clue {position} can go from {puzzle}"
        );
    }
}

#[test]
fn every_kind_of_clue_makes_a_puzzle_that_needs_all_it_has() {
    for kind in ClueKind::all() {
        let name = kind.to_string();
        let rules = match &name[..] {
            "region" => Rules::new(Shape::latin(6).unwrap()),
            _ => plain(6),
        };
        let puzzle = first(&with(rules, &name));
        assert!(kind.is_in(puzzle.rules()), "{kind}");
        assert_needs_everything(&puzzle);
    }
}

#[test]
fn a_mix_on_a_9x9_has_each_kind_and_few_givens_and_does_not_tangle() {
    let puzzle = first(&with(plain(9), "cage,thermometer,whisper"));
    assert!(is_unique(&puzzle) && givens(&puzzle) < 17);
    let lines = puzzle.rules().constraints();
    let kinds: HashSet<&str> = lines.iter().map(|line| line.kind().name()).collect();
    assert_eq!(kinds, HashSet::from(["thermometer", "whisper"]));

    let mut on_a_line = HashSet::new();
    let mut midpoints = HashSet::new();
    for line in lines {
        assert!(line.cells().iter().all(|&cell| on_a_line.insert(cell)));
        for step in line.cells().windows(2) {
            let [a, b] = [step[0], step[1]];
            assert!(a.row().abs_diff(b.row()) <= 1 && a.column().abs_diff(b.column()) <= 1);
            assert!(midpoints.insert((a.row() + b.row(), a.column() + b.column())));
        }
    }
    assert!(!puzzle.rules().cages().is_empty());
    for cage in puzzle.rules().cages() {
        let mut reached: HashSet<Cell> = HashSet::from([cage.cells()[0]]);
        for _ in cage.cells() {
            let next = Vec::from_iter(reached.iter().flat_map(|cell| cell.neighbours(9)));
            reached.extend(next.into_iter().filter(|cell| cage.cells().contains(cell)));
        }
        assert_eq!(reached.len(), cage.cells().len());
    }
}

#[test]
fn full_kropki_shows_every_dot() {
    let builder = Rules::builder(Shape::new(6).unwrap()).variant(Variant::NonConsecutive);
    let rules = builder.variant(Variant::NegativeRatio).build().unwrap();
    let sample = with(rules, "difference,ratio")
        .sample(0, &Budget::default())
        .unwrap();
    assert!(is_unique(&sample.puzzle));
    crate::check::check(&sample.puzzle, &sample.solution).unwrap();
    let dots = sample.puzzle.rules().constraints();
    assert!(
        dots.iter()
            .any(|dot| *dot.kind() == ConstraintKind::Ratio { by: 2 })
    );
}

#[test]
fn a_negative_rule_brings_both_its_marks() {
    let rules = Rules::builder(Shape::new(6).unwrap()).variant(Variant::NegativeXv);
    let puzzle = first(&with(rules.build().unwrap(), "x"));
    let marks = puzzle.rules().constraints().iter();
    let kinds: HashSet<&str> = marks.map(|mark| mark.kind().name()).collect();
    assert!(is_unique(&puzzle) && kinds == HashSet::from(["x", "v"]));
}

#[test]
fn unlucky_draws_do_not_end_a_series() {
    let made = series(&with(plain(4), "cage").givens(10), 20, Labels::Unwanted);
    assert_eq!(made.len(), 20);
    assert!(
        made.iter()
            .all(|sample| !sample.puzzle.rules().cages().is_empty())
    );
}

#[test]
fn a_number_of_givens_is_met_from_above_and_from_below() {
    for (wanted, symmetry) in [
        (20, Symmetry::None),
        (40, Symmetry::None),
        (81, Symmetry::None),
        (24, Symmetry::Rotate180),
        (33, Symmetry::Rotate90),
    ] {
        let puzzle = first(&Generator::new(plain(9)).givens(wanted).symmetry(symmetry));
        assert!(givens(&puzzle) == wanted && is_unique(&puzzle), "{puzzle}");
        for (cell, _) in puzzle.givens().filled() {
            assert!(
                symmetry
                    .orbit(cell, 9)
                    .all(|image| puzzle.givens().get(image).is_some())
            );
        }
    }
}

#[test]
fn an_order_that_cannot_be_met_is_refused() {
    for (generator, reason) in [
        (Generator::new(plain(9)).givens(16), "at least 17"),
        (Generator::new(plain(8)).givens(6), "at least 7"),
        (Generator::new(plain(9)).givens(82), "only 81"),
        (
            Generator::new(plain(9))
                .givens(30)
                .symmetry(Symmetry::Rotate90),
            "symmetry",
        ),
        (with(plain(4), "x"), "no room for a clue of the kind x"),
        (with(plain(4), "cage,x"), "no room for a clue of the kind x"),
        (with(plain(6), "region"), "extra-region"),
        (
            Generator::new(Rules::new(Shape::with_boxes(3, 2).unwrap())).givens(7),
            "at least 8",
        ),
        (with(plain(25), "cage"), "up to side 16"),
    ] {
        let error = generator.puzzle(0, &Budget::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
#[ignore = "it climbs for up to a minute"]
fn climbing_reaches_the_grade_search() {
    let puzzle = first(&Generator::new(plain(9)).grade(Grade::Search));
    assert_eq!(grade(&puzzle, &Budget::default()), Ok(Some(Grade::Search)));
    assert_needs_everything(&puzzle);
}

#[test]
fn resistance_is_infinite_just_where_probing_is_stuck() {
    let alarm = &crate::base::search::Alarm::default();
    let mut grades = HashSet::new();
    for puzzle in sets::puzzles("hard").unwrap().iter().take(6).chain(&[
        sets::puzzle("wikipedia").unwrap(),
        sets::puzzle("inkala-escargot").unwrap(),
    ]) {
        let is_search = grade(puzzle, &Budget::default()) == Ok(Some(Grade::Search));
        let resistance = crate::backtrack::cp::resistance(puzzle, alarm).unwrap();
        assert_eq!(resistance.is_infinite(), is_search, "{puzzle}");
        grades.insert(is_search);
    }
    assert_eq!(grades.len(), 2);
}

#[test]
fn effort_hardly_depends_on_the_shuffle() {
    let puzzle = sets::puzzle("inkala-2012").unwrap();
    let as_written = effort(&puzzle, &Budget::default()).unwrap();
    for seed in 0..10 {
        let disguised = effort(&shuffled(&puzzle, seed), &Budget::default()).unwrap();
        assert!(
            (0.8..1.25).contains(&(disguised / as_written)),
            "{disguised} against {as_written}"
        );
    }
}

#[test]
fn a_series_has_the_puzzles_that_are_made_one_by_one() {
    for &symmetry in Symmetry::VARIANTS {
        let generator = Generator::new(Rules::classic()).seed(3).symmetry(symmetry);
        for (index, sample) in (0..).zip(series(&generator, 100, Labels::Wanted)) {
            assert_eq!(
                Ok(sample),
                generator.sample(index, &Budget::default()),
                "{symmetry}"
            );
        }
    }
}

#[test]
fn distinct_minimal_4x4_puzzles_number_36() {
    let generator = Generator::new(plain(4)).distinct(true);
    assert_eq!(series(&generator, 37, Labels::Unwanted).len(), 36);
}

#[test]
fn every_full_4x4_grid_is_about_as_likely() {
    let mut times_drawn: HashMap<String, f64> = HashMap::new();
    for sample in series(
        &Generator::new(plain(4)).fill(100.0),
        288 * 30,
        Labels::Unwanted,
    ) {
        *times_drawn.entry(sample.puzzle.to_string()).or_default() += 1.0;
    }
    assert_eq!(times_drawn.len(), 288);
    // For a uniform draw, this has the mean 287 and the standard deviation 24.
    let chi_squared: f64 = times_drawn
        .values()
        .map(|times| (times - 30.0).powi(2) / 30.0)
        .sum();
    assert!(chi_squared < 380.0, "{chi_squared}");
}

#[test]
fn a_shuffle_loses_no_rule_that_was_not_read() {
    let puzzle: Puzzle = "Killer Sudoku\n12..............".parse().unwrap();
    assert_eq!(puzzle.unread().len(), 1);
    assert_eq!(shuffled(&puzzle, 1), puzzle);
    assert_ne!(shuffled(&puzzle.as_read(), 1), puzzle.as_read());
}
