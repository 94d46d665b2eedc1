use proptest::prelude::*;

use super::*;
use crate::puzzle::{ConstraintKind, RulesBuilder, Shape, Variant};
use crate::testing::{puzzle, seeded, simd_levels};

const SOLVED: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

fn solved() -> Grid {
    SOLVED.parse::<Puzzle>().unwrap().givens().clone()
}

fn complaints(rules: Rules, grid: &Grid) -> Vec<String> {
    match check(&Puzzle::empty(rules), grid) {
        Ok(()) => Vec::new(),
        Err(violations) => violations.iter().map(ToString::to_string).collect(),
    }
}

fn swapped(mut grid: Grid, pairs: impl IntoIterator<Item = (Cell, Cell)>) -> Grid {
    for (a, b) in pairs {
        let first = grid.get(a);
        let second = grid.get(b);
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
    let first = |rules: RulesBuilder| complaints(rules.build().unwrap(), &solved()).swap_remove(0);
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
    let slanted = (0..9).fold(builder(), |rules, shift| {
        rules.region((0..9).map(|row| Cell::new(row, (row + shift) % 9)))
    });
    assert_eq!(first(slanted), "region 1 repeats 7 at r2c2 and r4c4");
}

#[test]
fn both_spellings_of_a_cage_are_judged_in_the_same_words() {
    let assert_complaints = |sum, cells: &str, grid: &Grid, expected: &[&str]| {
        let cells = Cell::parse_list(cells).unwrap();
        let builder = Rules::builder(Shape::CLASSIC);
        let plain = builder.clone().cage(sum, cells.clone());
        let overlapping = builder.constraint(ConstraintKind::OverlappingCage { sum }, cells);
        for builder in [plain, overlapping] {
            let found = clashes(&builder.build().unwrap(), grid);
            let found: Vec<String> = found.iter().map(ToString::to_string).collect();
            assert_eq!(found, expected);
        }
    };
    assert_complaints(8, "r1c1 r1c2", &solved(), &[]);
    let wrong_sum = "the cage of r1c1 and r1c2 sums to 8, not 9";
    assert_complaints(9, "r1c1 r1c2", &solved(), &[wrong_sum]);
    let repeat = "the cage of sum 10 at r1c1 repeats 5 at r1c1 and r4c2";
    assert_complaints(10, "r1c1 r4c2", &solved(), &[repeat]);

    // A cage with a blank is wrong only if it is already past its sum.
    let mut partial = solved();
    partial.set(Cell::new(0, 1), None);
    assert_complaints(9, "r1c1 r1c2", &partial, &[]);
    let past_its_sum = "the cage of r1c1 and r1c2 sums to 5, not 4";
    assert_complaints(4, "r1c1 r1c2", &partial, &[past_its_sum]);
}

#[test]
fn a_repeat_in_any_group_is_worded_as_in_a_row() {
    let cells = Cell::parse_list("r1c1 r4c2").unwrap();
    let builder = Rules::builder(Shape::CLASSIC).constraint(ConstraintKind::ExtraRegion, cells);
    assert_eq!(
        complaints(builder.build().unwrap(), &solved()),
        ["the extra region at r1c1 repeats 5 at r1c1 and r4c2"]
    );
}

/// A way to spoil a solution. Cells are numbered in reading order.
#[derive(Clone, Debug)]
enum Damage {
    Overwrite {
        cell: usize,
        value: u8,
    },
    /// A swap within a unit leaves that unit right, so that only the others can show the fault.
    SwapCells {
        cell: usize,
        distance: usize,
    },
    /// Swapping two whole rows leaves the rows and the columns right, and may break only boxes.
    SwapRow {
        row: usize,
        distance: usize,
    },
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        let distance = || prop::sample::select(vec![1, 2, 3, 9, 18, 27]);
        let overwrite = |(cell, value)| Self::Overwrite { cell, value };
        let swap_cells = |(cell, distance)| Self::SwapCells { cell, distance };
        let swap_row = |(row, distance)| Self::SwapRow { row, distance };
        prop_oneof![
            (0..81_usize, 0..=9_u8).prop_map(overwrite),
            (0..81_usize, distance()).prop_map(swap_cells),
            (0..9_usize, distance()).prop_map(swap_row),
        ]
    }

    fn apply(&self, cells: &mut ClassicCells) {
        match *self {
            Self::Overwrite { cell, value } => cells[cell] = value,
            Self::SwapCells { cell, distance } => cells.swap(cell, (cell + distance) % 81),
            Self::SwapRow { row, distance } => {
                for cell in 9 * row..9 * (row + 1) {
                    cells.swap(cell, (cell + distance) % 81);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_tuned_check_agrees_with_the_plain_one(
        seed: u64,
        percent in prop_oneof![Just(0), Just(30)],
        damages in prop::collection::vec(Damage::any(), 0..=2),
    ) {
        let (puzzle, full) = puzzle(&Rules::classic(), seed, percent, 0);
        let givens = puzzle.as_classic().unwrap();
        let solution = *full.as_classic().unwrap();
        let mut cells = solution;
        for damage in damages {
            damage.apply(&mut cells);
        }
        let grid = Grid::from_classic(&cells);
        let is_solution = violations(&puzzle, &grid).is_empty();

        let batch = [solution, cells, solution];
        for level in simd_levels() {
            prop_assert_eq!(classic::are_solutions_at(level, givens, &batch), is_solution);
        }
        let rejected = if is_solution { None } else { Some(grid) };
        prop_assert_eq!(first_rejected(&puzzle, &batch), rejected);
    }
}
