//! A weighted sum: `w₁·x₁ + w₂·x₂ + … = total`. A killer cage is one whose weights are all 1. An
//! arrow is one with a total of 0, in which the bulb weighs -1 and the other cells 1.
//!
//! **Watches** the cells of the sum.
//!
//! **Deduces** more, the fewer cells are *open*, which means that they have several candidates. It
//! subtracts the filled cells from the total, and then chooses by what is left:
//!
//! | open cells | what is removed | file |
//! |---|---|---|
//! | none | Nothing. It fails unless the total is met. | |
//! | one; or two or three of weight 1 or -1 | Every candidate that is in no solution. | `short.rs` |
//! | any others | Candidates too low or too high for the other cells to make up. | `bounds.rs` |
//!
//! **Example.** A cage has `a + b + c + d = 12`. While all four are open, any three make at least
//! 1 + 2 + 3 = 6, so no cell can be more than 6. Once `c` is 1 and `d` is 2, what is left is
//! `a + b = 9`. If `b` can then be only 3 or 5, `a` can be only 6 or 4.
//!
//! The examples use digits. The code uses *values*, which are digits less one, and lowers the total
//! to match. A [`Domain`] is a set of values, and `store[cell]` is the one that a cell has left.

mod bounds;
mod short;
mod term;

use self::bounds::Bounds;
use self::short::{propagate_one, propagate_three, propagate_two};
use self::term::Term;
use super::peers::Peers;
use crate::backtrack::cp::cell_id::CellId;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::parts::split;
use crate::backtrack::cp::store::Store;
use crate::puzzle::{Linear, Rules};

pub struct Sum {
    /// The terms of each part (see [`Term::part`]) are next to each other.
    terms: Vec<Term>,
    /// What the weighted values add up to.
    total: i64,
    bounds: Bounds,
}

/// What is left of a sum once its filled cells are subtracted.
struct Remainder {
    total: i64,
    open_count: usize,
    /// The first three open terms. If there are fewer, the rest mean nothing.
    first_open: [Term; 3],
}

impl Sum {
    pub fn new(linear: &Linear, rules: &Rules) -> Self {
        let mut terms = Vec::with_capacity(linear.terms.len());
        let mut total = linear.total;
        for (number, part) in split(linear, rules).iter().enumerate() {
            for &cell in &part.cells {
                terms.push(Term {
                    cell: CellId::of(cell, rules.side()),
                    part: number as u16,
                    weight: part.weight as i32,
                });
                // A value is one less than its digit, so the term is one weight less.
                total -= part.weight;
            }
        }
        Self {
            total,
            bounds: Bounds::new(terms.len()),
            terms,
        }
    }

    pub fn propagate<D: Domain>(
        &mut self,
        store: &mut Store<D>,
        peers: &Peers,
    ) -> Result<Progress, Failure> {
        let remainder = self.subtract_filled_cells(store);
        let total = remainder.total;
        let [a, b, c] = remainder.first_open;
        match remainder.open_count {
            0 if total == 0 => Ok(Progress::AtFixpoint),
            0 => Err(Failure::Unmet),
            1 => propagate_one(a, total, store),
            2 if a.is_unscaled() && b.is_unscaled() => propagate_two(a, b, total, store, peers),
            3 if a.is_unscaled() && b.is_unscaled() && c.is_unscaled() => {
                propagate_three([a, b, c], total, store, peers)
            }
            _ => self.bounds.propagate(&self.terms, total, store, peers),
        }
    }

    #[inline]
    fn subtract_filled_cells<D: Domain>(&self, store: &Store<D>) -> Remainder {
        let mut total = self.total;
        let mut open_count = 0;
        // The processor could not predict which cells are filled, so this loop has no jump on that.
        // Every term is written to the next free place, but only an open one moves that place on.
        // The fourth place takes whatever comes after the first three.
        let mut places = [Term::default(); 4];
        for &term in &self.terms {
            let domain = store[term.cell];
            let is_filled = domain.has_at_most_one();
            let amount = i64::from(term.weight) * domain.lowest() as i64;
            total -= if is_filled { amount } else { 0 };
            places[open_count.min(3)] = term;
            open_count += usize::from(!is_filled);
        }
        Remainder {
            total,
            open_count,
            first_open: [places[0], places[1], places[2]],
        }
    }
}
