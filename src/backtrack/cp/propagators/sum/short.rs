//! Removes candidates from the cells of a sum that has few *open* cells, which are those with
//! several candidates. The filled ones have been subtracted from the total. Each [`Term`] of the
//! sum is a cell times a *weight*. This file handles one open cell of any weight, and two or three
//! whose weights are 1 or -1.
//!
//! **Deduces** all that the open cells' sum allows, which is called *domain consistency*. A
//! candidate stays only if it has a *support*: a choice of candidates for the other cells that
//! completes the sum, with no two peers equal. *Peers* are cells that must differ, as in a row.
//! A second run would remove nothing more, which is what [`Progress::AtFixpoint`] reports.
//!
//! **Example.** Two peers have `a + b = 10`, with `a` in {1, 3, 5, 8} and `b` in {2, 5, 6, 7}.
//! Taking each candidate of `b` from 10 gives {8, 5, 4, 3}, so `a` cannot be 1. It cannot be 5, as
//! `b` would be 5 too. So `a` keeps {3, 8}, and `b` keeps {7, 2}. For a sum of three, this is done
//! once for each candidate of the third cell.
//!
//! It also takes digits from the cells' common peers. If `a + b = 4` in one row, they are 1 and 3
//! in some order, so no other cell of the row is 1 or 3. This step needs bit sets of a fixed size,
//! so it is only for grids of up to 16×16, which is what [`is_small`] tests.
//!
//! The code uses *values*, which are digits less one, and `total` has been lowered to match. A
//! [`Domain`] is a set of values, and `store[cell]` is the one that a cell has left. `store.keep`
//! narrows it, and returns a [`Failure`] if no value would remain.

use super::term::Term;
use crate::backtrack::cp::domain::Domain;
use crate::backtrack::cp::outcome::{Failure, Progress};
use crate::backtrack::cp::propagators::combinations::combinations;
use crate::backtrack::cp::propagators::peers::{Peers, is_small};
use crate::backtrack::cp::propagators::sets;
use crate::backtrack::cp::store::Store;

/// Propagates `weight · value = total`. [`Domain::exactly`] gives the empty set for a number that
/// is out of range, so the sum then fails.
#[inline]
pub fn propagate_one<D: Domain>(
    term: Term,
    total: i64,
    store: &mut Store<D>,
) -> Result<Progress, Failure> {
    let weight = i64::from(term.weight);
    let supported = if term.is_unscaled() {
        // Dividing by 1 or -1 is the same as multiplying, which is quicker.
        D::exactly(total * weight)
    } else if total % weight == 0 {
        D::exactly(total / weight)
    } else {
        D::EMPTY
    };
    store.keep(term.cell, supported)?;
    Ok(Progress::AtFixpoint)
}

/// Propagates `±a ± b = total`.
#[inline]
pub fn propagate_two<D: Domain>(
    a: Term,
    b: Term,
    total: i64,
    store: &mut Store<D>,
    peers: &Peers,
) -> Result<Progress, Failure> {
    let equation = TwoTerms {
        weights: [a.weight, b.weight],
        must_differ: peers.are_peers(a.cell, b.cell),
    };
    let [a_supported, b_supported] = equation.supports(store[a.cell], store[b.cell], total);
    store.keep(a.cell, a_supported)?;
    store.keep(b.cell, b_supported)?;

    // Two peers with the same two values use both: they are a *naked pair*.
    let is_naked_pair =
        equation.must_differ && a_supported == b_supported && a_supported.has_at_most_two();
    if is_naked_pair && is_small(store.side) {
        peers.remove_from_common_peers(&[a.cell, b.cell], a_supported, store)?;
    }
    Ok(Progress::AtFixpoint)
}

/// The left side of `±a ± b = total`.
struct TwoTerms {
    /// Each is 1 or -1.
    weights: [i32; 2],
    must_differ: bool,
}

impl TwoTerms {
    /// Returns the values of `a`, and those of `b`, that are part of a solution.
    #[inline]
    fn supports<D: Domain>(&self, a: D, b: D, total: i64) -> [D; 2] {
        // Multiplying through by the first weight leaves `a + b = total` or `a - b = total`.
        let total = total * i64::from(self.weights[0]);
        if self.weights[0] == self.weights[1] {
            let mut a_supported = a & b.subtracted_from(total);
            if self.must_differ && total % 2 == 0 {
                // Half of the total would need the same value in both cells.
                a_supported = a_supported.without(D::exactly(total / 2));
            }
            [a_supported, a_supported.subtracted_from(total)]
        } else if self.must_differ && total == 0 {
            // `a - b = 0` would make them equal.
            [D::EMPTY, D::EMPTY]
        } else {
            let a_supported = a & b.plus(total);
            [a_supported, a_supported.plus(-total)]
        }
    }
}

/// Propagates `±a ± b ± c = total`.
#[inline]
pub fn propagate_three<D: Domain>(
    terms: [Term; 3],
    total: i64,
    store: &mut Store<D>,
    peers: &Peers,
) -> Result<Progress, Failure> {
    let [a, b, c] = terms;
    let domains = [store[a.cell], store[b.cell], store[c.cell]];
    let supported = supports_of_three(terms, domains, total, peers);
    for (term, values) in terms.into_iter().zip(supported) {
        store.keep(term.cell, values)?;
    }

    // The sum's cells are split into *parts*, whose cells have one weight and are all peers. The
    // terms of a part are next to each other, so `b` is in any part that has `a` and `c`.
    let is_one_part = a.part == c.part;
    if is_one_part && is_small(store.side) {
        // List the sets of three different values whose sum is at least and at most `sum`. If a
        // value is in every set that still fits the cells, their common peers lose it. The three
        // cells themselves have nothing more to lose.
        let sum = total * i64::from(a.weight);
        let sets = combinations(store.side, 3, sum, sum);
        return sets::propagate(&[a.cell, b.cell, c.cell], sets, store, peers);
    }
    Ok(Progress::AtFixpoint)
}

/// Returns the values of each cell that are part of a solution of `±a ± b ± c = total`. It tries
/// each value of `c`, which leaves a sum of two.
#[inline]
fn supports_of_three<D: Domain>(
    [a, b, c]: [Term; 3],
    [a_domain, b_domain, c_domain]: [D; 3],
    total: i64,
    peers: &Peers,
) -> [D; 3] {
    // Cells of one part are always peers, so the first test only saves a look-up.
    let must_differ = |x: Term, y: Term| x.part == y.part || peers.are_peers(x.cell, y.cell);
    let a_and_b = TwoTerms {
        weights: [a.weight, b.weight],
        must_differ: must_differ(a, b),
    };
    let a_differs_from_c = must_differ(a, c);
    let b_differs_from_c = must_differ(b, c);

    let mut a_supported = D::EMPTY;
    let mut b_supported = D::EMPTY;
    let mut c_supported = D::EMPTY;
    for value in c_domain.values() {
        let c_value = D::single(value);
        // `set.only_if(condition)` is the set if the condition holds, and is otherwise empty.
        let [a_values, b_values] = a_and_b.supports(
            a_domain.without(c_value.only_if(a_differs_from_c)),
            b_domain.without(c_value.only_if(b_differs_from_c)),
            total - i64::from(c.weight) * value as i64,
        );
        a_supported = a_supported | a_values;
        b_supported = b_supported | b_values;
        c_supported = c_supported | c_value.only_if(!a_values.is_empty());
    }
    [a_supported, b_supported, c_supported]
}
