//! What a formula entails by the *pigeonhole principle*: n + 1 things do not fit singly into n places.
//!
//! Say that each row of a chessboard has a queen, and no column has two. Then each column has one,
//! and no row has two. One student writes those clauses out and another does not, and both are
//! right. But a SAT solver needs exponentially many steps to see it. So we look for such *tables*
//! ourselves, and hand the solver what follows as *lemmas*.
//!
//! A table's rows are clauses of one length, so each has a true literal. Two clauses are *rivals* if
//! their first literals exclude each other, and so do their second literals, and so on:
//!
//! ```text
//! 1 ∨ 2 ∨ 3        The formula has ¬1 ∨ ¬4, ¬2 ∨ ¬5, ¬3 ∨ ¬6, and the same for
//! 4 ∨ 5 ∨ 6        the other pairs of rows, or unit propagation finds as much.
//! 7 ∨ 8 ∨ 9
//! ```
//!
//! If all the rows are rivals, no column has two true literals. With as many rows as columns, each
//! row and each column then has exactly one. With more rows than columns, there is no model.
//!
//! The search for tables is greedy, and pairs literals by their order in a sorted clause. So it may
//! miss a table. That only leaves more to the solver.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::rules::Rule;
use super::trial::Trial;
use crate::base::search::{Alarm, GaveUp};
use crate::sat::cnf::auxiliaries::shown_length;
use crate::sat::cnf::{ClauseSink, Formula, Lit};

/// A solver needs no help with fewer columns than this.
const FEWEST_COLUMNS: usize = 5;

/// Returns clauses on the `shown` variables that the premise entails. The rows of a table may also
/// come from the `other` formula, if unit propagation shows that the premise entails them.
pub fn lemmas(
    premise: &Formula,
    other: &Formula,
    shown: usize,
    alarm: &Alarm,
) -> Result<Formula, GaveUp> {
    let mut lemmas = Formula::default();
    let mut trial = Trial::new(premise, alarm)?;
    if trial.has_conflict() {
        return Ok(lemmas);
    }
    let is_long = |clause: &&[Lit]| {
        clause.len() >= FEWEST_COLUMNS && shown_length(clause, shown) == clause.len()
    };
    let long_clauses = premise.clauses().chain(other.clauses()).filter(is_long);
    let mut rows = Vec::new();
    for clause in BTreeSet::from_iter(long_clauses) {
        let negation = Vec::from_iter(clause.iter().map(|&lit| !lit));
        if trial.refutes(&negation)? {
            rows.push(clause);
        }
    }

    let rivals = find_rivals(&rows, &mut trial, alarm)?;
    for table in find_tables(&rows, &rivals, alarm)? {
        let table = Vec::from_iter(table.into_iter().map(|row| rows[row].to_vec()));
        let width = table[0].len();
        if table.len() > width {
            lemmas.add_clause(&[]);
            break;
        }
        alarm.work(width.pow(3))?;
        for column in 0..width {
            // A set drops any literal that two rows share.
            let lits = BTreeSet::from_iter(table.iter().map(|row| row[column]));
            lemmas.add_clause(&Vec::from_iter(lits));
        }
        Rule::AtMostOne(table).clauses().write_to(&mut lemmas);
    }
    Ok(lemmas)
}

/// Returns, for each row, the positions of the later rows that are its rivals.
fn find_rivals(
    rows: &[&[Lit]],
    trial: &mut Trial,
    alarm: &Alarm,
) -> Result<Vec<BTreeSet<usize>>, GaveUp> {
    let mut rows_by_length = HashMap::<usize, Vec<usize>>::new();
    let mut rivals = vec![BTreeSet::new(); rows.len()];
    // Going backwards, the rows that have been filed by length are just the later ones.
    for (position, row) in rows.iter().enumerate().rev() {
        let later_rows = rows_by_length.entry(row.len()).or_default();
        let mut candidates = later_rows.clone();
        later_rows.push(position);
        for (column, &lit) in row.iter().enumerate() {
            if candidates.is_empty() {
                break;
            }
            alarm.work(candidates.len())?;
            // A literal that leads to a conflict is never true, so it excludes anything.
            trial.assume(lit)?;
            candidates.retain(|&other| trial.has_derived(!rows[other][column]));
            trial.reset();
        }
        rivals[position].extend(candidates);
    }
    Ok(rivals)
}

/// Returns tables that have at least as many rows as columns. Each grows from a pair of rivals that
/// is in no table yet, by taking the next row that is a rival of all so far.
fn find_tables(
    rows: &[&[Lit]],
    rivals: &[BTreeSet<usize>],
    alarm: &Alarm,
) -> Result<Vec<Vec<usize>>, GaveUp> {
    let mut tables = Vec::new();
    let mut pairs_in_tables = HashSet::new();
    for (first, row) in rows.iter().enumerate() {
        for &second in &rivals[first] {
            if pairs_in_tables.contains(&(first, second)) {
                continue;
            }
            alarm.work(rivals[first].len())?;
            let mut table = vec![first, second];
            let mut candidates = &rivals[first] & &rivals[second];
            while let Some(next) = candidates.pop_first() {
                table.push(next);
                candidates.retain(|other| rivals[next].contains(other));
            }
            if table.len() >= row.len() {
                for &member in &table {
                    pairs_in_tables.extend(table.iter().map(|&other| (member, other)));
                }
                tables.push(table);
            }
        }
    }
    Ok(tables)
}
