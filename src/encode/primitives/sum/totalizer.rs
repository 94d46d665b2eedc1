//! `totalizer`: add the cells in halves, and keep each partial sum in order literals.
//!
//! For the sum c of two parts a and b, "a ≤ i and b ≤ j, so c ≤ i + j", and likewise for ≥. A partial sum
//! has literals only for the values from which the total is in reach, so the root has none. That is about
//! kn·log k variables, and up to (kn)²/2 clauses.
//!
//! Unit propagation strikes out a cell's least or greatest digit when the other cells' bounds cannot
//! make up the rest: *bounds consistency*. It is blind to gaps: that even digits cannot make an odd sum,
//! say. See Bailleux and Boufkhad, "Efficient CNF Encoding of Boolean Cardinality Constraints" (2003), and
//! for weights Joshi, Martins and Manquinho, "Generalized Totalizer Encoding" (2015).

use std::collections::BTreeMap;

use crate::encode::clauses::Truth;
use crate::encode::primitives::statement::Statement;
use crate::encode::{Helper, OriginSink};
use crate::puzzle::{Cell, Linear};

/// A number: each value that it can have, ascending, with the literal that says it is at least that.
type Number = Vec<(i64, Truth)>;

pub fn write<S: OriginSink>(sum: &Linear, out: &mut Statement<S>) -> Result<(), S::Stop> {
    // A lone cell is added to nothing, which holds it to the total.
    let (left, right) = sum.terms.split_at(sum.terms.len() / 2);
    add(left, right, (sum.total, sum.total), out).map(drop)
}

fn range<S: OriginSink>(terms: &[(Cell, i64)], out: &Statement<S>) -> (i64, i64) {
    Linear::range_of_all(terms, |cell| out.digits(cell))
}

/// The sum of some terms. Values outside `wanted` may be forbidden.
fn number<S: OriginSink>(
    terms: &[(Cell, i64)],
    wanted: (i64, i64),
    out: &mut Statement<S>,
) -> Result<Number, S::Stop> {
    match *terms {
        [] => Ok(vec![(0, Truth::Known(true))]),
        [(cell, weight)] => {
            let order = out.is_among_first(cell)?;
            let at_least = |position: usize| {
                if weight > 0 {
                    !order[position]
                } else {
                    order[position + 1]
                }
            };
            let digits = out.digits(cell).iter().enumerate();
            let mut number: Number = digits
                .map(|(position, digit)| (weight * digit.value(), at_least(position)))
                .collect();
            number.sort_unstable_by_key(|value| value.0);
            Ok(number)
        }
        _ => add(
            &terms[..terms.len() / 2],
            &terms[terms.len() / 2..],
            wanted,
            out,
        ),
    }
}

/// The sum of two parts, which is held from `least` to `most`.
fn add<S: OriginSink>(
    left: &[(Cell, i64)],
    right: &[(Cell, i64)],
    (least, most): (i64, i64),
    out: &mut Statement<S>,
) -> Result<Number, S::Stop> {
    let beside = |(other_least, other_most): (i64, i64)| (least - other_most, most - other_least);
    let (a, b) = (
        number(left, beside(range(right, out)), out)?,
        number(right, beside(range(left, out)), out)?,
    );
    // The values of b that put a sum within bounds. Just outside them, the nearest one speaks for the rest.
    let within =
        |i: i64| b.partition_point(|j| i + j.0 < least)..b.partition_point(|j| i + j.0 <= most);
    let above = |number: &Number, position: usize| {
        number
            .get(position + 1)
            .map_or(Truth::Known(false), |next| next.1)
    };

    let smallest = a
        .iter()
        .filter_map(|&(i, _)| Some(i + b[within(i)].first()?.0))
        .min();
    let mut at_least = BTreeMap::from_iter(smallest.map(|smallest| (smallest, Truth::Known(true))));
    let (first, count) = (
        left.first().unwrap_or(&right[0]).0,
        left.len() + right.len(),
    );
    for &(i, a_at_least) in &a {
        for &(j, b_at_least) in &b[within(i)] {
            let total = i + j;
            let c_at_least = *at_least.entry(total).or_insert_with(|| {
                out.helper(Helper::AtLeast {
                    first,
                    count,
                    total,
                })
            });
            out.any([!a_at_least, !b_at_least, c_at_least])?;
        }
        if let Some(&(_, too_much)) = b.get(within(i).end) {
            out.any([!a_at_least, !too_much])?;
        }
    }

    let c = Number::from_iter(at_least);
    for (position, &(i, _)) in a.iter().enumerate() {
        for other in within(i) {
            let total = c.partition_point(|value| value.0 < i + b[other].0);
            out.any([above(&a, position), above(&b, other), !above(&c, total)])?;
        }
        if let Some(too_little) = within(i).start.checked_sub(1) {
            out.any([above(&a, position), above(&b, too_little)])?;
        }
    }
    c.windows(2)
        .try_for_each(|step| out.any([!step[1].1, step[0].1]))?;
    Ok(c)
}
