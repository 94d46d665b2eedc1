//! Counts the places of all values at once, as far as two.

use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::store::Store;

/// Where the values stand in some cells. For the domains {1}, {2, 3} and {3, 4}, `once` is
/// {1, 2, 3, 4}, `twice` is {3}, and `placed` is {1}.
pub struct Tally<D> {
    /// The values in at least one domain.
    pub once: D,
    /// The values in at least two domains.
    pub twice: D,
    /// The values of the filled cells.
    pub placed: D,
}

impl<D: Domain> Tally<D> {
    #[inline]
    pub fn of(cells: &[CellId], store: &Store<D>) -> Self {
        let mut once = D::EMPTY;
        let mut twice = D::EMPTY;
        let mut placed = D::EMPTY;
        for &cell in cells {
            let domain = store[cell];
            twice = twice | (once & domain);
            once = once | domain;
            placed = placed | domain.only_if(domain.has_at_most_one());
        }
        Self {
            once,
            twice,
            placed,
        }
    }
}
