//! Disguising a puzzle as another with the same logic, so that only a solver's luck differs.
//!
//! Swap two rows of a band, or write 7 for every 3 and 3 for every 7, and every deduction still
//! works. How much of that is allowed depends on the rules:
//!
//! | change | allowed if |
//! |---|---|
//! | relabel the digits | the rules only forbid repeats |
//! | reorder the bands, the stacks, and the lines within each | there are no variants and no constraints |
//! | mirror the grid | the mirrored rules say the same as before |
//! | transpose it | that holds, and the boxes are square |
//!
//! Regions, cages and constraints move with their cells.

use std::collections::{HashMap, HashSet};

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::random::random_source;
use crate::puzzle::{Cell, Digit, Grid, Predicate, Puzzle, Rules, sorted};

/// Disguises a puzzle: it relabels the digits and moves the cells, only in ways that keep its logic.
///
/// A puzzle with anything [unread](Puzzle::unread) comes back unchanged. That text may state a rule, which
/// any move could break. To shuffle it all the same, pass [`Puzzle::as_read`].
pub fn shuffled(puzzle: &Puzzle, seed: u64) -> Puzzle {
    if puzzle.leftovers().is_some() {
        return puzzle.clone();
    }
    shuffle(puzzle, &mut random_source(seed, 0))
}

/// Does the work of [`shuffled`], with the caller's random numbers.
pub fn shuffle(puzzle: &Puzzle, random: &mut ChaCha8Rng) -> Puzzle {
    let rules = puzzle.rules();
    // This ends soon. If a motion can fail, then at least one draw in eight moves nothing.
    let (motion, moved_rules) = loop {
        let motion = Motion::draw(rules, random);
        if let Some(moved_rules) = motion.move_rules(rules) {
            break (motion, moved_rules);
        }
    };
    let mut new_digits: Vec<Digit> = Digit::all(rules.side()).collect();
    // A primitive, such as a sum, depends on what the digits are. A ban on repeats does not.
    if rules.primitives().is_empty() {
        new_digits.shuffle(random);
    }
    let mut givens = Grid::blank(rules.shape());
    for (cell, digit) in puzzle.givens().filled() {
        givens.set(motion.move_cell(cell), Some(new_digits[digit.index()]));
    }
    Puzzle::new(moved_rules, givens).expect("moving cells keeps the side")
}

/// A way to move the cells.
struct Motion {
    /// Where each row goes.
    rows: Vec<usize>,
    /// Where each column goes.
    columns: Vec<usize>,
    /// Whether rows and columns are exchanged after that.
    is_transposed: bool,
}

impl Motion {
    fn draw(rules: &Rules, random: &mut ChaCha8Rng) -> Self {
        let (box_height, box_width) = rules.shape().boxes().unwrap_or((1, 1));
        Self {
            rows: draw_line_order(rules, box_height, random),
            columns: draw_line_order(rules, box_width, random),
            is_transposed: box_height == box_width && random.random(),
        }
    }

    fn move_cell(&self, cell: Cell) -> Cell {
        let row = self.rows[cell.row()];
        let column = self.columns[cell.column()];
        if self.is_transposed {
            Cell::new(column, row)
        } else {
            Cell::new(row, column)
        }
    }

    fn move_cells(&self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().map(|&cell| self.move_cell(cell)).collect()
    }

    /// Returns the rules with their cells moved. Returns `None` if that changes what they say, as a
    /// mirror does to a rule for only one diagonal.
    fn move_rules(&self, rules: &Rules) -> Option<Rules> {
        let has_only_a_shape = rules.sources().next().is_none() && rules.regions().is_empty();
        if has_only_a_shape {
            return Some(rules.clone());
        }
        let mut builder = Rules::builder(rules.shape());
        for &variant in rules.variants() {
            builder = builder.variant(variant);
        }
        for region in rules.regions() {
            builder = builder.region(self.move_cells(region));
        }
        for cage in rules.cages() {
            builder = builder.cage(cage.sum(), self.move_cells(cage.cells()));
        }
        for constraint in rules.constraints() {
            let cells = self.move_cells(constraint.cells());
            builder = builder.constraint(constraint.kind().clone(), cells);
        }
        let moved = builder.build().ok()?;
        let says_the_same = !depend_on_the_layout(rules)
            || (self.maps_groups(rules, &moved) && self.maps_primitives(rules, &moved));
        says_the_same.then_some(moved)
    }

    /// Whether this motion turns the groups of `from` into those of `to`.
    fn maps_groups(&self, from: &Rules, to: &Rules) -> bool {
        let targets: HashSet<&Vec<Cell>> = to.groups().iter().map(|group| &group.cells).collect();
        for group in from.groups() {
            if !targets.contains(&sorted(self.move_cells(&group.cells))) {
                return false;
            }
        }
        from.groups().len() == to.groups().len()
    }

    /// Whether this motion turns the primitives of `from` into those of `to`, one for one.
    fn maps_primitives(&self, from: &Rules, to: &Rules) -> bool {
        // Both lists tend to be in the same order. So each entry is filled backwards and searched
        // from its end, where a match is found and removed at once.
        let mut unmatched: HashMap<Vec<Cell>, Vec<&Predicate>> = HashMap::new();
        for primitive in to.primitives().iter().rev() {
            let target = &primitive.predicate;
            unmatched
                .entry(sorted(target.cells()))
                .or_default()
                .push(target);
        }
        let move_cell = |cell| self.move_cell(cell);
        for primitive in from.primitives() {
            let predicate = &primitive.predicate;
            let cells = sorted(self.move_cells(&predicate.cells()));
            let Some(targets) = unmatched.get_mut(&cells) else {
                return false;
            };
            let is_its_image = |target: &&Predicate| predicate.moves_to(target, move_cell);
            let Some(position) = targets.iter().rposition(is_its_image) else {
                return false;
            };
            targets.remove(position);
        }
        from.primitives().len() == to.primitives().len()
    }
}

/// Diagonals, chess moves and drawn lines may survive a mirror, but no other reordering.
fn depend_on_the_layout(rules: &Rules) -> bool {
    !rules.variants().is_empty() || !rules.constraints().is_empty()
}

/// Draws a new order for the rows, in bands of `thickness`. It does the same for columns in stacks.
fn draw_line_order(rules: &Rules, thickness: usize, random: &mut ChaCha8Rng) -> Vec<usize> {
    let mut lines: Vec<usize> = (0..rules.side()).collect();
    if depend_on_the_layout(rules) {
        let is_mirrored: bool = random.random();
        if is_mirrored {
            lines.reverse();
        }
        return lines;
    }
    let mut bands: Vec<&mut [usize]> = lines.chunks_mut(thickness).collect();
    bands.shuffle(random);
    for band in &mut bands {
        band.shuffle(random);
    }
    bands.concat()
}
