//! What players of Killer Sudoku call the *rule of 45*: deriving new sums from those that a puzzle
//! states. The aim is a sum of few cells, since that says the most about each of them.
//!
//! A *sum* is an equation, a [`Linear`]: the digits of some cells, each times its *weight*, add up
//! to a total. A killer *cage* is a set of cells with a given total, so its weights are all 1.
//!
//! A *unit*, such as a row, column or box, holds every digit once. So it adds up to 1 + 2 + … +
//! side, where the *side* is the width of the grid. That is 45 on a 9×9 grid. An *area* is one or
//! more units that do not overlap, and so has a known total too. Subtract from its equation some of
//! the stated sums that reach into it. Often few cells are left, and they are of two kinds:
//!
//! - *Innies* are cells of the area that the subtracted sums miss. Each has weight 1.
//! - *Outies* are cells outside the area that the subtracted sums include. Each has weight -1.
//!
//! For example, the first row of a 4×4 grid adds up to 10. It has a cage `A` with total 3, and most
//! of a cage `B` with total 9. Here r1c3 is the digit in row 1, column 3:
//!
//! ```text
//! A A B B     row - A:        r1c3 + r1c4 = 7     two innies
//! . . . B     row - A - B:    -r2c4 = -2          one outie, which must be 2
//! ```
//!
//! This file does the subtracting. Its callers choose the areas, and which results to keep.

use crate::puzzle::{Cell, Linear, PerCell, Rules};

/// Units that share no cell, as positions in [`Rules::units`].
pub type Area = Vec<usize>;

/// Returns an area for each unit, and for each run of 2 to `longest` neighbouring rows or columns.
pub fn units_and_runs(rules: &Rules, longest: usize) -> Vec<Area> {
    let mut areas = Vec::from_iter((0..rules.units().len()).map(|unit| vec![unit]));
    let [rows, columns, _] = rules.tilings();
    for lines in [rows, columns] {
        let lines = Vec::from_iter(lines);
        for length in 2..=longest {
            areas.extend(lines.windows(length).map(Area::from));
        }
    }
    areas
}

/// Which kind of cells should remain after subtracting. That decides which sums are subtracted.
///
/// The sums are taken in turn, and a cell that one has cancelled counts as outside for the rest.
#[derive(Clone, Copy, PartialEq)]
pub enum Remainder {
    /// Subtracts the sums that lie wholly inside.
    Innies,
    /// Subtracts every sum that reaches inside. Any cell that they all miss remains as an innie.
    Outies,
    /// Subtracts the sums that lie mostly inside. If no sums overlap, this leaves the fewest cells.
    Both,
}

impl Remainder {
    /// Whether to subtract a sum that would cancel `inside` terms, and add `outside` new ones.
    fn subtracts(self, inside: usize, outside: usize) -> bool {
        match self {
            Self::Innies => outside == 0,
            Self::Outies => inside > 0,
            Self::Both => inside > outside,
        }
    }
}

/// Derives sums. Call [`Self::choose_area`], and then [`Self::subtract_sums`] for each kind of
/// remainder that is wanted.
pub struct RuleOf45<'a> {
    rules: &'a Rules,
    sums: &'a [&'a Linear],
    /// For each cell, the positions in `sums` of those that include it.
    sums_at: PerCell<Vec<usize>>,
    /// The cells of the chosen area.
    area: Vec<Cell>,
    /// The positions of the sums that reach into the chosen area, in ascending order.
    touching: Vec<usize>,
    /// Working space: each cell's weight in the remainder. It is all 0 between calls.
    weights: PerCell<i64>,
}

impl<'a> RuleOf45<'a> {
    /// Takes the sums that may be subtracted. Their weights must all be 1 or -1.
    pub fn new(rules: &'a Rules, sums: &'a [&'a Linear]) -> Self {
        let mut sums_at = PerCell::from_fn(rules.side(), |_| Vec::new());
        for (position, sum) in sums.iter().enumerate() {
            for cell in sum.cells() {
                sums_at[cell].push(position);
            }
        }
        Self {
            rules,
            sums,
            sums_at,
            area: Vec::new(),
            touching: Vec::new(),
            weights: PerCell::from_fn(rules.side(), |_| 0),
        }
    }

    /// Sets the area from which [`Self::subtract_sums`] subtracts.
    pub fn choose_area(&mut self, area: &[usize]) {
        self.area.clear();
        for &unit in area {
            self.area.extend(&self.rules.units()[unit].cells);
        }
        self.touching.clear();
        for &cell in &self.area {
            self.touching.extend(&self.sums_at[cell]);
        }
        self.touching.sort_unstable();
        self.touching.dedup();
    }

    /// Returns the sum that remains of the chosen area. Its terms are in no particular order.
    pub fn subtract_sums(&mut self, remainder: Remainder) -> Linear {
        // The digits of a unit average (side + 1) / 2.
        let mut total = (self.area.len() * (self.rules.side() + 1) / 2) as i64;
        let mut cells = self.area.clone();
        for &cell in &cells {
            self.weights[cell] = 1;
        }
        for &position in &self.touching {
            let sum = self.sums[position];
            let Some(sign) = self.sign_to_subtract(sum, remainder) else {
                continue;
            };
            for &(cell, weight) in &sum.terms {
                self.weights[cell] -= sign * weight;
                cells.push(cell);
            }
            total -= sign * sum.total;
        }
        let mut terms = Vec::new();
        for cell in cells {
            // Taking the weight leaves 0, so a cell that is listed twice gives one term.
            let weight = std::mem::take(&mut self.weights[cell]);
            if weight != 0 {
                terms.push((cell, weight));
            }
        }
        Linear { terms, total }
    }

    /// Returns 1 to subtract a sum, -1 to subtract its negation, or `None` to leave it.
    ///
    /// The negation serves where the area holds the sum's negative terms. For example, an *arrow*
    /// says that the cell a in its circle equals b + c along its shaft. That is stored as
    /// -a + b + c = 0, so it takes the negation to cancel a.
    fn sign_to_subtract(&self, sum: &Linear, remainder: Remainder) -> Option<i64> {
        [1, -1].into_iter().find(|sign| {
            // A term cancels if, after `sign` is applied, it has the same sign as its cell's weight
            // in the remainder so far.
            let cancels = |&&(cell, weight): &&(Cell, i64)| self.weights[cell] * weight * sign > 0;
            let inside = sum.terms.iter().filter(cancels).count();
            remainder.subtracts(inside, sum.terms.len() - inside)
        })
    }
}
