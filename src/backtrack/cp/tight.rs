//! *Tight sums*: long stated sums, added and subtracted so that the result is hard to meet.
//!
//! A little killer's diagonal of seven cells can make almost any total, so alone it rules out little.
//! But several diagonals cross the same boxes. If all have high totals, they compete for the high
//! digits of those boxes, and their sum says so. Interactive Sudoku Solver finds a few such sums by the
//! *rule of 45*, which says that each unit of a 9×9 adds up to 45. This file searches for them.
//!
//! **How tight a sum is.** Fill each box with its digits in a random order. The sum then has a mean
//! and a standard deviation, and its *z-score* is the number of standard deviations between that mean
//! and its total. On a grid of side n, let the cell c have the weight w(c), and let the weights in the
//! box b add up to W(b). Then
//!
//! ```text
//! mean = (n + 1) / 2 · ∑ w(c)          variance = (n + 1) / 12 · (n · ∑ w(c)² − ∑ W(b)²)
//! ```
//!
//! That is because one cell's variance is (n + 1)(n − 1) / 12, and two cells of one box have the covariance
//! −(n + 1) / 12: if one is high, the other is a little less likely to be.
//!
//! **Example.** Three cells of one box add up to 21 on a 9×9. The mean is 15 and the variance is
//! 10/12 · (27 − 9) = 15, so z is 1.55. Three more cells of that box add up to 17, and z is 0.52.
//! Together the six make 38, where the mean is 30 and the variance is 15 again. So z rises to 2.07.
//! Taking that from the box's 45 leaves a shorter sum which is just as tight: three cells make 7.
//!
//! **The search** is a *beam search*. A *move* adds or subtracts a stated sum, or an extra unit such as
//! a diagonal. Each round tries every move on every sum of the *beam*, and the best results are the
//! next beam.

use std::collections::HashSet;

use super::parts::split;
use crate::puzzle::{Cell, Linear, Predicate, Primitive, Rules};

/// The search would take too long on a larger grid, or with more sums.
const LARGEST_SIDE: usize = 16;
const MOST_STATED: usize = 64;

const ROUNDS: usize = 8;
const BEAM_WIDTH: usize = 100;

/// A sum is kept only if it is at least this tight, and has at most so many cells. Each one slows
/// every step of the search, so only the best are kept.
const LEAST_Z_SCORE: f32 = 2.0;
const MOST_TERMS: usize = 14;
const MOST_KEPT: usize = 24;

/// Whether a rule is a *loose sum*: one of three or more cells, whose digits may repeat or whose weights
/// differ. Little killers and arrows are loose, and cages are not.
pub fn has_a_loose_sum(rules: &Rules) -> bool {
    let is_loose = |primitive: &Primitive| match &primitive.predicate {
        Predicate::Linear(linear) => linear.terms.len() > 2 && split(linear, rules).len() > 1,
        _ => false,
    };
    rules.primitives().iter().any(is_loose)
}

/// Returns tight sums that follow from the rules. It takes a few milliseconds. There are none without
/// a loose sum, as the rule of 45 does better on cages alone.
pub fn tight_sums(rules: &Rules) -> Vec<Linear> {
    let Some(space) = Space::of(rules) else {
        return Vec::new();
    };
    let mut beam = vec![space.sum_of(&Linear::new([], 0))];
    let mut seen = HashSet::new();
    let mut found = Vec::new();
    for _ in 0..ROUNDS {
        beam = space.next_beam(&beam, &mut seen);
        for sum in &beam {
            let z = space.z_score(sum.excess, sum.spread);
            let linear = space.shortest_form(sum);
            let is_simple = linear.terms.iter().all(|&(_, weight)| weight.abs() == 1);
            if z >= LEAST_Z_SCORE && linear.terms.len() <= MOST_TERMS && is_simple {
                // Of two equally tight sums, the shorter removes candidates sooner.
                found.push((z * z / linear.terms.len() as f32, linear));
            }
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.truncate(MOST_KEPT);
    found.into_iter().map(|(_, linear)| linear).collect()
}

/// A sum, in the form that makes it quick to add and to score.
#[derive(Clone)]
struct Sum {
    /// w(c) for each cell, and W(b) for each box.
    weights: Vec<i32>,
    box_weights: Vec<i32>,
    /// Twice the total less twice the mean. The doubling makes it a whole number.
    excess: i64,
    /// The variance without its constant factor: n · ∑ w(c)² − ∑ W(b)².
    spread: i32,
}

/// Where the search takes place.
struct Space {
    side: usize,
    /// The box of each cell. In a jigsaw that is its region, and with neither it is its row.
    box_of: Vec<usize>,
    moves: Vec<Sum>,
}

impl Space {
    fn of(rules: &Rules) -> Option<Self> {
        let side = rules.side();
        let mut stated = Vec::new();
        for primitive in rules.primitives() {
            if let Predicate::Linear(linear) = &primitive.predicate
                && linear.terms.iter().all(|&(_, weight)| weight.abs() == 1)
            {
                stated.push(linear.clone());
            }
        }
        let [rows, _, blocks] = rules.tilings();
        // The units after the boxes are the extra ones, such as diagonals.
        for unit in &rules.units()[blocks.end..] {
            let terms = unit.cells.iter().map(|&cell| (cell, 1));
            stated.push(Linear::new(terms, (side * (side + 1) / 2) as i64));
        }
        if side > LARGEST_SIDE || stated.len() > MOST_STATED || !has_a_loose_sum(rules) {
            return None;
        }

        let boxes = if blocks.len() == side { blocks } else { rows };
        let mut space = Self {
            side,
            box_of: vec![0; side * side],
            moves: Vec::new(),
        };
        for (index, unit) in rules.units()[boxes].iter().enumerate() {
            for cell in &unit.cells {
                space.box_of[cell.index(side)] = index;
            }
        }
        // No cells can make a larger total, and adding absurd ones could overflow.
        let largest_total = side.pow(3) as i64;
        for linear in stated
            .iter()
            .filter(|linear| linear.total.abs() <= largest_total)
        {
            let negated = linear.terms.iter().map(|&(cell, weight)| (cell, -weight));
            let negated = Linear::new(negated, -linear.total);
            space.moves.push(space.sum_of(linear));
            space.moves.push(space.sum_of(&negated));
        }
        Some(space)
    }

    fn sum_of(&self, linear: &Linear) -> Sum {
        let mut sum = Sum {
            weights: vec![0; self.side * self.side],
            box_weights: vec![0; self.side],
            excess: 2 * linear.total,
            spread: 0,
        };
        for &(cell, weight) in &linear.terms {
            let index = cell.index(self.side);
            sum.weights[index] = weight as i32;
            sum.box_weights[self.box_of[index]] += weight as i32;
            sum.excess -= (self.side as i64 + 1) * weight;
        }
        sum.spread = self.covariance(&sum, &sum);
        sum
    }

    /// How two sums vary together, in the units of [`Sum::spread`].
    fn covariance(&self, a: &Sum, b: &Sum) -> i32 {
        self.side as i32 * dot(&a.weights, &b.weights) - dot(&a.box_weights, &b.box_weights)
    }

    /// The variance of a + b is those of a and of b, and twice their covariance.
    fn spread_of_both(&self, a: &Sum, b: &Sum) -> i32 {
        a.spread + b.spread + 2 * self.covariance(a, b)
    }

    fn z_score(&self, excess: i64, spread: i32) -> f32 {
        let variance = (self.side + 1) as f32 / 12.0 * spread as f32;
        excess as f32 / 2.0 / variance.sqrt()
    }

    /// `seen` has the weights of the sums of all earlier beams, so that none comes twice.
    fn next_beam(&self, beam: &[Sum], seen: &mut HashSet<Vec<i32>>) -> Vec<Sum> {
        let mut candidates = Vec::new();
        for sum in beam {
            for step in &self.moves {
                let excess = sum.excess + step.excess;
                let spread = self.spread_of_both(sum, step);
                // A sum and its negation say the same, so only the one with a high total is taken.
                if excess > 0 && spread > 0 {
                    // A long sum has a large spread, so this favours the shorter of two tight ones.
                    let promise = self.z_score(excess, spread).powi(2) / (spread as f32).sqrt();
                    candidates.push((promise, sum, step));
                }
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut next = Vec::new();
        for (_, sum, step) in candidates {
            let weights = added(&sum.weights, &step.weights);
            if weights.iter().all(|weight| weight.abs() <= 1) && seen.insert(weights.clone()) {
                next.push(Sum {
                    weights,
                    box_weights: added(&sum.box_weights, &step.box_weights),
                    excess: sum.excess + step.excess,
                    spread: self.spread_of_both(sum, step),
                });
                if next.len() == BEAM_WIDTH {
                    break;
                }
            }
        }
        next
    }

    /// Subtracts each box that the sum mostly fills, and adds each that it mostly subtracts. A whole box
    /// has a known total and no variance, so the excess stays the same.
    fn shortest_form(&self, sum: &Sum) -> Linear {
        let side = self.side as i32;
        let mut terms = Vec::new();
        let mut doubled_total = sum.excess;
        for (index, cell) in Cell::all(self.side).enumerate() {
            let of_its_box = sum.box_weights[self.box_of[index]];
            // This is W(b) / n, rounded to the nearest whole number.
            let rounded_mean = (2 * of_its_box + side).div_euclid(2 * side);
            let weight = i64::from(sum.weights[index] - rounded_mean);
            if weight != 0 {
                terms.push((cell, weight));
                doubled_total += i64::from(side + 1) * weight;
            }
        }
        Linear::new(terms, doubled_total / 2)
    }
}

fn dot(a: &[i32], b: &[i32]) -> i32 {
    let mut total = 0;
    for position in 0..a.len().min(b.len()) {
        total += a[position] * b[position];
    }
    total
}

fn added(a: &[i32], b: &[i32]) -> Vec<i32> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{ConstraintKind, Grid, Shape, Variant};
    use crate::testing::puzzle;

    fn total_in(grid: &Grid, linear: &Linear) -> i64 {
        let amounts = linear.terms.iter();
        amounts
            .map(|&(cell, weight)| weight * grid.get(cell).unwrap().value())
            .sum()
    }

    /// The rules, with a little killer on each diagonal that runs down to the right or to the left.
    fn with_little_killers(plain: &Rules, solution: &Grid) -> Rules {
        let side = plain.side();
        let mut builder = plain.to_builder();
        for offset in 0..2 * side - 1 {
            for is_rising in [false, true] {
                let is_on_it = |cell: &Cell| match is_rising {
                    true => cell.row() + cell.column() == offset,
                    false => cell.row() + side - 1 - cell.column() == offset,
                };
                let cells = Vec::from_iter(Cell::all(side).filter(is_on_it));
                let linear = Linear::new(cells.iter().map(|&cell| (cell, 1)), 0);
                if cells.len() > 2 {
                    let sum = total_in(solution, &linear) as u32;
                    builder = builder.constraint(ConstraintKind::LittleKiller { sum }, cells);
                }
            }
        }
        builder.build().unwrap()
    }

    #[test]
    fn the_example_has_its_z_scores_and_its_shortest_form() {
        let plain = Rules::classic();
        let rules = with_little_killers(&plain, &puzzle(&plain, 0, 100, 0).1);
        let space = Space::of(&rules).unwrap();
        let in_box_1 = |rows: std::ops::Range<usize>, total| {
            let is_in = |cell: &Cell| rows.contains(&cell.row()) && cell.column() < 3;
            Linear::new(Cell::all(9).filter(is_in).map(|cell| (cell, 1)), total)
        };
        let [first, second, both] = [(0..1, 21), (1..2, 17), (0..2, 38)]
            .map(|(rows, total)| space.sum_of(&in_box_1(rows, total)));
        let scores = [&first, &second, &both].map(|sum| space.z_score(sum.excess, sum.spread));
        assert_eq!(format!("{scores:.2?}"), "[1.55, 0.52, 2.07]");
        assert_eq!(space.spread_of_both(&first, &second), both.spread);

        let shortest = space.shortest_form(&both);
        let negated = shortest.terms.iter().map(|&(cell, weight)| (cell, -weight));
        assert_eq!(Linear::new(negated, -shortest.total), in_box_1(2..3, 7));
    }

    #[test]
    fn every_tight_sum_is_true_of_a_solution() {
        let shape = |side| Shape::new(side).unwrap();
        let diagonal = Rules::builder(shape(9)).variant(Variant::Diagonal);
        let all_rules = [4, 6, 7, 9, 12].map(|side| Rules::new(shape(side)));
        let mut found = 0;
        for plain in all_rules.iter().chain([&diagonal.build().unwrap()]) {
            for seed in 0..4 {
                let (_, solution) = puzzle(plain, seed, 100, 0);
                for linear in tight_sums(&with_little_killers(plain, &solution)) {
                    assert_eq!(total_in(&solution, &linear), linear.total);
                    found += 1;
                }
            }
        }
        assert!(found > 100, "only {found} were found");
    }
}
