//! `running-total`: add the cells up from first to last.
//!
//! The total so far and the next cell's digit imply the next total. A digit is forbidden if the
//! later cells could not make up the rest, even with their least or their greatest digits. This is a
//! counter as in Carsten Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality Constraints"
//! (2005), but with a variable for each exact total.
//!
//! # Variables
//!
//! `t[i,a]` says that the first i cells add up to a. There is one for each total from which the sum
//! is still in reach. `t[0,0]` is the constant true. The total after the last cell needs no variable
//! either, as only the right one is in reach.
//!
//! # Clauses
//!
//! For each `t[i,a]`, and each digit d of the next cell x, whose weight is w:
//!
//! ```text
//! t[i,a] ∧ xd → t[i+1,a+wd]      if the sum is in reach from a + wd
//! ¬t[i,a] ∨ ¬xd                  if it is not
//! ```
//!
//! # Example
//!
//! For x + y + z = 8 with the digits 1 to 3:
//!
//! ```text
//! x    (¬x1)  (¬x2 ∨ t[1,2])  (¬x3 ∨ t[1,3])
//! y    (¬t[1,2] ∨ ¬y1)  (¬t[1,2] ∨ ¬y2)           (¬t[1,2] ∨ ¬y3 ∨ t[2,5])
//!      (¬t[1,3] ∨ ¬y1)  (¬t[1,3] ∨ ¬y2 ∨ t[2,5])  (¬t[1,3] ∨ ¬y3 ∨ t[2,6])
//! z    (¬t[2,5] ∨ ¬z1)  (¬t[2,5] ∨ ¬z2)
//!      (¬t[2,6] ∨ ¬z1)  (¬t[2,6] ∨ ¬z3)
//! ```
//!
//! # Size
//!
//! With k cells and n digits there are up to about k²n/4 variables, and n clauses for each.
//!
//! # Unit propagation
//!
//! It can be relied on only forwards. Once the first cells are filled, it strikes from the next one
//! what would put the sum out of reach, so the last cell is forced. In the example, `x2` forces `y3`
//! and then `z3`. But `z2` fills neither x nor y, although both must be 3. `diagram` adds the way
//! back.

use std::collections::BTreeMap;

use crate::encode::clauses::Truth;
use crate::encode::origin::Auxiliary;
use crate::encode::primitives::writer::Writer;
use crate::encode::sink::Stopped;
use crate::puzzle::Linear;

pub fn write(sum: &Linear, out: &mut Writer) -> Result<(), Stopped> {
    let variables = out.variables();
    let next_total = sum.running_totals(|cell| variables.digits(cell));
    // Each total that the cells so far can have, with the literal which says that they have it.
    let mut totals = BTreeMap::from([(0, Truth::Known(true))]);
    for (position, cell) in sum.cells().enumerate() {
        let is_last = position + 1 == sum.terms.len();
        let choices = out.choices(cell)?;
        let mut next_totals = BTreeMap::new();
        for (before, has_before) in totals {
            for choice in choices.iter() {
                let has_after = match next_total(position, before, choice.digit) {
                    None => Truth::Known(false),
                    Some(_) if is_last => Truth::Known(true),
                    Some(after) => *next_totals.entry(after).or_insert_with(|| {
                        out.auxiliary(Auxiliary::RunningTotal(position + 1, after))
                    }),
                };
                out.add(&[!has_before, !choice.holds, has_after])?;
            }
        }
        totals = next_totals;
    }
    Ok(())
}
