//! The propagators. Each is woken by any change to its cells, strikes out candidates that its rule cannot
//! use, and fails on filled cells exactly if they break it.

mod diagram;
mod hidden_singles;
mod locked;
mod matching;
mod pair;
mod peers;
mod sets;
mod sum;

use std::rc::Rc;

pub use self::peers::Peers;
use super::mask::Mask;
use super::store::{CellId, Failure, Store};
use crate::puzzle::{Cell, Diagram, GroupId, Linear, Pair, Primitive, Rules};

pub enum Propagator<M> {
    Pair(Rc<pair::Table<M>>),
    HiddenSingles,
    Sum(sum::Sum),
    /// Cells that hold one of these sets of digits.
    Sets(Vec<M>),
    Locked(locked::Crossings),
    Diagram(diagram::Graph<M>),
    Matching(matching::Matching),
}

impl<M: Mask> Propagator<M> {
    /// Says whether running it again at once would surely do nothing.
    #[inline]
    pub fn run(
        &mut self,
        cells: &[CellId],
        store: &mut Store<M>,
        peers: &Peers,
    ) -> Result<bool, Failure> {
        match self {
            Self::Pair(table) => table.run([cells[0], cells[1]], store).map(|()| true),
            Self::HiddenSingles => hidden_singles::run(cells, store).map(|()| false),
            Self::Sum(sum) => sum.run(store, peers),
            Self::Sets(sets) => {
                sets::run(cells, sets.iter().copied(), store, peers).map(|()| false)
            }
            Self::Locked(crossings) => crossings.run(store).map(|()| true),
            Self::Diagram(graph) => graph.run(cells, store),
            Self::Matching(matching) => matching.run(cells, store).map(|()| true),
        }
    }

    /// Only the order matters.
    pub fn cost(&self, cell_count: usize) -> (u8, usize) {
        let rank = match self {
            Self::Pair(_) => 0,
            Self::Sum(_) => 1,
            Self::HiddenSingles => 2,
            Self::Sets(_) => 3,
            Self::Locked(_) => 4,
            Self::Diagram(_) => 5,
            Self::Matching(_) => 6,
        };
        (rank, cell_count)
    }
}

/// Makes propagators, each with its cells.
pub struct Propagators<'a, M> {
    rules: &'a Rules,
    /// A rule's pairs come together, and share a table.
    last_table: Option<(&'a Pair, Rc<pair::Table<M>>)>,
}

type Made<M> = (Vec<CellId>, Propagator<M>);

impl<'a, M: Mask> Propagators<'a, M> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            last_table: None,
        }
    }

    fn ids(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<CellId> {
        cells
            .into_iter()
            .map(|cell| CellId::of(cell, self.rules.side()))
            .collect()
    }

    fn unit(&self, unit: GroupId) -> Vec<CellId> {
        self.ids(self.rules.groups()[unit.index()].cells.iter().copied())
    }

    pub fn pair(&mut self, pair: &'a Pair) -> Made<M> {
        self.last_table
            .take_if(|(last, _)| !last.shares_table_with(pair));
        let table = self
            .last_table
            .get_or_insert_with(|| (pair, Rc::new(pair::Table::new(pair, self.rules.side()))))
            .1
            .clone();
        (self.ids(pair.cells), Propagator::Pair(table))
    }

    /// For a rule that relates every two of its cells in one way, such as a renban.
    pub fn clique(&self, primitives: &[Primitive]) -> Option<Made<M>> {
        let (cells, sets) = sets::of_clique(primitives, self.rules.side())?;
        Some((self.ids(cells), Propagator::Sets(sets)))
    }

    pub fn sum(&self, linear: &Linear) -> Made<M> {
        (
            self.ids(linear.cells()),
            Propagator::Sum(sum::Sum::new(linear, self.rules)),
        )
    }

    pub fn diagram(&self, diagram: &Diagram) -> Made<M> {
        (
            self.ids(diagram.cells.iter().copied()),
            Propagator::Diagram(diagram::Graph::new(diagram)),
        )
    }

    pub fn hidden_singles(&self, unit: GroupId) -> Made<M> {
        (self.unit(unit), Propagator::HiddenSingles)
    }

    pub fn locked(&self, unit: GroupId) -> Made<M> {
        (
            self.unit(unit),
            Propagator::Locked(locked::Crossings::new(unit, self.rules)),
        )
    }

    pub fn matching(&self, unit: GroupId) -> Made<M> {
        (
            self.unit(unit),
            Propagator::Matching(matching::Matching::new(self.rules.side())),
        )
    }
}
