//! In these tests a slice is only a few guesses, so a small puzzle is split hundreds of times.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use proptest::prelude::*;

use super::*;
use crate::backtrack::{CpOptions, cp};
use crate::base::search::{Alarm, Budget};
use crate::encode::via_sat::ReusedSolver;
use crate::puzzle::{Puzzle, Rules};
use crate::solve::lcg::{self, LcgOptions};
use crate::solve::tally::Listing;
use crate::solve::{Solver, sets};
use crate::testing::{modern_puzzles, puzzle, seeded};

const LIMIT: u64 = 400;

fn trees(puzzle: &Puzzle) -> [Tree; 2] {
    let alarm = &Alarm::default();
    let by_cp = cp::tree(puzzle, CpOptions::default(), alarm);
    let by_lcg = lcg::tree(puzzle, LcgOptions::default(), alarm);
    [by_cp.unwrap(), by_lcg.unwrap()]
}

/// All that a caller can see of a search.
#[derive(Debug, PartialEq)]
struct Seen {
    solutions: Vec<Grid>,
    end: Result<(), Halt>,
    steps: u64,
    counters: Counters,
}

fn split_among(threads: usize, tree: Tree, puzzle: &Puzzle, budget: &Budget) -> Seen {
    let mut solutions = Vec::new();
    let mut deliver = |grid: &Grid| {
        solutions.push(grid.clone());
        ControlFlow::Continue(())
    };
    let solver = Solver::default().threads(NonZeroUsize::new(threads).unwrap());
    let mut reused = ReusedSolver::default();
    let mut listing = solver.new_search(puzzle, LIMIT, &mut reused);
    listing.tally.listing = Some(Listing::new(LIMIT, &mut deliver));
    let mut meter = Meter::start(budget);
    let end = search(tree, &mut listing, &mut meter);
    listing.tally.close(end).unwrap();
    Seen {
        solutions,
        end,
        steps: meter.steps(),
        counters: meter.counters,
    }
}

/// Holds both engines to a search that is not split, and to themselves on more threads.
fn assert_splitting_changes_nothing(puzzle: &Puzzle) {
    let whole = Solver::new("cp".parse().unwrap());
    let solutions = whole.solutions(puzzle, LIMIT as usize).unwrap();
    let budget = &Budget::default();
    for (tree, again) in trees(puzzle).into_iter().zip(trees(puzzle)) {
        let seen = split_among(1, tree, puzzle, budget);
        assert_eq!(seen, split_among(3, again, puzzle, budget));
        let mut different = Vec::from_iter(seen.solutions.iter().map(Grid::values));
        different.sort_unstable();
        different.dedup();
        assert_eq!(different.len(), seen.solutions.len());
        assert_eq!(different.len(), solutions.len());
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_finds_each_solution_once_and_in_one_order(puzzle in modern_puzzles()) {
        prop_assume!(crate::check::clashes(puzzle.rules(), puzzle.givens()).is_empty());
        assert_splitting_changes_nothing(&puzzle);
    }
}

#[test]
fn it_does_so_in_long_searches_too() {
    for seed in 0..8 {
        assert_splitting_changes_nothing(&puzzle(&Rules::classic(), seed, 36, 0).0);
    }
    assert_splitting_changes_nothing(&sets::puzzle("inkala-2012").unwrap());
}

#[test]
fn a_limit_on_steps_ends_it_at_the_same_place_on_any_threads() {
    let empty = Puzzle::empty(Rules::classic());
    let budget = &Budget::default().max_steps(205);
    for (tree, again) in trees(&empty).into_iter().zip(trees(&empty)) {
        let seen = split_among(1, tree, &empty, budget);
        assert_eq!((seen.end, seen.steps), (Err(GaveUp::Steps.into()), 205));
        assert!(!seen.solutions.is_empty());
        assert_eq!(seen, split_among(4, again, &empty, budget));
    }
}

#[test]
fn the_two_halves_of_a_split_share_out_the_solutions() {
    let puzzle = sets::puzzle("small-several").unwrap();
    let puzzle = Puzzle::empty(puzzle.rules().clone());
    for mut tree in trees(&puzzle) {
        let meter = &mut Meter::start(&Budget::default());
        let mut count = 0;
        let found = &mut |_: &Grid| {
            count += 1;
            Ok(())
        };
        let paused = meter.with_allowance(20, |meter| tree.search(meter, found));
        assert_eq!(paused, Err(GaveUp::Steps.into()));
        let mut copy = tree.split().unwrap();
        tree.search(meter, found).unwrap();
        // The first guess put one of four digits in a cell.
        assert_eq!(count, 288 / 4);
        copy.search(meter, &mut |_| {
            count += 1;
            Ok(())
        })
        .unwrap();
        assert_eq!(count, 288);
    }
}
