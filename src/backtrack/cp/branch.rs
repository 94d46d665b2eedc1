//! What to guess: where the candidates are few and the failures have been many.
//!
//! Each failure has one share of weight, which is split among the cells that were filled on the way from
//! the last guess to the contradiction. Later failures weigh a little more. The next guess is in the cell
//! with the most weight for each candidate.
//!
//! It is *dom/wdeg* (Boussemart, Hemery, Lecoutre and Saïs, "Boosting Systematic Search by Weighting
//! Constraints", 2004), with the blame laid as in Michel and Van Hentenryck's activity-based search (2012).
//! On hard variants, blaming the rule that failed took a quarter more guesses, and blaming the guessed cell
//! several times as many. Splitting the share matters: it makes a quick failure count for more.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::mask::Mask;
use super::network::Network;
use super::options::CpOptions;
use super::store::{CellId, Mark, Store};
use crate::backtrack::candidates::Cause;

/// What each rule beyond "all different" weighs at the start, in failures.
const FIRST_WEIGHT: f32 = 4.0;
const GROWTH: f32 = 1.002;

pub struct Brancher {
    options: CpOptions,
    weights: Vec<f32>,
    gain: f32,
    /// By a number of candidates, one over it; 0 for a filled cell.
    shares: Vec<f32>,
    random: Option<ChaCha8Rng>,
}

impl Brancher {
    pub fn new<M: Mask>(network: &Network<M>, side: usize, options: CpOptions) -> Self {
        let mut weights = vec![1.0; side * side];
        for posted in network.propagators.iter().filter(|posted| {
            options.weights && matches!(posted.cause, Cause::Sum | Cause::Stated(_))
        }) {
            posted
                .cells
                .iter()
                .for_each(|cell| weights[cell.index()] += FIRST_WEIGHT / posted.cells.len() as f32);
        }
        let mut random = options.seed.map(ChaCha8Rng::seed_from_u64);
        if let Some(random) = &mut random {
            weights
                .iter_mut()
                .for_each(|weight| *weight *= random.random_range(0.999..1.0));
        }
        let shares = (0..=side)
            .map(|count| if count > 1 { 1.0 / count as f32 } else { 0.0 })
            .collect();
        Self {
            options,
            weights,
            gain: 1.0,
            shares,
            random,
        }
    }

    /// The changes since `before` have ended in a failure.
    pub fn blame<M: Mask>(&mut self, store: &Store<M>, before: Mark) {
        if !self.options.weights {
            return;
        }
        let filled = || {
            store
                .changes_since(before)
                .iter()
                .map(|change| change.cell)
                .filter(|&cell| store[cell].has_at_most_one())
        };
        let share = self.gain / filled().count().max(1) as f32;
        filled().for_each(|cell| self.weights[cell.index()] += share);
        self.gain *= GROWTH;
        if self.gain > 1e20 {
            self.gain *= 1e-20;
            // A weight of 0 would make its cell look filled.
            self.weights
                .iter_mut()
                .for_each(|weight| *weight = (*weight * 1e-20).max(1e-10));
        }
    }

    /// A cell and a digit, or `None` if the grid is full.
    pub fn choose<M: Mask>(
        &mut self,
        store: &Store<M>,
        units: &[Vec<CellId>],
    ) -> Option<(CellId, usize)> {
        let (mut best, mut most) = (None, 0.0);
        for (index, (digits, weight)) in store.all().iter().zip(&self.weights).enumerate() {
            let score = weight * self.shares[digits.count()];
            if score > most {
                (best, most) = (Some(CellId::new(index)), score);
            }
        }
        let (cell, count) = (best?, store[best?].count());
        if self.options.places
            && count > 2
            && let Some(place) = self.best_place(most, store, units)
        {
            return Some(place);
        }
        let position = self
            .random
            .as_mut()
            .map_or(0, |random| random.random_range(0..count));
        Some((cell, store[cell].digits().nth(position)?))
    }

    /// A digit with two places left in a unit is as good a guess as a cell with two candidates: either
    /// answer fills a cell. This is the best such, if it scores more than `most`.
    fn best_place<M: Mask>(
        &self,
        mut most: f32,
        store: &Store<M>,
        units: &[Vec<CellId>],
    ) -> Option<(CellId, usize)> {
        let (mut best, weight) = (None, |cell: CellId| self.weights[cell.index()]);
        for unit in units {
            if unit.iter().all(|&cell| weight(cell) / 2.0 <= most) {
                continue;
            }
            let (mut once, mut twice, mut thrice) = (M::default(), M::default(), M::default());
            for &cell in unit {
                (once, twice, thrice) = (
                    once | store[cell],
                    twice | (once & store[cell]),
                    thrice | (twice & store[cell]),
                );
            }
            for digit in twice.without(thrice).digits() {
                let mut places = unit.iter().copied().filter(|&cell| store[cell].has(digit));
                let (a, b) = (places.next()?, places.next()?);
                let score = (weight(a) + weight(b)) / 4.0;
                if score > most {
                    (best, most) = (
                        Some((if weight(a) >= weight(b) { a } else { b }, digit)),
                        score,
                    );
                }
            }
        }
        best
    }
}
