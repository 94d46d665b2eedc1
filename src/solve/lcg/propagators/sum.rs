//! A weighted sum has a total. This reasons about bounds, and knows which cells must differ.
//!
//! "The sum is the total" is two rules: it is not too high, and it is not too low. The second is the
//! first in a mirror, where the digit 1 counts as the highest. A negative weight is a mirror too. So
//! everything below is about one *inequality*: some terms, each a positive weight times a *rank*
//! from 0, come to at most a *capacity*.
//!
//! The cells are split into *parts*, within which they differ. To find the least that a part can
//! make, each cell *parks* at the first rank, from its lowest on, that no other has taken. Cells with
//! the lowest ranks 0, 0 and 1 take 0, 1 and 2, in whatever order they come.
//!
//! The *slack* is the capacity less the least that all parts make. A cell loses each rank at which it
//! would park more than the slack above where it does now.
//!
//! **Example.** The cells a, b and c of a row add up to 12, and a and b are at least 4. They make at
//! least 4 + 5, so c is at most 3. To explain why c lost its 7, less is enough: if a is at least 2 and
//! b at least 4, the three pass 12. The clause is a ∈ {1} ∨ b ∈ {1, 2, 3} ∨ c ∈ {1, …, 6}.

use smallvec::SmallVec;

use crate::backtrack::cp::{Domain, split};
use crate::puzzle::{Linear, Rules};
use crate::solve::lcg::store::{Bound, Conflict, Inquiry, Reason, Store, Variable};

#[derive(Clone)]
pub struct Sum {
    side: usize,
    parts: Vec<Part>,
    /// The capacities of the two inequalities.
    not_too_high: i64,
    not_too_low: i64,
}

#[derive(Clone)]
struct Part {
    /// It is positive.
    weight: i64,
    is_subtracted: bool,
    cells: SmallVec<[Variable; 4]>,
}

/// How the values of a part's cells are ranked in one of the inequalities.
#[derive(Clone, Copy)]
struct Ranking {
    side: usize,
    is_mirrored: bool,
}

impl Ranking {
    #[inline(always)]
    fn lowest<D: Domain>(self, values: D) -> usize {
        if self.is_mirrored {
            self.side - 1 - values.highest()
        } else {
            values.lowest()
        }
    }

    #[inline(always)]
    fn highest<D: Domain>(self, values: D) -> usize {
        if self.is_mirrored {
            self.side - 1 - values.lowest()
        } else {
            values.highest()
        }
    }

    /// The values whose ranks are less than `end`.
    #[inline(always)]
    fn values_below<D: Domain>(self, end: usize) -> D {
        if self.is_mirrored {
            D::below(self.side).without(D::below(self.side - end))
        } else {
            D::below(end)
        }
    }
}

/// The ranks that some cells of a part have not taken, and the sum of those that they have.
#[derive(Clone, Copy)]
struct Parking<D> {
    side: usize,
    free: D,
    total: i64,
}

impl<D: Domain> Parking<D> {
    /// Parks cells with these lowest ranks, but for the one at `skipped`.
    #[inline(always)]
    fn of(lowest: &[u8], skipped: Option<usize>, side: usize) -> Self {
        let mut parking = Self {
            side,
            free: D::below(side),
            total: 0,
        };
        for (position, &rank) in lowest.iter().enumerate() {
            if Some(position) != skipped {
                let rank = parking.first_free_from(rank.into());
                parking.total += rank as i64;
                if rank < side {
                    parking.free = parking.free.without(D::single(rank));
                }
            }
        }
        parking
    }

    /// If no rank is free, the cells cannot all differ. Any bound is then true, so this returns one
    /// past the last rank.
    #[inline(always)]
    fn first_free_from(&self, rank: usize) -> usize {
        let free = self.free.without(D::below(rank));
        if free.is_empty() {
            self.side
        } else {
            free.lowest()
        }
    }

    /// The least rank from which a further cell would park at `rank` or higher.
    #[inline(always)]
    fn least_that_parks_from(&self, rank: i64) -> usize {
        if rank > self.side as i64 {
            return self.side;
        }
        let free_below = self.free & D::below(rank.max(0) as usize);
        if free_below.is_empty() {
            0
        } else {
            free_below.highest() + 1
        }
    }
}

/// The lowest rank of each cell of the sum, part after part.
type Ranks = SmallVec<[u8; 32]>;

impl Sum {
    /// The sum must have a term.
    pub fn new(linear: &Linear, rules: &Rules) -> Self {
        let side = rules.side();
        // The total is of digits, which are one more than their values.
        let mut total = linear.total;
        let mut most_added = 0;
        let mut most_subtracted = 0;
        for &(_, weight) in &linear.terms {
            total -= weight;
            most_added += weight.max(0) * (side as i64 - 1);
            most_subtracted += (-weight).max(0) * (side as i64 - 1);
        }
        let parts = split(linear, rules).into_iter().map(|part| Part {
            weight: part.weight.abs(),
            is_subtracted: part.weight < 0,
            cells: part
                .cells
                .iter()
                .map(|cell| Variable::from_index(cell.index(side)))
                .collect(),
        });
        Self {
            side,
            parts: parts.collect(),
            not_too_high: total + most_subtracted,
            not_too_low: most_added - total,
        }
    }

    #[inline(always)]
    fn ranking(&self, part: &Part, bound: Bound) -> Ranking {
        Ranking {
            side: self.side,
            is_mirrored: part.is_subtracted == (bound == Bound::TooHigh),
        }
    }

    /// Returns the slack, when the cells have the values that `values_of` gives. It is negative if
    /// the inequality cannot hold. The lowest ranks go to `lowest`.
    #[inline(always)]
    fn slack<D: Domain>(
        &self,
        bound: Bound,
        values_of: impl Fn(Variable) -> D,
        lowest: &mut Ranks,
    ) -> i64 {
        let mut slack = match bound {
            Bound::TooHigh => self.not_too_high,
            Bound::TooLow => self.not_too_low,
        };
        for part in &self.parts {
            let ranking = self.ranking(part, bound);
            let start = lowest.len();
            for &cell in &part.cells {
                lowest.push(ranking.lowest(values_of(cell)) as u8);
            }
            slack -= part.weight * Parking::<D>::of(&lowest[start..], None, self.side).total;
        }
        slack
    }

    pub fn propagate<D: Domain>(&self, id: u32, store: &mut Store<D>) -> Result<(), Conflict> {
        self.enforce(Bound::TooHigh, id, store)?;
        self.enforce(Bound::TooLow, id, store)
    }

    #[inline(always)]
    fn enforce<D: Domain>(
        &self,
        bound: Bound,
        id: u32,
        store: &mut Store<D>,
    ) -> Result<(), Conflict> {
        let reason = Reason::Sum(id, bound);
        let mut lowest = Ranks::new();
        let slack = self.slack(bound, |cell| store.domain(cell), &mut lowest);
        if slack < 0 {
            let variable = self.parts[0].cells[0];
            return Err(Conflict { variable, reason });
        }
        let mut rest = &lowest[..];
        for part in &self.parts {
            let (lowest, later) = rest.split_at(part.cells.len());
            rest = later;
            // No cell can rise by more than this.
            if slack >= part.weight * self.side as i64 {
                continue;
            }
            let room = if part.weight == 1 {
                slack
            } else {
                slack / part.weight
            };
            let ranking = self.ranking(part, bound);
            for (position, &cell) in part.cells.iter().enumerate() {
                let own_lowest = usize::from(lowest[position]);
                let own_highest = ranking.highest(store.domain(cell));
                if (own_highest - own_lowest) as i64 <= room {
                    continue;
                }
                let others = Parking::<D>::of(lowest, Some(position), self.side);
                let parked = others.first_free_from(own_lowest) as i64;
                let first_too_high = others.least_that_parks_from(parked + room + 1);
                store.keep(cell, ranking.values_below(first_too_high), reason)?;
            }
        }
        Ok(())
    }

    /// With the lowest of the removed ranks in its cell, the sum passes the capacity by some *excess*.
    /// While the excess lasts, the other cells' bounds are lowered again, and only what they had lost
    /// below those is blamed.
    pub fn explain<D: Domain>(&self, bound: Bound, inquiry: &mut Inquiry<D>) -> D {
        let values_of = |cell: Variable| {
            if cell == inquiry.variable {
                inquiry.removed
            } else {
                inquiry.domains[cell.index()]
            }
        };
        let mut lowest = Ranks::new();
        let mut excess = -self.slack(bound, values_of, &mut lowest) - 1;
        debug_assert!(excess >= 0);

        let mut allowed = D::EMPTY;
        let mut rest = &mut lowest[..];
        for part in &self.parts {
            let (lowest, later) = rest.split_at_mut(part.cells.len());
            rest = later;
            let ranking = self.ranking(part, bound);
            for (position, &cell) in part.cells.iter().enumerate() {
                if cell == inquiry.variable {
                    allowed = ranking.values_below(lowest[position].into());
                    continue;
                }
                let others = Parking::<D>::of(lowest, Some(position), self.side);
                let parked = others.first_free_from(lowest[position].into()) as i64;
                // In the example the excess is 3. So a, which parks at the digit 5 behind b, may
                // park at 2 instead. That uses the excess up, and b's bound stays.
                let may_park_at = parked - excess / part.weight;
                let weakest_bound = others.least_that_parks_from(may_park_at);
                let lowered = weakest_bound.max(ranking.lowest(inquiry.root[cell.index()]));
                excess -= part.weight * (parked - others.first_free_from(lowered) as i64);
                lowest[position] = lowered as u8;
                inquiry.blame(cell, ranking.values_below(lowered));
            }
        }
        allowed
    }
}
