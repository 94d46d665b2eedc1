//! Disguising a puzzle: another with the same logic, so that only a solver's luck differs.

use std::collections::{HashMap, HashSet};

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::puzzle::{Cell, Digit, Grid, Predicate, Puzzle, Rules, RulesBuilder, sorted};

/// Relabels the digits and moves the cells, only in ways that keep the rules.
pub fn shuffle(puzzle: &Puzzle, random: &mut impl Rng) -> Puzzle {
    let (rules, side) = (puzzle.rules(), puzzle.rules().side());
    // Leaving every cell where it is keeps any rules, and at worst is one draw in eight.
    let (motion, moved_rules) = loop {
        let motion = Motion::draw(rules, random);
        if let Some(moved) = motion.of_rules(rules) {
            break (motion, moved);
        }
    };
    let mut digits: Vec<Digit> = Digit::all(side).collect();
    // Only "no repeat" is blind to what the digits are.
    if rules.primitives().is_empty() {
        digits.shuffle(random);
    }
    let mut givens = Grid::blank(rules.shape());
    for (cell, digit) in puzzle.givens().filled() {
        givens.set(motion.of(cell), Some(digits[digit.index()]));
    }
    Puzzle::new(moved_rules, givens).expect("moving cells keeps the side")
}

/// Where each row and each column goes.
struct Motion {
    rows: Vec<usize>,
    columns: Vec<usize>,
    is_transposed: bool,
}

impl Motion {
    fn draw(rules: &Rules, random: &mut impl Rng) -> Self {
        let (side, (height, width)) = (rules.side(), rules.shape().boxes().unwrap_or((1, 1)));
        let [rows, columns] = [height, width].map(|thickness| {
            if !depend_on_the_layout(rules) {
                return shuffled_lines(side, thickness, random);
            }
            let is_mirrored: bool = random.random();
            (0..side)
                .map(|line| if is_mirrored { side - 1 - line } else { line })
                .collect()
        });
        Self {
            rows,
            columns,
            is_transposed: height == width && random.random(),
        }
    }

    fn of(&self, cell: Cell) -> Cell {
        let (row, column) = (self.rows[cell.row()], self.columns[cell.column()]);
        if self.is_transposed {
            Cell::new(column, row)
        } else {
            Cell::new(row, column)
        }
    }

    /// The rules with their cells moved, unless that changes what they say, as a mirror does to an
    /// indexer or to one diagonal.
    fn of_rules(&self, rules: &Rules) -> Option<Rules> {
        if rules.sources().next().is_none() && rules.regions().is_empty() {
            return Some(rules.clone());
        }
        let moved = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| self.of(cell)));
        let mut builder = rules
            .variants()
            .iter()
            .copied()
            .fold(Rules::builder(rules.shape()), RulesBuilder::variant);
        builder = rules
            .regions()
            .iter()
            .fold(builder, |builder, region| builder.region(moved(region)));
        builder = rules.cages().iter().fold(builder, |builder, cage| {
            builder.cage(cage.sum(), moved(cage.cells()))
        });
        for constraint in rules.constraints() {
            builder = builder.constraint(constraint.kind().clone(), moved(constraint.cells()));
        }
        builder
            .build()
            .ok()
            .filter(|moved| !depend_on_the_layout(rules) || self.takes(rules, moved))
    }

    /// Whether it takes each group and primitive of some rules to one of some others, which have as many.
    fn takes(&self, from: &Rules, to: &Rules) -> bool {
        let moved = |cells: &[Cell]| sorted(cells.iter().map(|&cell| self.of(cell)));
        let groups: HashSet<&Vec<Cell>> = to.groups().iter().map(|group| &group.cells).collect();
        let mut unmatched = HashMap::<Vec<Cell>, Vec<&Predicate>>::new();
        for primitive in to.primitives().iter().rev() {
            unmatched
                .entry(sorted(primitive.predicate.cells()))
                .or_default()
                .push(&primitive.predicate);
        }
        let mut has_a_match = |predicate: &Predicate| {
            let others = unmatched.get_mut(&moved(&predicate.cells()))?;
            others
                .iter()
                .rposition(|other| predicate.moves_to(other, |cell| self.of(cell)))
                .map(|found| others.remove(found))
        };
        (from.groups().len(), from.primitives().len()) == (to.groups().len(), to.primitives().len())
            && from
                .groups()
                .iter()
                .all(|group| groups.contains(&moved(&group.cells)))
            && from
                .primitives()
                .iter()
                .all(|primitive| has_a_match(&primitive.predicate).is_some())
    }
}

/// Diagonals, chess moves and lines may survive a mirror, but no other reordering.
fn depend_on_the_layout(rules: &Rules) -> bool {
    !(rules.variants().is_empty() && rules.constraints().is_empty())
}

/// Shuffles the bands, and the lines within each.
fn shuffled_lines(side: usize, thickness: usize, random: &mut impl Rng) -> Vec<usize> {
    let mut bands: Vec<Vec<usize>> = (0..side)
        .step_by(thickness)
        .map(|first| (first..first + thickness).collect())
        .collect();
    bands.shuffle(random);
    bands.iter_mut().for_each(|band| band.shuffle(random));
    bands.concat()
}
