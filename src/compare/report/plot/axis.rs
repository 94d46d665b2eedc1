//! An axis: its range, its ticks, and where a value lies on it.

use crate::base::wording::{duration, thousands};

pub struct Axis {
    pub label: String,
    is_logarithmic: bool,
    low: f64,
    high: f64,
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// Whole decades round these times.
    pub fn time(label: &str, times: impl Iterator<Item = f64>) -> Self {
        let (low, high) = times.fold((f64::MAX, f64::MIN), |(low, high), time| {
            (low.min(time.log10()), high.max(time.log10()))
        });
        let (low, high) = if low <= high {
            (low.floor().max(-9.0), high.min(12.0) + 0.2)
        } else {
            (-3.0, 0.0)
        };
        let high = high.max(low + 1.0);
        let tick = |power: i32| {
            (
                10_f64.powi(power),
                duration(10_f64.powi(power))
                    .replace(".00 ", " ")
                    .replace(".0 ", " ")
                    .replace("0.10", "0.1"),
            )
        };
        let powers = (low as i32..=high.floor() as i32).step_by(1 + (high - low) as usize / 8);
        Self {
            label: label.into(),
            is_logarithmic: true,
            low,
            high,
            ticks: powers.map(tick).collect(),
        }
    }

    /// From 0, with round ticks.
    pub fn count(label: &str, most: f64) -> Self {
        let rough = (most / 5.0).max(1.0);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0, 10.0]
            .map(|factor| factor * power)
            .into_iter()
            .find(|&step| step >= rough)
            .unwrap_or(rough);
        let ticks = (0..=(most / step) as u32)
            .map(|i| f64::from(i) * step)
            .map(|value| (value, thousands(value)));
        Self {
            label: label.into(),
            is_logarithmic: false,
            low: 0.0,
            high: most.max(1.0) * 1.02,
            ticks: ticks.collect(),
        }
    }

    /// With a tick at each of these ascending values.
    pub fn at(label: &str, values: &[f64]) -> Self {
        let (low, high) = (values[0], values[values.len() - 1]);
        let margin = ((high - low) * 0.04).max(0.5);
        let ticks = values
            .iter()
            .step_by(values.len().div_ceil(12))
            .map(|&value| (value, value.to_string()))
            .collect();
        Self {
            label: label.into(),
            is_logarithmic: false,
            low: low - margin,
            high: high + margin,
            ticks,
        }
    }

    /// How far along a value lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f64 {
        ((if self.is_logarithmic {
            value.log10()
        } else {
            value
        } - self.low)
            / (self.high - self.low))
            .clamp(0.0, 1.0)
    }
}
