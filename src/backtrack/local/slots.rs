//! A puzzle's blanks as placements, and the slots that each would take.

use crate::backtrack::candidates::left_by_givens;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Digit, Puzzle, Rules};

/// A position in [`Slots::placements`].
pub type Placement = u32;
/// The cells come first, and then each group's digits.
pub type Slot = u32;

pub struct Slots {
    pub placements: Vec<(Cell, Digit)>,
    /// `width` slots for each placement. One with fewer repeats its cell, which changes nothing.
    pub taken: Vec<Slot>,
    pub width: usize,
    /// The placements that would take each slot, end to end, and where each slot's start.
    takers: Vec<Placement>,
    starts: Vec<u32>,
    /// Whether every solution fills each slot with a placement, and not with a given.
    pub is_required: Vec<bool>,
}

/// The most slots that a placement takes.
pub fn width(rules: &Rules) -> usize {
    1 + Cell::all(rules.side())
        .map(|cell| rules.groups_of(cell).len())
        .max()
        .unwrap_or(0)
}

impl Slots {
    /// `None` if some slot cannot be filled.
    pub fn reduced(puzzle: &Puzzle, alarm: &Alarm) -> Result<Option<Self>, GaveUp> {
        let left = left_by_givens(puzzle);
        let candidates = puzzle
            .givens()
            .blanks()
            .flat_map(|cell| left[cell].iter().map(move |digit| (cell, digit)));
        let all = Self::new(puzzle, candidates.collect(), alarm)?;
        match all.survivors(alarm)? {
            Some(survivors) if survivors.len() == all.placements.len() => Ok(Some(all)),
            survivors => survivors
                .map(|survivors| Self::new(puzzle, survivors, alarm))
                .transpose(),
        }
    }

    fn new(puzzle: &Puzzle, placements: Vec<(Cell, Digit)>, alarm: &Alarm) -> Result<Self, GaveUp> {
        let (rules, side) = (puzzle.rules(), puzzle.rules().side());
        let slots_of = |cell: Cell, digit: Digit| {
            let in_groups = rules
                .groups_of(cell)
                .iter()
                .map(move |group| (side + group.index()) * side + digit.index());
            in_groups.chain([cell.index(side)])
        };
        let mut is_required = vec![false; (side + rules.groups().len()) * side];
        is_required[..(side + rules.units().len()) * side].fill(true);
        puzzle
            .givens()
            .filled()
            .flat_map(|(cell, digit)| slots_of(cell, digit))
            .for_each(|slot| is_required[slot] = false);

        let width = width(rules);
        let (mut taken, mut starts) = (
            Vec::with_capacity(placements.len() * width),
            vec![0; is_required.len() + 1],
        );
        for some in placements.chunks(1 << 16) {
            alarm.check()?;
            for &(cell, digit) in some {
                let end = taken.len() + width;
                taken.extend(
                    slots_of(cell, digit)
                        .inspect(|&slot| starts[slot] += 1)
                        .map(|slot| slot as Slot),
                );
                taken.resize(end, cell.index(side) as Slot);
            }
        }
        (1..starts.len()).for_each(|slot| starts[slot] += starts[slot - 1]);
        let mut takers = vec![0; starts[is_required.len()] as usize];
        for (placement, &(cell, digit)) in placements.iter().enumerate().rev() {
            if placement % (1 << 16) == 0 {
                alarm.check()?;
            }
            for slot in slots_of(cell, digit) {
                starts[slot] -= 1;
                takers[starts[slot] as usize] = placement as Placement;
            }
        }
        Ok(Self {
            placements,
            taken,
            width,
            takers,
            starts,
            is_required,
        })
    }

    #[inline]
    pub fn taken_by(&self, placement: Placement) -> &[Slot] {
        &self.taken[placement as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn takers(&self, slot: Slot) -> &[Placement] {
        &self.takers[self.starts[slot as usize] as usize..self.starts[slot as usize + 1] as usize]
    }

    pub fn required(&self) -> impl Iterator<Item = Slot> {
        (0..)
            .zip(&self.is_required)
            .filter_map(|(slot, is_required)| is_required.then_some(slot))
    }

    /// What is left by one rule: if every way to fill a required slot also takes some other, nothing else
    /// may take that one. Naked singles, hidden singles and locked candidates are all cases of it.
    fn survivors(&self, alarm: &Alarm) -> Result<Option<Vec<(Cell, Digit)>>, GaveUp> {
        let (mut is_alive, mut has_changed) = (vec![true; self.placements.len()], true);
        while std::mem::take(&mut has_changed) {
            for slot in self.required() {
                if slot % 4096 == 0 {
                    alarm.check()?;
                }
                let mut ways = self
                    .takers(slot)
                    .iter()
                    .copied()
                    .filter(|&way| is_alive[way as usize]);
                let Some(first) = ways.next() else {
                    return Ok(None);
                };
                let is_shared = |other: &Slot| {
                    *other != slot && ways.clone().all(|way| self.taken_by(way).contains(other))
                };
                let shared = smallvec::SmallVec::<[Slot; 8]>::from_iter(
                    self.taken_by(first).iter().copied().filter(is_shared),
                );
                for &rival in shared.into_iter().flat_map(|other| self.takers(other)) {
                    if is_alive[rival as usize] && !self.taken_by(rival).contains(&slot) {
                        (is_alive[rival as usize], has_changed) = (false, true);
                    }
                }
            }
        }
        Ok(Some(
            self.placements
                .iter()
                .zip(is_alive)
                .filter_map(|(&placement, is_alive)| is_alive.then_some(placement))
                .collect(),
        ))
    }
}
