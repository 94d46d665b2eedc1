//! Generated puzzles over a range of sizes and fills.

use super::Case;
use crate::generate::{Symmetry, filled, random_source};
use crate::puzzle::Rules;
use crate::solve::SolveError;

/// `count` puzzles at each fill. A puzzle depends only on the seed, its side, fill and number, so a
/// wider sweep contains a narrower one.
pub fn sweep(rules: &Rules, fills: &[f64], count: u32, seed: u64) -> Result<Vec<Case>, SolveError> {
    let side = rules.side();
    let case = |(fill, number): (f64, u32)| {
        let stream = (side as u64) << 56 | ((fill * 1000.0) as u64) << 32 | u64::from(number);
        Ok(Case {
            set: format!("{side}×{side} sweep"),
            name: format!("{side}×{side} at {fill}% #{number}"),
            puzzle: filled(rules, fill, Symmetry::None, &mut random_source(seed, stream))?,
            fill: Some(fill),
        })
    };
    fills.iter().flat_map(|&fill| (1..=count).map(move |number| (fill, number))).map(case).collect()
}
