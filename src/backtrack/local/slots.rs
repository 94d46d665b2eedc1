//! A puzzle's blanks as *placements* of a digit in a cell, and the *slots* that each would take: its
//! cell, and its digit in each group that has the cell. The tables can be read both ways.
//!
//! The slots are numbered with the cells first, and then each group's digits. On a 9×9 grid, r1c2 is
//! slot 1, and the digit 5 of the first group is slot 81 + 4.

use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Digit, Puzzle, Rules};

/// A position in [`Slots::placements`].
pub type Placement = u32;
pub type Slot = u32;

/// Work is reported to the alarm for this many placements at a time, and not for each one.
const BATCH: usize = 1024;

pub struct Slots {
    pub placements: Vec<(Cell, Digit)>,
    /// Each placement has this many entries in `taken`.
    pub width: usize,
    /// The slots that each placement takes. One with fewer than `width` repeats the slot of its
    /// cell, which changes nothing.
    pub taken: Vec<Slot>,
    /// The placements that would take slot `s` are `takers[starts[s]..starts[s + 1]]`.
    takers: Vec<Placement>,
    starts: Vec<u32>,
    /// For each slot, whether every solution fills it with a placement, and not with a given.
    pub is_required: Vec<bool>,
}

pub fn most_slots_per_placement(rules: &Rules) -> usize {
    let group_counts = Cell::all(rules.side()).map(|cell| rules.groups_of(cell).len());
    1 + group_counts.max().unwrap_or(0)
}

fn slots_of(rules: &Rules, side: usize, cell: Cell, digit: Digit) -> impl Iterator<Item = usize> {
    let groups = rules.groups_of(cell).iter();
    let in_groups = groups.map(move |group| side * side + group.index() * side + digit.index());
    in_groups.chain([cell.index(side)])
}

/// A group that is not a unit need not hold every digit, so its slots are not required.
fn required_slots(puzzle: &Puzzle) -> Vec<bool> {
    let rules = puzzle.rules();
    let side = rules.side();
    let mut is_required = vec![false; side * side + rules.groups().len() * side];
    is_required[..side * side + rules.units().len() * side].fill(true);
    for (cell, digit) in puzzle.givens().filled() {
        slots_of(rules, side, cell, digit).for_each(|slot| is_required[slot] = false);
    }
    is_required
}

impl Slots {
    pub fn new(
        puzzle: &Puzzle,
        placements: Vec<(Cell, Digit)>,
        alarm: &Alarm,
    ) -> Result<Self, GaveUp> {
        let rules = puzzle.rules();
        let side = rules.side();
        let is_required = required_slots(puzzle);
        let slot_count = is_required.len();
        let width = most_slots_per_placement(rules);

        let mut taken = Vec::with_capacity(placements.len() * width);
        let mut taker_counts = vec![0; slot_count];
        for batch in placements.chunks(BATCH) {
            alarm.work(batch.len() * width)?;
            for &(cell, digit) in batch {
                let end = taken.len() + width;
                slots_of(rules, side, cell, digit).for_each(|slot| {
                    taken.push(slot as Slot);
                    taker_counts[slot] += 1;
                });
                taken.resize(end, cell.index(side) as Slot);
            }
        }

        // This is a counting sort: the counts say where each slot's list starts.
        let mut starts = vec![0; slot_count + 1];
        for slot in 0..slot_count {
            starts[slot + 1] = starts[slot] + taker_counts[slot];
        }
        let mut takers = vec![0; starts[slot_count] as usize];
        let mut next_free = starts.clone();
        let mut placement = 0;
        for batch in placements.chunks(BATCH) {
            alarm.work(batch.len() * width)?;
            for &(cell, digit) in batch {
                slots_of(rules, side, cell, digit).for_each(|slot| {
                    takers[next_free[slot] as usize] = placement;
                    next_free[slot] += 1;
                });
                placement += 1;
            }
        }
        Ok(Self {
            placements,
            width,
            taken,
            takers,
            starts,
            is_required,
        })
    }

    #[inline]
    pub fn taken_by(&self, placement: Placement) -> &[Slot] {
        self.taken_with_width(placement, self.width)
    }

    /// The same, for a caller that knows the width as a constant.
    #[inline(always)]
    pub fn taken_with_width(&self, placement: Placement, width: usize) -> &[Slot] {
        &self.taken[placement as usize * width..][..width]
    }

    /// Returns the placements that would take a slot, in ascending order.
    #[inline]
    pub fn takers(&self, slot: Slot) -> &[Placement] {
        let start = self.starts[slot as usize] as usize;
        let end = self.starts[slot as usize + 1] as usize;
        &self.takers[start..end]
    }

    pub fn required(&self) -> impl Iterator<Item = Slot> {
        let slots = 0..self.is_required.len() as Slot;
        slots.filter(|&slot| self.is_required[slot as usize])
    }
}
