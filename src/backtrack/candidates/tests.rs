use proptest::prelude::*;

use super::*;
use crate::base::search::Silent;
use crate::puzzle::{DigitSet, Grid, Puzzle, Rules};
use crate::solve::Solver;
use crate::testing::{seeded, variant_puzzles};

fn digits(values: &[u8]) -> DigitSet {
    values
        .iter()
        .filter_map(|&value| Digit::new(value))
        .collect()
}

/// By the definition: the digits that no peer holds.
fn plain_candidates(rules: &Rules, grid: &Grid, cell: Cell) -> DigitSet {
    DigitSet::all(rules.side())
        - rules
            .peers_by_group(cell)
            .filter_map(|peer| grid.get(peer))
            .collect()
}

fn state(candidates: &Candidates) -> Vec<(Option<Digit>, DigitSet, usize)> {
    let grid = candidates.grid();
    grid.cells()
        .map(|cell| (grid.get(cell), candidates.of(cell), candidates.count(cell)))
        .collect()
}

#[test]
fn a_digit_set_spans_its_words() {
    let set = digits(&[1, 64, 65, 255]);
    assert_eq!(Vec::from_iter(set.iter().map(Digit::get)), [1, 64, 65, 255]);
    assert_eq!(
        (set.smallest(), set.largest(), set.len()),
        (Digit::new(1), Digit::new(255), 4)
    );
    assert_eq!(
        (set & DigitSet::all(64), set - DigitSet::all(64)),
        (digits(&[1, 64]), digits(&[65, 255]))
    );
    assert_eq!(
        [2, 64, 65, 255].map(|side| DigitSet::all(side).len()),
        [2, 64, 65, 255]
    );
}

#[test]
fn combinations_are_exactly_the_subsets_with_that_sum() {
    let offered = digits(&[1, 2, 4, 5, 6, 8, 9]);
    let subsets = Vec::from_iter((0..1_u32 << 7).map(|bits| {
        DigitSet::from_iter(
            offered
                .iter()
                .zip(0..)
                .filter(|(_, i)| bits >> i & 1 == 1)
                .map(|(digit, _)| digit),
        )
    }));
    for (size, total) in (0..=8).flat_map(|size| (-1..=36).map(move |total| (size, total))) {
        let is_right = |set: &&DigitSet| {
            set.len() == size
                && set.iter().map(|digit| i64::from(digit.get())).sum::<i64>() == total
        };
        let found = combinations(size, total, offered).unwrap();
        assert_eq!(found.len(), subsets.iter().filter(is_right).count());
        assert!(
            subsets
                .iter()
                .filter(is_right)
                .all(|set| found.contains(set))
        );
    }
    assert_eq!(combinations(15, 232, DigitSet::all(30)), None);
}

#[test]
fn a_row_less_its_cage_is_an_implied_sum() {
    let killer: Puzzle = "givens = '................'\ncages = [{ sum = 3, cells = 'r1c1 r1c2' }]"
        .parse()
        .unwrap();
    assert!(implied_sums(killer.rules()).contains(&Sum {
        cells: vec![Cell::new(0, 2), Cell::new(0, 3)],
        total: 7
    }));
}

#[test]
fn a_digit_without_a_place_is_noticed_only_with_hidden_singles() {
    let puzzle: Puzzle = "..23 1... .... ....".replace(' ', "\n").parse().unwrap();
    let row = GroupId::from_index(0);
    assert_eq!(
        Candidates::new(&puzzle, true).err(),
        Some(Contradiction::NoPlace(row, Digit::new(1).unwrap()))
    );
    assert!(Candidates::new(&puzzle, false).is_ok());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn filling_singles_keeps_the_true_candidates_and_leaves_no_single(puzzle in variant_puzzles()) {
        let filled = Candidates::new(&puzzle, true).and_then(|mut board| board.fill_singles(&mut Silent).map(|()| board));
        let Ok(mut board) = filled else {
            prop_assert!(Solver::new("sat".parse()?).solutions(&puzzle, 1)?.is_empty());
            return Ok(());
        };
        let (rules, grid) = (puzzle.rules(), board.grid().clone());
        for cell in grid.blanks() {
            prop_assert!(board.of(cell) == plain_candidates(rules, &grid, cell) && board.count(cell) > 1);
        }
        for (unit, digit) in rules.units().iter().flat_map(|unit| Digit::all(rules.side()).map(move |digit| (unit, digit))) {
            let places = Vec::from_iter(unit.cells.iter().filter(|&&cell| board.of(cell).contains(digit)));
            prop_assert!(places.len() > 1 || grid.get(*places[0]) == Some(digit));
        }
        // Whatever a guess leads to, undoing it gives back the same board, which deduces as before.
        let (mark, before) = (board.mark(), state(&board));
        for cell in grid.blanks().take(3) {
            let mut guess = || {
                let digit = board.of(cell).smallest().unwrap();
                let after = (board.place(cell, digit).and_then(|()| board.fill_singles(&mut Silent)), state(&board));
                board.undo(mark);
                after
            };
            prop_assert_eq!(guess(), guess());
            prop_assert_eq!(&state(&board), &before);
        }
    }

    #[test]
    fn sums_strike_out_no_digit_of_a_solution(puzzle in variant_puzzles()) {
        for solution in Solver::new("sat:encoding=minimal".parse()?).solutions(&puzzle, 3)? {
            for sum in implied_sums(puzzle.rules()) {
                prop_assert_eq!(sum.cells.iter().map(|&cell| i64::from(solution.get(cell).unwrap().get())).sum::<i64>(), sum.total);
            }
            let mut board = Candidates::new(&puzzle, true).unwrap();
            prop_assert_eq!(Filter::new(puzzle.rules(), &Default::default()).unwrap().apply(&mut board, &mut Silent), Ok(()));
            prop_assert!(solution.filled().all(|(cell, digit)| board.of(cell).contains(digit)));
        }
    }
}
