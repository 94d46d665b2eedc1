//! Disguising a puzzle: another with the same logic, so that only a solver's luck differs.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::puzzle::{Cell, Digit, Grid, Puzzle, Rules, RulesBuilder};

/// Relabels the digits and moves the cells, only in ways that keep the rules.
pub fn shuffle(puzzle: &Puzzle, random: &mut impl Rng) -> Puzzle {
    let (rules, side) = (puzzle.rules(), puzzle.rules().side());
    let (height, width) = rules.shape().boxes().unwrap_or((1, 1));
    let [rows, columns] = [height, width].map(|thickness| {
        if rules.variants().is_empty() {
            return shuffled_lines(side, thickness, random);
        }
        // Diagonals, windows and chess moves survive a mirror, but no other reordering.
        let is_mirrored: bool = random.random();
        (0..side).map(|line| if is_mirrored { side - 1 - line } else { line }).collect()
    });
    let is_transposed = height == width && random.random();
    let moved = |cell: &Cell| {
        let (row, column) = (rows[cell.row()], columns[cell.column()]);
        if is_transposed { Cell::new(column, row) } else { Cell::new(row, column) }
    };
    let mut digits: Vec<Digit> = Digit::all(side).collect();
    // A sum depends on what its digits are.
    if rules.cages().is_empty() {
        digits.shuffle(random);
    }

    let mut givens = Grid::blank(rules.shape());
    for (cell, digit) in puzzle.givens().filled() {
        givens.set(moved(&cell), Some(digits[digit.index()]));
    }
    if rules.regions().is_empty() && rules.cages().is_empty() {
        return puzzle.with_givens(givens);
    }
    let builder = rules.variants().iter().copied().fold(Rules::builder(rules.shape()), RulesBuilder::variant);
    let builder =
        rules.regions().iter().fold(builder, |builder, region| builder.region(region.iter().map(moved)));
    let builder = rules
        .cages()
        .iter()
        .fold(builder, |builder, cage| builder.cage(cage.sum(), cage.cells().iter().map(moved)));
    builder
        .build()
        .and_then(|rules| Puzzle::new(rules, givens))
        .expect("moving cells keeps rules well-formed")
}

/// Shuffles the bands, and the lines within each.
fn shuffled_lines(side: usize, thickness: usize, random: &mut impl Rng) -> Vec<usize> {
    let mut bands: Vec<Vec<usize>> =
        (0..side).step_by(thickness).map(|first| (first..first + thickness).collect()).collect();
    bands.shuffle(random);
    bands.iter_mut().for_each(|band| band.shuffle(random));
    bands.concat()
}
