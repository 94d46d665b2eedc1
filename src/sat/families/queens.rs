//! Place n queens on an n×n board, so that no two share a row, a column or a diagonal.
//!
//! The variable queen(r,c) is true if a queen stands in row r and column c. These are the variables'
//! numbers for n = 4, and one of the two solutions:
//!
//! ```text
//!  1  2  3  4      .  Q  .  .
//!  5  6  7  8      .  .  .  Q
//!  9 10 11 12      Q  .  .  .
//! 13 14 15 16      .  .  Q  .
//! ```
//!
//! Nothing has to count the queens: one in each row makes n. That each column has a queen then
//! follows too. But stating it lets unit propagation fill a column that has one free square left.

use crate::base::error::Error;
use crate::sat::cnf::{Amo, Lit, NamedFormula};

/// The n-queens problem. Counting from 1, a queen in row r and column c is variable (r − 1)·n + c.
pub fn queens(n: usize, scheme: Amo) -> Result<NamedFormula, Error> {
    let title = format!("The {n}-queens problem; queen(r,c) is in row r and column c");
    let mut formula = NamedFormula::new(&title);
    let queen = formula.table("queen", n, n)?;

    formula.rule("each row has exactly one queen");
    for row in &queen {
        formula.exactly_one(row, scheme)?;
    }

    formula.rule("each column has exactly one queen");
    for c in 0..n {
        let column: Vec<Lit> = queen.iter().map(|row| row[c]).collect();
        formula.exactly_one(&column, scheme)?;
    }

    // Along a rising diagonal, r + c stays the same. Along a falling one, r − c does, and adding n
    // keeps that from being negative.
    let mut rising = vec![Vec::new(); 2 * n];
    let mut falling = vec![Vec::new(); 2 * n];
    for (r, row) in queen.iter().enumerate() {
        for (c, &square) in row.iter().enumerate() {
            rising[r + c].push(square);
            falling[n + r - c].push(square);
        }
    }
    formula.rule("each diagonal has at most one queen");
    for diagonal in rising.iter().chain(&falling) {
        formula.at_most_one(diagonal, scheme)?;
    }
    Ok(formula)
}
