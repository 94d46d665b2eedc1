//! Random constraints of every kind.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use crate::check::check;
use crate::puzzle::{Cell, ConstraintKind as Kind, Digit, Grid, KindName, Puzzle, Rules};

/// A step of so many cells down and to the right.
type Step = (isize, isize);

const ORTHOGONAL: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Whether a walk may come back to a cell.
#[derive(Clone, Copy, PartialEq)]
enum Revisits {
    Allowed,
    Forbidden,
}

/// A constraint that the builder accepts on a grid with boxes; a `Region` is for a grid without.
/// One line in six may come back to a cell.
pub fn random_constraint(name: KindName, side: usize, random: &mut impl Rng) -> (Kind, Vec<Cell>) {
    let revisits = if random.random_ratio(1, 6) {
        Revisits::Allowed
    } else {
        Revisits::Forbidden
    };
    let length = random.random_range(1..=side.min(7));
    let any_step = [ORTHOGONAL, DIAGONAL].concat();

    // The cells and numbers from which each kind takes what it needs.
    let line = walk(side, length, &any_step, revisits, random);
    let area = random_area(side, length, random);
    let two = random_area(side, 2, random);
    let one = vec![two[0]];
    let longer_line = walk(side, length + 2, &any_step, revisits, random);
    let row_or_column = edge_to_edge(side, &ORTHOGONAL, random);
    let diagonal = edge_to_edge(side, &DIAGONAL, random);
    let mut digits: Vec<Digit> = Digit::all(side).chain(Digit::all(side)).collect();
    digits.shuffle(random);
    let small = random.random_range(1..=side.div_ceil(2)) as u8;
    let mut sum_of_digits = |count: usize| -> u32 {
        let digits = (0..count).map(|_| random.random_range(1..=side as u32));
        digits.sum()
    };

    match name {
        KindName::Odd => (Kind::Odd, one),
        KindName::Even => (Kind::Even, one),
        KindName::PencilMarks => {
            digits.truncate(length);
            (Kind::PencilMarks { digits }, one)
        }
        KindName::Minimum => (Kind::Minimum, area.into_iter().take(2).collect()),
        KindName::Maximum => (Kind::Maximum, area.into_iter().take(2).collect()),
        KindName::RowIndexer => (Kind::RowIndexer, area),
        KindName::ColumnIndexer => (Kind::ColumnIndexer, area),
        KindName::BoxIndexer => (Kind::BoxIndexer, area),

        KindName::SumlessCage => (Kind::SumlessCage, area),
        KindName::OverlappingCage => {
            let sum = sum_of_digits(area.len());
            (Kind::OverlappingCage { sum }, area)
        }
        KindName::ExtraRegion => (Kind::ExtraRegion, random_area(side, side, random)),
        KindName::Region => (Kind::Region, area),
        KindName::Product => {
            let factors = digits.iter().take(area.len());
            let product = factors.map(|digit| u64::from(digit.get())).product();
            (Kind::Product { product }, area)
        }

        KindName::Difference => {
            let by = small.div_ceil(3);
            (Kind::Difference { by }, two)
        }
        KindName::Ratio => (Kind::Ratio { by: 2 + small / 3 }, two),
        KindName::X => (Kind::X, two),
        KindName::V => (Kind::V, two),
        KindName::LessThan => (Kind::LessThan, two),
        KindName::Quadruple => {
            let top = one[0].row().min(side - 2);
            let left = one[0].column().min(side - 2);
            let square = Cell::rectangle(top, left, 2, 2).collect();
            digits.truncate(1 + length % 4);
            (Kind::Quadruple { digits }, square)
        }
        KindName::Clone => (Kind::Clone, [two, random_area(side, 2, random)].concat()),

        KindName::Sandwich => {
            let sum = sum_of_digits(length - 1);
            (Kind::Sandwich { sum }, row_or_column)
        }
        KindName::XSum => {
            let sum = sum_of_digits(length);
            (Kind::XSum { sum }, row_or_column)
        }
        KindName::Skyscraper => (Kind::Skyscraper { count: small }, row_or_column),
        KindName::LittleKiller => {
            let sum = sum_of_digits(diagonal.len());
            (Kind::LittleKiller { sum }, diagonal)
        }

        KindName::Thermometer => (Kind::Thermometer, line),
        KindName::SlowThermometer => (Kind::SlowThermometer, line),
        KindName::Arrow => {
            // Only a long shaft can make a number of two figures.
            let has_long_bulb = longer_line.len() > 4 && small == 1;
            let bulb = if has_long_bulb { 2 } else { 1 };
            (Kind::Arrow { bulb }, longer_line)
        }
        // Now and then, a double arrow may be too short to have inner cells.
        KindName::DoubleArrow if small == 1 => (Kind::DoubleArrow, line),
        KindName::DoubleArrow => (Kind::DoubleArrow, longer_line),
        KindName::Whisper => {
            let gap = side.div_ceil(2) as u8 - small % 2;
            (Kind::Whisper { gap }, line)
        }
        KindName::Renban => (Kind::Renban, line),
        KindName::Nabner => (Kind::Nabner, line),
        KindName::Palindrome => (Kind::Palindrome, line),
        KindName::Zipper => (Kind::Zipper, line),
        KindName::Between => (Kind::Between, line),
        KindName::Lockout => {
            let gap = (side / 2) as u8;
            (Kind::Lockout { gap }, line)
        }
        KindName::RegionSum => (Kind::RegionSum, line),
        KindName::Entropic => (Kind::Entropic, line),
        KindName::Modular => (Kind::Modular, line),

        KindName::Pairs => (random_table_of_pairs(side, random), longer_line),
        KindName::Table => {
            let cells = random_area(side, length.min(3), random);
            (random_table(cells.len(), side, random), cells)
        }
        KindName::Linear => (random_linear_sum(line.len(), side, random), line),
        KindName::AllDifferent => {
            let cells = walk(side, length, &DIAGONAL, Revisits::Forbidden, random);
            (Kind::AllDifferent, cells)
        }
    }
}

/// Looks for a constraint that is wanted, and that a full grid keeps along with `rules`. Returns
/// `None` if many tries find none.
pub fn constraint_kept_by(
    grid: &Grid,
    rules: &Rules,
    name: KindName,
    random: &mut impl Rng,
    is_wanted: impl Fn(&(Kind, Vec<Cell>)) -> bool,
) -> Option<(Kind, Vec<Cell>)> {
    const MOST_TRIES: usize = 2_000;
    for _ in 0..MOST_TRIES {
        let constraint = random_constraint(name, rules.side(), random);
        if !is_wanted(&constraint) {
            continue;
        }
        let (kind, cells) = constraint.clone();
        if let Ok(stricter) = rules.to_builder().constraint(kind, cells).build()
            && check(&Puzzle::empty(stricter), grid).is_ok()
        {
            return Some(constraint);
        }
    }
    None
}

/// A table that allows about two thirds of all pairs.
fn random_table_of_pairs(side: usize, random: &mut impl Rng) -> Kind {
    let mut allowed = Vec::new();
    for a in Digit::all(side) {
        for b in Digit::all(side) {
            if random.random_ratio(2, 3) {
                allowed.push([a, b]);
            }
        }
    }
    Kind::Pairs { allowed }
}

/// A table of up to forty tuples, in no order, of which some may be the same.
fn random_table(cell_count: usize, side: usize, random: &mut impl Rng) -> Kind {
    let mut allowed = Vec::new();
    for _ in 0..random.random_range(0..=40) {
        let tuple = (0..cell_count).map(|_| Digit::from_index(random.random_range(0..side)));
        allowed.push(tuple.collect());
    }
    Kind::Table { allowed }
}

/// Small weights, and a sum that some digits make with them.
fn random_linear_sum(cell_count: usize, side: usize, random: &mut impl Rng) -> Kind {
    let weights: Vec<i32> = (0..cell_count)
        .map(|_| random.random_range(-3..=5))
        .collect();
    let mut sum = 0;
    for weight in &weights {
        sum += weight * random.random_range(1..=side as i32);
    }
    Kind::Linear { weights, sum }
}

pub fn random_cell(side: usize, random: &mut impl Rng) -> Cell {
    let row = random.random_range(0..side);
    let column = random.random_range(0..side);
    Cell::new(row, column)
}

/// Up to `size` different cells, each a neighbour of the one before.
fn random_area(side: usize, size: usize, random: &mut impl Rng) -> Vec<Cell> {
    walk(side, size, &ORTHOGONAL, Revisits::Forbidden, random)
}

/// A random walk of `length` cells, or fewer if it gets stuck.
fn walk(
    side: usize,
    length: usize,
    steps: &[Step],
    revisits: Revisits,
    random: &mut impl Rng,
) -> Vec<Cell> {
    let mut cells = vec![random_cell(side, random)];
    while cells.len() < length {
        let last = cells[cells.len() - 1];
        let mut choices = Vec::new();
        for &(down, right) in steps {
            if let Some(next) = last.shifted(down, right, side)
                && (revisits == Revisits::Allowed || !cells.contains(&next))
            {
                choices.push(next);
            }
        }
        match choices.choose(random) {
            Some(&next) => cells.push(next),
            None => break,
        }
    }
    cells
}

/// The straight line through a random cell, in one of these directions, from edge to edge.
fn edge_to_edge(side: usize, directions: &[Step], random: &mut impl Rng) -> Vec<Cell> {
    let cell = random_cell(side, random);
    let &(down, right) = directions.choose(random).unwrap();
    let distances = -(side as isize)..side as isize;
    distances
        .filter_map(|distance| cell.shifted(distance * down, distance * right, side))
        .collect()
}
