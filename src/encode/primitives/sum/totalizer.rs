//! `totalizer`: add the cells in halves, and reason about bounds.
//!
//! The rule to be written as clauses says that some *terms* add up to a given *total*. A term is a
//! cell's digit times a *weight*: in 2x − y = 5 the weights are 2 and −1. In a cage they are all 1.
//!
//! The terms are the leaves of a binary tree. Each inner node is the sum c of its two children a
//! and b, and the root is the whole sum. The *bounds* of c are the total less the most, and the
//! total less the least, that the terms outside c can add up to. Its *allowed* values are the sums
//! of a value of a and a value of b that lie within its bounds. So the root is allowed only the
//! total.
//!
//! See Bailleux and Boufkhad, "Efficient CNF Encoding of Boolean Cardinality Constraints" (2003),
//! and for weights Joshi, Martins and Manquinho, "Generalized Totalizer Encoding" (2015).
//!
//! # Variables
//!
//! We write `[c≥v]` for a Boolean variable that is true when c ≥ v. An inner node c has one for
//! each allowed value v but the least, for which c ≥ v is the constant true. "c ≤ v" is `¬[c≥w]`,
//! where w is the next allowed value above v. If there is none, it is the constant true.
//!
//! A leaf needs no variables of its own. It uses its cell's *order literals*, which
//! `primitives::writer` defines: `[x≤2]` is true when the cell x holds 2 or less.
//!
//! # Clauses
//!
//! For each inner node c = a + b, each value i of a, and each value j of b:
//!
//! ```text
//! a ≥ i ∧ b ≥ j → c ≥ i + j      if i + j is allowed
//! a ≤ i ∧ b ≤ j → c ≤ i + j      if i + j is allowed
//! ¬(a ≥ i ∧ b ≥ j)               if j is the least value that makes i + j too large
//! ¬(a ≤ i ∧ b ≤ j)               if j is the greatest value that makes i + j too small
//! c ≥ w → c ≥ v                  for each two neighbouring values v < w of c
//! ```
//!
//! "Too large" and "too small" mean outside the bounds of c. One j is enough in those two lines,
//! because b ≥ j covers every greater value as well, and b ≤ j every smaller one.
//!
//! # Example
//!
//! With the digits 1 to 3, x + y + z = 8 is split into x + s = 8 and s = y + z. As x is at most 3,
//! s is 5 or 6, and `[s≥6]` is its only variable. A clause with a constant true, such as s ≥ 5, is
//! dropped, and a constant false is left out of its clause. These clauses remain:
//!
//! ```text
//! s = y + z    ([y≤2] ∨ [z≤2] ∨ [s≥6])                   y ≥ 3 and z ≥ 3 give s ≥ 6
//!              (¬[y≤2] ∨ ¬[s≥6])  (¬[z≤2] ∨ ¬[s≥6])      y ≤ 2 gives s ≤ 5, and so does z ≤ 2
//!              (¬[y≤1])  (¬[y≤2] ∨ ¬[z≤2])  (¬[z≤1])     s ≤ 4 is too small
//! 8 = x + s    ([x≤2] ∨ ¬[s≥6])                          3 + 6 is too large
//!              (¬[x≤1])  (¬[x≤2] ∨ [s≥6])                1 + 6 and 2 + 5 are too small
//! ```
//!
//! # Size
//!
//! With k cells of weight 1 and n digits, each of the log₂ k layers of the tree has up to kn
//! values. So there are about kn·log₂ k variables, and up to about (kn)²/2 clauses.
//!
//! # Unit propagation
//!
//! Unit propagation makes a literal true when all the others in its clause are false. Here it
//! removes a cell's least digit if the sum would fall short even with the other cells at their
//! greatest, and the other way round. That is *bounds consistency*. In the example, 1 + 3 + 3 is
//! less than 8, so every cell loses its 1 at once. It is blind to gaps: if other rules leave the
//! cells only even digits, it does not see that they cannot make an odd sum.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::encode::clauses::Truth;
use crate::encode::origin::Auxiliary;
use crate::encode::primitives::writer::Writer;
use crate::encode::sink::Stopped;
use crate::puzzle::{Cell, Linear};

/// A cell and its weight.
type Term = (Cell, i64);

/// A node of the tree: a term, or a sum of terms.
struct Node {
    /// The values that it can have, in ascending order.
    values: Vec<i64>,
    /// For each value, the literal which says that the node is at least that. A [`Truth`] is a
    /// literal, or a constant that stands in for one.
    at_least: Vec<Truth>,
}

/// The range in which a node must lie, with both ends included.
#[derive(Clone, Copy)]
struct Bounds {
    least: i64,
    most: i64,
}

impl Node {
    /// The literal which says that the node is at most the value at this position.
    fn at_most(&self, position: usize) -> Truth {
        match self.at_least.get(position + 1) {
            Some(&at_least_the_next) => !at_least_the_next,
            None => Truth::Known(true),
        }
    }

    /// The positions of the values that, with `addend` added, are within the bounds.
    fn positions_within(&self, bounds: Bounds, addend: i64) -> Range<usize> {
        let start = self
            .values
            .partition_point(|value| value + addend < bounds.least);
        let end = self
            .values
            .partition_point(|value| value + addend <= bounds.most);
        start..end
    }
}

/// Writes the clauses which say that the terms add up to the total.
pub fn write(sum: &Linear, out: &mut Writer) -> Result<(), Stopped> {
    let exactly = Bounds {
        least: sum.total,
        most: sum.total,
    };
    // The root is an inner node even if there is only one term, because a leaf ignores its bounds.
    inner_node(&sum.terms, exactly, out)?;
    Ok(())
}

/// Makes the node for the sum of some terms.
fn node(terms: &[Term], bounds: Bounds, out: &mut Writer) -> Result<Node, Stopped> {
    match *terms {
        // This is the left half of a sum that has only one term.
        [] => Ok(Node {
            values: vec![0],
            at_least: vec![Truth::Known(true)],
        }),
        [term] => leaf(term, out),
        _ => inner_node(terms, bounds, out),
    }
}

/// Makes the node for one term. Its values are the cell's possible digits, times the weight.
fn leaf((cell, weight): Term, out: &mut Writer) -> Result<Node, Stopped> {
    // `is_before[i]` says that the cell holds one of the digits before position i. It has one
    // more entry than there are digits: the first is false, and the last is true.
    let is_before = out.order_literals(cell)?;
    let digits = out.variables().digits(cell);
    let mut values = Vec::with_capacity(digits.len());
    let mut at_least = Vec::with_capacity(digits.len());
    for (position, digit) in digits.iter().enumerate() {
        values.push(weight * digit.value());
        // With a negative weight, the term is at least this when the digit is at most this.
        at_least.push(if weight > 0 {
            !is_before[position]
        } else {
            is_before[position + 1]
        });
    }
    if weight < 0 {
        values.reverse();
        at_least.reverse();
    }
    Ok(Node { values, at_least })
}

/// Splits the terms in two, makes the node c = a + b, and holds it within its bounds.
fn inner_node(terms: &[Term], bounds: Bounds, out: &mut Writer) -> Result<Node, Stopped> {
    let (left, right) = terms.split_at(terms.len() / 2);
    let a = node(left, bounds_beside(right, bounds, out), out)?;
    let b = node(right, bounds_beside(left, bounds, out), out)?;
    let c = write_lower_bounds(terms, &a, &b, bounds, out)?;
    write_upper_bounds(&a, &b, &c, bounds, out)?;
    // If c is at least one of its values, it is at least the value below.
    for position in 1..c.values.len() {
        out.add(&[!c.at_least[position], c.at_least[position - 1]])?;
    }
    Ok(c)
}

/// Returns the bounds of one half, given that it and the `other` half must add up to a value within
/// `whole`.
fn bounds_beside(other: &[Term], whole: Bounds, out: &Writer) -> Bounds {
    let (least, most) = Linear::range_of_all(other, |cell| out.variables().digits(cell));
    Bounds {
        least: whole.least - most,
        most: whole.most - least,
    }
}

/// Writes "a ≥ i and b ≥ j give c ≥ i + j", and forbids sums that are too large. Returns c, whose
/// variables it makes on the way.
fn write_lower_bounds(
    terms: &[Term],
    a: &Node,
    b: &Node,
    bounds: Bounds,
    out: &mut Writer,
) -> Result<Node, Stopped> {
    let mut c_at_least = BTreeMap::new();
    if let Some(least) = least_allowed_sum(a, b, bounds) {
        c_at_least.insert(least, Truth::Known(true));
    }
    // The first cell and the number of terms identify this node in the names of its variables.
    let (first, _) = terms[0];
    let count = terms.len();
    for (&a_value, &a_at_least) in a.values.iter().zip(&a.at_least) {
        let allowed = b.positions_within(bounds, a_value);
        // `in_b` is a position in `b.values`.
        for in_b in allowed.clone() {
            let total = a_value + b.values[in_b];
            let at_least_total = *c_at_least.entry(total).or_insert_with(|| {
                out.auxiliary(Auxiliary::AtLeast {
                    first,
                    count,
                    total,
                })
            });
            out.add(&[!a_at_least, !b.at_least[in_b], at_least_total])?;
        }
        if let Some(&b_is_too_large) = b.at_least.get(allowed.end) {
            out.add(&[!a_at_least, !b_is_too_large])?;
        }
    }
    let (values, at_least) = c_at_least.into_iter().unzip();
    Ok(Node { values, at_least })
}

/// Returns the least sum of a value of a and a value of b that is within the bounds, if any is.
fn least_allowed_sum(a: &Node, b: &Node, bounds: Bounds) -> Option<i64> {
    let least_with = |&a_value: &i64| {
        let in_b = b.positions_within(bounds, a_value).next()?;
        Some(a_value + b.values[in_b])
    };
    a.values.iter().filter_map(least_with).min()
}

/// Writes "a ≤ i and b ≤ j give c ≤ i + j", and forbids sums that are too small.
fn write_upper_bounds(
    a: &Node,
    b: &Node,
    c: &Node,
    bounds: Bounds,
    out: &mut Writer,
) -> Result<(), Stopped> {
    for (in_a, &a_value) in a.values.iter().enumerate() {
        let allowed = b.positions_within(bounds, a_value);
        for in_b in allowed.clone() {
            let total = a_value + b.values[in_b];
            let in_c = c.values.partition_point(|&value| value < total);
            out.add(&[!a.at_most(in_a), !b.at_most(in_b), c.at_most(in_c)])?;
        }
        if allowed.start > 0 {
            let b_is_too_small = b.at_most(allowed.start - 1);
            out.add(&[!a.at_most(in_a), !b_is_too_small])?;
        }
    }
    Ok(())
}
