use std::collections::{HashMap, HashSet};

use rand::RngExt;

use super::*;
use crate::puzzle::{Shape, Variant};
use crate::solve::generate::{random_source, shuffled};

fn puzzle_of(shape: Shape, values: &[u8]) -> Puzzle {
    let rows: Vec<&[u8]> = values.chunks(shape.side()).collect();
    Puzzle::new(Rules::new(shape), Grid::from_rows(&rows).unwrap()).unwrap()
}

fn representative(shape: Shape, values: &[u8]) -> Vec<u8> {
    let puzzle = canonical(&puzzle_of(shape, values)).unwrap();
    puzzle.givens().values().to_vec()
}

/// Every order of the lines that keeps the bands together.
fn line_orders(side: usize, thickness: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::new()];
    for position in 0..side {
        let mut longer = Vec::new();
        for order in &orders {
            for line in (0..side).filter(|line| !order.contains(line)) {
                if position % thickness == 0 || order[position - 1] / thickness == line / thickness
                {
                    longer.push([order.as_slice(), &[line]].concat());
                }
            }
        }
        orders = longer;
    }
    orders
}

/// The smallest grid of the whole class, by trying every motion.
fn brute_force(shape: Shape, values: &[u8]) -> Vec<u8> {
    let side = shape.side();
    let (height, width) = shape.boxes().unwrap();
    let mut strides = vec![(side, 1)];
    if height == width {
        strides.push((1, side));
    }
    let column_orders = line_orders(side, width);
    let mut grids = Vec::new();
    for rows in line_orders(side, height) {
        for columns in &column_orders {
            for (down, across) in &strides {
                let mut seen = vec![0];
                let mut grid = Vec::new();
                for cell in 0..side * side {
                    let value = values[rows[cell / side] * down + columns[cell % side] * across];
                    if !seen.contains(&value) {
                        seen.push(value);
                    }
                    grid.push(seen.iter().position(|&old| old == value).unwrap() as u8);
                }
                grids.push(grid);
            }
        }
    }
    grids.into_iter().min().unwrap()
}

#[test]
fn classes_are_those_of_brute_force() {
    let random = &mut random_source(1, 0);
    for (height, width, trials) in [(2, 2, 600), (2, 3, 20), (3, 2, 20)] {
        let shape = Shape::with_boxes(height, width).unwrap();
        let mut representatives = HashMap::new();
        for trial in 0..trials {
            // Few digits make for clashes and symmetries.
            let digits = random.random_range(1..=shape.side() as u8);
            let mut values = vec![0; shape.side().pow(2)];
            for _ in 0..random.random_range(0..=values.len()) {
                let cell = random.random_range(0..values.len());
                values[cell] = random.random_range(1..=digits);
            }
            let class = brute_force(shape, &values);
            let found = representative(shape, &values);
            assert_eq!(brute_force(shape, &found), class, "{values:?}");
            assert_eq!(representative(shape, &class), found, "{values:?}");
            let copy = shuffled(&puzzle_of(shape, &values), trial);
            assert_eq!(representative(shape, copy.givens().values()), found);
            assert_eq!(
                *representatives.entry(class).or_insert(found.clone()),
                found
            );
        }
    }
}

fn full_4x4_grids() -> Vec<Vec<u8>> {
    let are_peers = |a: usize, b: usize| {
        a / 4 == b / 4 || a % 4 == b % 4 || (a / 8 == b / 8 && a % 4 / 2 == b % 4 / 2)
    };
    let mut grids = vec![Vec::new()];
    for cell in 0..16 {
        let mut longer = Vec::new();
        for grid in &grids {
            for digit in 1..=4 {
                if (0..cell).all(|earlier| !are_peers(earlier, cell) || grid[earlier] != digit) {
                    longer.push([grid.as_slice(), &[digit]].concat());
                }
            }
        }
        grids = longer;
    }
    grids
}

#[test]
fn full_4x4_grids_make_2_classes_and_minimal_puzzles_36() {
    let shape = Shape::new(4).unwrap();
    let grids = full_4x4_grids();
    assert_eq!(grids.len(), 288);
    let classes = HashSet::<_>::from_iter(grids.iter().map(|grid| representative(shape, grid)));
    assert_eq!(classes.len(), 2);

    // A set of cells is a mask. Givens have one solution if they meet its difference from each other grid.
    let mut minimal = HashSet::new();
    for solution in &classes {
        let mut differences = Vec::new();
        for other in grids.iter().filter(|&other| other != solution) {
            let cells = (0..16).filter(|&cell| other[cell] != solution[cell]);
            differences.push(cells.map(|cell| 1 << cell).sum::<usize>());
        }
        let is_unique: Vec<bool> = (0..1 << 16)
            .map(|givens| differences.iter().all(|cells| cells & givens != 0))
            .collect();
        for givens in (0..1 << 16).filter(|&givens| is_unique[givens]) {
            let is_given = |cell: usize| givens & (1 << cell) != 0;
            if (0..16).all(|cell| !is_given(cell) || !is_unique[givens - (1 << cell)]) {
                let value = |cell| if is_given(cell) { solution[cell] } else { 0 };
                minimal.insert(representative(shape, &Vec::from_iter((0..16).map(value))));
            }
        }
    }
    assert_eq!(minimal.len(), 36);
}

#[test]
fn symmetric_grids_and_their_copies_have_one_representative() {
    for (height, width) in [
        (2, 2),
        (2, 3),
        (2, 4),
        (3, 3),
        (5, 2),
        (3, 4),
        (4, 4),
        (2, 8),
    ] {
        let shape = Shape::with_boxes(height, width).unwrap();
        let side = shape.side();
        let pattern = |row, column| (row % height * width + row / height + column) % side + 1;
        let keep_if = |is_kept: bool, value| if is_kept { value } else { 0 };
        let grids: [&dyn Fn(usize, usize) -> usize; 7] = [
            &|_, _| 0,
            &|_, _| 1,
            &pattern,
            &|row, column| keep_if(row == 0, column + 1),
            &|row, column| keep_if(row == column, row + 1),
            &|row, column| keep_if(pattern(row, column) <= 2, pattern(row, column)),
            &|row, column| keep_if((row + column) % 2 == 0, pattern(row, column)),
        ];
        let mut classes = HashSet::new();
        for (seed, value_at) in (0..).zip(grids) {
            let values = (0..side * side).map(|cell| value_at(cell / side, cell % side) as u8);
            let puzzle = puzzle_of(shape, &Vec::from_iter(values));
            let found = canonical(&puzzle).unwrap();
            assert_eq!(canonical(&shuffled(&puzzle, seed)).unwrap(), found);
            classes.insert(found.to_string());
        }
        assert_eq!(classes.len(), grids.len(), "{shape}");
    }
}

#[test]
fn other_rules_are_refused_with_the_limit() {
    let diagonal = Rules::builder(Shape::CLASSIC).variant(Variant::Diagonal);
    for (rules, obstacle) in [
        (diagonal.build().unwrap(), "other rules"),
        (Rules::new(Shape::latin(9).unwrap()), "no boxes"),
        (Rules::new(Shape::new(18).unwrap()), "side 18"),
    ] {
        let error = canonical(&Puzzle::empty(rules)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        let ending = format!("up to side 16; this grid has {obstacle}");
        assert!(error.to_string().ends_with(&ending), "{error}");
    }
    let titled: Puzzle = "Killer Sudoku\n1...............".parse().unwrap();
    let error = canonical(&titled).unwrap_err();
    assert!(error.settings().eq([Setting::AsRead]));
    assert!(canonical(&titled.as_read()).is_ok());
}
