//! Removes the candidates that are too low or too high for a sum `w₁·x₁ + w₂·x₂ + … = total`. Each
//! *term* `w·x` is a cell's digit `x` times a fixed *weight* `w`. A cell is *open* if it has
//! several candidates. The terms of the filled cells have already been subtracted from the total.
//!
//! Two cells are *peers* if their digits must differ. The cells have been split into *parts*: cells
//! of equal weight that are all peers of one another. A part may be a single cell.
//!
//! **Deduces** in four steps:
//!
//! 1. Find the least and the most that each part can add up to.
//! 2. Narrow each part's range to what the other parts leave of the total.
//! 3. Narrow each cell to what the other cells of its part leave of that range.
//! 4. If a part's range is narrow, go through the *combinations* (sets of different digits) with a
//!    sum in that range, and keep only their digits. A digit that is in all of them must be in the
//!    part, so remove it from every cell that is a peer of all the part's cells that could hold it.
//!    `sets.rs` takes this step, and only on grids up to 16×16, as it holds a combination in a
//!    `u16`, with one bit for each digit.
//!
//! If every part is a single cell, repeating these steps gives *bounds consistency*: with a cell at
//! its lowest or highest candidate, the total is within the range that the sum can still reach.
//!
//! **Example.** `a + b + c + d = 8`, where `a`, `b` and `c` share a row, and each may be 1 to 9.
//!
//! 1. The part `a + b + c` is from 1 + 2 + 3 = 6 to 9 + 8 + 7 = 24. The part `d` is from 1 to 9.
//! 2. So `a + b + c` is at most 8 - 1 = 7, and `d` is at most 8 - 6 = 2.
//! 3. Any two of `a`, `b` and `c` make at least 1 + 2 = 3, so the third is at most 7 - 3 = 4.
//! 4. The combinations for 6 and 7 are {1, 2, 3} and {1, 2, 4}. Both have 1 and 2, so those digits
//!    are removed from the rest of the row.
//!
//! The code uses *values*, which are digits less one. They run from 0 to `side - 1`, where `side`
//! is the width of the grid. To match, each term's weight has been subtracted from the total, so
//! the example's total becomes 4. A [`Domain`] is a set of values, and `store[cell]` is the set
//! that a cell has left. `D::below(n)` is the set of the values less than `n`.

use super::term::Term;
use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::propagators::combinations::combinations;
use crate::backtrack::cp::propagators::peers::{Peers, is_small};
use crate::backtrack::cp::propagators::sets;
use crate::backtrack::cp::store::Store;

/// Step 4 is taken if the ends of a part's range are at most this far apart. A wider range has many
/// combinations, and they seldom rule out a value.
const WIDEST_FOR_COMBINATIONS: i64 = 4;

/// Working space, which is kept between calls so that a call allocates nothing.
#[derive(Clone)]
pub struct Bounds {
    /// The open cells, part after part.
    open_cells: Vec<CellId>,
    /// The parts that have an open cell.
    open_parts: Vec<OpenPart>,
}

/// The open cells of one part, which are `open_cells[start..end]`.
#[derive(Clone)]
struct OpenPart {
    start: usize,
    end: usize,
    weight: i64,
    /// What their values can add up to, before weighting.
    range: Range,
}

impl Bounds {
    pub fn new(term_count: usize) -> Self {
        Self {
            open_cells: vec![CellId::default(); term_count],
            open_parts: Vec::new(),
        }
    }

    /// Takes the four steps. The terms of each part must be next to each other, and `total` is
    /// what the weighted values of the open cells must add up to.
    pub fn propagate<D: Domain>(
        &mut self,
        terms: &[Term],
        total: i64,
        store: &mut Store<D>,
        peers: &Peers,
    ) -> Result<Progress, Failure> {
        let whole = self.find_open_parts(terms, store)?;
        if total < whole.least || total > whole.most {
            return Err(Failure::Unmet);
        }
        for part in &self.open_parts {
            let slack = Slack::of_part(part.weight, whole, total);
            let range = slack.narrow(part.range);
            // One cell can vary by at most `side - 1`. With that much slack both ways, steps 3 and
            // 4 are seldom worth their time. The exception is a part whose sum is known exactly, as
            // its combinations may still rule out values.
            let is_loose = slack.up.min(slack.down) >= store.side as i64 - 1;
            if is_loose && range.width() > 0 {
                continue;
            }
            let cells = &self.open_cells[part.start..part.end];
            narrow_cells(cells, range, store)?;
            if cells.len() > 1 && range.width() <= WIDEST_FOR_COMBINATIONS && is_small(store.side) {
                let sets = combinations(store.side, cells.len(), range.least, range.most);
                sets::propagate(cells, sets, store, peers)?;
            }
        }
        // The domains may now be smaller than in step 1, so another call may remove more.
        Ok(Progress::MayRemoveMore)
    }

    /// Step 1. Lists the open cells and parts, and returns the range of their weighted sum.
    #[inline]
    fn find_open_parts<D: Domain>(
        &mut self,
        terms: &[Term],
        store: &Store<D>,
    ) -> Result<Range, Failure> {
        self.open_parts.clear();
        let mut open_count = 0;
        let mut whole = Range::ZERO;
        for part in terms.chunk_by(|a, b| a.part == b.part) {
            let start = open_count;
            let mut sum = DistinctSum::new(store.side);
            for term in part {
                if !store.is_filled(term.cell) {
                    sum.add(store[term.cell])?;
                    self.open_cells[open_count] = term.cell;
                    open_count += 1;
                }
            }
            if open_count > start {
                let weight = i64::from(part[0].weight);
                whole = whole.plus(sum.range.times(weight));
                self.open_parts.push(OpenPart {
                    start,
                    end: open_count,
                    weight,
                    range: sum.range,
                });
            }
        }
        Ok(whole)
    }
}

/// Step 1 for one part: the range of a sum of different values, built up a cell at a time.
///
/// For the least sum, each cell takes the first value from its own lowest upwards that no earlier
/// cell took. Cells whose lowest values are 2, 2 and 3 take 2, 3 and 4, and so make at least 9, in
/// whichever order they come. Only the ends of a domain count, so a cell may take a value that it
/// lacks. The most is found in the same way, from each cell's highest value downwards.
struct DistinctSum<D> {
    range: Range,
    unused_by_least: D,
    unused_by_most: D,
}

impl<D: Domain> DistinctSum<D> {
    #[inline]
    fn new(side: usize) -> Self {
        Self {
            range: Range::ZERO,
            unused_by_least: D::below(side),
            unused_by_most: D::below(side),
        }
    }

    /// Adds a cell with this domain. Fails if the values have run out.
    #[inline]
    fn add(&mut self, domain: D) -> Result<(), Failure> {
        let from_lowest_up = self.unused_by_least.without(D::below(domain.lowest()));
        let from_highest_down = self.unused_by_most & D::below(domain.highest() + 1);
        if from_lowest_up.is_empty() || from_highest_down.is_empty() {
            return Err(Failure::Unmet);
        }
        let low = from_lowest_up.lowest();
        self.unused_by_least = self.unused_by_least.without(D::single(low));
        self.range.least += low as i64;

        let high = from_highest_down.highest();
        self.unused_by_most = self.unused_by_most.without(D::single(high));
        self.range.most += high as i64;
        Ok(())
    }
}

/// Step 2 for one part. Its *slack* is how far its sum may be from the ends of its own range.
///
/// If the whole sum is at least 7 and must be 8, then no part of weight 1 can be more than 1 above
/// its own least, even with all the others at theirs.
struct Slack {
    /// How far the part's sum may be above its least.
    up: i64,
    /// How far it may be below its most.
    down: i64,
}

impl Slack {
    /// `whole` is the range of the weighted sum of all the parts, and must contain `total`.
    #[inline]
    fn of_part(weight: i64, whole: Range, total: i64) -> Self {
        let mut up = total - whole.least;
        let mut down = whole.most - total;
        if weight < 0 {
            // Raising this part lowers the whole.
            std::mem::swap(&mut up, &mut down);
        }
        // A part of weight 3 uses up slack three times as fast. Division is slow, so the usual
        // weights of 1 and -1 skip it.
        if weight.abs() > 1 {
            up /= weight.abs();
            down /= weight.abs();
        }
        Self { up, down }
    }

    #[inline]
    fn narrow(&self, range: Range) -> Range {
        Range {
            least: range.least.max(range.most - self.down),
            most: range.most.min(range.least + self.up),
        }
    }
}

/// Step 3. The cells' values must differ, and add up to something in `target`. Each cell keeps only
/// the values that are neither too low nor too high for that. Fails if a cell is left with none.
#[inline]
fn narrow_cells<D: Domain>(
    cells: &[CellId],
    target: Range,
    store: &mut Store<D>,
) -> Result<(), Failure> {
    let mut all = Range::ZERO;
    for &cell in cells {
        all = all.plus(Range::of_domain(store[cell]));
    }
    // Whatever their domains, the other cells make at least 0 + 1 + 2 + …, since they differ.
    // Likewise they make at most (side - 1) + (side - 2) + ….
    let other_count = cells.len() as i64 - 1;
    let sum_of_lowest = other_count * (other_count - 1) / 2;
    let sum_of_highest = other_count * (store.side as i64 - 1) - sum_of_lowest;
    for &cell in cells {
        let own = Range::of_domain(store[cell]);
        let others_least = (all.least - own.least).max(sum_of_lowest);
        let others_most = (all.most - own.most).min(sum_of_highest);
        let allowed = D::between(target.least - others_most, target.most - others_least);
        store.keep(cell, allowed)?;
    }
    Ok(())
}

/// The whole numbers from `least` to `most`, inclusive.
#[derive(Clone, Copy)]
struct Range {
    least: i64,
    most: i64,
}

impl Range {
    const ZERO: Self = Self { least: 0, most: 0 };

    fn of_domain<D: Domain>(domain: D) -> Self {
        Self {
            least: domain.lowest() as i64,
            most: domain.highest() as i64,
        }
    }

    fn width(self) -> i64 {
        self.most - self.least
    }

    fn plus(self, other: Self) -> Self {
        Self {
            least: self.least + other.least,
            most: self.most + other.most,
        }
    }

    /// A negative weight swaps the ends.
    fn times(self, weight: i64) -> Self {
        Self {
            least: (weight * self.least).min(weight * self.most),
            most: (weight * self.least).max(weight * self.most),
        }
    }
}
