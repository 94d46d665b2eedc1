//! Could a formula be the right rules under other names?
//!
//! Numbers that were handed out on first use, as by PySAT's `IDPool`, can be nearly a weighted sum.
//! If one given is written before the rules, only the numbers below it move. Read by that sum, a
//! right formula seems to have a few wrong clauses, just as one with a slip does.
//!
//! Something that no renaming changes tells them apart: the *degree* of each cell variable, which is
//! how many others it excludes. In a 9×9 each excludes its digit from 20 peers, and perhaps 8 other
//! digits from its cell. A slip leaves some variables with more or fewer. Renaming leaves all with
//! the right number, though as read they exclude the wrong ones.

use std::collections::{BTreeMap, BTreeSet};

use super::evidence::is_about_a_rule;
use super::outline::Outline;
use super::probe::{excluded_by, set_unit_clauses_aside};
use super::scheme::Numbering;
use crate::base::search::Alarm;
use crate::puzzle::{Cell, Rules};
use crate::sat::cnf::auxiliaries::put_shown_first;
use crate::sat::cnf::{Lit, Propagator, Var};

/// Whether the cell variables have the degrees that the rules call for, and yet, in this numbering,
/// some of the clauses that give them those degrees are about no rule.
pub fn may_be_renamed(outline: &Outline, rules: &Rules, numbering: Numbering) -> bool {
    let side = rules.side();
    let cell_vars = cell_variables(outline, side);
    if cell_vars.len() != side.pow(3) {
        return false;
    }
    let place_of = |var| cell_vars.binary_search(&var).ok().map(Var::from_index);
    let (renumbered, _) = put_shown_first(outline.formula, cell_vars.len(), place_of);
    let (clauses, _) = set_unit_clauses_aside(&renumbered, cell_vars.len());
    let Ok(Some(mut propagator)) = Propagator::before(&Alarm::default(), &clauses) else {
        return false;
    };

    let is_a_misfit = |clause: &[Lit]| {
        let meanings = numbering.meanings(side, clause);
        !meanings.is_some_and(|meanings| is_about_a_rule(&meanings, rules))
    };
    let not_both = |pair: [Var; 2]| pair.map(|var| cell_vars[var.index()].lit(false));
    let mut degrees = Vec::new();
    let mut has_a_misfit = false;
    for var in (0..cell_vars.len()).map(Var::from_index) {
        let excluded = excluded_by(var, &mut propagator, cell_vars.len());
        has_a_misfit |= excluded
            .iter()
            .any(|&other| is_a_misfit(&not_both([var, other])));
        degrees.push(excluded.len());
    }
    degrees.sort_unstable();
    // A formula may also forbid no repeats, and say instead that each unit has every digit.
    let other_digits = side - 1;
    if degrees == sorted_by_variable(rules, |_| other_digits) {
        has_a_misfit |= outline.positive_of_length(side).any(is_a_misfit);
        return has_a_misfit && has_each_digit_in_each_unit(outline, rules);
    }
    let peers = |cell| rules.peers(cell).len();
    let minimal = sorted_by_variable(rules, peers);
    let extended = sorted_by_variable(rules, |cell| peers(cell) + other_digits);
    has_a_misfit && (degrees == minimal || degrees == extended)
}

/// Whether each variable is in as many long clauses as its cell is in units, and perhaps in one more
/// for the cell itself.
fn has_each_digit_in_each_unit(outline: &Outline, rules: &Rules) -> bool {
    let mut occurrences = BTreeMap::<Var, usize>::new();
    for lit in outline.positive_of_length(rules.side()).flatten() {
        *occurrences.entry(lit.var()).or_default() += 1;
    }
    let mut counts = Vec::from_iter(occurrences.into_values());
    counts.sort_unstable();
    let units = |cell| {
        rules
            .units()
            .iter()
            .filter(|unit| unit.cells.contains(&cell))
            .count()
    };
    counts == sorted_by_variable(rules, units)
        || counts == sorted_by_variable(rules, |cell| units(cell) + 1)
}

/// Returns the variables that belong to cells, whatever their numbers, in rising order. If there are
/// auxiliaries, they are those of the clauses such as "this cell has a digit".
fn cell_variables(outline: &Outline, side: usize) -> Vec<Var> {
    let vars = if outline.used.len() == side.pow(3) {
        BTreeSet::from_iter(outline.used.iter().copied())
    } else {
        let lits = outline.positive_of_length(side).flatten();
        lits.map(|lit| lit.var()).collect()
    };
    Vec::from_iter(vars)
}

/// Gives each variable the count for its cell, and returns those counts in rising order.
fn sorted_by_variable(rules: &Rules, count_for: impl Fn(Cell) -> usize) -> Vec<usize> {
    let mut counts = Vec::new();
    for cell in Cell::all(rules.side()) {
        counts.extend(vec![count_for(cell); rules.side()]);
    }
    counts.sort_unstable();
    counts
}
