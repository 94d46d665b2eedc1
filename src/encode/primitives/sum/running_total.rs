//! `running-total`: add the cells up from first to last.
//!
//! The rule to be written as clauses is that some cells' digits, each times its *weight*, add up to
//! a *target*. The total so far and the next cell's digit imply the next total. The target is *in
//! reach* from a total if what is missing lies between the least and the most that the later cells
//! can add. A digit is forbidden if it would put the target out of reach.
//!
//! This is a counter as in Carsten Sinz, "Towards an Optimal CNF Encoding of Boolean Cardinality
//! Constraints" (2005), but with a variable for each exact total.
//!
//! # Variables
//!
//! `xd` says that the cell x holds the digit d, so `y3` is "y holds 3". Clauses written elsewhere
//! give each cell exactly one digit.
//!
//! `t[i,a]` says that the first i cells add up to a. There is one for each total from which the
//! target is in reach. `t[0,0]` is the constant true. The total after the last cell needs no
//! variable either, as it can only be the target.
//!
//! # Clauses
//!
//! For each `t[i,a]`, and each digit d of the next cell x, whose weight is w:
//!
//! ```text
//! t[i,a] ∧ xd → t[i+1, a + w·d]      if the target is in reach from a + w·d
//! ¬t[i,a] ∨ ¬xd                      if it is not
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
//! A solver's *unit propagation* makes a literal true when all the others of its clause are false.
//! Here it can be relied on only forwards. Once the first cells are filled, it strikes from the
//! next one what would put the target out of reach, so the last cell is forced. In the example,
//! `x2` forces `y3` and then `z3`. But `z2` fills neither x nor y, although both must be 3. The
//! encoding `diagram` has further clauses, which also deduce from later cells to earlier ones.

use std::collections::BTreeMap;

use crate::encode::clauses::Truth;
use crate::encode::origin::Auxiliary;
use crate::encode::primitives::writer::Writer;
use crate::encode::sink::Stopped;
use crate::puzzle::Linear;

pub fn write(sum: &Linear, out: &mut Writer) -> Result<(), Stopped> {
    let variables = out.variables();
    // This function gives the total after one more digit, or `None` if the target is out of reach.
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
                // `add` leaves out a false constant, and writes nothing if there is a true one.
                out.add(&[!has_before, !choice.holds, has_after])?;
            }
        }
        totals = next_totals;
    }
    Ok(())
}
