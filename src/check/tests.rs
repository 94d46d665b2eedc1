use proptest::prelude::*;

use super::*;
use crate::puzzle::{Shape, Variant};
use crate::testing::{puzzle, seeded, simd_levels};

const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn solved() -> Grid {
    SOLVED.parse::<Puzzle>().unwrap().givens().clone()
}

fn complaints(rules: Rules, grid: &Grid) -> Vec<String> {
    let empty = Puzzle::new(rules.clone(), Grid::blank(rules.shape())).unwrap();
    check(&empty, grid)
        .err()
        .unwrap_or_default()
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn swapped(mut grid: Grid, pairs: impl IntoIterator<Item = (Cell, Cell)>) -> Grid {
    for (a, b) in pairs {
        let (first, second) = (grid.get(a), grid.get(b));
        grid.set(a, second);
        grid.set(b, first);
    }
    grid
}

#[test]
fn accepts_a_solution() {
    assert_eq!(complaints(Rules::classic(), &solved()), [""; 0]);
}

#[test]
fn rejects_rows_columns_and_boxes_each_alone() {
    let across = swapped(solved(), [(Cell::new(0, 0), Cell::new(0, 1))]);
    assert_eq!(
        complaints(Rules::classic(), &across),
        [
            "column 1 repeats 3 at r1c1 and r9c1",
            "column 2 repeats 5 at r1c2 and r4c2"
        ]
    );
    let down = swapped(solved(), [(Cell::new(0, 0), Cell::new(1, 0))]);
    assert_eq!(
        complaints(Rules::classic(), &down),
        [
            "row 1 repeats 6 at r1c1 and r1c4",
            "row 2 repeats 5 at r2c1 and r2c6"
        ]
    );
    let between_bands = swapped(
        solved(),
        (0..9).map(|column| (Cell::new(0, column), Cell::new(3, column))),
    );
    let found = complaints(Rules::classic(), &between_bands);
    assert!(
        !found.is_empty() && found.iter().all(|complaint| complaint.starts_with("box")),
        "{found:?}"
    );
}

#[test]
fn rejects_a_blank_a_changed_given_and_another_size() {
    let mut grid = solved();
    grid.set(Cell::new(8, 8), None);
    assert_eq!(complaints(Rules::classic(), &grid), ["no digit in r9c9"]);

    let puzzle: Puzzle = format!("{:.>81}", "1").parse().unwrap();
    assert_eq!(
        check(&puzzle, &solved()).unwrap_err()[0].to_string(),
        "r9c9 is given as 1, but holds 9"
    );
    assert_eq!(
        complaints(Rules::new(Shape::new(4).unwrap()), &solved()),
        ["the grid is 9×9, but the puzzle is 4×4"]
    );
}

#[test]
fn rejects_each_variant_rule() {
    let builder = || Rules::builder(Shape::CLASSIC);
    let first = |rules: crate::puzzle::RulesBuilder| {
        complaints(rules.build().unwrap(), &solved()).swap_remove(0)
    };
    assert_eq!(
        first(builder().variant(Variant::Diagonal)),
        "the main diagonal repeats 7 at r2c2 and r4c4"
    );
    assert_eq!(
        first(builder().variant(Variant::Windoku)),
        "window 1 repeats 9 at r3c2 and r4c3"
    );
    assert_eq!(
        first(builder().variant(Variant::AntiKnight)),
        "the knight's move r1c7-r2c5 repeats 9 at r1c7 and r2c5"
    );
    assert_eq!(
        first(builder().variant(Variant::AntiKing)),
        "the king's move r2c6-r3c7 repeats 5 at r2c6 and r3c7"
    );
    assert_eq!(
        first(builder().cage(9, [Cell::new(0, 0), Cell::new(0, 1)])),
        "the cage of r1c1 and r1c2 sums to 8, not 9"
    );
    assert_eq!(
        first(builder().cage(10, [Cell::new(0, 0), Cell::new(3, 1)])),
        "the cage at r1c1 repeats 5 at r1c1 and r4c2"
    );
    let slanted = (0..9).fold(builder(), |rules, shift| {
        rules.region((0..9).map(|row| Cell::new(row, (row + shift) % 9)))
    });
    assert_eq!(first(slanted), "region 1 repeats 7 at r2c2 and r4c4");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_tuned_check_agrees_with_the_plain_one(
        seed: u64,
        percent in prop_oneof![Just(0), Just(30)],
        writes in prop::collection::vec((0..81_usize, 0..=9_u8), 0..2),
        swaps in prop::collection::vec((0..81_usize, prop::sample::select(vec![1, 2, 3, 9, 18, 27]), prop::sample::select(vec![1, 9])), 0..2),
    ) {
        let (puzzle, full) = puzzle(&Rules::classic(), seed, percent, 0);
        let mut cells = *full.as_classic().unwrap();
        writes.iter().for_each(|&(at, value)| cells[at] = value);
        for (at, apart, length) in swaps {
            let start = if length == 9 { at / 9 * 9 } else { at };
            (start..start + length).for_each(|at| cells.swap(at, (at + apart) % 81));
        }
        let expected = violations(&puzzle, &Grid::from_classic(&cells)).is_empty();
        let among_others = [*full.as_classic().unwrap(), cells, *full.as_classic().unwrap()];
        for level in simd_levels() {
            prop_assert_eq!(classic::are_solutions_at(level, puzzle.as_classic().unwrap(), &among_others), expected);
        }
        prop_assert_eq!(first_rejected(&puzzle, &among_others), (!expected).then(|| Grid::from_classic(&cells)));
    }
}
