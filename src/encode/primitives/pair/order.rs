//! `order`: forbids pairs of digits, a rectangle at a time.
//!
//! A rule on two cells x and y, such as x < y, allows some pairs of digits and forbids the rest. A
//! digit's *partners* are the digits that it allows in the other cell.
//!
//! Draw the pairs as a table, with a row for each digit of x and a column for each digit of y.
//! Cover the forbidden pairs with rectangles, which may overlap. One clause forbids each rectangle.
//! See Tamura, Taga, Kitagawa and Banbara, "Compiling Finite Linear CSP into SAT" (2009).
//!
//! # Variables and clauses
//!
//! The clauses use *order literals*, such as `[x≤2]`, which is true when x holds 2 or less. The
//! clause against "x is from a to b, and y is from c to d" says that at least one of the cells is
//! below or above its range:
//!
//! ```text
//! [x≤a−1] ∨ ¬[x≤b] ∨ [y≤c−1] ∨ ¬[y≤d]
//! ```
//!
//! Where a rectangle touches the edge of the table, that side's literal is false and drops out.
//!
//! # Example
//!
//! For x < y with the digits 1 to 3, each row's forbidden pairs ✗ give one rectangle:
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
//! With n digits, x < y takes n clauses of at most two literals. Each cell's order literals take
//! n − 1 variables, and 4n − 4 more clauses that tie them to the cell's digits. Those are listed in
//! `primitives::writer`, and all the rules on that cell share them.
//!
//! # Unit propagation
//!
//! When all but one of a clause's literals are false, a solver makes the last one true. This is
//! *unit propagation*. For x < y it removes every digit that has no partner left, which is called
//! *arc consistency*.
//!
//! For other rules it may do less. Once one cell is filled, it removes the other's digits from both
//! ends, until the least and the greatest are partners of the filled digit. Digits in between may
//! stay although they are not partners.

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
        // The 0 says that the digit is in the pair's first cell.
        let partners = pair.partners(0, x);
        is_forbidden.push(Vec::from_iter(
            y_digits.iter().map(|y| !partners.contains(y)),
        ));
    }

    // `x_before[i]` says that x is in one of the rows before row i. So the first entry is the
    // constant false, and the last is the constant true. `add` takes constants out of a clause.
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

/// Covers the forbidden entries of a table with rectangles.
///
/// A *run* is an unbroken stretch of forbidden entries in one row. Each run grows up and down for
/// as long as the next row forbids all of its columns too. Several rows may give the same
/// rectangle, which the set keeps once.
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
