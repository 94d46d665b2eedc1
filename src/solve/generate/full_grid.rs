//! A random full grid. It is not drawn uniformly from all of them.
//!
//! Small grids come from a random search. Past side 16 that loses its way, so a grid is built from
//! a formula and then stirred.

use rand::{Rng, RngExt};

use super::{classic_grid, shuffle, with_rules};
use crate::backtrack::MrvOptions;
use crate::base::error::{Error, ErrorKind};
use crate::base::search::{Alarm, GaveUp, Meter};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Group, Predicate, Primitive, Puzzle, Rules};
use crate::solve::{Engine, Goal, Outcome, Solver, verify};

const LARGEST_SEARCHED: usize = 16;

pub fn full_grid(rules: &Rules, random: &mut impl Rng, meter: &mut Meter) -> Result<Grid, Error> {
    let empty = Puzzle::empty(rules.clone());
    let restarts = if rules.side() <= LARGEST_SEARCHED {
        20
    } else {
        0
    };
    for _ in 0..restarts {
        if let Some(grid) = random_search(&empty, random.random(), meter)? {
            return Ok(grid);
        }
    }
    let found = match pattern(rules, random, meter.alarm())? {
        None if rules.side() <= 36 => search(&empty, Solver::default(), 20_000, meter)?,
        found => found,
    };
    let grid = found.ok_or_else(|| {
        ErrorKind::Unsupported
            .because("found no grid for these rules at this size; try fewer rules or another size")
    })?;
    let grid = shuffle(&with_rules(rules, grid), random).givens().clone();
    // An exchange keeps digits from repeating, and knows no other rule.
    let grid = if rules.primitives().is_empty() {
        stir(rules, grid, random, meter.alarm())?
    } else {
        grid
    };
    verify(&empty, &grid)?;
    Ok(grid)
}

fn random_search(empty: &Puzzle, seed: u64, meter: &mut Meter) -> Result<Option<Grid>, Error> {
    const ALLOWANCE: u64 = 2_000;
    if !empty.rules().is_classic() {
        return search(
            empty,
            Solver::new(Engine::mrv(MrvOptions::default().seed(seed))),
            ALLOWANCE,
            meter,
        );
    }
    match meter.with_allowance(ALLOWANCE, |meter| classic_grid::search(seed, meter)) {
        Ok(cells) => {
            let grid = Grid::from_classic(&cells);
            verify(empty, &grid).map(|()| Some(grid))
        }
        Err(reason) if meter.outlasts(reason) => Ok(None),
        Err(reason) => Err(reason.into()),
    }
}

/// `None` if the allowance of steps is not enough.
fn search(
    empty: &Puzzle,
    solver: Solver,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Option<Grid>, Error> {
    match meter
        .with_allowance(allowance, |meter| {
            solver.answer_on(empty, Goal::First, meter)
        })?
        .outcome()
    {
        Outcome::Solved(grid) => Ok(Some(grid)),
        Outcome::Unsolvable => {
            Err(ErrorKind::Unsupported.because("no grid of this size keeps these rules"))
        }
        Outcome::GaveUp(reason) if meter.outlasts(reason) => Ok(None),
        Outcome::GaveUp(reason) => Err(reason.into()),
    }
}

/// Each row is the first, shifted: by a box's width within a band, and by one between bands. If that
/// breaks a variant's rule, other linear formulas are tried.
fn pattern(rules: &Rules, random: &mut impl Rng, alarm: &Alarm) -> Result<Option<Grid>, GaveUp> {
    let side = rules.side();
    let (height, width) = rules.shape().boxes().unwrap_or((1, side));
    let coordinates = |cell: Cell| {
        [
            cell.row() % height,
            cell.row() / height,
            cell.column() % width,
            cell.column() / width,
        ]
    };
    let linear = |weights: [usize; 4], cell| {
        coordinates(cell)
            .iter()
            .zip(weights)
            .map(|(coordinate, weight)| coordinate * weight)
            .sum::<usize>()
    };
    let mut weights = [[width, 1, 1, width], [0; 4]];
    for attempt in 0..200_000 {
        alarm.check()?;
        let digit = |cell| match attempt % 2 {
            0 => Digit::from_index(linear(weights[0], cell) % side),
            _ => Digit::from_index(
                linear(weights[0], cell) % height * width + linear(weights[1], cell) % width,
            ),
        };
        let has_no_repeat = |cells: &[Cell]| {
            let mut seen = DigitSet::EMPTY;
            cells.iter().map(|&cell| digit(cell)).all(|digit| {
                let is_new = !seen.contains(digit);
                seen.insert(digit);
                is_new
            })
        };
        // No variant is lowered to the others, and a search would still find its grid.
        let is_kept = |primitive: &Primitive| match &primitive.predicate {
            Predicate::Pair(pair) => pair
                .partners(0, digit(pair.cells[0]))
                .contains(digit(pair.cells[1])),
            Predicate::Domain(..) | Predicate::Linear(_) | Predicate::Diagram(_) => false,
        };
        // The first of each kind of unit turns most formulas away at once.
        let has_no_repeat = |group: &Group| has_no_repeat(&group.cells);
        if rules.units().iter().step_by(side).all(has_no_repeat)
            && rules.primitives().iter().all(is_kept)
            && rules.groups().iter().rev().all(has_no_repeat)
        {
            let mut grid = Grid::blank(rules.shape());
            grid.cells()
                .for_each(|cell| grid.set(cell, Some(digit(cell))));
            return Ok(Some(grid));
        }
        weights = weights.map(|weights| weights.map(|_| random.random_range(0..side)));
    }
    Ok(None)
}

/// Breaks up a pattern by many small exchanges, each of which keeps the rules.
fn stir(
    rules: &Rules,
    mut grid: Grid,
    random: &mut impl Rng,
    alarm: &Alarm,
) -> Result<Grid, GaveUp> {
    let side = rules.side();
    let (height, width) = rules.shape().boxes().unwrap_or((side, side));
    let cells: Vec<Cell> = grid.cells().collect();
    // An exchange of digits can cost side² steps.
    for _ in 0..(10 * side * side).min(100_000_000 / (side * side)) {
        alarm.check()?;
        let (start, offset) = (
            cells[random.random_range(0..cells.len())],
            random.random_range(0..side),
        );
        match random.random_range(0..3) {
            // Other units cut across the lines of a band.
            0 if rules.variants().is_empty() => {
                let other = start.row() / height * height + offset % height;
                exchange_lines(
                    &mut grid,
                    |at| (Cell::new(start.row(), at), Cell::new(other, at)),
                    start.column(),
                );
            }
            1 if rules.variants().is_empty() => {
                let other = start.column() / width * width + offset % width;
                exchange_lines(
                    &mut grid,
                    |at| (Cell::new(at, start.column()), Cell::new(at, other)),
                    start.row(),
                );
            }
            _ => exchange_digits(rules, &mut grid, start, Digit::from_index(offset)),
        }
    }
    Ok(grid)
}

/// Swaps two lines of one band at a position, then wherever that makes a repeat, until none is left.
fn exchange_lines(grid: &mut Grid, pair_at: impl Fn(usize) -> (Cell, Cell), start: usize) {
    let mut next = Some(start).filter(|&at| pair_at(at).0 != pair_at(at).1);
    while let Some(at) = next {
        let (a, b) = pair_at(at);
        let (left, arrived) = (grid.get(a), grid.get(b));
        grid.set(a, arrived);
        grid.set(b, left);
        next = (0..grid.side()).find(|&other| other != at && grid.get(pair_at(other).0) == arrived);
    }
}

/// Swaps two digits in a cell, and in every peer that would then repeat one: a Kempe chain.
fn exchange_digits(rules: &Rules, grid: &mut Grid, start: Cell, other: Digit) {
    let Some(own) = grid.get(start).filter(|&own| own != other) else {
        return;
    };
    let mut chain = vec![(start, other)];
    grid.set(start, None);
    let mut done = 0;
    while let Some(&(cell, incoming)) = chain.get(done) {
        for peer in rules.peers_by_group(cell) {
            if grid.get(peer) == Some(incoming) {
                grid.set(peer, None);
                chain.push((peer, if incoming == own { other } else { own }));
            }
        }
        done += 1;
    }
    chain
        .into_iter()
        .for_each(|(cell, digit)| grid.set(cell, Some(digit)));
}
