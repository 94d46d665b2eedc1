//! The *propagator* of a weighted sum `w₁·x₁ + w₂·x₂ + … = total`: the code that removes candidates
//! which the sum rules out. Each *term* `w·x` is a cell's digit `x` times a fixed *weight* `w`.
//!
//! A killer cage, whose digits differ and have a given total, is a sum whose weights are all 1. An
//! arrow says that the digits along it add up to the one in its circle, as in `a + b - c = 0`.
//!
//! **Watches** the cells of the sum, so it runs again whenever one of them loses a candidate.
//!
//! **Deduces** by one of several methods. It subtracts the filled cells from the total, and chooses
//! the method by the cells that are still *open*, which means that they have several candidates:
//!
//! | open cells | what is removed | file |
//! |---|---|---|
//! | none | Nothing. It fails unless the total is met. | |
//! | one; or two or three of weight 1 or -1 | Candidates in no solution of the sum. | `short.rs` |
//! | otherwise | Candidates too low or too high for the other cells to make up. | `bounds.rs` |
//!
//! **Example.** A cage has `a + b + c + d = 12`. Its digits differ, so any three make at least
//! 1 + 2 + 3 = 6, and no cell can be more than 6. Once `c` is 1 and `d` is 2, what is left is
//! `a + b = 9`. If `b` can then be only 3 or 5, `a` can be only 6 or 4.
//!
//! Two cells are *peers* if their digits must differ. To make use of that, the cells of the sum are
//! split into *parts*: cells of equal weight that are all peers of one another.
//!
//! The example uses digits. The code uses *values*, which are digits less one, and lowers the total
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

#[derive(Clone)]
pub struct Sum {
    /// The terms of each part (see [`Term::part`]) are next to each other.
    terms: Vec<Term>,
    /// What the weighted values add up to.
    total: i64,
    /// Working space for the method of `bounds.rs`.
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

    /// Removes candidates, and returns whether a second call might remove more. Fails if it finds
    /// that the sum cannot be met. A term is *unscaled* if its weight is 1 or -1.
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
        // The processor would often mispredict a branch on whether a cell is filled, so this loop
        // is written to compile without one. Every term is written to the next free place, where
        // the next term overwrites it unless it is open. The fourth place takes whatever comes
        // after the first three open terms.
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
