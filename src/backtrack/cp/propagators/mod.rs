//! The propagators. Each stands for one rule, and removes the values that the rule cannot use.
//!
//! A *support* of a value is a way to fill the rule's cells from their domains that keeps the rule
//! and uses that value. A propagator is *sound*: it removes only values without a support. It need
//! not remove them all, and how many it does is its *consistency level*:
//!
//! - *Domain consistency*, or arc consistency: every value that is left has a support.
//! - *Bounds consistency*: each cell's lowest and highest values have one, if the other cells may
//!   take any real number between their own lowest and highest.
//!
//! | file | rule | level |
//! |---|---|---|
//! | `peers` | Two peers differ. | domain |
//! | `hidden_singles`, `locked` | A unit holds every digit. | the techniques of those names |
//! | `matching` | The same. | domain |
//! | `pair` | Two cells are one of some pairs of digits. | domain |
//! | `sum/` | A weighted sum has a total. | domain with few open cells, else bounds |
//! | `sets` | Some cells hold one of some sets of digits. | see the file |
//! | `diagram` | An automaton accepts a line of cells. | domain |
//!
//! `clique`, `combinations` and `tally` are no propagators, but serve them.
//!
//! `peers` runs before each of the others, so they may assume that no cell still has the value of a
//! filled peer. Together, the propagators fail on a full grid exactly if it breaks a rule.

mod clique;
mod combinations;
mod diagram;
mod hidden_singles;
mod locked;
mod matching;
mod pair;
mod peers;
mod sets;
mod sum;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use self::clique::Clique;
pub use self::diagram::Graph;
pub use self::locked::Crossings;
pub use self::matching::Matching;
pub use self::pair::PairTable;
pub use self::peers::Peers;
pub use self::sum::Sum;
use super::cell_id::CellId;
use super::domain::Domain;
use super::outcome::{Failure, Progress};
use super::store::Store;

#[derive(Clone)]
pub enum Propagator<D> {
    Pair(Arc<PairTable<D>>),
    Sum(Sum),
    HiddenSingles,
    /// The cells hold one of these sets of values.
    Sets(Vec<u16>),
    Locked(Crossings),
    Diagram(Graph<D>),
    Matching(Matching),
}

impl<D: Domain> Propagator<D> {
    /// `scope` has the cells that the propagator watches.
    #[inline]
    pub fn run(
        &mut self,
        scope: &[CellId],
        store: &mut Store<D>,
        peers: &Peers,
    ) -> Result<Progress, Failure> {
        match self {
            Self::Pair(table) => table.propagate(scope[0], scope[1], store),
            Self::Sum(sum) => sum.propagate(store, peers),
            Self::HiddenSingles => hidden_singles::propagate(scope, store),
            Self::Sets(sets) => sets::propagate(scope, sets, store, peers),
            Self::Locked(crossings) => crossings.propagate(store),
            Self::Diagram(graph) => graph.propagate(scope, store),
            Self::Matching(matching) => matching.propagate(scope, store),
        }
    }

    /// A propagator of a lower rank is cheaper for what it removes, and runs first.
    pub fn cost_rank(&self) -> u8 {
        match self {
            Self::Pair(_) => 0,
            Self::Sum(_) => 1,
            Self::HiddenSingles => 2,
            Self::Sets(_) => 3,
            Self::Locked(_) => 4,
            Self::Diagram(_) => 5,
            Self::Matching(_) => 6,
        }
    }
}
