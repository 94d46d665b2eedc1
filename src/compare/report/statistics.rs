//! The few statistics that a report uses: averages, and how far they can be trusted.
//!
//! Of the times 1, 2, 4 and 9, the *mean* is 16 / 4 = 4, and the *median*, or middle value, is 3.
//! The 95% *quantile* is the smallest time that at least 95% of them do not exceed, which is 9.
//!
//! The *geometric mean* of n numbers is the nth root of their product. It is the right average for
//! ratios: twice as fast on one puzzle and half as fast on another gives √(2 × ½) = 1, a tie, where
//! the mean would give 1.25. It equals e to the mean of the logarithms; see [`Estimate::exp`].
//!
//! Other puzzles of the same kind would have given another average. The *bootstrap* (Efron, 1979)
//! estimates how different it might be, from the puzzles at hand. It draws as many puzzles as there
//! are *with replacement*, so that some come twice and some not at all, and averages those:
//!
//! ```text
//! the five times   1 2 3 4 10   mean 4.0
//! one resample     1 1 3 4 4    mean 2.6
//! another          2 3 3 10 10  mean 5.6
//! ```
//!
//! After 2,000 such *resamples*, the middle 95% of their averages are the *95% interval*.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::base::wording::ratio;

/// The smallest value that at least this share of the values do not exceed. A share of 0 gives the
/// least value, and 1 the greatest.
pub fn quantile(values: &[f64], share: f64) -> Option<f64> {
    if values.is_empty() {
        return None;
    }
    let rank = (share * values.len() as f64).ceil() as usize;
    Some(sorted(values)[rank.clamp(1, values.len()) - 1])
}

/// The middle value. Of an even number of values, it is half way between the two in the middle.
pub fn median(values: &[f64]) -> Option<f64> {
    let last = values.len().checked_sub(1)?;
    let values = sorted(values);
    Some((values[last / 2] + values[last.div_ceil(2)]) / 2.0)
}

pub fn mean(values: &[f64]) -> Option<f64> {
    if values.is_empty() {
        return None;
    }
    Some(values.iter().sum::<f64>() / values.len() as f64)
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values = values.to_vec();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// Two totals, of which a *figure*, a number in the report, is the quotient.
///
/// Every figure with an interval has this form. For a mean time, they are the total time and the
/// number of runs. For how much faster one solver is than another, they are the two total times.
#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub numerator: f64,
    pub denominator: f64,
}

impl Totals {
    /// What one value adds to a mean.
    pub fn of_one(value: f64) -> Self {
        Self {
            numerator: value,
            denominator: 1.0,
        }
    }

    pub fn add(&mut self, other: Self) {
        self.numerator += other.numerator;
        self.denominator += other.denominator;
    }

    fn quotient(self) -> f64 {
        self.numerator / self.denominator
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

/// A figure, and how far other puzzles of the same kind might have moved it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// The 95% bootstrap interval. Too few puzzles give none.
    pub interval: Option<Interval>,
}

impl Estimate {
    pub const FEWEST_FOR_INTERVAL: usize = 5;

    /// Estimates the sum of the puzzles' numerators, divided by the sum of their denominators.
    /// Returns `None` if there is no puzzle.
    pub fn of_ratio(puzzles: &[Totals], seed: u64) -> Option<Self> {
        if puzzles.is_empty() {
            return None;
        }
        let piles = deal_into_piles(puzzles);
        let mut whole = Totals::default();
        for &pile in &piles {
            whole.add(pile);
        }
        Some(Self {
            value: whole.quotient(),
            interval: bootstrap(&piles, seed),
        })
    }

    /// Turns a mean of logarithms into the geometric mean.
    pub fn exp(self) -> Self {
        Self {
            value: self.value.exp(),
            interval: self.interval.map(|interval| Interval {
                low: interval.low.exp(),
                high: interval.high.exp(),
            }),
        }
    }

    /// Writes it as in "2.00× (1.50 to 2.70)".
    pub fn as_factor(self) -> String {
        let value = ratio(self.value);
        match self.interval {
            Some(Interval { low, high }) => format!("{value}× ({} to {})", ratio(low), ratio(high)),
            None => format!("{value}×"),
        }
    }
}

/// Deals the puzzles out like cards, and adds up each pile. Up to 500 get a pile each.
///
/// Resampling whole piles is far quicker than resampling a million puzzles, and gives their sum
/// about the same spread. If the puzzles are independent, a pile of k has k times the variance of
/// one puzzle, which makes up for drawing k times fewer.
fn deal_into_piles(puzzles: &[Totals]) -> Vec<Totals> {
    const MOST_PILES: usize = 500;
    let mut piles = vec![Totals::default(); puzzles.len().min(MOST_PILES)];
    for (index, &puzzle) in puzzles.iter().enumerate() {
        piles[index % MOST_PILES].add(puzzle);
    }
    piles
}

/// The middle 95% of the resamples' quotients, unless the piles are too few.
fn bootstrap(piles: &[Totals], seed: u64) -> Option<Interval> {
    const RESAMPLES: usize = 2000;
    if piles.len() < Estimate::FEWEST_FOR_INTERVAL {
        return None;
    }
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut quotients = Vec::new();
    for _ in 0..RESAMPLES {
        let mut resample = Totals::default();
        for _ in 0..piles.len() {
            resample.add(piles[random.random_range(0..piles.len())]);
        }
        quotients.push(resample.quotient());
    }
    Some(Interval {
        low: quantile(&quotients, 0.025)?,
        high: quantile(&quotients, 0.975)?,
    })
}
