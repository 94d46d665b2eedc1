//! `direct`: for each pair that is not allowed, "not both".
//!
//! It has no new variable, and up to n² clauses of two literals: 45 for "less than" at side 9. Unit
//! propagation does nothing until one cell is filled, and then strikes out what clashes with it. That
//! is *forward checking*. See Toby Walsh, "SAT v CSP" (2000).

use crate::encode::OriginSink;
use crate::encode::primitives::statement::Statement;
use crate::puzzle::Pair;

pub fn write<S: OriginSink>(pair: &Pair, out: &mut Statement<S>) -> Result<(), S::Stop> {
    let (first, second) = (out.equals(pair.cells[0])?, out.equals(pair.cells[1])?);
    for &(digit, holds) in first.iter() {
        for &(_, other_holds) in second
            .iter()
            .filter(|other| !pair.partners(0, digit).contains(other.0))
        {
            out.any([!holds, !other_holds])?;
        }
    }
    Ok(())
}
