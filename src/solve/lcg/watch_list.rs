//! The clauses that watch one variable, and finding those whose watched literal has just become false.
//!
//! A variable has many literals, and a removal makes few of them false. So the watched literals' sets
//! of values are stored apart from the rest, in blocks of sixteen. The same test on each set of a block
//! is a loop that the compiler turns into a few vector instructions.

use super::store::Literal;
use crate::backtrack::cp::Domain;

pub const BLOCK: usize = 16;

#[derive(Clone, Copy)]
pub struct Watch<D> {
    pub clause: u32,
    /// Another of the clause's literals. While it is true, the clause need not be visited.
    pub blocker: Literal<D>,
}

#[derive(Clone)]
pub struct WatchList<D> {
    pub watches: Vec<Watch<D>>,
    /// The values of each watched literal. The sets past the last are empty.
    blocks: Vec<[D; BLOCK]>,
}

impl<D: Domain> WatchList<D> {
    pub fn new() -> Self {
        Self {
            watches: Vec::new(),
            blocks: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, values: D, watch: Watch<D>) {
        let position = self.watches.len();
        if position == self.blocks.len() * BLOCK {
            self.blocks.push([D::EMPTY; BLOCK]);
        }
        self.blocks[position / BLOCK][position % BLOCK] = values;
        self.watches.push(watch);
    }

    /// Removes a watch, by moving the last into its place.
    #[inline(always)]
    pub fn swap_remove(&mut self, position: usize) {
        self.watches.swap_remove(position);
        let last = self.watches.len();
        let values = self.blocks.as_flattened_mut();
        values[position] = values[last];
        values[last] = D::EMPTY;
    }

    pub fn retain(&mut self, is_kept: impl Fn(&Watch<D>) -> bool) {
        for position in (0..self.watches.len()).rev() {
            if !is_kept(&self.watches[position]) {
                self.swap_remove(position);
            }
        }
    }

    #[inline(always)]
    pub fn block_count(&self) -> usize {
        self.watches.len().div_ceil(BLOCK)
    }

    /// Returns a bit for each literal of a block that had one of the `lost` values, and has none of
    /// the `domain`.
    #[inline(always)]
    pub fn newly_false(&self, block: usize, lost: D, domain: D) -> u16 {
        let block = &self.blocks[block];
        let mut bits = 0;
        for (position, &values) in block.iter().enumerate() {
            let is_newly_false = values.intersects(lost) & !values.intersects(domain);
            bits |= if is_newly_false { 1 << position } else { 0 };
        }
        bits
    }
}
