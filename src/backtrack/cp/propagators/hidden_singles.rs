//! Hidden singles: a unit holds every digit, so a digit with one place left goes there.
//!
//! **Watches** the cells of one unit.
//!
//! **Deduces** exactly that, and fails if a digit has no place. This is domain consistency for each
//! statement "some cell of the unit holds this digit", taken alone.
//!
//! **Example.** A row of four has the candidates {1, 2}, {1, 2, 3}, {1, 2, 3} and {2, 3, 4}. Only
//! the last cell can hold the 4, so that cell loses 2 and 3.

use super::tally::Tally;
use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::store::Store;

#[inline]
pub fn propagate<D: Domain>(unit: &[CellId], store: &mut Store<D>) -> Result<Progress, Failure> {
    let tally = Tally::of(unit, store);
    let missing = D::below(unit.len()).without(tally.once);
    if !missing.is_empty() {
        return Err(Failure::NoPlace(missing.lowest() as u8));
    }
    let hidden_singles = tally.once.without(tally.twice | tally.placed);
    if !hidden_singles.is_empty() {
        for &cell in unit {
            let only_here = store[cell] & hidden_singles;
            if !only_here.has_at_most_one() {
                // Two values need this cell. If it takes the lowest, the highest has no place.
                return Err(Failure::NoPlace(only_here.highest() as u8));
            }
            if !only_here.is_empty() {
                store.keep(cell, only_here)?;
            }
        }
    }
    // A cell that was just filled has lost its other values, which may now be hidden singles.
    Ok(Progress::MayRemoveMore)
}
