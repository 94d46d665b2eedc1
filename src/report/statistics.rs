//! The few statistics that a report uses.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// The smallest value that at least this share of the values do not exceed: always one of them.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let rank = ((share * values.len() as f64).ceil() as usize).clamp(1, values.len().max(1));
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(rank - 1, f64::total_cmp).1)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(values, 0.5)
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0_u64), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / count as f64)
}

/// A geometric mean of ratios.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedUp {
    pub factor: f64,
    /// The 95% bootstrap interval. Too few puzzles give none.
    pub interval: Option<(f64, f64)>,
}

impl SpeedUp {
    const FEWEST_FOR_INTERVAL: usize = 5;

    /// Takes the logarithm of the ratio on each puzzle. The interval is the middle 95% of the means
    /// of samples drawn from those with replacement.
    pub fn of(logarithms: &[f64], seed: u64) -> Option<Self> {
        let factor = mean(logarithms.iter().copied())?.exp();
        let (count, mut random) = (logarithms.len(), ChaCha8Rng::seed_from_u64(seed));
        let samples =
            if count < Self::FEWEST_FOR_INTERVAL { 0 } else { (10_000_000 / count).clamp(200, 2_000) };
        let means: Vec<f64> = (0..samples)
            .filter_map(|_| mean((0..count).map(|_| logarithms[random.random_range(0..count)])))
            .collect();
        let bound = |share| quantile(means.iter().copied(), share).map(f64::exp);
        Some(Self { factor, interval: bound(0.025).zip(bound(0.975)) })
    }

    pub fn inverse(self) -> Self {
        Self {
            factor: self.factor.recip(),
            interval: self.interval.map(|(low, high)| (high.recip(), low.recip())),
        }
    }
}
