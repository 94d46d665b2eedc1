use proptest::prelude::*;

use super::{Candidates, Contradiction, Filter, Sum, combinations, implied_sums};
use crate::base::search::{Alarm, Silent};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, GroupId, Puzzle, Rules, Shape};
use crate::solve::Solver;
use crate::testing::{seeded, variant_puzzles};

fn digits(values: &[u8]) -> DigitSet {
    let digit = |&value| Digit::new(value).unwrap();
    values.iter().map(digit).collect()
}

/// Follows the definition: a cell's candidates are the digits that no peer holds.
fn plain_candidates(rules: &Rules, grid: &Grid, cell: Cell) -> DigitSet {
    let held = rules.peers_by_group(cell).filter_map(|peer| grid.get(peer));
    DigitSet::all(rules.side()) - held.collect()
}

/// Returns each cell's digit, its candidates, and their count.
fn state(board: &Candidates) -> Vec<(Option<Digit>, DigitSet, usize)> {
    let grid = board.grid();
    let of_cell = |cell| (grid.get(cell), board.of(cell), board.count(cell));
    grid.cells().map(of_cell).collect()
}

fn with_singles_filled(puzzle: &Puzzle) -> Result<Candidates<'_>, Contradiction> {
    let mut board = Candidates::new(puzzle, true)?;
    board.fill_singles(&mut Silent)?;
    Ok(board)
}

fn guess_smallest(board: &mut Candidates, cell: Cell) -> Result<(), Contradiction> {
    board.place(cell, board.of(cell).smallest().unwrap())?;
    board.fill_singles(&mut Silent)
}

#[test]
fn a_digit_set_spans_its_words() {
    let set = digits(&[1, 64, 65, 255]);
    assert_eq!(Vec::from_iter(set.iter().map(Digit::get)), [1, 64, 65, 255]);
    assert_eq!(set.smallest(), Digit::new(1));
    assert_eq!(set.largest(), Digit::new(255));
    assert_eq!(set.len(), 4);
    assert_eq!(set & DigitSet::all(64), digits(&[1, 64]));
    assert_eq!(set - DigitSet::all(64), digits(&[65, 255]));
    for side in [2, 64, 65, 255] {
        assert_eq!(DigitSet::all(side).len(), side);
    }
}

#[test]
fn combinations_are_exactly_the_subsets_with_that_sum() {
    let offered = digits(&[1, 2, 4, 5, 6, 8, 9]);
    let mut subsets = vec![DigitSet::EMPTY];
    for digit in offered.iter() {
        for mut subset in subsets.clone() {
            subset.insert(digit);
            subsets.push(subset);
        }
    }
    for size in 0..=8 {
        for total in -1..=36 {
            let mut expected = subsets.clone();
            expected.retain(|set| set.len() == size);
            expected.retain(|set| set.iter().map(Digit::value).sum::<i64>() == total);
            let found = combinations(size, total, offered).unwrap();
            assert_eq!(found.len(), expected.len());
            assert!(expected.iter().all(|set| found.contains(set)));
        }
    }
}

#[test]
fn too_many_combinations_are_not_listed() {
    assert_eq!(combinations(15, 232, DigitSet::all(30)), None);
}

/// This is the example of `rule_of_45.rs`.
#[test]
fn a_row_less_its_cages_leaves_innies_and_outies() {
    let cells = |names| Cell::parse_list(names).unwrap();
    let killer = Rules::builder(Shape::new(4).unwrap())
        .cage(3, cells("r1c1 r1c2"))
        .cage(9, cells("r1c3 r1c4 r2c4"));
    let found = implied_sums(&killer.build().unwrap());
    for (names, total) in [("r1c3 r1c4", 7), ("r2c4", 2)] {
        let cells = cells(names);
        assert!(found.contains(&Sum { cells, total }));
    }
}

#[test]
fn a_digit_without_a_place_is_noticed_only_with_hidden_singles() {
    let puzzle: Puzzle = "..23\n1...\n....\n....".parse().unwrap();
    let no_place = Contradiction::NoPlace(GroupId::from_index(0), Digit::new(1).unwrap());
    assert_eq!(Candidates::new(&puzzle, true).err(), Some(no_place));
    assert!(Candidates::new(&puzzle, false).is_ok());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn filling_singles_keeps_the_true_candidates_and_leaves_no_single(puzzle in variant_puzzles()) {
        let Ok(board) = with_singles_filled(&puzzle) else {
            prop_assert!(Solver::new("sat".parse()?).solutions(&puzzle, 1)?.is_empty());
            return Ok(());
        };
        let rules = puzzle.rules();
        let grid = board.grid();
        for cell in grid.blanks() {
            prop_assert_eq!(board.of(cell), plain_candidates(rules, grid, cell));
            prop_assert!(board.count(cell) > 1);
        }
        for unit in rules.units() {
            for digit in Digit::all(rules.side()) {
                let mut places = unit.cells.clone();
                places.retain(|&cell| board.of(cell).contains(digit));
                prop_assert!(places.len() > 1 || grid.get(places[0]) == Some(digit));
            }
        }
    }

    #[test]
    fn undoing_a_guess_gives_back_a_board_that_deduces_as_before(puzzle in variant_puzzles()) {
        let Ok(mut board) = with_singles_filled(&puzzle) else {
            return Ok(());
        };
        let mark = board.mark();
        let before = state(&board);
        for cell in Vec::from_iter(board.grid().blanks().take(3)) {
            let first_end = guess_smallest(&mut board, cell);
            let first_state = state(&board);
            board.undo(mark);
            prop_assert_eq!(guess_smallest(&mut board, cell), first_end);
            prop_assert_eq!(state(&board), first_state);
            board.undo(mark);
            prop_assert_eq!(&state(&board), &before);
        }
    }

    #[test]
    fn sums_strike_out_no_digit_of_a_solution(puzzle in variant_puzzles()) {
        for solution in Solver::new("sat:encoding=minimal".parse()?).solutions(&puzzle, 3)? {
            for sum in implied_sums(puzzle.rules()) {
                let digits = sum.cells.iter().map(|&cell| solution.get(cell).unwrap().value());
                prop_assert_eq!(digits.sum::<i64>(), sum.total);
            }
            let mut board = Candidates::new(&puzzle, true).unwrap();
            let mut filter = Filter::new(puzzle.rules(), &Alarm::default()).unwrap();
            prop_assert_eq!(filter.apply(&mut board, &mut Silent), Ok(()));
            prop_assert!(solution.filled().all(|(cell, digit)| board.of(cell).contains(digit)));
        }
    }
}
