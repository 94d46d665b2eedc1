//! A unit holds every digit, so one with a single place left goes there.

use crate::backtrack::cp::mask::Mask;
use crate::backtrack::cp::store::{CellId, Failure, Store};

#[inline]
pub fn run<M: Mask>(unit: &[CellId], store: &mut Store<M>) -> Result<(), Failure> {
    // Counting to two for all the digits at once.
    let (mut once, mut twice, mut placed) = (M::default(), M::default(), M::default());
    for &cell in unit {
        let digits = store[cell];
        (once, twice) = (once | digits, twice | (once & digits));
        placed = placed
            | if digits.has_at_most_one() {
                digits
            } else {
                M::default()
            };
    }
    let (missing, hidden) = (
        M::below(unit.len()).without(once),
        once.without(twice | placed),
    );
    if !missing.is_empty() {
        return Err(Failure::NoPlace(missing.lowest() as u8));
    }
    for &cell in unit.iter().take_while(|_| !hidden.is_empty()) {
        let own = store[cell] & hidden;
        if !own.has_at_most_one() {
            return Err(Failure::NoPlace(own.highest() as u8));
        } else if !own.is_empty() {
            store.keep(cell, own)?;
        }
    }
    Ok(())
}
