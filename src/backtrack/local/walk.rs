//! The walk itself: which hole to fill, and with what.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use super::slots::{Placement, Slot, Slots};
use crate::backtrack::candidates::{Reason, Step};
use crate::base::search::{GaveUp, Meter, Observer};
use crate::puzzle::{Cell, Digit};

/// What it is worth to fill a slot that has one taker.
const HOLE_WORTH: i32 = 1 << 15;
/// How much less, for each eighth of a doubling of its takers.
const DISCOUNT: i32 = 100;
/// Gains are blurred by up to this much: far less than a hole, but more than most discounts.
const NOISE: usize = 1 << 12;
/// How many holes a step looks at, on average, in sixteenths.
const GREED: RangeInclusive<usize> = 21..=34;
/// How long each level of greed lasts, in steps for each placement.
const STAGE: u64 = 32;

/// The worth is copied here, so that pricing an eviction takes one load.
#[derive(Clone, Copy, PartialEq)]
struct Owner {
    placement: Placement,
    worth: i32,
}

const NOBODY: Owner = Owner {
    placement: Placement::MAX,
    worth: 0,
};

pub struct Walk {
    slots: Slots,
    /// By placement.
    worths: Vec<i32>,
    /// By slot.
    owners: Vec<Owner>,
    holes: Vec<Slot>,
    /// Where each hole is among those.
    hole_positions: Vec<u32>,
    /// By placement: the last step at which it may not be made.
    tabu_until: Vec<u64>,
    steps: u64,
    greed: usize,
    stage_end: u64,
    random: Random,
}

impl Walk {
    pub fn new(slots: Slots, seed: u64) -> Self {
        let (holes, mut hole_positions) = (
            Vec::from_iter(slots.required()),
            vec![0; slots.is_required.len()],
        );
        let mut worths = vec![0; slots.placements.len()];
        for (position, &hole) in (0..).zip(&holes) {
            hole_positions[hole as usize] = position;
            // The fewest evictions always win, but ties favour the slots that are the hardest to fill again.
            // The eighth power gives a logarithm in eighths, which is the same on every machine.
            let eighths = (slots.takers(hole).len() as u128).pow(8).ilog2() as i32;
            slots
                .takers(hole)
                .iter()
                .for_each(|&taker| worths[taker as usize] += HOLE_WORTH - DISCOUNT * eighths);
        }
        let (owners, tabu_until) = (vec![NOBODY; hole_positions.len()], vec![0; worths.len()]);
        Self {
            slots,
            worths,
            owners,
            holes,
            hole_positions,
            tabu_until,
            steps: 0,
            greed: 0,
            stage_end: 0,
            random: Random(seed),
        }
    }

    /// Goes on until there is no hole.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), GaveUp> {
        // Given a constant, the compiler unrolls the loops over the four slots of ordinary Sudoku.
        match self.slots.width {
            4 => self.run_with(4, meter, observer),
            width => self.run_with(width, meter, observer),
        }
    }

    #[inline(always)]
    fn run_with(
        &mut self,
        width: usize,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), GaveUp> {
        while !self.holes.is_empty() {
            observer.check()?;
            meter.step()?;
            self.steps += 1;
            if let Some(placement) = self.choose(width) {
                self.place(placement, width, observer);
            }
        }
        Ok(())
    }

    pub fn size(&self) -> u64 {
        self.worths.len() as u64
    }

    /// The digits that stand.
    pub fn placed(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.owners
            .iter()
            .filter_map(|owner| self.slots.placements.get(owner.placement as usize).copied())
    }

    /// One, two or three. Roomy grids fall soonest to greed, and tight ones need to be shaken, so the
    /// average sweeps from one end of its range to the other, again and again.
    fn holes_to_look_at(&mut self) -> usize {
        if self.steps >= self.stage_end {
            self.stage_end = self.steps + STAGE * self.size();
            self.greed = if self.greed > *GREED.start() {
                self.greed - 1
            } else {
                *GREED.end()
            };
        }
        (self.greed + self.random.below(16)) / 16
    }

    /// The placement that gains most, of those that fill one of a few holes and are not tabu.
    #[inline(always)]
    fn choose(&mut self, width: usize) -> Option<Placement> {
        let mut best = i64::MIN;
        for _ in 0..self.holes_to_look_at() {
            for &placement in self
                .slots
                .takers(self.holes[self.random.below(self.holes.len())])
            {
                let taken = &self.slots.taken[placement as usize * width..][..width];
                let mut gain = self.worths[placement as usize] + self.random.below(NOISE) as i32;
                // A rival that has several of these slots is evicted, and paid for, only once.
                for (position, &slot) in taken.iter().enumerate() {
                    let owner = self.owners[slot as usize];
                    let has_it = |seen, &earlier: &Slot| {
                        seen | (self.owners[earlier as usize].placement == owner.placement)
                    };
                    gain -= select_unpredictable(
                        taken[..position].iter().fold(false, has_it),
                        0,
                        owner.worth,
                    );
                }
                // With the gain above the placement in one number, taking the best needs no branch.
                let ranked = i64::from(gain) << 32 | i64::from(placement);
                best = best.max(select_unpredictable(
                    self.tabu_until[placement as usize] < self.steps,
                    ranked,
                    i64::MIN,
                ));
            }
        }
        (best != i64::MIN).then_some(best as Placement)
    }

    /// Gives a placement all its slots.
    #[inline(always)]
    fn place(&mut self, placement: Placement, width: usize, observer: &mut impl Observer<Step>) {
        for position in 0..width {
            let slot = self.slots.taken[placement as usize * width + position] as usize;
            let rival = self.owners[slot].placement;
            if rival == placement {
                continue;
            } else if rival != NOBODY.placement {
                observer.see(|| Step::Evict(self.slots.placements[rival as usize].0));
                self.evict(rival, width);
            }
            self.owners[slot] = Owner {
                placement,
                worth: self.worths[placement as usize],
            };
            if self.slots.is_required[slot] {
                let position = self.hole_positions[slot];
                self.hole_positions[self.holes[self.holes.len() - 1] as usize] = position;
                self.holes.swap_remove(position as usize);
            }
        }
        observer.see(|| {
            let (cell, digit) = self.slots.placements[placement as usize];
            Step::Place(cell, digit, Reason::Move)
        });
    }

    /// It may not come back at the next step. A longer ban only adds holes, as a step that makes things
    /// worse is usually best undone soon.
    #[inline(always)]
    fn evict(&mut self, placement: Placement, width: usize) {
        self.tabu_until[placement as usize] = self.steps + 1;
        for &slot in &self.slots.taken[placement as usize * width..][..width] {
            if std::mem::replace(&mut self.owners[slot as usize], NOBODY) != NOBODY
                && self.slots.is_required[slot as usize]
            {
                self.hole_positions[slot as usize] = self.holes.len() as u32;
                self.holes.push(slot);
            }
        }
    }
}

/// Knuth's linear congruential generator, of which only the high bits are used. A step draws dozens of
/// numbers, and this takes one multiplication for each.
struct Random(u64);

impl Random {
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }
}
