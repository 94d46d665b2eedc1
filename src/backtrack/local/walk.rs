//! The walk itself: which hole to fill, and with what.
//!
//! A *placement* puts a digit in a cell. It takes *slots*: its cell, and its digit in each group
//! that has the cell. It *evicts* the placements that own those slots, which are its *rivals*, and
//! they are then *tabu*, or forbidden, for one step. A slot that every solution fills is *required*,
//! and is a *hole* while it has no owner. The grid is solved when there is no hole.
//!
//! Each placement has a *worth*, which is about [`HOLE_WORTH`] for each required slot that it takes.
//! Its *gain* is its own worth, less the worth of each placement that it would evict, plus a little
//! noise. A step picks one to three holes at random. Of the placements that would fill one of them
//! and are not tabu, it makes the one that gains most, even if that is a loss.
//!
//! In ordinary Sudoku a placement takes four required slots. So one that evicts nothing gains four
//! holes' worth, one that evicts one rival gains about nothing, and one that evicts two loses four.

use std::hint::select_unpredictable;

use super::random::Random;
use super::slots::{Placement, Slot, Slots};
use crate::backtrack::candidates::{Reason, Step};
use crate::base::search::{GaveUp, Meter, Observer};
use crate::puzzle::Grid;

/// What it is worth to fill a slot that only one placement can fill.
const HOLE_WORTH: i32 = 1 << 15;
/// A slot is worth this much less for each eighth of a doubling of the placements that can fill it.
const DISCOUNT: i32 = 100;
/// Gains are blurred by up to this much: far less than a hole, but more than most discounts.
const NOISE: usize = 1 << 12;

/// *Greed* is the average number of holes that a step looks at, counted in sixteenths of a hole.
const SIXTEENTHS: usize = 16;
const LEAST_GREED: usize = 21;
const MOST_GREED: usize = 34;
/// Each level of greed lasts this many steps for each placement.
const STAGE_LENGTH: u64 = 32;

/// A placement in ordinary Sudoku takes its cell, and its digit in a row, a column and a box.
const ORDINARY_WIDTH: usize = 4;

/// The placement that has a slot. Its worth is copied here, so that pricing an eviction takes one
/// load from memory.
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
    /// The worth of each placement.
    worths: Vec<i32>,
    /// The owner of each slot.
    owners: Vec<Owner>,
    holes: Holes,
    /// For each placement, the last step at which it may not be made.
    tabu_until: Vec<u64>,
    steps: u64,
    greed: usize,
    /// The step at which the greed next changes.
    stage_end: u64,
    random: Random,
}

impl Walk {
    /// Starts with no placement made, so every required slot is a hole.
    pub fn new(slots: Slots, seed: u64) -> Self {
        let slot_count = slots.is_required.len();
        let mut holes = Holes::none(slot_count);
        let mut worths = vec![0; slots.placements.len()];
        for slot in slots.required() {
            holes.insert(slot);
            let takers = slots.takers(slot);
            let worth = worth_of_slot(takers.len());
            for &taker in takers {
                worths[taker as usize] += worth;
            }
        }
        Self {
            owners: vec![NOBODY; slot_count],
            tabu_until: vec![0; slots.placements.len()],
            slots,
            worths,
            holes,
            steps: 0,
            greed: 0,
            stage_end: 0,
            random: Random::new(seed),
        }
    }

    /// Returns the number of placements.
    pub fn size(&self) -> u64 {
        self.worths.len() as u64
    }

    /// Adds the placements that stand to a grid.
    pub fn write_to(&self, grid: &mut Grid) {
        for &owner in &self.owners {
            if owner != NOBODY {
                let (cell, digit) = self.slots.placements[owner.placement as usize];
                grid.set(cell, Some(digit));
            }
        }
    }

    /// Takes steps until there is no hole.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), GaveUp> {
        // The width is the number of slots that a placement takes. The functions that are handed it
        // are inlined, so where it is a constant, the compiler unrolls their loops.
        match self.slots.width {
            ORDINARY_WIDTH => self.run_with(ORDINARY_WIDTH, meter, observer),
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
        while !self.holes.list.is_empty() {
            observer.check()?;
            meter.step()?;
            self.steps += 1;
            if let Some(placement) = self.choose(width) {
                self.place(placement, width, observer);
            }
        }
        Ok(())
    }

    /// Returns 1, 2 or 3. Grids with much room are solved soonest by a greedy walk, and tight ones by
    /// a more random one. So the greed sweeps from its most down to its least, again and again.
    fn holes_to_look_at(&mut self) -> usize {
        if self.steps >= self.stage_end {
            self.stage_end = self.steps + STAGE_LENGTH * self.size();
            self.greed = if self.greed > LEAST_GREED {
                self.greed - 1
            } else {
                MOST_GREED
            };
        }
        // This rounds up or down at random, so that the average is right.
        (self.greed + self.random.below(SIXTEENTHS)) / SIXTEENTHS
    }

    /// Returns the placement that gains most, of those that fill one of a few holes. Returns `None`
    /// if all of those are tabu.
    #[inline(always)]
    fn choose(&mut self, width: usize) -> Option<Placement> {
        let mut best = Bid::NONE;
        for _ in 0..self.holes_to_look_at() {
            let hole = self.holes.list[self.random.below(self.holes.list.len())];
            for &placement in self.slots.takers(hole) {
                let noise = self.random.below(NOISE) as i32;
                let gain = self.worths[placement as usize] + noise
                    - self.worth_of_rivals(placement, width);
                let is_allowed = self.tabu_until[placement as usize] < self.steps;
                let bid = select_unpredictable(is_allowed, Bid::new(gain, placement), Bid::NONE);
                best = best.or_higher(bid);
            }
        }
        best.placement()
    }

    /// Returns the total worth of the placements that this one would evict.
    #[inline(always)]
    fn worth_of_rivals(&self, placement: Placement, width: usize) -> i32 {
        let slots = self.slots.taken_with_width(placement, width);
        let mut total = 0;
        for (position, &slot) in slots.iter().enumerate() {
            let rival = self.owners[slot as usize];
            // A rival that has several of these slots is evicted, and paid for, only once.
            let mut is_counted = false;
            for &earlier in &slots[..position] {
                is_counted |= self.owners[earlier as usize].placement == rival.placement;
            }
            // This is an `if` that the compiler is told to make without a jump.
            total += select_unpredictable(is_counted, 0, rival.worth);
        }
        total
    }

    /// Gives a placement all its slots, and evicts their owners.
    #[inline(always)]
    fn place(&mut self, placement: Placement, width: usize, observer: &mut impl Observer<Step>) {
        for position in 0..width {
            let slot = self.slots.taken[placement as usize * width + position];
            let rival = self.owners[slot as usize].placement;
            if rival == placement {
                // The slot is a repeat that pads the placement to the width.
                continue;
            }
            if rival != NOBODY.placement {
                observer.see(|| {
                    let (cell, _) = self.slots.placements[rival as usize];
                    Step::Evict(cell)
                });
                self.evict(rival, width);
            }
            self.owners[slot as usize] = Owner {
                placement,
                worth: self.worths[placement as usize],
            };
            if self.slots.is_required[slot as usize] {
                self.holes.remove(slot);
            }
        }
        observer.see(|| {
            let (cell, digit) = self.slots.placements[placement as usize];
            Step::Place(cell, digit, Reason::Move)
        });
    }

    /// Frees a placement's slots, and makes it tabu for the next step. A longer ban only adds holes,
    /// as a step that makes things worse is usually best undone soon.
    #[inline(always)]
    fn evict(&mut self, placement: Placement, width: usize) {
        self.tabu_until[placement as usize] = self.steps + 1;
        for &slot in self.slots.taken_with_width(placement, width) {
            // A slot that pads the placement has been freed already.
            let was_owned = self.owners[slot as usize] != NOBODY;
            self.owners[slot as usize] = NOBODY;
            if was_owned && self.slots.is_required[slot as usize] {
                self.holes.insert(slot);
            }
        }
    }
}

/// The discounts are small, so the fewest evictions always win. But ties favour filling the slots
/// that have few takers, which are the hardest to fill again.
fn worth_of_slot(taker_count: usize) -> i32 {
    // This is 8 · log₂(count), rounded down. Whole numbers give the same on every machine.
    let eighths_of_doublings = (taker_count as u128).pow(8).ilog2() as i32;
    HOLE_WORTH - DISCOUNT * eighths_of_doublings
}

/// A placement and its gain in one number, with the gain in the high half. The higher of two such
/// numbers has the higher gain, so keeping the best needs no jump.
#[derive(Clone, Copy, PartialEq)]
struct Bid(i64);

impl Bid {
    /// This is lower than every real bid.
    const NONE: Self = Self(i64::MIN);

    #[inline]
    fn new(gain: i32, placement: Placement) -> Self {
        Self(i64::from(gain) << 32 | i64::from(placement))
    }

    #[inline]
    fn or_higher(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline]
    fn placement(self) -> Option<Placement> {
        (self != Self::NONE).then_some(self.0 as Placement)
    }
}

/// The holes as a *sparse set*: adding one, removing one and picking one each take constant time.
struct Holes {
    list: Vec<Slot>,
    /// For each slot that is a hole, its position in the list.
    positions: Vec<u32>,
}

impl Holes {
    fn none(slot_count: usize) -> Self {
        Self {
            list: Vec::new(),
            positions: vec![0; slot_count],
        }
    }

    #[inline]
    fn insert(&mut self, slot: Slot) {
        self.positions[slot as usize] = self.list.len() as u32;
        self.list.push(slot);
    }

    /// The last hole of the list moves into the gap.
    #[inline]
    fn remove(&mut self, slot: Slot) {
        let position = self.positions[slot as usize];
        let last = self.list[self.list.len() - 1];
        self.positions[last as usize] = position;
        self.list.swap_remove(position as usize);
    }
}
