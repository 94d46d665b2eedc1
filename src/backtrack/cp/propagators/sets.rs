//! Cells whose digits all differ, and are one of some sets: the combinations of a cage, or the runs of a renban.
//!
//! A digit in no set that is left goes. One in all of them is *required*: it is somewhere in these cells,
//! so with one place left it goes there, and otherwise it goes from every cell that sees all its places.

use super::peers::{LARGEST_WITH_BITS, Peers};
use crate::backtrack::cp::mask::Mask;
use crate::backtrack::cp::store::{CellId, Failure, Store};
use crate::puzzle::{Cell, Digit, Predicate, Primitive};

#[inline]
pub fn run<M: Mask>(
    cells: &[CellId],
    sets: impl Iterator<Item = M>,
    store: &mut Store<M>,
    peers: &Peers,
) -> Result<(), Failure> {
    let (mut once, mut twice, mut placed) = (M::default(), M::default(), M::default());
    for &cell in cells {
        let digits = store[cell];
        (once, twice) = (once | digits, twice | (once & digits));
        placed = placed
            | if digits.has_at_most_one() {
                digits
            } else {
                M::default()
            };
    }
    let (mut usable, mut required) = (M::default(), once);
    for set in sets {
        if (set.without(once) | placed.without(set)).is_empty()
            && cells.iter().all(|&cell| !(store[cell] & set).is_empty())
        {
            (usable, required) = (usable | set, required & set);
        }
    }
    if usable.is_empty() {
        return Err(Failure::Unmet);
    }
    let hidden = required.without(twice);
    for &cell in cells.iter().filter(|_| usable != once || hidden != placed) {
        let own = store[cell] & hidden;
        store.keep(
            cell,
            if own.is_empty() {
                usable
            } else if own.has_at_most_one() {
                own
            } else {
                M::default()
            },
        )?;
    }
    for digit in (required & twice).without(placed).digits() {
        let places = smallvec::SmallVec::<[CellId; 16]>::from_iter(
            cells.iter().copied().filter(|&cell| store[cell].has(digit)),
        );
        if places.is_empty() {
            return Err(Failure::Unmet);
        }
        peers.for_common(places.into_iter(), |peer| store.remove(peer, M::of(digit)))?;
    }
    Ok(())
}

/// If these say the same of every two of some cells, and that their digits differ: the cells, and the
/// sets of digits that they can hold.
pub fn of_clique<M: Mask>(primitives: &[Primitive], side: usize) -> Option<(Vec<Cell>, Vec<M>)> {
    const MOST_SETS: usize = 500;
    let Predicate::Pair(first) = &primitives
        .first()
        .filter(|_| side <= LARGEST_WITH_BITS)?
        .predicate
    else {
        return None;
    };
    let mut pairs = Vec::new();
    for primitive in primitives {
        let Predicate::Pair(pair) = &primitive.predicate else {
            return None;
        };
        pairs.push(pair.shares_table_with(first).then_some([
            pair.cells[0].min(pair.cells[1]),
            pair.cells[0].max(pair.cells[1]),
        ])?);
    }
    pairs.sort_unstable();
    pairs.dedup();
    let mut cells = pairs.concat();
    cells.sort_unstable();
    cells.dedup();
    let is_plain = |digit| {
        first.partners(0, digit) == first.partners(1, digit)
            && !first.partners(0, digit).contains(digit)
    };
    (2 * pairs.len() == cells.len() * (cells.len() - 1) && Digit::all(side).all(is_plain))
        .then_some(())?;

    // Each set so far, with the higher digits that could join it.
    let partners =
        Vec::from_iter(Digit::all(side).map(|digit| M::from_set(first.partners(0, digit))));
    let mut sets = vec![(M::default(), M::below(side))];
    for _ in &cells {
        let grown = |&(set, open): &(M, M)| {
            let partners = &partners;
            open.digits().map(move |digit| {
                (
                    set | M::of(digit),
                    (open & partners[digit]).without(M::below(digit)),
                )
            })
        };
        sets = sets.iter().flat_map(grown).collect();
    }
    (sets.len() <= MOST_SETS).then(|| (cells, sets.into_iter().map(|(set, _)| set).collect()))
}
