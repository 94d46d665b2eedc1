//! Generated puzzles over a range of sizes and fills.

use super::cases::{Case, Cases};
use crate::error::Error;
use crate::generate::{Generator, random_source};
use crate::puzzle::Rules;
use crate::search::{Budget, Meter};

/// Random solvable grids, from sparse to full. A report plots them by fill, and by size.
///
/// A puzzle depends only on the seed and its own rules, fill and number, so a wider sweep contains a
/// narrower one.
///
/// ```
/// use sudolab::compare::{Cases, Sweep};
/// use sudolab::{Budget, Rules, Shape};
///
/// let (sweep, mut cases) = (Sweep::default().fills([25.0, 50.0]).count(3), Cases::default());
/// for side in [4, 6] {
///     sweep.add_to(&mut cases, &Rules::new(Shape::new(side)?), &Budget::default())?;
/// }
/// assert_eq!(cases.get(11).unwrap().name, "6×6 at 50% #3");
/// # Ok::<(), sudolab::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sweep {
    fills: Vec<f64>,
    count: u32,
    seed: u64,
    is_even: bool,
}

impl Default for Sweep {
    fn default() -> Self {
        Self { fills: vec![20.0, 30.0, 40.0, 50.0, 60.0, 70.0], count: 10, seed: 1, is_even: false }
    }
}

impl Sweep {
    /// The percentages of cells given: by default 20 to 70, in steps of 10.
    pub fn fills(self, percentages: impl IntoIterator<Item = f64>) -> Self {
        let mut fills = Vec::from_iter(percentages);
        fills.sort_by(f64::total_cmp);
        fills.dedup();
        Self { fills, ..self }
    }

    /// How many puzzles at each fill: by default 10.
    pub fn count(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// Chooses the puzzles. The default is 1.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether the givens are [spread evenly](Generator::even), and not at random.
    pub fn even(self, is_even: bool) -> Self {
        Self { is_even, ..self }
    }

    /// Generates the puzzles for one size, as a set. The budget is for each puzzle.
    pub fn add_to(&self, cases: &mut Cases, rules: &Rules, budget: &Budget) -> Result<(), Error> {
        let (side, even) = (rules.side(), if self.is_even { " even" } else { "" });
        for &fill in &self.fills {
            let generator = Generator::new(rules.clone()).fill(fill).even(self.is_even);
            for number in 1..=self.count {
                let stream = (side as u64) << 56 | ((fill * 1000.0) as u64) << 32 | u64::from(number);
                cases.push(Case {
                    set: format!("{side}×{side}{even} sweep"),
                    name: format!("{side}×{side}{even} at {fill}% #{number}"),
                    puzzle: generator
                        .draw(&mut random_source(self.seed, stream), &mut Meter::start(budget))?
                        .puzzle,
                    fill: Some(fill),
                });
            }
        }
        Ok(())
    }
}
