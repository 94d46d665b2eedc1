//! The propagator for peers. A *propagator* removes the candidates that a constraint rules out.
//!
//! A *group* is a set of cells in which no digit may repeat, such as a row, column or box. Two
//! cells that share a group are *peers*. The *store* holds each cell's *domain*, the set of values
//! that it may still take. A *value* is a digit counted from 0. A cell with one value left is
//! *filled*.
//!
//! **Watches** every cell, but runs only when one is filled. The store lists those cells in
//! `newly_filled`.
//!
//! **Deduces** that no peer of a filled cell has that cell's value. Nothing more follows from any
//! one statement "these two peers differ", and removing all that follows is called *domain
//! consistency*. This is what finds *naked singles*, the cells with only one candidate left.
//!
//! **Example.** Three cells of a row have the candidates {5}, {5, 7} and {2, 5, 7}. The 5 goes from
//! the other two, which fills the second with 7. That goes from the third, which leaves it 2.
//!
//! The other propagators also ask here which cells are peers.

use crate::backtrack::cp::cell_id::{CellId, ListPerCell};
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::Failure;
use crate::backtrack::cp::store::{Actor, Store};
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Rules};

/// Up to this side a grid is *small*: a set of its cells fits in a [`CellBits`], and a set of its
/// values in a `u16`. Only small grids get the deductions that need either.
pub const LARGEST_SMALL_SIDE: usize = 16;

pub fn is_small(side: usize) -> bool {
    side <= LARGEST_SMALL_SIDE
}

/// A set of cells, in which cell `i` is bit `i % 64` of word `i / 64`.
type CellBits = [u64; WORDS];
const WORDS: usize = LARGEST_SMALL_SIDE * LARGEST_SMALL_SIDE / 64;

#[derive(Clone)]
pub struct Peers {
    /// Each cell's peers, in ascending order.
    lists: ListPerCell<CellId>,
    /// The same as bits, if the grid is small. Otherwise this is empty.
    bits: Vec<CellBits>,
}

impl Peers {
    /// Lists every cell's peers. It reports its work to `alarm`, and gives up if that says to stop.
    pub fn new(rules: &Rules, alarm: &Alarm) -> Result<Self, GaveUp> {
        let side = rules.side();
        let mut lists = ListPerCell::new();
        let mut bits = Vec::new();
        // Gathering a cell's peers as bits sorts them, and drops those that come twice.
        let mut words = vec![0_u64; (side * side).div_ceil(64).max(WORDS)];
        let mut list = Vec::new();
        for cell in Cell::all(side) {
            alarm.work(rules.groups_of(cell).len() * side)?;
            words.fill(0);
            for group in rules.groups_of(cell) {
                for &peer in &rules.groups()[group.index()].cells {
                    if peer != cell {
                        let index = peer.index(side);
                        words[index / 64] |= 1 << (index % 64);
                    }
                }
            }
            list.clear();
            for (word, &bits) in words.iter().enumerate() {
                for bit in set_bits(bits) {
                    list.push(CellId::new(64 * word + bit));
                }
            }
            lists.push(list.iter().copied());
            if is_small(side) {
                bits.push(std::array::from_fn(|word| words[word]));
            }
        }
        Ok(Self { lists, bits })
    }

    /// Removes the value of each newly filled cell from its peers, which may fill more cells.
    /// Fails if a cell would be left with no value.
    #[inline]
    pub fn propagate<D: Domain>(&self, store: &mut Store<D>) -> Result<(), Failure> {
        while let Some(cell) = store.newly_filled.pop() {
            // The store records who made each change, for a trace of the search to show.
            store.actor = Actor::Peer;
            // This is the cell's domain, a set of one value.
            let value = store[cell];
            for &peer in self.lists.of(cell) {
                store.remove(peer, value)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn are_peers(&self, a: CellId, b: CellId) -> bool {
        match self.bits.get(a.index()) {
            // `% WORDS` changes nothing, but spares a bounds check.
            Some(words) => words[b.index() / 64 % WORDS] >> (b.index() % 64) & 1 == 1,
            None => self.lists.of(a).binary_search(&b).is_ok(),
        }
    }

    /// Removes some values from every cell that is a peer of all of `cells`. The grid must be
    /// small, and `cells` must not be empty.
    #[inline]
    pub fn remove_from_common_peers<D: Domain>(
        &self,
        cells: &[CellId],
        values: D,
        store: &mut Store<D>,
    ) -> Result<(), Failure> {
        let mut common = [u64::MAX; WORDS];
        for cell in cells {
            let own = &self.bits[cell.index()];
            common = std::array::from_fn(|word| common[word] & own[word]);
        }
        for (word, bits) in common.into_iter().enumerate() {
            for bit in set_bits(bits) {
                store.remove(CellId::new(64 * word + bit), values)?;
            }
        }
        Ok(())
    }
}

/// Returns the positions of the bits that are set, in ascending order.
#[inline]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(lowest)
    })
}
