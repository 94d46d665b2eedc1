//! `support`: if a cell holds a digit, then the other cell holds one of that digit's partners.
//!
//! A digit's *partners*, or supports, are the digits that it allows in the other cell. See Ian
//! Gent, "Arc Consistency in SAT" (2002), after Simon Kasif (1990).
//!
//! # Variables and clauses
//!
//! It needs no new variable. With `xa` for "cell x holds a":
//!
//! ```text
//! ¬xa ∨ yb₁ ∨ … ∨ ybₖ      for each digit a of x, whose partners are b₁ … bₖ
//! ¬yb ∨ xa₁ ∨ … ∨ xaₖ      for each digit b of y, whose partners are a₁ … aₖ
//! ```
//!
//! # Example
//!
//! For x < y with the digits 1 to 3:
//!
//! ```text
//! (¬x1 ∨ y2 ∨ y3)  (¬x2 ∨ y3)  (¬x3)
//! (¬y1)  (¬y2 ∨ x1)  (¬y3 ∨ x1 ∨ x2)
//! ```
//!
//! # Size
//!
//! With n digits there are up to 2n clauses of up to n literals. "Less than" takes 18 at side 9.
//!
//! # Unit propagation
//!
//! It strikes out a digit as soon as its last partner goes, even with neither cell filled. That is
//! *arc consistency*. In the example `x3` and `y1` are false from the start, and striking 3 from y
//! makes `x2` false.

use crate::encode::primitives::writer::Writer;
use crate::encode::sink::Stopped;
use crate::puzzle::Pair;

pub fn write(pair: &Pair, out: &mut Writer) -> Result<(), Stopped> {
    let choices = [out.choices(pair.cells[0])?, out.choices(pair.cells[1])?];
    let mut supports = Vec::new();
    for end in [0, 1] {
        let others = &choices[1 - end];
        for choice in choices[end].iter() {
            let partners = pair.partners(end, choice.digit);
            supports.clear();
            for other in others.iter() {
                if partners.contains(other.digit) {
                    supports.push(other.holds);
                }
            }
            // If every digit is a partner, the clause would only repeat that the cell has a digit.
            if supports.len() < others.len() {
                out.implies_any(choice.holds, &supports)?;
            }
        }
    }
    Ok(())
}
