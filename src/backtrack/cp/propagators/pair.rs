//! Two cells: each digit needs a partner among the other cell's candidates.

use crate::backtrack::cp::mask::Mask;
use crate::backtrack::cp::store::{CellId, Failure, Store};
use crate::puzzle::{Digit, Pair};

/// For each digit of the first cell, its partners in the second.
pub struct Table<M>(Vec<M>);

impl<M: Mask> Table<M> {
    pub fn new(pair: &Pair, side: usize) -> Self {
        Self(
            Digit::all(side)
                .map(|digit| M::from_set(pair.partners(0, digit)))
                .collect(),
        )
    }

    /// One pass over the first cell's digits serves both cells.
    #[inline]
    pub fn run(&self, [a, b]: [CellId; 2], store: &mut Store<M>) -> Result<(), Failure> {
        let (mut kept, mut partners) = (M::default(), M::default());
        for digit in store[a].digits() {
            let own = self.0[digit] & store[b];
            partners = partners | own;
            kept = kept | if own.is_empty() { own } else { M::of(digit) };
        }
        store.keep(a, kept)?;
        store.keep(b, partners)
    }
}
