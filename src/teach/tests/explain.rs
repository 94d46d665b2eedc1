//! Every claim of an explanation is checked by another engine than the one that made it.

use proptest::prelude::*;
use serde_json::json;

use crate::base::search::Budget;
use crate::check::check;
use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules};
use crate::solve::{Solver, sets};
use crate::teach::explain::{Given, Means, Verdict, explain, explain_cell, explain_with_cell};
use crate::testing::{modern_puzzles, seeded};

fn solutions(rules: &Rules, givens: &[Given], limit: usize) -> Vec<Grid> {
    let mut grid = Grid::blank(rules.shape());
    for &(cell, digit) in givens {
        grid.set(cell, Some(digit));
    }
    let puzzle = Puzzle::new(rules.clone(), grid).unwrap();
    let solver = Solver::new("sat".parse().unwrap());
    solver.solutions(&puzzle, limit).unwrap()
}

fn is_solvable(rules: &Rules, givens: &[Given]) -> bool {
    !solutions(rules, givens, 1).is_empty()
}

fn without<T: Copy + PartialEq>(items: &[T], dropped: T) -> Vec<T> {
    let mut rest = items.to_vec();
    rest.retain(|&item| item != dropped);
    rest
}

fn check_explanation(puzzle: &Puzzle) {
    let rules = puzzle.rules();
    let givens = Vec::from_iter(puzzle.givens().filled());
    match explain(puzzle, &Budget::default()).unwrap().verdict {
        Verdict::Unsolvable {
            conflict,
            constraints,
        } => {
            assert!(conflict.iter().all(|given| givens.contains(given)));
            check_is_a_minimal_conflict(rules, &conflict, &constraints);
        }
        Verdict::Several {
            solutions: two,
            settling,
        } => {
            let [first, second] = *two;
            assert_ne!(first, second);
            assert!(check(puzzle, &second).is_ok());
            assert_eq!(solutions(rules, &[givens, settling].concat(), 2), [first]);
        }
        Verdict::Unique { redundant, .. } => {
            for &given in &givens {
                let is_still_unique = solutions(rules, &without(&givens, given), 2).len() == 1;
                assert_eq!(redundant.contains(&given), is_still_unique);
            }
        }
    }
}

fn check_is_a_minimal_conflict(rules: &Rules, conflict: &[Given], constraints: &[String]) {
    let mut named = Vec::from_iter(rules.sources());
    named.retain(|&source| constraints.contains(&rules.name_of(source)));
    let named_rules = rules.relaxed_to(&named);
    assert!(!is_solvable(rules, conflict));
    assert!(!is_solvable(&named_rules, conflict));

    for &source in &named {
        let fewer_rules = rules.relaxed_to(&without(&named, source));
        assert!(is_solvable(&fewer_rules, conflict));
    }
    // With constraints, each given is promised to be needed only under the rules that are named.
    let in_force = if rules.constraints().is_empty() {
        rules
    } else {
        &named_rules
    };
    for &given in conflict {
        assert!(is_solvable(in_force, &without(conflict, given)));
    }
}

fn check_explanation_of_cell(puzzle: &Puzzle, cell: Cell) {
    let rules = puzzle.rules();
    let all_givens = Vec::from_iter(puzzle.givens().filled());
    let Some(explanation) = explain_cell(puzzle, cell, &Budget::default()).unwrap() else {
        assert!(!is_solvable(rules, &all_givens));
        return;
    };
    let possible_digits = |givens: &[Given]| {
        let fits = |&digit: &Digit| is_solvable(rules, &[givens, &[(cell, digit)]].concat());
        Vec::from_iter(Digit::all(rules.side()).filter(fits))
    };
    let expected = match &explanation.by {
        Means::Given => Vec::from_iter(puzzle.givens().get(cell)),
        // Where no cage or constraint takes part, the chain's own givens must be enough.
        Means::Singles { givens, .. } if rules.primitives().is_empty() => possible_digits(givens),
        _ => possible_digits(&all_givens),
    };
    assert_eq!(explanation.digits, expected);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_explanation_is_true_of_its_puzzle(puzzle in modern_puzzles()) {
        check_explanation(&puzzle);
    }

    #[test]
    fn a_cell_has_the_digits_that_its_explanation_gives(puzzle in modern_puzzles()) {
        check_explanation_of_cell(&puzzle, Cell::new(1, 2));
    }
}

#[test]
fn an_explanation_serializes_as_documented() {
    let puzzle = sets::puzzle("small-several").unwrap();
    let explanation = explain_with_cell(puzzle, Cell::new(0, 1), &Budget::default()).unwrap();
    let expected = json!({
        "verdict": "several",
        "solutions": ["1234341243212143", "1324241342313142"],
        "differ": ["r1c2", "r1c3", "r2c1", "r2c4", "r3c2", "r3c3", "r4c1", "r4c4"],
        "add": ["r1c2=2"],
        "cell": { "name": "r1c2", "by": "search", "digits": [2, 3] },
    });
    assert_eq!(json!(explanation), expected);
}
