//! Which variable to decide on: VSIDS, as in MiniSat.
//!
//! Each variable of a conflict gains *activity*, and each gain is a little larger than the last, so that
//! recent conflicts count for most. The free variable with the most is next. A heap keeps it at hand.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::trail::Trail;
use crate::sat::cnf::Var;

/// How much larger each gain is than the last: at first, and in the end. A short memory finds an easy model
/// soonest, and a long one does better in a long search. It is half the first after `SETTLING` conflicts.
const GROWTH: [f32; 2] = [0.05, 0.003];
const SETTLING: f32 = 1000.0;
const ABSENT: u32 = u32::MAX;

pub struct Activity {
    scores: Vec<f32>,
    /// What a variable's gains are multiplied by.
    priors: Vec<f32>,
    gain: f32,
    conflicts: f32,
    /// Each variable has at least the score of the two at twice its position, plus 1 and 2. All the free
    /// ones are here, and some others that have not been noticed yet.
    heap: Vec<Var>,
    positions: Vec<u32>,
}

impl Activity {
    pub fn new(priors: Vec<f32>, seed: Option<u64>) -> Self {
        let (mut scores, count) = (priors.clone(), priors.len());
        if let Some(mut random) = seed.map(ChaCha8Rng::seed_from_u64) {
            scores
                .iter_mut()
                .for_each(|score| *score *= random.random_range(0.9..1.0));
        }
        let mut activity = Self {
            scores,
            priors,
            gain: 1.0,
            conflicts: 0.0,
            heap: Vec::with_capacity(count),
            positions: vec![ABSENT; count],
        };
        (0..count).for_each(|index| activity.insert(Var::from_index(index)));
        activity
    }

    /// Scales each score as if these had been the priors all along.
    pub fn lean(&mut self, priors: Vec<f32>) {
        let old = std::mem::replace(&mut self.priors, priors);
        self.heap.clear();
        self.positions.fill(ABSENT);
        for (index, old) in old.into_iter().enumerate() {
            self.scores[index] = self.scores[index] / old * self.priors[index];
            self.insert(Var::from_index(index));
        }
    }

    pub fn grow(&mut self, var_count: usize) {
        for index in self.scores.len()..var_count {
            self.scores.push(0.0);
            self.priors.push(1.0);
            self.positions.push(ABSENT);
            self.insert(Var::from_index(index));
        }
    }

    pub fn bump(&mut self, vars: &[Var]) {
        for &var in vars {
            self.scores[var.index()] += self.gain * self.priors[var.index()];
            if self.positions[var.index()] != ABSENT {
                self.rise(var, self.positions[var.index()] as usize);
            }
        }
        self.conflicts += 1.0;
        self.gain *= 1.0 + (GROWTH[0] * SETTLING / (SETTLING + self.conflicts)).max(GROWTH[1]);
        if self.gain > 1e20 {
            self.gain *= 1e-20;
            self.scores.iter_mut().for_each(|score| *score *= 1e-20);
        }
    }

    /// `None` if no variable is free.
    pub fn most_active(&mut self, trail: &Trail) -> Option<Var> {
        while !trail.is_free(self.heap.first()?.lit(true)) {
            self.pop();
        }
        self.heap.first().copied()
    }

    /// Takes back a variable that is free again.
    #[inline]
    pub fn insert(&mut self, var: Var) {
        if self.positions[var.index()] == ABSENT {
            self.heap.push(var);
            self.rise(var, self.heap.len() - 1);
        }
    }

    fn pop(&mut self) {
        let top = self.heap.swap_remove(0);
        self.positions[top.index()] = ABSENT;
        let Some(&var) = self.heap.first() else {
            return;
        };
        let (score, mut position) = (|var: Var| self.scores[var.index()], 0);
        while let Some(&left) = self.heap.get(2 * position + 1) {
            let child = 2 * position
                + 1
                + usize::from(
                    self.heap
                        .get(2 * position + 2)
                        .is_some_and(|&right| score(right) > score(left)),
                );
            if score(self.heap[child]) <= score(var) {
                break;
            }
            self.heap[position] = self.heap[child];
            self.positions[self.heap[position].index()] = position as u32;
            position = child;
        }
        (self.heap[position], self.positions[var.index()]) = (var, position as u32);
    }

    fn rise(&mut self, var: Var, mut position: usize) {
        while position > 0
            && self.scores[self.heap[(position - 1) / 2].index()] < self.scores[var.index()]
        {
            self.heap[position] = self.heap[(position - 1) / 2];
            self.positions[self.heap[position].index()] = position as u32;
            position = (position - 1) / 2;
        }
        (self.heap[position], self.positions[var.index()]) = (var, position as u32);
    }
}
