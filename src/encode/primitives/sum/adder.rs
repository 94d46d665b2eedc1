//! `adder`: add the cells as a circuit would, in binary.
//!
//! The rule to encode is a sum such as 2x − y = 5, where x and y are the digits in two cells. Here
//! 2x and −y are the *terms*, 2 and −1 are their *weights*, and 5 is the *total*.
//!
//! First subtract from each term the least value that it can have, and subtract the same from the
//! total. Now no term is negative. Write each term in bits, and sort all the bits by their *place*:
//! a bit at place p is worth 2ᵖ. A *full adder* takes three bits of one place, leaves one bit
//! there, and carries one to the next place. Repeat until each place has one bit, which must equal
//! the total's bit at that place.
//!
//! See Joost Warners, "A Linear-Time Transformation of Linear Inequalities into Conjunctive Normal
//! Form" (1998), and Eén and Sörensson, "Translating Pseudo-Boolean Constraints into SAT" (2006).
//!
//! # Variables
//!
//! `xd` says that cell x holds the digit d, so `x2` says that it holds 2. `x[p]` is the bit at
//! place p of cell x's term. Each adder has two more variables: its `low` bit and its `carry`. If
//! only two bits are left in a place, the adder's third input is the constant false.
//!
//! # Clauses
//!
//! ```text
//! x[p] ↔ xd ∨ xe ∨ …                      over the digits d, e, … that set bit p of x's term
//! low ↔ a ⊕ b ⊕ c                         8 clauses for an adder of the bits a, b and c
//! carry ↔ (a ∧ b) ∨ (a ∧ c) ∨ (b ∧ c)     6 clauses
//! (bit) or (¬bit)                         for the last bit of each place, as the total requires
//! ```
//!
//! ⊕ is exclusive or. Constants are simplified as the clauses are written: a clause with a true
//! literal is dropped, and a false literal is left out of its clause.
//!
//! # Example
//!
//! With the digits 1 and 2, x + y = 3 becomes (x − 1) + (y − 1) = 1. Each term is a single bit.
//!
//! ```text
//! terms    (¬x[0] ∨ x2)  (¬x2 ∨ x[0])  (¬y[0] ∨ y2)  (¬y2 ∨ y[0])
//! low      (x[0] ∨ y[0] ∨ ¬low)  (¬x[0] ∨ y[0] ∨ low)
//!          (x[0] ∨ ¬y[0] ∨ low)  (¬x[0] ∨ ¬y[0] ∨ ¬low)
//! carry    (¬x[0] ∨ ¬y[0] ∨ carry)  (x[0] ∨ y[0] ∨ ¬carry)  (x[0] ∨ ¬carry)  (y[0] ∨ ¬carry)
//! total    (low)  (¬carry)
//! ```
//!
//! # Size
//!
//! With weights of 1, k cells with n digits have about k·log₂ n bits, and need about as many
//! adders. That makes about 3k·log₂ n variables. Each adder takes 14 clauses, and each bit of a
//! term about n/2. A weight of w adds only about log₂ w bits to its term, so of the encodings of a
//! sum, this is the only one whose size hardly grows with the weights.
//!
//! # Unit propagation
//!
//! When all but one of a clause's literals are false, a solver makes the last one true. That is
//! *unit propagation*. It deduces little here, because a ⊕ b ⊕ c says nothing about one input until
//! the other two are known. All that it promises is to find a wrong sum once every cell is filled.

use std::collections::VecDeque;

use crate::encode::clauses::Truth;
use crate::encode::origin::Auxiliary;
use crate::encode::primitives::writer::Writer;
use crate::encode::sink::Stopped;
use crate::puzzle::Linear;

/// The places of an `i64`. Real sums are far too small to carry out of the highest one.
const PLACES: usize = i64::BITS as usize;

/// The sum of three bits. A [`Truth`] is a literal, or the constant true or false.
struct AdderOutput {
    /// An odd number of the three are set.
    low: Truth,
    /// At least two of the three are set.
    carry: Truth,
}

pub fn write(sum: &Linear, out: &mut Writer) -> Result<(), Stopped> {
    // For each place, the bits that are still to be added.
    let mut bits_at = vec![VecDeque::new(); PLACES];
    let mut total = sum.total;
    for &(cell, weight) in &sum.terms {
        let (least, _) = Linear::range(weight, out.variables().digits(cell));
        total -= least;
        // Each choice is a digit, with the literal which says that the cell holds it.
        let choices = out.choices(cell)?;
        for (place, bits) in bits_at.iter_mut().enumerate() {
            let mut digits_that_set_it = Vec::new();
            for choice in choices.iter() {
                if is_set(weight * choice.digit.value() - least, place) {
                    digits_that_set_it.push(choice.holds);
                }
            }
            if !digits_that_set_it.is_empty() {
                let bit = out.auxiliary(Auxiliary::TermBit(cell, place));
                out.define_as_any(bit, &digits_that_set_it)?;
                bits.push_back(bit);
            }
        }
    }

    // A negative total has its highest bit set. No term reaches that place, so the clause for it
    // is empty, and the formula is rightly unsatisfiable.
    for place in 0..PLACES {
        while bits_at[place].len() > 1 {
            let a = take_bit(&mut bits_at[place]);
            let b = take_bit(&mut bits_at[place]);
            let c = take_bit(&mut bits_at[place]);
            let output = full_adder([a, b, c], place, out)?;
            bits_at[place].push_back(output.low);
            bits_at[place + 1].push_back(output.carry);
        }
        let last_bit = take_bit(&mut bits_at[place]);
        out.add(&[has_value(last_bit, is_set(total, place))])?;
    }
    Ok(())
}

fn full_adder(
    [a, b, c]: [Truth; 3],
    place: usize,
    out: &mut Writer,
) -> Result<AdderOutput, Stopped> {
    let low = out.auxiliary(Auxiliary::AdderBit(place));
    let carry = out.auxiliary(Auxiliary::AdderBit(place + 1));
    // One clause for each row of the truth table: these inputs imply this low bit.
    for row in 0..8 {
        let [a_value, b_value, c_value] = [0, 1, 2].map(|input| is_set(row, input));
        out.add(&[
            !has_value(a, a_value),
            !has_value(b, b_value),
            !has_value(c, c_value),
            has_value(low, a_value ^ b_value ^ c_value),
        ])?;
    }
    // Any two inputs that agree decide the carry.
    for (one, other) in [(a, b), (a, c), (b, c)] {
        out.add(&[!one, !other, carry])?;
        out.add(&[one, other, !carry])?;
    }
    Ok(AdderOutput { low, carry })
}

/// Takes the oldest bit, which keeps the circuit shallow. A missing bit counts as 0.
fn take_bit(bits: &mut VecDeque<Truth>) -> Truth {
    bits.pop_front().unwrap_or(Truth::Known(false))
}

fn is_set(number: i64, place: usize) -> bool {
    (number >> place) & 1 == 1
}

/// The literal which says that a bit has this value.
fn has_value(bit: Truth, value: bool) -> Truth {
    if value { bit } else { !bit }
}
