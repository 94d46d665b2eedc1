//! A rule about two cells, given as a table of the pairs of digits that it allows.
//!
//! **Watches** the two cells.
//!
//! **Deduces** everything (domain consistency): a value stays only if the other cell still has a
//! *partner* for it, which is a value that the table allows with it.
//!
//! **Example.** On a thermometer `a < b`, with `a` in {2, 5, 8} and `b` in {1, 4, 6}. The partners
//! of 2 are {4, 6}, those of 5 are {6}, and 8 has none. So `a` keeps {2, 5}, and `b` keeps {4, 6}.

use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::store::Store;
use crate::puzzle::{Digit, Pair};

pub struct PairTable<D> {
    /// For each value of the first cell, the values that it allows in the second.
    partners: Vec<D>,
}

impl<D: Domain> PairTable<D> {
    pub fn new(pair: &Pair, side: usize) -> Self {
        let partners = Digit::all(side).map(|digit| D::from_digits(pair.partners(0, digit)));
        Self {
            partners: partners.collect(),
        }
    }

    /// One pass over the values of the first cell finds the supported values of both.
    #[inline]
    pub fn propagate(
        &self,
        first: CellId,
        second: CellId,
        store: &mut Store<D>,
    ) -> Result<Progress, Failure> {
        let mut first_supported = D::EMPTY;
        let mut second_supported = D::EMPTY;
        for value in store[first].values() {
            let partners = self.partners[value] & store[second];
            first_supported = first_supported | D::single(value).only_if(!partners.is_empty());
            second_supported = second_supported | partners;
        }
        store.keep(first, first_supported)?;
        store.keep(second, second_supported)?;
        Ok(Progress::AtFixpoint)
    }
}
