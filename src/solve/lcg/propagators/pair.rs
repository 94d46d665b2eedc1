//! Two cells hold one of some pairs of values, as on a thermometer or at a dot.
//!
//! A value's *supports* are the values that it allows in the other cell. A value is removed once
//! none of its supports is left, and just those supports are to blame.
//!
//! **Example.** Take a < b on a 4×4, where b has lost 3 and 4. Then a loses 2, and the explanation
//! is b ∈ {3, 4} ∨ a ∈ {1}.
//!
//! Each pair is two [`PairArc`]s, one for each direction.

use std::sync::Arc;

use super::supports::Supports;
use crate::backtrack::cp::Domain;
use crate::solve::lcg::store::{Conflict, Inquiry, Reason, Store, Variable};

/// Removes values from `to` when `from` has lost their supports.
#[derive(Clone)]
pub struct PairArc<D> {
    pub from: Variable,
    pub to: Variable,
    /// What each value of `from` allows in `to`.
    pub forwards: Arc<Supports<D>>,
    pub backwards: Arc<Supports<D>>,
}

impl<D: Domain> PairArc<D> {
    #[inline(always)]
    pub fn propagate(&self, id: u32, store: &mut Store<D>) -> Result<(), Conflict> {
        let allowed = self.forwards.of(store.domain(self.from));
        store.keep(self.to, allowed, Reason::Pair(id))
    }

    pub fn explain(&self, inquiry: &mut Inquiry<D>) -> D {
        let lost_supports = self.backwards.of(inquiry.removed);
        inquiry.blame(self.from, lost_supports);
        self.forwards.of(inquiry.all_but(self.from, lost_supports))
    }
}
