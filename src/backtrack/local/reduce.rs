//! Drops placements that no solution can use, before the walk starts.
//!
//! A *placement* puts a digit in a cell. It takes *slots*: its cell, and its digit in each group
//! that has the cell. A slot is *required* if every solution has a placement that takes it.
//!
//! There is one rule. If every placement that could fill a required slot also takes some other
//! slot, then no other placement may take that other slot. Three techniques are cases of it:
//!
//! | required slot | other slot | technique |
//! |---|---|---|
//! | r1c1 | the 5 of row 1 | Naked single: r1c1 can only be 5, so the rest of the row cannot. |
//! | the 5 of row 1 | r1c1 | Hidden single: the 5 can only be in r1c1, so nothing else can. |
//! | the 5 of box 1 | the 5 of row 1 | Locked candidates: the box's 5 is also the row's. |
//!
//! `cp` leaves the same candidates at its strength `locked`, and a test holds the two together. But
//! `cp` first lists the peers of every cell and the crossings of every unit, however few blanks
//! there are. On the largest grids those lists take about 100 MB. This rule needs only the tables
//! of slots, which the walk needs anyway.

use smallvec::SmallVec;

use super::slots::{Slot, Slots};
use crate::backtrack::candidates::left_by_givens;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::Puzzle;

/// Returns the tables of the placements that survive, or `None` if a required slot is left with no
/// placement to fill it.
pub fn reduced_slots(puzzle: &Puzzle, alarm: &Alarm) -> Result<Option<Slots>, GaveUp> {
    let candidates = left_by_givens(puzzle);
    let mut placements = Vec::new();
    for cell in puzzle.givens().blanks() {
        placements.extend(candidates[cell].iter().map(|digit| (cell, digit)));
    }
    let slots = Slots::new(puzzle, placements, alarm)?;

    let mut is_alive = vec![true; slots.placements.len()];
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for slot in slots.required() {
            alarm.work(slots.takers(slot).len())?;
            match apply_rule(slot, &slots, &mut is_alive) {
                Effect::Nothing => {}
                Effect::Dropped => has_changed = true,
                Effect::CannotBeFilled => return Ok(None),
            }
        }
    }

    if !is_alive.contains(&false) {
        return Ok(Some(slots));
    }
    let mut survivors = Vec::new();
    for (&placement, is_alive) in slots.placements.iter().zip(is_alive) {
        if is_alive {
            survivors.push(placement);
        }
    }
    Ok(Some(Slots::new(puzzle, survivors, alarm)?))
}

/// What came of applying the rule to one required slot.
enum Effect {
    Nothing,
    Dropped,
    CannotBeFilled,
}

/// `is_alive` says of each placement that it has not been dropped.
fn apply_rule(required: Slot, slots: &Slots, is_alive: &mut [bool]) -> Effect {
    let takers = slots.takers(required).iter().copied();
    let mut fillers = takers.filter(|&taker| is_alive[taker as usize]);
    let Some(first) = fillers.next() else {
        return Effect::CannotBeFilled;
    };
    // A slot that all the fillers take must be one of the first filler's.
    let mut taken_by_all = SmallVec::<[Slot; 8]>::new();
    for &other in slots.taken_by(first) {
        let takes_other = |filler| slots.taken_by(filler).contains(&other);
        if other != required && fillers.clone().all(takes_other) {
            taken_by_all.push(other);
        }
    }

    let mut effect = Effect::Nothing;
    for &other in &taken_by_all {
        for &rival in slots.takers(other) {
            if is_alive[rival as usize] && !slots.taken_by(rival).contains(&required) {
                is_alive[rival as usize] = false;
                effect = Effect::Dropped;
            }
        }
    }
    effect
}
