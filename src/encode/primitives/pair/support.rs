//! `support`: for each digit of either cell, "if so, the other cell holds one of its partners".
//!
//! It has no new variable, and up to 2n clauses of up to n literals: 18 for "less than" at side 9. Unit
//! propagation strikes out a digit as soon as its last partner goes, with neither cell filled. That is
//! *arc consistency*. See Ian Gent, "Arc Consistency in SAT" (2002), after Simon Kasif (1990).

use crate::encode::OriginSink;
use crate::encode::primitives::statement::Statement;
use crate::puzzle::Pair;

pub fn write<S: OriginSink>(pair: &Pair, out: &mut Statement<S>) -> Result<(), S::Stop> {
    let choices = [out.equals(pair.cells[0])?, out.equals(pair.cells[1])?];
    for (end, others) in [(0, &choices[1]), (1, &choices[0])] {
        for &(digit, holds) in choices[end].iter() {
            let partners = others
                .iter()
                .filter(|other| pair.partners(end, digit).contains(other.0));
            // That the other cell has some digit has been said.
            if partners.clone().count() < others.len() {
                out.any(std::iter::once(!holds).chain(partners.map(|partner| partner.1)))?;
            }
        }
    }
    Ok(())
}
