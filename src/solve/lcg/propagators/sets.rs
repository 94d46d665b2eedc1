//! Some cells all differ, and hold one of a few sets of digits. A cage of three cells with a total
//! of 8 holds {1, 2, 5} or {1, 3, 4}. A renban line holds a set of consecutive digits.
//!
//! The cells get a *set variable* S, whose values are those sets. The search can guess it, and a
//! learned clause can say "this cage is not {1, 2, 5}" in one literal, where the cells alone would
//! need a clause for each of the six orders.
//!
//! | deduction | its explanation, for the cage above with the cells a, b and c |
//! |---|---|
//! | A set goes if some cell has none of its digits. | a ∈ {1, 2, 5} ∨ S = {1, 3, 4} |
//! | A set goes if one of its digits has no place. | a = 5 ∨ b = 5 ∨ c = 5 ∨ S = {1, 3, 4} |
//! | A digit goes if it is in no set that is left. | S = {1, 2, 5} ∨ a ∈ {1, 3, 4} |
//! | A digit that every set has is *required*. If it has one place, it goes there. | S = {1, 2, 5} ∨ a = 4 ∨ b = 4 ∨ c = 4 |
//! | A cell x that is a peer of all a required digit's places loses it. | S = {1, 2, 5} ∨ c = 4 ∨ x ≠ 4 |
//!
//! `groups.rs` sees to it that the cells differ. Once they are filled, one set is left.

use super::supports::Supports;
use crate::backtrack::cp::Domain;
use crate::puzzle::{Cell, Rules};
use crate::solve::lcg::store::{Conflict, Inquiry, Reason, SetRule, Store, Variable};

/// Some of the [neighbours](Sets::neighbours), with a bit for each.
type Neighbours = u128;

#[derive(Clone)]
pub struct Sets<D> {
    pub variable: Variable,
    pub cells: Vec<Variable>,
    /// The values in each set.
    pub values_in: Supports<D>,
    /// The values that each set lacks.
    values_not_in: Supports<D>,
    /// The sets that have each value.
    sets_with: Supports<D>,
    /// The other cells that are peers of at least two of these.
    neighbours: Vec<Variable>,
    /// For each of the cells, the neighbours that are its peers.
    peers: Vec<Neighbours>,
}

impl<D: Domain> Sets<D> {
    /// Each set must have as many values as there are cells, and there must be at most
    /// `D::CAPACITY` sets.
    pub fn new(variable: Variable, cells: &[Cell], sets: Vec<D>, rules: &Rules) -> Self {
        let side = rules.side();
        let variable_of = |cell: Cell| Variable::from_index(cell.index(side));
        // For each cell of the grid, the positions of those of ours that are its peers.
        let mut seen_by = vec![D::EMPTY; side * side];
        for (position, &cell) in cells.iter().enumerate() {
            for peer in rules.peers_by_group(cell) {
                let seen = &mut seen_by[peer.index(side)];
                *seen = *seen | D::single(position);
            }
        }
        for cell in cells {
            seen_by[cell.index(side)] = D::EMPTY;
        }
        let mut neighbours = Vec::new();
        let mut peers = vec![0; cells.len()];
        for (index, seen) in seen_by.into_iter().enumerate() {
            if !seen.has_at_most_one() && neighbours.len() < Neighbours::BITS as usize {
                for position in seen.values() {
                    peers[position] |= 1 << neighbours.len();
                }
                neighbours.push(Variable::from_index(index));
            }
        }
        let complements = sets.iter().map(|&set| D::below(side).without(set));
        let values_not_in = Supports::new(complements.collect());
        let values_in = Supports::new(sets);
        Self {
            variable,
            cells: cells.iter().copied().map(variable_of).collect(),
            sets_with: values_in.reversed(side),
            values_in,
            values_not_in,
            neighbours,
            peers,
        }
    }

    /// `touched` has each value that a cell has lost since the last run, or every value if the set
    /// variable has changed.
    pub fn propagate(&self, id: u32, touched: D, store: &mut Store<D>) -> Result<(), Conflict> {
        // The values that are in at least one cell's domain, in at least two, and in a filled cell.
        let mut once = D::EMPTY;
        let mut twice = D::EMPTY;
        let mut placed = D::EMPTY;
        let mut suiting_every_cell = store.domain(self.variable);
        for &cell in &self.cells {
            let domain = store.domain(cell);
            twice = twice | (once & domain);
            once = once | domain;
            placed = placed | domain.only_if(domain.has_at_most_one());
            suiting_every_cell = suiting_every_cell & self.sets_with.of(domain);
        }
        let mut usable = self.values_in.of(suiting_every_cell);
        if (suiting_every_cell != store.domain(self.variable)) | (usable != once) {
            usable = self.match_sets_and_cells(id, once, store)?;
        }

        let optional = self.values_not_in.of(store.domain(self.variable));
        let required = usable.without(optional).without(placed);
        for value in (required & touched).values() {
            if twice.has(value) {
                self.strike_from_common_peers(id, value, store)?;
            } else {
                self.fill_only_place(id, value, store)?;
            }
        }
        Ok(())
    }

    /// The first three deductions. `present` has the values that some cell has. Returns the values of
    /// the sets that are left.
    #[inline]
    fn match_sets_and_cells(
        &self,
        id: u32,
        present: D,
        store: &mut Store<D>,
    ) -> Result<D, Conflict> {
        let because = |rule| Reason::Sets(id, rule);
        for (position, &cell) in (0..).zip(&self.cells) {
            let suiting = self.sets_with.of(store.domain(cell));
            store.keep(
                self.variable,
                suiting,
                because(SetRule::NothingForCell { position }),
            )?;
        }
        let wanted = self.values_in.of(store.domain(self.variable));
        for value in wanted.without(present).values() {
            let rule = SetRule::NoPlaceFor { value: value as u8 };
            store.remove(
                self.variable,
                self.sets_with.by_value()[value],
                because(rule),
            )?;
        }
        let usable = self.values_in.of(store.domain(self.variable));
        if usable != present {
            for &cell in &self.cells {
                store.keep(cell, usable, because(SetRule::InNoSet))?;
            }
        }
        Ok(usable)
    }

    fn fill_only_place(&self, id: u32, value: usize, store: &mut Store<D>) -> Result<(), Conflict> {
        let mut cells = self.cells.iter().copied();
        // Its place may just have been filled with another value. Then any cell will fail.
        let place = cells.find(|&cell| store.domain(cell).has(value));
        let reason = Reason::Sets(id, SetRule::OnlyPlaceFor { value: value as u8 });
        store.keep(place.unwrap_or(self.cells[0]), D::single(value), reason)
    }

    #[inline]
    fn strike_from_common_peers(
        &self,
        id: u32,
        value: usize,
        store: &mut Store<D>,
    ) -> Result<(), Conflict> {
        let mut common_peers = Neighbours::MAX;
        let mut has_a_place = false;
        for position in 0..self.cells.len() {
            let is_a_place = store.domain(self.cells[position]).has(value);
            has_a_place |= is_a_place;
            common_peers &= if is_a_place {
                self.peers[position]
            } else {
                Neighbours::MAX
            };
        }
        if !has_a_place {
            return self.fill_only_place(id, value, store);
        }
        let reason = Reason::Sets(id, SetRule::NeededByPeers { value: value as u8 });
        while common_peers != 0 {
            let neighbour = self.neighbours[common_peers.trailing_zeros() as usize];
            store.remove(neighbour, D::single(value), reason)?;
            common_peers &= common_peers - 1;
        }
        Ok(())
    }

    pub fn explain(&self, rule: SetRule, inquiry: &mut Inquiry<D>) -> D {
        match rule {
            SetRule::NothingForCell { position } => {
                let cell = self.cells[usize::from(position)];
                let lost = self.values_in.of(inquiry.removed);
                inquiry.blame(cell, lost);
                self.sets_with.of(inquiry.all_but(cell, lost))
            }
            SetRule::NoPlaceFor { value } => {
                for &cell in &self.cells {
                    inquiry.blame(cell, D::single(value.into()));
                }
                self.sets_without(value, inquiry)
            }
            SetRule::InNoSet => {
                let lost = self.sets_with.of(inquiry.removed);
                inquiry.blame(self.variable, lost);
                self.values_in.of(inquiry.all_but(self.variable, lost))
            }
            SetRule::OnlyPlaceFor { value } => {
                inquiry.blame(self.variable, self.sets_without(value, inquiry));
                for &cell in &self.cells {
                    if cell != inquiry.variable {
                        inquiry.blame(cell, D::single(value.into()));
                    }
                }
                D::single(value.into())
            }
            SetRule::NeededByPeers { value } => {
                inquiry.blame(self.variable, self.sets_without(value, inquiry));
                let neighbour = self.neighbours.binary_search(&inquiry.variable);
                let neighbour = neighbour.expect("only a neighbour loses a value by this rule");
                for (position, &cell) in self.cells.iter().enumerate() {
                    if self.peers[position] >> neighbour & 1 == 0 {
                        inquiry.blame(cell, D::single(value.into()));
                    }
                }
                inquiry.all_but(inquiry.variable, D::single(value.into()))
            }
        }
    }

    fn sets_without(&self, value: u8, inquiry: &Inquiry<D>) -> D {
        inquiry.all_but(self.variable, self.sets_with.by_value()[usize::from(value)])
    }
}
