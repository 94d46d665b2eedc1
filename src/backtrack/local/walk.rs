//! The walk itself: which hole to fill, and with what.
//!
//! The *walk* is a local search. It keeps a partly filled grid in which no two digits clash, and
//! changes it a step at a time until it is full. It cannot tell that a puzzle has no solution.
//!
//! A *placement* puts a digit in a cell. It takes *slots*, each of which can have only one owner.
//! One slot is its cell. The others are its digit in each *group* that has the cell, where a group
//! is a set of cells whose digits must differ. So a 5 in row 1, column 2 takes four slots: that
//! cell, "the 5 of row 1", "the 5 of column 2" and "the 5 of box 1". A slot's *takers* are all the
//! placements that would take it.
//!
//! Making a placement *evicts* the present owners of its slots, which are its *rivals*. They leave
//! the grid, and are *tabu*, or forbidden, for one step. A slot is *required* if every solution
//! fills it with a placement. "The 5 of row 1" is required unless that 5 is given, but "the 5 of
//! this two-cell cage" is not. A required slot is a *hole* while it has no owner, and the grid is
//! solved when there is no hole.
//!
//! Each placement has a *worth* of about [`HOLE_WORTH`] for each required slot that it takes.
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
/// A slot with t takers is worth about `HOLE_WORTH` − 8 · log₂ t · `DISCOUNT`. So the discount is
/// 800 for two takers, and 2500 for nine.
const DISCOUNT: i32 = 100;
/// A random number below this is added to each gain. It is far less than a hole is worth, but more
/// than most discounts.
const NOISE: usize = 1 << 12;

/// *Greed* is the average number of holes that a step looks at, counted in sixteenths of a hole.
const SIXTEENTHS: usize = 16;
/// The greed stays between about 1.3 and 2.1 holes.
const LEAST_GREED: usize = 21;
const MOST_GREED: usize = 34;
/// A *stage* is a run of steps with the same greed. Its length is this times the number of
/// placements.
const STAGE_LENGTH: u64 = 32;

/// The *width* is the most slots that any placement takes. One that takes fewer is *padded* to the
/// width with repeats of its cell's slot. In ordinary Sudoku, all take four.
const ORDINARY_WIDTH: usize = 4;

/// The placement that has a slot. Its worth is copied here, so that finding the cost of evicting it
/// takes only one read from memory.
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

    /// Returns the number of possible placements, whether they are made or not.
    pub fn size(&self) -> u64 {
        self.worths.len() as u64
    }

    /// Writes into a grid each placement that has been made and not evicted.
    pub fn write_to(&self, grid: &mut Grid) {
        for &owner in &self.owners {
            if owner != NOBODY {
                let (cell, digit) = self.slots.placements[owner.placement as usize];
                grid.set(cell, Some(digit));
            }
        }
    }

    /// Takes steps until there is no hole. It gives up if the meter runs out of time or steps, or
    /// if the observer, which is told of each change, asks it to stop.
    pub fn run(
        &mut self,
        meter: &mut Meter,
        observer: &mut impl Observer<Step>,
    ) -> Result<(), GaveUp> {
        // Both arms do the same. But the functions that are handed the width are inlined, so in the
        // first arm it is a constant, and the compiler writes their loops out as straight code.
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

    /// Returns 1, 2 or 3. The more holes a step looks at, the better its best placement tends to
    /// be.
    ///
    /// A puzzle that leaves much freedom is solved soonest by a greedy walk, and a tightly
    /// constrained one by a more random walk. So the greed falls by one with each stage, from its
    /// most to its least, and then starts again.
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
                // This is `if is_allowed { … } else { Bid::NONE }`, compiled without a jump. A
                // processor guesses which way a jump will go, and a wrong guess is slow.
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

    /// Frees a placement's slots, and makes it tabu for the next step, so that this step is not
    /// undone at once. The ban is short because a step that adds holes is often best undone soon.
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

/// Returns what it is worth to fill a required slot that has this many takers.
///
/// The discounts are small, so what counts most in a gain is the change in the number of holes.
/// Among placements that are equal in that, the discounts give a better chance to those that fill
/// slots with few takers, which are the hardest to fill again.
fn worth_of_slot(taker_count: usize) -> i32 {
    // This is 8 · log₂(count), rounded down. Unlike a floating-point logarithm, it is the same on
    // every machine.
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
