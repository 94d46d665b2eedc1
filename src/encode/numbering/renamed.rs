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

use std::collections::BTreeSet;

use super::evidence::is_about_a_rule;
use super::outline::Outline;
use super::probe::{excluded_by, set_unit_clauses_aside};
use super::scheme::Numbering;
use crate::base::search::Alarm;
use crate::puzzle::{Cell, Rules};
use crate::sat::cnf::auxiliaries::put_shown_first;
use crate::sat::cnf::{Propagator, Var};

/// Whether the cell variables have the degrees that the rules call for, and yet, in this numbering,
/// some two that exclude each other share no rule.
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

    let share_a_rule = |pair: [Var; 2]| {
        let lits = pair.map(|var| cell_vars[var.index()].lit(false));
        let meanings = numbering.meanings(side, &lits);
        meanings.is_some_and(|meanings| is_about_a_rule(&meanings, rules))
    };
    let mut degrees = Vec::new();
    let mut has_a_misfit = false;
    for var in (0..cell_vars.len()).map(Var::from_index) {
        let excluded = excluded_by(var, &mut propagator, cell_vars.len());
        has_a_misfit |= excluded.iter().any(|&other| !share_a_rule([var, other]));
        degrees.push(excluded.len());
    }
    degrees.sort_unstable();
    let other_digits_or_none = [side - 1, 0];
    has_a_misfit
        && other_digits_or_none
            .iter()
            .any(|&more| degrees == right_degrees(rules, more))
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

/// Returns the degrees in rising order, if each variable excludes its peers and so many `more`.
fn right_degrees(rules: &Rules, more: usize) -> Vec<usize> {
    let mut degrees = Vec::new();
    for cell in Cell::all(rules.side()) {
        degrees.extend(vec![rules.peers(cell).len() + more; rules.side()]);
    }
    degrees.sort_unstable();
    degrees
}
