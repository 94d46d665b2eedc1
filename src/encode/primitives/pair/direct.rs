//! `direct`: for each pair of digits that is not allowed, a clause says "not both".
//!
//! See Toby Walsh, "SAT v CSP" (2000).
//!
//! # Variables and clauses
//!
//! It needs no new variable. With `xa` for "cell x holds a":
//!
//! ```text
//! ¬xa ∨ ¬yb      for each pair a, b that is not allowed
//! ```
//!
//! # Example
//!
//! For x < y with the digits 1 to 3:
//!
//! ```text
//! (¬x1 ∨ ¬y1)
//! (¬x2 ∨ ¬y1)  (¬x2 ∨ ¬y2)
//! (¬x3 ∨ ¬y1)  (¬x3 ∨ ¬y2)  (¬x3 ∨ ¬y3)
//! ```
//!
//! # Size
//!
//! With n digits there are up to n² clauses of two literals. "Less than" takes 45 at side 9.
//!
//! # Unit propagation
//!
//! It does nothing until one cell is filled, and then strikes from the other what clashes with it.
//! That is *forward checking*. In the example, `x2` makes `y1` and `y2` false. But while both cells
//! are blank it does not see that x cannot be 3.

use crate::encode::primitives::writer::Writer;
use crate::encode::sink::Stopped;
use crate::puzzle::Pair;

pub fn write(pair: &Pair, out: &mut Writer) -> Result<(), Stopped> {
    let x_choices = out.choices(pair.cells[0])?;
    let y_choices = out.choices(pair.cells[1])?;
    for x in x_choices.iter() {
        let partners = pair.partners(0, x.digit);
        for y in y_choices.iter() {
            if !partners.contains(y.digit) {
                out.add(&[!x.holds, !y.holds])?;
            }
        }
    }
    Ok(())
}
