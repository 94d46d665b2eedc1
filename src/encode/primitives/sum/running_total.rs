//! `running-total`: add the cells up from first to last.
//!
//! There is a variable for each cell and each total that the cells up to it can have. A total and a
//! digit imply the next total, and one from which the sum is out of reach is forbidden. That is up to
//! k²n/4 variables, and n clauses for each.
//!
//! Unit propagation runs only forwards. Once the first cells are filled, it strikes from the next what
//! would put the sum out of reach, so the last cell is forced; of the others it sees nothing. `diagram`
//! adds the way back. It is a counter as in Carsten Sinz, "Towards an Optimal CNF Encoding of Boolean
//! Cardinality Constraints" (2005), with a variable for each exact total.

use std::collections::BTreeMap;

use crate::encode::primitives::statement::Statement;
use crate::encode::{Helper, OriginSink};
use crate::puzzle::Linear;

pub fn write<S: OriginSink>(sum: &Linear, out: &mut Statement<S>) -> Result<(), S::Stop> {
    let variables = out.variables;
    let next = sum.running_totals(|cell| variables.digits(cell));
    let choices = sum
        .cells()
        .map(|cell| out.equals(cell))
        .collect::<Result<Vec<_>, _>>()?;
    let start = out.helper(Helper::RunningTotal(0, 0));
    out.any([start])?;
    let mut totals = BTreeMap::from([(0, start)]);
    for (position, cell) in choices.iter().enumerate() {
        for (before, had) in std::mem::take(&mut totals) {
            for &(digit, holds) in cell.iter() {
                let has = next(position, before, digit).map(|after| {
                    *totals
                        .entry(after)
                        .or_insert_with(|| out.helper(Helper::RunningTotal(position + 1, after)))
                });
                out.any([!had, !holds].into_iter().chain(has))?;
            }
        }
    }
    Ok(())
}
