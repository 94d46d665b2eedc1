//! `adder`: add the cells as a circuit would, in binary.
//!
//! Each term, less its least value, is a few bits. Three bits of one place go into a full adder, which
//! leaves one there and carries one to the next, until each place has one bit, which must be the total's.
//! That is about 3k·log n variables, and 14 clauses for each adder. It is the only encoding whose size
//! hardly grows with the weights.
//!
//! The price is unit propagation, which is sure of nothing but a verdict once every cell is filled.
//! See Joost Warners, "A Linear-Time Transformation of Linear Inequalities into Conjunctive Normal
//! Form" (1998), and Eén and Sörensson, "Translating Pseudo-Boolean Constraints into SAT" (2006).

use std::collections::VecDeque;

use crate::encode::clauses::Truth;
use crate::encode::primitives::statement::Statement;
use crate::encode::{Helper, OriginSink};
use crate::puzzle::Linear;

pub fn write<S: OriginSink>(sum: &Linear, out: &mut Statement<S>) -> Result<(), S::Stop> {
    // The bits still to be added, by place.
    let (mut places, mut total) = (vec![VecDeque::new(); i64::BITS as usize], sum.total);
    for &(cell, weight) in &sum.terms {
        let ((least, _), choices) = (Linear::range(weight, out.digits(cell)), out.equals(cell)?);
        total -= least;
        for (place, bits) in places.iter_mut().enumerate() {
            let setting = choices
                .iter()
                .filter(|(digit, _)| (weight * digit.value() - least) >> place & 1 == 1);
            let setting = Vec::from_iter(setting.map(|choice| choice.1));
            if !setting.is_empty() {
                let bit = out.helper(Helper::TermBit(cell, place));
                out.define_as_any(bit, &setting)?;
                bits.push_back(bit);
            }
        }
    }
    // A negative total has its highest bit set, which no sum reaches.
    for place in 0..places.len() {
        while places[place].len() > 1 {
            let inputs = [(); 3].map(|()| places[place].pop_front().unwrap_or(Truth::Known(false)));
            let [low, carry] = full_adder(inputs, place, out)?;
            places[place].push_back(low);
            places[place + 1].push_back(carry);
        }
        let bit = places[place].pop_front().unwrap_or(Truth::Known(false));
        out.any([if total >> place & 1 == 1 { bit } else { !bit }])?;
    }
    Ok(())
}

/// The two bits of the sum of three: whether an odd number are set, and whether two are.
fn full_adder<S: OriginSink>(
    [a, b, c]: [Truth; 3],
    place: usize,
    out: &mut Statement<S>,
) -> Result<[Truth; 2], S::Stop> {
    let [low, carry] = [place, place + 1].map(|place| out.helper(Helper::AdderBit(place)));
    let is = |bit: Truth, value: u32| if value & 1 == 1 { bit } else { !bit };
    for values in 0..8_u32 {
        out.any([
            !is(a, values),
            !is(b, values >> 1),
            !is(c, values >> 2),
            is(low, values.count_ones()),
        ])?;
    }
    for (x, y) in [(a, b), (a, c), (b, c)] {
        out.any([!x, !y, carry])?;
        out.any([x, y, !carry])?;
    }
    Ok([low, carry])
}
