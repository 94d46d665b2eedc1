//! Each stored set is what its description says.

use super::{puzzles, text};
use crate::puzzle::{Cell, Puzzle};
use crate::solve::{Count, Goal, Solver};

fn is_solved_by(engine: &str, puzzle: &Puzzle) -> bool {
    Solver::new(engine.parse().unwrap()).count(puzzle, 2) == Ok(Count::Exactly(1))
}

/// Asserts that an engine proves a puzzle unique, and cannot without any one of its givens.
fn assert_minimal_for(engine: &str, puzzle: &Puzzle) {
    assert!(is_solved_by(engine, puzzle), "{puzzle}");
    for (cell, _) in puzzle.givens().filled() {
        let mut thinner = puzzle.clone();
        thinner.givens_mut().set(cell, None);
        assert!(!is_solved_by(engine, &thinner), "{cell} of {puzzle}");
    }
}

/// Returns how many guesses it takes to prove all the puzzles of a set unique.
fn guesses_for(set: &str) -> u64 {
    let solver = Solver::default().stats(true);
    let mut guesses = 0;
    for puzzle in puzzles(set).unwrap() {
        let answer = solver.answer(&puzzle, Goal::Count(2)).unwrap();
        assert_eq!(answer.count(), Count::Exactly(1));
        guesses += answer.stats().unwrap().counters.guesses.unwrap();
    }
    guesses
}

#[test]
fn easy_puzzles_have_just_enough_givens_for_naked_singles() {
    for puzzle in puzzles("easy").unwrap() {
        assert_minimal_for("singles", &puzzle);
    }
}

#[test]
fn medium_puzzles_are_minimal() {
    for puzzle in puzzles("medium").unwrap() {
        assert_minimal_for("auto", &puzzle);
    }
}

#[test]
fn hard_puzzles_need_many_more_guesses_than_medium_ones() {
    assert!(guesses_for("hard") > 10 * guesses_for("medium"));
}

#[test]
fn adversarial_solutions_start_with_the_digits_in_reverse() {
    for puzzle in puzzles("adversarial").unwrap() {
        let solutions = Solver::default().solutions(&puzzle, 2).unwrap();
        assert_eq!(solutions.len(), 1);
        assert_eq!(solutions[0].values()[..9], [9, 8, 7, 6, 5, 4, 3, 2, 1]);
    }
}

#[test]
fn each_rung_of_the_judge_asks_for_something_more() {
    let ladder = puzzles("judge").unwrap();
    assert_eq!(ladder.len(), 20);
    for (rung, puzzle) in ladder.iter().enumerate() {
        let blanks: Vec<Cell> = puzzle.givens().blanks().collect();
        let solutions = Solver::default().solutions(puzzle, 3).unwrap().len();
        let by_naked_singles = is_solved_by("singles", puzzle);
        let by_hidden_singles = is_solved_by("singles:hidden=true", puzzle);
        let is_as_described = match rung {
            0 => blanks == [Cell::new(0, 0)],
            1 => blanks == [Cell::new(8, 8)],
            2..=6 => by_naked_singles,
            7 => by_hidden_singles && !by_naked_singles,
            8 | 9 => solutions == 1 && !by_hidden_singles,
            10 => solutions == 2,
            11 => solutions > 1,
            12 => blanks.len() == 81,
            _ => solutions == 1,
        };
        assert!(is_as_described, "rung {rung}");
    }
}

#[test]
fn the_modern_sample_is_every_other_modern_puzzle() {
    let every_other = text("modern").unwrap().lines().step_by(2);
    assert!(text("modern-sample").unwrap().lines().eq(every_other));
}

#[test]
#[ignore = "takes some seconds"]
fn modern_puzzles_are_minimal() {
    for puzzle in puzzles("modern").unwrap() {
        assert_minimal_for("auto", &puzzle);
    }
}
