//! The rule that some cells hold, in any order, the values of one set from a list. For a cage, the
//! sets are the combinations of digits that make its total. For a renban line, they are the sets of
//! consecutive digits. Other propagators see to it that no value repeats among the cells.
//!
//! A cell's *domain* is the set of values that it may still take. Its *peers* are the cells that
//! share a row, column, box or other group with it, and so cannot have its value.
//!
//! **Watches** those cells: it runs again when one of their domains shrinks.
//!
//! **Deduces** less than *domain consistency*, where every value that is left is part of some way
//! to meet the rule. That would mean pairing off each set's values with the cells. This only asks
//! whether a set *fits*: each of its values is in some domain, each domain has one of its values,
//! and it has the value of every filled cell. Then:
//!
//! 1. A value that is in no fitting set is removed.
//! 2. A value that is in every fitting set is *required*. If only one cell can take it, that cell
//!    is filled with it.
//! 3. If several cells can take a required value, it is removed from each peer of them all.
//!
//! **Example.** A cage of three cells with a total of 8 is {1, 2, 5} or {1, 3, 4}. If no cell can
//! be 5, only {1, 3, 4} fits, so every cell loses 2. If only the first can be 4, it is 4. The 1 and
//! the 3 are then in the other two cells, and are removed from every cell that is a peer of both.

use smallvec::SmallVec;

use super::peers::{LARGEST_SMALL_SIDE, Peers};
use super::tally::Tally;
use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::store::Store;

/// Takes the three steps once. Each of the sets has as many values as there are cells. A set is
/// written with one bit for each value, so the grid must be at most 16×16.
#[inline]
pub fn propagate<D: Domain>(
    cells: &[CellId],
    sets: &[u16],
    store: &mut Store<D>,
    peers: &Peers,
) -> Result<Progress, Failure> {
    // `tally.once` has the values that are in at least one domain, `tally.twice` those in at least
    // two, and `tally.placed` those of the filled cells.
    let tally = Tally::of(cells, store);
    let mut usable = D::EMPTY;
    let mut required = tally.once;
    for &set in sets {
        let set = D::from_bits(set);
        if fits(set, &tally, cells, store) {
            usable = usable | set;
            required = required & set;
        }
    }
    if usable.is_empty() {
        return Err(Failure::Unmet);
    }

    // Steps 1 and 2. Most calls skip the loop, because every value is in a fitting set, and every
    // required value with one place is already placed.
    let with_one_place = required.without(tally.twice);
    if usable != tally.once || with_one_place != tally.placed {
        for &cell in cells {
            let only_here = store[cell] & with_one_place;
            // One cell cannot be the only place for two required values.
            if !only_here.has_at_most_one() {
                return Err(Failure::EmptyCell(cell));
            }
            let kept = if only_here.is_empty() {
                usable
            } else {
                only_here
            };
            store.keep(cell, kept)?;
        }
    }

    // Step 3.
    for value in (required & tally.twice).without(tally.placed).values() {
        let places = cells.iter().copied().filter(|&cell| store[cell].has(value));
        let places = SmallVec::<[CellId; LARGEST_SMALL_SIDE]>::from_iter(places);
        if places.is_empty() {
            return Err(Failure::Unmet);
        }
        peers.remove_from_common_peers(&places, D::single(value), store)?;
    }
    Ok(Progress::MayRemoveMore)
}

#[inline]
fn fits<D: Domain>(set: D, tally: &Tally<D>, cells: &[CellId], store: &Store<D>) -> bool {
    let without_a_place = set.without(tally.once);
    let placed_but_not_in_set = tally.placed.without(set);
    (without_a_place | placed_but_not_in_set).is_empty()
        && cells.iter().all(|&cell| store[cell].intersects(set))
}
