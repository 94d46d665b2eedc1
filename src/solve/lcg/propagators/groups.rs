//! "All different", for every group of the puzzle at once.
//!
//! For each unit and value, this keeps the value's *places*: the positions in the unit of the cells
//! that can still take it. Three deductions follow from them.
//!
//! | deduction | for example | its explanation |
//! |---|---|---|
//! | A filled cell's peers lose its value. | r1c1 is 5, so r1c2 is not. | r1c1 ≠ 5 ∨ r1c2 ≠ 5 |
//! | A *hidden single* is filled. | Only r1c9 can be row 1's 5. | r1c1 = 5 ∨ … ∨ r1c9 = 5 |
//! | *Locked candidates* are removed. | Row 1's 5 is in box 1, so r2c1 is not 5. | r1c4 = 5 ∨ … ∨ r1c9 = 5 ∨ r2c1 ≠ 5 |
//!
//! **Invariant.** The places follow the trail, a little behind it. So they may still list a cell that
//! has lost the value. They never lack one that has it, until the value is placed in the unit.

use crate::backtrack::cp::Domain;
use crate::base::search::{Alarm, GaveUp};
use crate::puzzle::{Cell, Rules};
use crate::solve::lcg::store::{Conflict, Inquiry, Reason, Removal, Store, Variable};

#[derive(Clone)]
pub struct Groups<D> {
    side: usize,
    /// Each position of each unit, at the index `unit * side + position`.
    seats: Vec<Seat<D>>,
    /// The places of each value in each unit, at the index `unit * side + value`. Once a value is
    /// placed in a unit, they are empty, and so cost no more work.
    places: Vec<D>,
    /// Each change of `places`, as an index and the set that was there before.
    changes: Vec<(u32, D)>,
    /// For each variable, the units that it is in. A set variable is in none.
    memberships: Vec<Vec<Membership<D>>>,
    /// For each variable, the other groups that it is in, unless they lie within a unit.
    small_groups_of: Vec<Vec<u32>>,
    small_groups: Vec<Vec<Variable>>,
}

#[derive(Clone, Copy)]
struct Seat<D> {
    cell: Variable,
    /// Two of the crossings that it lies in, which for a box is all of them. A missing one has no
    /// cells.
    crossings: [Crossing<D>; 2],
}

#[derive(Clone, Copy)]
struct Membership<D> {
    unit: u32,
    /// The unit's first index in the tables, which saves a multiplication at each use.
    offset: u32,
    /// The cell's position in the unit, as a set of one.
    position: D,
}

/// Two or more cells that a unit shares with another.
#[derive(Clone, Copy)]
struct Crossing<D> {
    other: u32,
    /// The shared cells, as positions in this unit and as positions in the other.
    in_this: D,
    in_other: D,
}

impl<D: Domain> Groups<D> {
    pub fn new(rules: &Rules, domains: &[D], alarm: &Alarm) -> Result<Self, GaveUp> {
        let side = rules.side();
        let variable_of = |cell: &Cell| Variable::from_index(cell.index(side));
        let table_size = rules.units().len() * side;
        let mut groups = Self {
            side,
            seats: Vec::with_capacity(table_size),
            changes: Vec::new(),
            places: vec![D::EMPTY; table_size],
            memberships: vec![Vec::new(); domains.len()],
            small_groups_of: vec![Vec::new(); domains.len()],
            small_groups: Vec::new(),
        };
        for (unit, group) in rules.units().iter().enumerate() {
            alarm.work(side * side)?;
            for (position, cell) in group.cells.iter().map(variable_of).enumerate() {
                let position = D::single(position);
                let missing = Crossing {
                    other: 0,
                    in_this: D::EMPTY,
                    in_other: D::EMPTY,
                };
                groups.seats.push(Seat {
                    cell,
                    crossings: [missing; 2],
                });
                groups.memberships[cell.index()].push(Membership {
                    unit: unit as u32,
                    offset: (unit * side) as u32,
                    position,
                });
                for value in domains[cell.index()].values() {
                    let places = &mut groups.places[unit * side + value];
                    *places = *places | position;
                }
            }
        }
        for group in &rules.groups()[rules.units().len()..] {
            alarm.work(group.cells.len())?;
            groups.add_small_group(group.cells.iter().map(variable_of).collect());
        }
        Ok(groups)
    }

    fn add_small_group(&mut self, cells: Vec<Variable>) {
        let Some(first) = cells.first() else {
            return;
        };
        let holds_them_all =
            |first: &Membership<D>| cells.iter().all(|&cell| self.is_in(cell, first.unit));
        if self.memberships[first.index()].iter().any(holds_them_all) {
            return;
        }
        for cell in &cells {
            self.small_groups_of[cell.index()].push(self.small_groups.len() as u32);
        }
        self.small_groups.push(cells);
    }

    /// From now on, locked candidates are removed too.
    pub fn find_crossings(&mut self, alarm: &Alarm) -> Result<(), GaveUp> {
        let unit_count = self.seats.len() / self.side;
        // For the unit at hand, the positions that it shares with each other unit.
        let mut shared = vec![(D::EMPTY, D::EMPTY); unit_count];
        for unit in 0..unit_count {
            alarm.work(unit_count)?;
            shared.fill((D::EMPTY, D::EMPTY));
            for position in 0..self.side {
                let cell = self.seats[unit * self.side + position].cell;
                for membership in &self.memberships[cell.index()] {
                    let (in_this, in_other) = &mut shared[membership.unit as usize];
                    *in_this = *in_this | D::single(position);
                    *in_other = *in_other | membership.position;
                }
            }
            for (other, &(in_this, in_other)) in shared.iter().enumerate() {
                if other == unit || in_this.has_at_most_one() {
                    continue;
                }
                for position in in_this.values() {
                    let crossings = &mut self.seats[unit * self.side + position].crossings;
                    if let Some(unused) = crossings
                        .iter_mut()
                        .find(|crossing| crossing.in_this.is_empty())
                    {
                        *unused = Crossing {
                            other: other as u32,
                            in_this,
                            in_other,
                        };
                    }
                }
            }
        }
        Ok(())
    }

    /// Makes the deductions that the first domains allow. Later ones follow from removals.
    pub fn start(&mut self, store: &mut Store<D>) -> Result<(), Conflict> {
        for (index, &places) in self.places.iter().enumerate() {
            let unit = (index / self.side) as u32;
            // A value with no place at all fails in the first cell, which cannot take it.
            let places = if places.is_empty() {
                D::single(0)
            } else {
                places
            };
            self.examine(unit, index % self.side, places, store)?;
        }
        for cell in (0..self.side * self.side).map(Variable::from_index) {
            if store.domain(cell).has_at_most_one() {
                self.strike_from_peers(cell, store.domain(cell), store)?;
            }
        }
        Ok(())
    }

    /// Removes a filled cell's value from its peers. `filled` is its domain.
    #[inline]
    pub fn strike_from_peers(
        &mut self,
        cell: Variable,
        filled: D,
        store: &mut Store<D>,
    ) -> Result<(), Conflict> {
        let value = filled.lowest();
        for membership in &self.memberships[cell.index()] {
            let offset = membership.offset as usize;
            let places = std::mem::replace(&mut self.places[offset + value], D::EMPTY);
            self.changes.push(((offset + value) as u32, places));
            for position in places.without(membership.position).values() {
                store.remove(
                    self.seats[offset + position].cell,
                    filled,
                    Reason::Peer(cell),
                )?;
            }
        }
        for &group in &self.small_groups_of[cell.index()] {
            for &peer in &self.small_groups[group as usize] {
                if peer != cell {
                    store.remove(peer, filled, Reason::Peer(cell))?;
                }
            }
        }
        Ok(())
    }

    /// Brings the places up to date with one removal, and deduces what follows.
    #[inline]
    pub fn follow(&mut self, removal: &Removal<D>, store: &mut Store<D>) -> Result<(), Conflict> {
        let memberships = &self.memberships[removal.variable.index()][..];
        for value in removal.removed.values() {
            for membership in memberships {
                let offset = membership.offset as usize;
                let before = self.places[offset + value];
                let places = before.without(membership.position);
                self.places[offset + value] = places;
                self.changes.push(((offset + value) as u32, before));

                // Most changes lead to nothing, so one test without short cuts settles that. Locked
                // candidates are new only if the place that has gone was outside their crossing.
                let is_newly_locked = |crossing: &Crossing<D>| {
                    let are_all_inside = places.without(crossing.in_this).is_empty();
                    let was_outside = !membership.position.intersects(crossing.in_this);
                    are_all_inside & was_outside
                };
                // A placed value has no places. Any seat will do for it, as the test below fails.
                let first_place = places.lowest().min(self.side - 1);
                let [first, second] = &self.seats[offset + first_place].crossings;
                let may_lead_on =
                    places.has_at_most_one() | is_newly_locked(first) | is_newly_locked(second);
                if may_lead_on & !places.is_empty() {
                    self.examine(membership.unit, value, places, store)?;
                }
            }
        }
        Ok(())
    }

    /// A point to which the places can return.
    pub fn mark(&self) -> usize {
        self.changes.len()
    }

    pub fn undo_to(&mut self, mark: usize) {
        for position in (mark..self.changes.len()).rev() {
            let (index, before) = self.changes[position];
            self.places[index as usize] = before;
        }
        self.changes.truncate(mark);
    }

    /// Looks for a hidden single or locked candidates among a value's places in a unit.
    ///
    /// When there is just one place, its cell is filled. If that cell has lost the value already,
    /// filling it is a conflict. So the last place is never taken away.
    #[inline(always)]
    fn examine(
        &self,
        unit: u32,
        value: usize,
        places: D,
        store: &mut Store<D>,
    ) -> Result<(), Conflict> {
        let first_place = &self.seats[unit as usize * self.side + places.lowest()];
        if places.has_at_most_one() {
            let reason = Reason::HiddenSingle {
                unit,
                value: value as u8,
            };
            return store.keep(first_place.cell, D::single(value), reason);
        }
        for crossing in &first_place.crossings {
            if places.without(crossing.in_this).is_empty() {
                let other = crossing.other;
                let offset = other as usize * self.side;
                let outside = self.places[offset + value].without(crossing.in_other);
                for position in outside.values() {
                    let cell = self.seats[offset + position].cell;
                    store.remove(cell, D::single(value), Reason::Locked { unit, other })?;
                }
            }
        }
        Ok(())
    }

    /// The fewest places that a value of this cell has in any of its units.
    #[inline]
    pub fn fewest_places(&self, cell: Variable, value: usize) -> usize {
        let mut fewest = self.side;
        for membership in &self.memberships[cell.index()] {
            fewest = fewest.min(self.places[membership.offset as usize + value].size());
        }
        fewest
    }

    #[inline]
    pub fn explain_peer(&self, peer: Variable, inquiry: &mut Inquiry<D>) -> D {
        inquiry.blame(peer, inquiry.all_but(peer, inquiry.removed));
        inquiry.all_but(inquiry.variable, inquiry.removed)
    }

    #[inline]
    pub fn explain_hidden_single(&self, unit: u32, value: u8, inquiry: &mut Inquiry<D>) -> D {
        let value = D::single(value.into());
        for &Seat { cell, .. } in self.seats_of(unit) {
            if cell != inquiry.variable {
                inquiry.blame(cell, value);
            }
        }
        value
    }

    pub fn explain_locked(&self, unit: u32, other: u32, inquiry: &mut Inquiry<D>) -> D {
        for &Seat { cell, .. } in self.seats_of(unit) {
            if !self.is_in(cell, other) {
                inquiry.blame(cell, inquiry.removed);
            }
        }
        inquiry.all_but(inquiry.variable, inquiry.removed)
    }

    #[inline]
    fn seats_of(&self, unit: u32) -> &[Seat<D>] {
        &self.seats[unit as usize * self.side..][..self.side]
    }

    #[inline]
    fn is_in(&self, cell: Variable, unit: u32) -> bool {
        let mut memberships = self.memberships[cell.index()].iter();
        memberships.any(|membership| membership.unit == unit)
    }
}
