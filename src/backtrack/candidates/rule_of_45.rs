//! What killer solvers call the *rule of 45*: deriving short sums from long ones.
//!
//! A unit holds every digit, so it adds up to 1 + 2 + … + side, which is 45 on a 9×9 grid. An *area*
//! of several units that do not overlap has a known sum too. Subtract from it the stated sums that
//! lie in it, and a short sum is often left. Its cells are of two kinds:
//!
//! - *Innies* are cells of the area that the subtracted sums miss. Each has weight 1.
//! - *Outies* are cells outside the area that the subtracted sums include. Each has weight -1.
//!
//! For example, the first row of a 4×4 grid adds up to 10. It has a cage `A` of 3, and most of a cage
//! `B` of 9:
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

/// Returns each unit, and each run of up to `longest` neighbouring rows or columns.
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

/// Which cells are to be left of an area. That decides which sums are subtracted.
#[derive(Clone, Copy, PartialEq)]
pub enum Remainder {
    /// Subtracts the sums that lie wholly inside.
    Innies,
    /// Subtracts every sum that reaches inside. Innies are left too, unless those cover the area.
    Outies,
    /// Subtracts the sums that lie mostly inside, which leaves the fewest cells.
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

    /// Returns the sum that is left of the chosen area. Its terms are in no particular order.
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

    /// Returns 1 to subtract a sum, -1 to subtract its negation, or `None` to leave it. The negation
    /// serves where the area holds the sum's negative terms, such as the bulb of an arrow.
    fn sign_to_subtract(&self, sum: &Linear, remainder: Remainder) -> Option<i64> {
        [1, -1].into_iter().find(|sign| {
            let cancels = |&&(cell, weight): &&(Cell, i64)| self.weights[cell] * weight * sign > 0;
            let inside = sum.terms.iter().filter(cancels).count();
            remainder.subtracts(inside, sum.terms.len() - inside)
        })
    }
}
