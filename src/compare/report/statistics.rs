//! The few statistics that a report uses.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::base::wording::ratio;

/// The smallest value that at least this share of the values do not exceed: always one of them.
pub fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let rank = ((share * values.len() as f64).ceil() as usize).clamp(1, values.len().max(1));
    (!values.is_empty()).then(|| *values.select_nth_unstable_by(rank - 1, f64::total_cmp).1)
}

/// Of an even number of values, half way between the two in the middle.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values = Vec::from_iter(values);
    let last = values.len().checked_sub(1)?;
    mean(
        [last / 2, last.div_ceil(2)]
            .map(|rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1),
    )
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values
        .into_iter()
        .fold((0.0, 0_u64), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / count as f64)
}

/// A figure, and how far other puzzles of the same kind might have moved it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    /// The 95% bootstrap interval. Too few puzzles give none.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    pub const FEWEST_FOR_INTERVAL: usize = 5;
    /// More puzzles than this are dealt into as many piles, which are then drawn whole. That is far quicker,
    /// and gives a sum the same spread.
    const MOST_PILES: usize = 500;
    const SAMPLES: usize = 2000;

    /// The sum of the puzzles' first numbers, over that of their second. The interval is the middle 95% of
    /// the same for samples drawn from the puzzles with replacement.
    pub fn of_ratio(puzzles: impl IntoIterator<Item = [f64; 2]>, seed: u64) -> Option<Self> {
        let mut piles = Vec::new();
        for (index, pair) in puzzles.into_iter().enumerate() {
            match piles.get_mut(index % Self::MOST_PILES) {
                Some(pile) => *pile = sum([*pile, pair]),
                None => piles.push(pair),
            }
        }
        let (count, mut random) = (piles.len(), ChaCha8Rng::seed_from_u64(seed));
        let ratio = |[above, below]: [f64; 2]| above / below;
        let samples = if count < Self::FEWEST_FOR_INTERVAL {
            0
        } else {
            Self::SAMPLES
        };
        let ratios = Vec::from_iter((0..samples).map(|_| {
            ratio(sum((0..count).map(|_| piles[random.random_range(0..count)])))
        }));
        let bound = |share| quantile(ratios.iter().copied(), share);
        (count > 0).then(|| Self {
            value: ratio(sum(piles)),
            interval: bound(0.025).zip(bound(0.975)),
        })
    }

    pub fn exp(self) -> Self {
        Self {
            value: self.value.exp(),
            interval: self.interval.map(|(low, high)| (low.exp(), high.exp())),
        }
    }

    /// As a ratio: "2.00× (1.50 to 2.70)".
    pub fn times(self) -> String {
        let interval = self
            .interval
            .map(|(low, high)| format!(" ({} to {})", ratio(low), ratio(high)));
        format!("{}×{}", ratio(self.value), interval.unwrap_or_default())
    }
}

pub fn sum(pairs: impl IntoIterator<Item = [f64; 2]>) -> [f64; 2] {
    pairs.into_iter().fold([0.0; 2], |total, pair| {
        [total[0] + pair[0], total[1] + pair[1]]
    })
}
