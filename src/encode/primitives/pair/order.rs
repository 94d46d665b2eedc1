//! `order`: the pairs that are not allowed, a rectangle at a time.
//!
//! Draw the pairs as a table, with a row for each digit of x and a column for each digit of y. Cover
//! the forbidden pairs with rectangles, which may overlap. One clause then forbids each rectangle.
//! See Tamura, Taga, Kitagawa and Banbara, "Compiling Finite Linear CSP into SAT" (2009).
//!
//! # Variables and clauses
//!
//! It uses the cells' order literals, such as `[x≤2]`, which `primitives::writer` defines. The clause
//! against "x is from a to b, and y is from c to d" says that a cell is outside its range:
//!
//! ```text
//! [x≤a−1] ∨ ¬[x≤b] ∨ [y≤c−1] ∨ ¬[y≤d]
//! ```
//!
//! Where a rectangle touches the edge of the table, that side's literal is false and drops out.
//!
//! # Example
//!
//! For x < y with the digits 1 to 3, each row starts one rectangle:
//!
//! ```text
//!      y=1 2 3
//! x=1    ✗ · ·     rows 1 to 3, column 1           (¬[y≤1])
//!   2    ✗ ✗ ·     rows 2 to 3, columns 1 to 2     ([x≤1] ∨ ¬[y≤2])
//!   3    ✗ ✗ ✗     row 3, columns 1 to 3           ([x≤2])
//! ```
//!
//! # Size
//!
//! With n digits, an inequality takes n clauses of at most two literals. Each cell's order literals
//! take n − 1 variables and 4n − 4 clauses more, but all the rules on that cell share them.
//!
//! # Unit propagation
//!
//! For an inequality it strikes out every digit that has no partner left, which is *arc
//! consistency*. For any relation, once one cell is filled, the other's least and greatest digit
//! become partners of it. Digits in between may stay although they are not partners.

use std::collections::BTreeSet;

use crate::encode::primitives::writer::Writer;
use crate::encode::sink::Stopped;
use crate::puzzle::Pair;

/// The rows `top..bottom` and the columns `left..right` of the table, counted from 0.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rectangle {
    top: usize,
    bottom: usize,
    left: usize,
    right: usize,
}

pub fn write(pair: &Pair, out: &mut Writer) -> Result<(), Stopped> {
    let x_digits = out.variables().digits(pair.cells[0]);
    let y_digits = out.variables().digits(pair.cells[1]);
    let mut is_forbidden = Vec::new();
    for x in x_digits.iter() {
        let partners = pair.partners(0, x);
        is_forbidden.push(Vec::from_iter(
            y_digits.iter().map(|y| !partners.contains(y)),
        ));
    }

    // `x_before[i]` says that x is in one of the rows before row i.
    let x_before = out.order_literals(pair.cells[0])?;
    let y_before = out.order_literals(pair.cells[1])?;
    for rectangle in cover(&is_forbidden) {
        out.add(&[
            x_before[rectangle.top],
            !x_before[rectangle.bottom],
            y_before[rectangle.left],
            !y_before[rectangle.right],
        ])?;
    }
    Ok(())
}

/// Covers the forbidden entries of a table. Each run of them in a row is stretched up and down as
/// far as it will go. Several rows may give the same rectangle, which the set keeps once.
fn cover(is_forbidden: &[Vec<bool>]) -> BTreeSet<Rectangle> {
    let mut rectangles = BTreeSet::new();
    for (row, entries) in is_forbidden.iter().enumerate() {
        let mut left = 0;
        for run in entries.chunk_by(|a, b| a == b) {
            let right = left + run.len();
            if entries[left] {
                let has_the_run = |other: usize| is_forbidden[other][left..right] == *run;
                let mut top = row;
                while top > 0 && has_the_run(top - 1) {
                    top -= 1;
                }
                let mut bottom = row + 1;
                while bottom < is_forbidden.len() && has_the_run(bottom) {
                    bottom += 1;
                }
                rectangles.insert(Rectangle {
                    top,
                    bottom,
                    left,
                    right,
                });
            }
            left = right;
        }
    }
    rectangles
}
