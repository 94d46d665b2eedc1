//! All that a unit implies, by matching (Jean-Charles Régin, "A Filtering Algorithm for Constraints of
//! Difference in CSPs", 1994).
//!
//! Filling a unit is matching its cells with its digits. Given one way to do it, draw an arrow from each
//! digit to the other candidates of its cell. Any other way differs by passing digits round cycles of
//! arrows. So a candidate can be used only if it is in one *strongly connected component* with its cell's digit.

use crate::backtrack::cp::mask::Mask;
use crate::backtrack::cp::store::{CellId, Failure, Store};

/// For each digit, the position of its cell in the unit. It outlives each run, and undoing never spoils it,
/// so there is seldom much to mend.
pub struct Matching(Vec<u8>);

impl Matching {
    pub fn new(side: usize) -> Self {
        Self((0..side).map(|position| position as u8).collect())
    }

    pub fn run<M: Mask>(&mut self, unit: &[CellId], store: &mut Store<M>) -> Result<(), Failure> {
        // `free` has the digits whose cells have lost them. Such a cell is still noted there.
        let (mut open, mut free) = (M::default(), M::default());
        for (digit, &position) in self.0.iter().enumerate() {
            let digits = store[unit[usize::from(position)]];
            open = open
                | if digits == M::of(digit) {
                    M::default()
                } else {
                    M::of(digit)
                };
            free = free
                | if digits.has(digit) {
                    M::default()
                } else {
                    M::of(digit)
                };
        }
        while !free.is_empty() {
            let (digit, mut visited) = (free.lowest(), M::default());
            let position = self.0[digit];
            let (taken, displaced) = self
                .rematch(position, free, &mut visited, unit, store)
                .ok_or(Failure::Unmet)?;
            if taken != digit {
                self.0[digit] = displaced;
            }
            free = free.without(M::of(taken));
        }

        let cell_of = |digit: usize| unit[usize::from(self.0[digit])];
        while !open.is_empty() {
            let start = M::of(open.lowest());
            let (mut reached, mut frontier) = (start, start);
            while !frontier.is_empty() {
                let next = frontier
                    .digits()
                    .fold(M::default(), |next, digit| next | store[cell_of(digit)]);
                frontier = (next & open).without(reached);
                reached = reached | frontier;
            }
            // Of those, the ones that lead back.
            let (mut component, mut before) = (start, M::default());
            while component != before && component != reached {
                before = component;
                for digit in reached.without(component).digits() {
                    component = component
                        | if (store[cell_of(digit)] & component).is_empty() {
                            M::default()
                        } else {
                            M::of(digit)
                        };
                }
            }
            component
                .digits()
                .try_for_each(|digit| store.keep(cell_of(digit), component))?;
            open = open.without(component);
        }
        Ok(())
    }

    /// Finds a cell a digit, moving other cells to other digits until one takes a free one: an *augmenting
    /// path*. Gives that digit, and the cell that was noted there.
    fn rematch<M: Mask>(
        &mut self,
        position: u8,
        free: M,
        visited: &mut M,
        unit: &[CellId],
        store: &Store<M>,
    ) -> Option<(usize, u8)> {
        let digits = store[unit[usize::from(position)]];
        if let Some(digit) = (digits & free).digits().next() {
            return Some((digit, std::mem::replace(&mut self.0[digit], position)));
        }
        let untried = digits.without(*visited);
        *visited = *visited | untried;
        untried.digits().find_map(|digit| {
            let end = self.rematch(self.0[digit], free, visited, unit, store)?;
            self.0[digit] = position;
            Some(end)
        })
    }
}
