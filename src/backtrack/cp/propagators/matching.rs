//! All that one unit implies, by matching (Jean-Charles Régin, "A Filtering Algorithm for
//! Constraints of Difference in CSPs", 1994).
//!
//! A *unit*, such as a row, holds each value exactly once. A cell's *domain* is the set of values
//! that it may still take.
//!
//! **Watches** the cells of one unit: it runs again when one of their domains shrinks.
//!
//! **Deduces** everything (domain consistency): a cell keeps a value only if some way to fill the
//! unit puts it there. So it finds every *naked subset* (k cells with only k values between them)
//! and every *hidden subset* (k values with only k cells to go in).
//!
//! A way to fill the unit is a *perfect matching*: it pairs each cell with a different value from
//! its domain. Find one, and call the cell that is paired with a value its *holder*. Now draw a
//! graph on the values, with an arrow from each to the other values in its holder's domain.
//!
//! A holder can give up its value for one that an arrow points to. The holder of that value must
//! then do the same, and so on, until some holder takes the value that the first gave up. Those
//! arrows form a cycle. So a cell keeps just the values that its own value leads to and that lead
//! back to it. Together they are a *strongly connected component* of the graph.
//!
//! **Example.** Four cells have these candidates, and the matching is in brackets:
//!
//! ```text
//! a: [1] 2          1 → 2
//! b:  1 [2]         2 → 1
//! c:  2 [3] 4       3 → 2, 3 → 4
//! d:  1  3 [4]      4 → 1, 4 → 3
//! ```
//!
//! The components are {1, 2} and {3, 4}. So `c` loses 2, and `d` loses 1: `a` and `b` are a naked
//! pair.

use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::store::Store;

/// The matching is kept from run to run. Backtracking only adds values to domains, and so never
/// spoils it. There is seldom much to repair.
#[derive(Clone)]
pub struct Matching {
    /// For each value, the position of its holder in the unit. Each position comes once. If a value
    /// has left its holder's domain, the value is *free*, and that cell needs a new one.
    holders: Vec<u8>,
}

/// The end of an augmenting path.
struct PathEnd {
    /// The free value that the last cell took.
    value: usize,
    /// The position that was listed as its holder, whose cell no longer had it.
    former_holder: u8,
}

impl Matching {
    /// `side` is the number of cells in the unit. Any pairing will do to start with, since each run
    /// begins by repairing it.
    pub fn new(side: usize) -> Self {
        Self {
            holders: (0..side).map(|position| position as u8).collect(),
        }
    }

    /// Removes each value that no perfect matching gives to its cell, which leaves nothing for a
    /// second run to remove. Fails if there is no perfect matching.
    pub fn propagate<D: Domain>(
        &mut self,
        unit: &[CellId],
        store: &mut Store<D>,
    ) -> Result<Progress, Failure> {
        // A value is *settled* if it is all that is left in its holder's domain. It is then a
        // component by itself, and its holder has nothing to lose.
        let mut free = D::EMPTY;
        let mut unsettled = D::EMPTY;
        for (value, &holder) in self.holders.iter().enumerate() {
            let domain = store[unit[usize::from(holder)]];
            let own = D::single(value);
            // These are sets of bits. The value joins `free` if the domain lacks it, and joins
            // `unsettled` unless the domain is just that value.
            free = free | own.without(domain);
            unsettled = unsettled | own.only_if(domain != own);
        }
        self.repair(free, unit, store)?;

        // Each holder keeps only its own component, and so loses the settled values too. Components
        // do not overlap, so one that is done can be left out of the search for the next.
        while !unsettled.is_empty() {
            let component = self.component_of(unsettled.lowest(), unsettled, unit, store);
            for value in component.values() {
                store.keep(self.holder(value, unit), component)?;
            }
            unsettled = unsettled.without(component);
        }
        Ok(Progress::AtFixpoint)
    }

    #[inline]
    fn holder(&self, value: usize, unit: &[CellId]) -> CellId {
        unit[usize::from(self.holders[value])]
    }

    /// Finds a new value for the holder of each free one. Fails if there is no perfect matching.
    fn repair<D: Domain>(
        &mut self,
        mut free: D,
        unit: &[CellId],
        store: &Store<D>,
    ) -> Result<(), Failure> {
        while !free.is_empty() {
            let lost = free.lowest();
            let mut visited = D::EMPTY;
            let Some(end) = self.augment(self.holders[lost], free, &mut visited, unit, store)
            else {
                return Err(Failure::Unmet);
            };
            if end.value != lost {
                // The path took another free value, whose former holder still needs a new one. List
                // that cell as the holder of `lost`, which is still free, so that it comes next.
                self.holders[lost] = end.former_holder;
            }
            free = free.without(D::single(end.value));
        }
        Ok(())
    }

    /// Gives the cell at `position` a value. If no value in its domain is free, it takes one from
    /// another cell, which must then find a value in the same way. Such a chain is an *augmenting
    /// path*. Returns `None`, and leaves the matching as it was, if there is no such path that
    /// avoids the visited values.
    fn augment<D: Domain>(
        &mut self,
        position: u8,
        free: D,
        visited: &mut D,
        unit: &[CellId],
        store: &Store<D>,
    ) -> Option<PathEnd> {
        let domain = store[unit[usize::from(position)]];
        if domain.intersects(free) {
            let value = (domain & free).lowest();
            let former_holder = std::mem::replace(&mut self.holders[value], position);
            return Some(PathEnd {
                value,
                former_holder,
            });
        }
        let untried = domain.without(*visited);
        *visited = *visited | untried;
        for value in untried.values() {
            if let Some(end) = self.augment(self.holders[value], free, visited, unit, store) {
                self.holders[value] = position;
                return Some(end);
            }
        }
        None
    }

    /// Returns the strongly connected component of `start`: those of the values `among` that it
    /// leads to, and that lead back to it.
    #[inline]
    fn component_of<D: Domain>(
        &self,
        start: usize,
        among: D,
        unit: &[CellId],
        store: &Store<D>,
    ) -> D {
        let arrows_from = |value: usize| store[self.holder(value, unit)];

        // Search forwards, breadth first.
        let mut reached = D::single(start);
        let mut frontier = reached;
        while !frontier.is_empty() {
            let mut next = D::EMPTY;
            for value in frontier.values() {
                next = next | arrows_from(value);
            }
            frontier = (next & among).without(reached);
            reached = reached | frontier;
        }

        // A reached value leads back to the start if it has an arrow to one that does.
        let mut component = D::single(start);
        let mut before = D::EMPTY;
        while component != before && component != reached {
            before = component;
            for value in reached.without(component).values() {
                let leads_back = arrows_from(value).intersects(component);
                component = component | D::single(value).only_if(leads_back);
            }
        }
        component
    }
}
