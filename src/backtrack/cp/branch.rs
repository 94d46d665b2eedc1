//! What to guess: a cell whose values are few, and whose failures have been many.
//!
//! A cell's *domain* is the set of values that it may still take. The cell is *filled* if one is
//! left, and *open* if more are. A *failure* is a contradiction, such as a cell with no value left.
//! Guessing where failures have been common exposes a dead end early, before much is built on it.
//!
//! Each cell has a *weight*. Each failure adds one *share* of weight, which is split among the
//! cells that were filled on the way from the last guess to the failure. So a quick failure counts
//! for more in each of its cells. Later failures have slightly larger shares. A cell's *score* is
//! its weight divided by the size of its domain. The next guess is the lowest value of the open
//! cell that scores most.
//!
//! For example, a cell of weight 6 with three values scores 2, and beats one of weight 3 with two
//! values, which scores 1.5. While all weights are equal, the cell with the fewest values wins.
//!
//! Three options change the choice:
//!
//! - Without `weights`, the weights stay equal.
//! - With `places`, the guess may instead be a value that has only two *places*, or cells that can
//!   take it, in some *unit* (a row, column or box).
//! - With a `seed`, ties between cells are broken at random, and the cell's value is random too.
//!
//! The heuristic is *dom/wdeg*, "domain over weighted degree" (Boussemart, Hemery, Lecoutre and
//! Saïs, "Boosting Systematic Search by Weighting Constraints", 2004). Weighting the cells that
//! changed is from Michel and Van Hentenryck's activity-based search (2012).

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::cell_id::CellId;
use super::domain::Domain;
use super::options::CpOptions;
use super::store::{Mark, Store};
use crate::puzzle::Rules;

/// Each constraint beyond "all different", such as a cage's sum, starts as if its cells had shared
/// this many failures.
const CONSTRAINT_WEIGHT: f32 = 4.0;
/// Each failure's share is this many times the last one's, so that old failures fade.
const GROWTH: f32 = 1.002;
/// Once the share passes this, it and all the weights are scaled down, lest an `f32` overflow.
const LARGEST_SHARE: f32 = 1e20;
const SCALE_DOWN: f32 = 1e-20;
/// Scaling stops at this weight, because an open cell of weight 0 would score like a filled one.
const SMALLEST_WEIGHT: f32 = 1e-10;
/// A seed scales each first weight by a factor in this range, which is just enough to break ties.
const JITTER: std::ops::Range<f32> = 0.999..1.0;

/// A value to try in an open cell.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: CellId,
    pub value: usize,
}

#[derive(Clone)]
pub struct Brancher {
    options: CpOptions,
    units: Vec<Vec<CellId>>,
    /// The weight of each cell.
    weights: Vec<f32>,
    /// The weight that the next failure adds.
    share: f32,
    /// For each size of domain, 1 / size. It is 0 for size 1, so that a filled cell scores nothing.
    reciprocals: Vec<f32>,
    random: Option<Xoshiro256PlusPlus>,
}

impl Brancher {
    /// `constraint_scopes` has the *scope*, or list of cells, of each constraint beyond "all
    /// different".
    pub fn new(rules: &Rules, constraint_scopes: &[&[CellId]], options: CpOptions) -> Self {
        let side = rules.side();
        let mut weights = vec![1.0; side * side];
        if options.weights {
            for &scope in constraint_scopes {
                for cell in scope {
                    weights[cell.index()] += CONSTRAINT_WEIGHT / scope.len() as f32;
                }
            }
        }
        let mut random = options.seed.map(Xoshiro256PlusPlus::seed_from_u64);
        if let Some(random) = &mut random {
            for weight in &mut weights {
                *weight *= random.random_range(JITTER);
            }
        }
        let units = rules.units().iter();
        let reciprocal = |size| if size > 1 { 1.0 / size as f32 } else { 0.0 };
        Self {
            options,
            units: units.map(|unit| CellId::list(&unit.cells, side)).collect(),
            weights,
            share: 1.0,
            reciprocals: (0..=side).map(reciprocal).collect(),
            random,
        }
    }

    /// Adds weight after a failure. The store has recorded each change to a domain since the moment
    /// `before`. The share is split equally among the changes to cells that are now filled, so a
    /// cell that changed twice gets two parts.
    pub fn blame<D: Domain>(&mut self, store: &Store<D>, before: Mark) {
        if !self.options.weights {
            return;
        }
        let changed = store.changes_since(before).iter().map(|change| change.cell);
        let blamed = changed.filter(|&cell| store.is_filled(cell));
        let part = self.share / blamed.clone().count().max(1) as f32;
        for cell in blamed {
            self.weights[cell.index()] += part;
        }
        self.grow_share();
    }

    fn grow_share(&mut self) {
        self.share *= GROWTH;
        if self.share > LARGEST_SHARE {
            self.share *= SCALE_DOWN;
            for weight in &mut self.weights {
                *weight = (*weight * SCALE_DOWN).max(SMALLEST_WEIGHT);
            }
        }
    }

    /// Returns the next guess, or `None` if every cell is filled.
    pub fn choose<D: Domain>(&mut self, store: &Store<D>) -> Option<Guess> {
        let mut best_cell = None;
        let mut best_score = 0.0;
        for (index, (domain, weight)) in store.domains().iter().zip(&self.weights).enumerate() {
            let score = weight * self.reciprocals[domain.size()];
            if score > best_score {
                best_cell = Some(CellId::new(index));
                best_score = score;
            }
        }
        let cell = best_cell?;
        let size = store[cell].size();
        if self.options.places
            && size > 2
            && let Some(guess) = self.choose_between_two_places(best_score, store)
        {
            return Some(guess);
        }
        let position = match &mut self.random {
            Some(random) => random.random_range(0..size),
            None => 0,
        };
        let value = store[cell].values().nth(position)?;
        Some(Guess { cell, value })
    }

    /// A value with two places left in a unit is as good a guess as a cell with two values: if it
    /// is not in one place, it is in the other. So it scores the mean weight of its places, divided
    /// by two. Returns the best such value, in its heavier place, or `None` if none scores more
    /// than `best_score`.
    fn choose_between_two_places<D: Domain>(
        &self,
        mut best_score: f32,
        store: &Store<D>,
    ) -> Option<Guess> {
        let weight = |cell: CellId| self.weights[cell.index()];
        let mut best = None;
        for unit in &self.units {
            let is_too_light = unit.iter().all(|&cell| weight(cell) / 2.0 <= best_score);
            if is_too_light {
                continue;
            }
            for value in values_with_two_places(unit, store).values() {
                let mut places = unit.iter().copied().filter(|&cell| store[cell].has(value));
                let a = places.next()?;
                let b = places.next()?;
                let score = (weight(a) + weight(b)) / 4.0;
                if score > best_score {
                    let cell = if weight(a) >= weight(b) { a } else { b };
                    best = Some(Guess { cell, value });
                    best_score = score;
                }
            }
        }
        best
    }
}

/// Counts up to three for all values at once: `twice` has those seen at least twice, and so on.
fn values_with_two_places<D: Domain>(unit: &[CellId], store: &Store<D>) -> D {
    let mut once = D::EMPTY;
    let mut twice = D::EMPTY;
    let mut thrice = D::EMPTY;
    for &cell in unit {
        thrice = thrice | (twice & store[cell]);
        twice = twice | (once & store[cell]);
        once = once | store[cell];
    }
    twice.without(thrice)
}
