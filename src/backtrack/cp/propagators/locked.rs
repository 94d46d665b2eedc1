//! Locked candidates: if all of a digit's places in a unit also lie in another group, then the
//! digit can be removed from that group's other cells.
//!
//! A *group* is a set of cells in which no digit repeats, such as a killer cage. A *unit* is a
//! group that must hold every digit, such as a row or a box. A cell's *domain* is the set of digits
//! that it may still hold, and a *propagator* removes from domains the digits that a rule forbids.
//!
//! **Watches** the cells of one unit: it runs again whenever one of their domains shrinks.
//!
//! **Deduces** the removals above, for each group that shares two or more cells with the unit. With
//! one shared cell, the digit would have just one place in the unit. `hidden_singles.rs` then puts
//! it there, and `peers.rs` removes it from the group's other cells.
//!
//! **Example.** The unit is a box, and the group is a row:
//!
//! ```text
//! +-------+
//! | r r r |                 s: the shared cells
//! | s s s | o o o o o o     r: the rest of the unit
//! | r r r |                 o: the group's cells outside the unit
//! +-------+
//! ```
//!
//! If no `r` can be 5, the box's 5 is in an `s`. That is also the row's 5, so no `o` can be 5.

use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::store::Store;
use crate::puzzle::{GroupId, Rules};

/// The *crossings* of one unit: the groups with two or more cells in it, and at least one outside.
#[derive(Clone)]
pub struct Crossings {
    /// For each crossing in turn: the rest of the unit, and then the group's cells outside it.
    cells: Vec<CellId>,
    lengths: Vec<Lengths>,
}

/// How many of [`Crossings::cells`] belong to one crossing.
#[derive(Clone)]
struct Lengths {
    rest: u8,
    outside: u8,
}

impl Crossings {
    pub fn new(unit: GroupId, rules: &Rules) -> Self {
        // The grid's side is also the number of digits, and of cells in a unit.
        let side = rules.side();
        let unit_cells = &rules.groups()[unit.index()].cells;
        // This lists each group once for each cell that it shares with the unit.
        let mut groups_met = Vec::new();
        for &cell in unit_cells {
            for &group in rules.groups_of(cell) {
                if group != unit {
                    groups_met.push(group);
                }
            }
        }
        groups_met.sort_unstable();

        let mut cells = Vec::new();
        let mut lengths = Vec::new();
        for repeats in groups_met.chunk_by(|a: &GroupId, b| a == b) {
            let group = repeats[0];
            let group_cells = &rules.groups()[group.index()].cells;
            let shared = repeats.len();
            // A group that lies wholly inside the unit has no cell to remove a digit from.
            if shared < 2 || shared == group_cells.len() {
                continue;
            }
            for &cell in unit_cells {
                if !rules.is_in(cell, group) {
                    cells.push(CellId::of(cell, side));
                }
            }
            for &cell in group_cells {
                if !rules.is_in(cell, unit) {
                    cells.push(CellId::of(cell, side));
                }
            }
            lengths.push(Lengths {
                rest: (side - shared) as u8,
                outside: (group_cells.len() - shared) as u8,
            });
        }
        Self { cells, lengths }
    }

    /// Removes the locked digits from the domains in `store`, and fails if a domain becomes empty.
    ///
    /// It reads only cells inside the unit and changes only cells outside it. So a second run would
    /// remove nothing, which is what [`Progress::AtFixpoint`] says.
    #[inline]
    pub fn propagate<D: Domain>(&self, store: &mut Store<D>) -> Result<Progress, Failure> {
        // A domain holds the digits as values that count from 0.
        let all_values = D::below(store.side);
        let mut unread = &self.cells[..];
        for lengths in &self.lengths {
            let (rest, after_rest) = unread.split_at(lengths.rest.into());
            let (outside, after_outside) = after_rest.split_at(lengths.outside.into());
            unread = after_outside;

            // A digit that no cell in the rest of the unit can hold is locked in the shared cells.
            let mut locked = all_values;
            for &cell in rest {
                locked = locked.without(store[cell]);
            }
            if !locked.is_empty() {
                for &cell in outside {
                    store.remove(cell, locked)?;
                }
            }
        }
        Ok(Progress::AtFixpoint)
    }
}
