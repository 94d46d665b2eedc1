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
//! A row need not be written in the formula, if the formula entails it. One that gives a queen's
//! column in binary never says that the row has a queen, but a short search shows that it does.
//!
//! The search for tables is greedy, and pairs literals by their order in a sorted clause. So it may
//! miss a table. That only leaves more to the solver.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::entailment::{Entailment, is_contradictory};
use super::trial::Trial;
use crate::base::search::{Alarm, GaveUp, Meter};
use crate::sat::cnf::auxiliaries::{is_shown, shown_length};
use crate::sat::cnf::{ClauseSink, Formula, Lit};

/// A solver needs no help with fewer columns than this.
const FEWEST_COLUMNS: usize = 5;

/// The allowance for showing that a row is entailed, for each of its literals.
const CONFLICTS_PER_LITERAL: u64 = 10;

/// Returns clauses on the `shown` variables that the premise entails. The rows of a table may also
/// come from the `other` formula.
pub fn lemmas(
    premise: &Formula,
    other: &Formula,
    shown: usize,
    meter: &mut Meter,
) -> Result<Formula, GaveUp> {
    let rows = entailed_rows(premise, other, shown, meter)?;
    let alarm = meter.alarm();
    let mut trial = Trial::new(premise, alarm)?;
    if trial.has_conflict() {
        return Ok(Formula::default());
    }
    let rivals = find_rivals(&rows, &mut trial, alarm)?;
    // The solver is spared from proving a row again.
    let mut lemmas = Formula::from_iter(&rows);
    for table in find_tables(&rows, &rivals, alarm)? {
        let table = Vec::from_iter(table.into_iter().map(|row| rows[row]));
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
        for clause in table.into_iter().flat_map(at_most_one) {
            lemmas.add_clause(&clause);
        }
    }
    Ok(lemmas)
}

/// Returns the pairwise clauses which say that at most one of the literals is true.
pub fn at_most_one(lits: &[Lit]) -> Vec<[Lit; 2]> {
    let mut clauses = Vec::new();
    for (position, &earlier) in lits.iter().enumerate() {
        for &later in &lits[position + 1..] {
            clauses.push([!earlier, !later]);
        }
    }
    clauses
}

/// Returns the long clauses on shown variables, of either formula, that the premise is seen to entail.
fn entailed_rows<'a>(
    premise: &'a Formula,
    other: &'a Formula,
    shown: usize,
    meter: &mut Meter,
) -> Result<Vec<&'a [Lit]>, GaveUp> {
    let mut whole = Entailment::new(premise.clone(), meter)?;
    let neighbourhoods = Neighbourhoods::new(premise, shown);
    let is_long = |clause: &&[Lit]| {
        clause.len() >= FEWEST_COLUMNS && shown_length(clause, shown) == clause.len()
    };
    let long_clauses = premise.clauses().chain(other.clauses()).filter(is_long);
    let work_per_row = premise.var_count();
    let mut rows = Vec::new();
    for clause in BTreeSet::from_iter(long_clauses) {
        meter.work(work_per_row)?;
        if whole.follows_by_propagation(clause) || neighbourhoods.entail(clause, meter)? {
            rows.push(clause);
        }
    }
    Ok(rows)
}

/// A row's *neighbourhood* is the clauses that hang on it by their auxiliaries, and have no other
/// shown literal. A search of the whole formula would spend its allowance on placing other queens.
struct Neighbourhoods<'a> {
    formula: &'a Formula,
    shown: usize,
    /// For each literal, the positions of the clauses that have both it and an auxiliary.
    occurrences: HashMap<Lit, Vec<usize>>,
}

impl<'a> Neighbourhoods<'a> {
    fn new(formula: &'a Formula, shown: usize) -> Self {
        let mut occurrences = HashMap::<Lit, Vec<usize>>::new();
        for (position, clause) in formula.clauses().enumerate() {
            if clause.iter().any(|&lit| !is_shown(lit, shown)) {
                for &lit in clause {
                    occurrences.entry(lit).or_default().push(position);
                }
            }
        }
        Self {
            formula,
            shown,
            occurrences,
        }
    }

    /// Whether a short search shows that the neighbourhood has no model once the row is false.
    fn entail(&self, row: &[Lit], meter: &mut Meter) -> Result<bool, GaveUp> {
        let mut left_to_satisfy = Formula::default();
        let mut seen_clauses = HashSet::new();
        let mut seen_auxiliaries = HashSet::new();
        let mut reached = row.to_vec();
        while let Some(lit) = reached.pop() {
            for &position in self.occurrences.get(&lit).into_iter().flatten() {
                let clause = self.formula.clause(position);
                meter.work(clause.len())?;
                let (shown_part, tail) = clause.split_at(shown_length(clause, self.shown));
                if !shown_part.iter().all(|lit| row.contains(lit)) || !seen_clauses.insert(position)
                {
                    continue;
                }
                left_to_satisfy.add_clause(tail);
                for &auxiliary in tail {
                    if seen_auxiliaries.insert(auxiliary.var()) {
                        reached.extend([auxiliary, !auxiliary]);
                    }
                }
            }
        }
        is_contradictory(
            &left_to_satisfy,
            CONFLICTS_PER_LITERAL * row.len() as u64,
            meter,
        )
    }
}

/// Returns, for each row, the positions of its rivals.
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
        for other in candidates {
            rivals[position].insert(other);
            rivals[other].insert(position);
        }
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
        for &second in rivals[first].range(first..) {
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
