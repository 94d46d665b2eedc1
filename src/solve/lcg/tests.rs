//! The whole search. `solve/tests.rs` holds its counts to the other engines'.

use std::collections::HashSet;

use proptest::prelude::*;

use super::narrate::{Explanation, Statement, Step};
use super::propagators::sets::Sets;
use super::store::{Store, Variable};
use super::*;
use crate::base::search::{DynObserver, Halt, Observer};
use crate::puzzle::{Cell, ConstraintKind, DigitSet, Grid, Puzzle, Rules, Shape};
use crate::solve::{Solver, sets};
use crate::testing::{modern_puzzles, puzzle, seeded, unlimited};

/// Holds each explanation and each learned clause to every solution of the puzzle.
struct Auditor<'a> {
    solutions: &'a [Grid],
    learned: usize,
}

fn is_true_of(statement: &Statement, grid: &Grid) -> bool {
    match statement {
        Statement::Cell { cell, among, .. } => among.contains(grid.get(*cell).unwrap()),
        Statement::Set { cells, among, .. } => {
            let held: DigitSet = cells.iter().map(|&cell| grid.get(cell).unwrap()).collect();
            among.contains(&held)
        }
    }
}

impl Observer<Step> for Auditor<'_> {
    fn see(&mut self, step: impl FnOnce() -> Step) {
        let as_clause = |explanation: Explanation| {
            [vec![explanation.conclusion], explanation.alternatives].concat()
        };
        let clause = match step() {
            Step::Removal { explanation, .. } | Step::Conflict(explanation) => {
                as_clause(explanation)
            }
            Step::Learned(clause) => {
                self.learned += 1;
                clause
            }
            Step::Guess(_) | Step::Flip(_) | Step::Obstacle(_) | Step::WentBack(_) => return,
        };
        for solution in self.solutions {
            assert!(
                clause
                    .iter()
                    .any(|statement| is_true_of(statement, solution)),
                "{clause:?}"
            );
        }
    }

    fn has_seen_enough(&self) -> bool {
        false
    }
}

/// Checks the whole search against `mrv`, and returns how many clauses it learned.
fn audit(puzzle: &Puzzle, most_solutions: usize) -> usize {
    let solutions = Solver::new("mrv".parse().unwrap())
        .solutions(puzzle, most_solutions)
        .unwrap();
    let mut auditor = Auditor {
        solutions: &solutions,
        learned: 0,
    };
    let mut listed = HashSet::new();
    let found = &mut |grid: &Grid| {
        assert!(listed.insert(grid.clone()));
        if listed.len() < most_solutions {
            Ok(())
        } else {
            Err(Halt::Enough)
        }
    };
    let observer = Some(DynObserver::new(&mut auditor));
    let _ = search(
        puzzle,
        LcgOptions::default(),
        &mut unlimited(),
        observer,
        found,
    );
    assert_eq!(listed.len(), solutions.len());
    auditor.learned
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_clause_is_true_of_every_solution(puzzle in modern_puzzles()) {
        audit(&puzzle, 100);
    }
}

#[test]
fn the_clauses_of_a_search_with_many_conflicts_and_solutions_are_true() {
    // Without one of its givens, a hard puzzle has many solutions, and conflicts between them.
    let mut learned = 0;
    for puzzle in &sets::puzzles("hard").unwrap()[..4] {
        let mut givens = puzzle.givens().clone();
        let (cell, _) = givens.filled().next().unwrap();
        givens.set(cell, None);
        learned += audit(&puzzle.with_givens(givens), 1000);
    }
    assert!(learned > 50, "{learned}");
}

#[test]
fn a_grid_too_large_for_one_word_is_solved() {
    let rules = Rules::new(Shape::new(36).unwrap());
    let (puzzle, _) = puzzle(&rules, 1, 75, 0);
    let count = |engine: &str| Solver::new(engine.parse().unwrap()).count(&puzzle, 50);
    assert_eq!(count("lcg"), count("cp"));
}

#[test]
fn a_cage_may_have_more_common_peers_than_it_keeps_track_of() {
    let pair = [Cell::new(0, 0), Cell::new(0, 1)];
    let mut builder = Rules::builder(Shape::new(16).unwrap()).cage(3, pair);
    for other in Cell::all(16).skip(2).take(200) {
        builder = builder.constraint(ConstraintKind::AllDifferent, [pair[0], pair[1], other]);
    }
    let rules = builder.build().unwrap();
    let sets = Sets::new(Variable::from_index(256), &pair, vec![0b11_u32], &rules);
    let mut store = Store::new([vec![0xffff; 256], vec![1]].concat());
    sets.propagate(0, 0xffff, &mut store).unwrap();
    assert_eq!(store.domains[..3], [0b11, 0b11, 0xfffc]);
}
