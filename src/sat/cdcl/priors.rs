//! From the marginals of belief propagation to the *priors* that weight VSIDS.
//!
//! Loopy belief propagation grows too sure of itself. Its result is less an estimate over all
//! models than a bet on one near-solution. This file allows for that in two ways. A prior is the
//! marginal raised to a power below 1, which narrows the gap between likely and unlikely variables.
//! And a long search bets again and again, by running belief propagation from random messages.
//!
//! | run | first messages | α | prior | conflicts until the next run |
//! |---|---|---|---|---|
//! | the first | 1 | 7/8 | marginal^(1/2) | 4,000 |
//! | each later one | random, from 1 to 3 | 13/16 | marginal^(3/4) | 500 |
//!
//! For example, marginals of 0.64 and 0.04 give first priors of 0.8 and 0.2. The second variable
//! then needs about four bumps to match one bump of the first.
//!
//! Every power here is made of square roots. All machines round those alike, which `powf` does not
//! promise, so the search is the same everywhere.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::belief::marginals;
use super::problem::Sets;
use crate::base::search::{Alarm, GaveUp};

const CONFLICTS_AFTER_FIRST_RUN: usize = 4000;
const CONFLICTS_AFTER_LATER_RUN: usize = 500;
/// A run takes longer on a large problem, so the search also gets at least one conflict for every
/// so many variables before the next.
const VARS_PER_CONFLICT: usize = 4;

/// Each variable's prior at the start of the search.
pub fn initial_priors(sets: &Sets, var_count: usize, alarm: &Alarm) -> Result<Vec<f32>, GaveUp> {
    let marginals = marginals(sets, var_count, || 1.0, power_7_8, alarm)?;
    Ok(marginals.into_iter().map(f32::sqrt).collect())
}

/// The later runs of belief propagation, and when they are due.
pub struct PriorRenewal {
    conflicts_since_run: usize,
    conflicts_allowed: usize,
    random: ChaCha8Rng,
}

impl PriorRenewal {
    pub fn new(seed: Option<u64>) -> Self {
        Self {
            conflicts_since_run: 0,
            conflicts_allowed: CONFLICTS_AFTER_FIRST_RUN,
            random: ChaCha8Rng::seed_from_u64(seed.unwrap_or(0)),
        }
    }

    pub fn count_conflict(&mut self) {
        self.conflicts_since_run += 1;
    }

    pub fn is_due(&self, var_count: usize) -> bool {
        self.conflicts_since_run >= self.conflicts_allowed.max(var_count / VARS_PER_CONFLICT)
    }

    /// Runs belief propagation from random messages, and returns each variable's new prior.
    pub fn next_priors(
        &mut self,
        sets: &Sets,
        var_count: usize,
        alarm: &Alarm,
    ) -> Result<Vec<f32>, GaveUp> {
        self.conflicts_since_run = 0;
        self.conflicts_allowed = CONFLICTS_AFTER_LATER_RUN;
        let random_message = || self.random.random_range(1.0..3.0);
        let marginals = marginals(sets, var_count, random_message, power_13_16, alarm)?;
        Ok(marginals.into_iter().map(power_3_4).collect())
    }
}

/// 3/4 = 1/2 + 1/4.
#[inline]
fn power_3_4(x: f32) -> f32 {
    x.sqrt() * x.sqrt().sqrt()
}

/// 7/8 = 1 − 1/8.
#[inline]
fn power_7_8(x: f32) -> f32 {
    x / x.sqrt().sqrt().sqrt()
}

/// 13/16 = 1 − (1/8 + 1/16).
#[inline]
fn power_13_16(x: f32) -> f32 {
    let eighth_root = x.sqrt().sqrt().sqrt();
    x / (eighth_root * eighth_root.sqrt())
}
