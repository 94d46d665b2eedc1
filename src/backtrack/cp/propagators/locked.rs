//! Locked candidates: a digit whose places in a unit all lie in another group goes from the rest of that group.
//!
//! ```text
//!   rest   inside  outside
//! +-------+
//! | · · · |                 5 is in the box, and not in its rest.
//! | 5 5 5 | x x x x x x     So it is inside, and not outside.
//! | · · · |
//! +-------+
//! ```

use crate::backtrack::cp::mask::Mask;
use crate::backtrack::cp::store::{CellId, Failure, Store};
use crate::puzzle::{GroupId, Rules};

/// The groups that share two or more cells with a unit.
pub struct Crossings {
    /// For each: the rest of the unit, and then the group's cells outside the unit.
    cells: Vec<CellId>,
    lengths: Vec<[u8; 2]>,
}

impl Crossings {
    pub fn new(unit: GroupId, rules: &Rules) -> Self {
        let (side, own) = (rules.side(), &rules.groups()[unit.index()].cells);
        let mut met = Vec::from_iter(
            own.iter()
                .flat_map(|&cell| rules.groups_of(cell))
                .filter(|&&group| group != unit),
        );
        met.sort_unstable();
        let mut crossings = Self {
            cells: Vec::new(),
            lengths: Vec::new(),
        };
        for meetings in met
            .chunk_by(|a, b| a == b)
            .filter(|meetings| meetings.len() > 1)
        {
            let (other, cells) = (*meetings[0], &rules.groups()[meetings[0].index()].cells);
            if meetings.len() < cells.len() {
                let rest = own
                    .iter()
                    .filter(|&&cell| !rules.groups_of(cell).contains(&other));
                let outside = cells
                    .iter()
                    .filter(|&&cell| !rules.groups_of(cell).contains(&unit));
                crossings
                    .cells
                    .extend(rest.chain(outside).map(|&cell| CellId::of(cell, side)));
                crossings
                    .lengths
                    .push([side, cells.len()].map(|length| (length - meetings.len()) as u8));
            }
        }
        crossings
    }

    #[inline]
    pub fn run<M: Mask>(&self, store: &mut Store<M>) -> Result<(), Failure> {
        let (mut cells, all) = (&self.cells[..], M::below(store.side));
        for &[rest, outside] in &self.lengths {
            let [rest, outside] =
                [rest, outside].map(|length| cells.split_off(..length.into()).unwrap_or_default());
            let locked = rest
                .iter()
                .fold(all, |locked, &cell| locked.without(store[cell]));
            if !locked.is_empty() {
                outside
                    .iter()
                    .try_for_each(|&cell| store.remove(cell, locked))?;
            }
        }
        Ok(())
    }
}
