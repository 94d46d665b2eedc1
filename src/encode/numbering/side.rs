//! For what side of grid was a formula written?
//!
//! The clause "this cell has a digit" has one literal for each digit. So the lengths of the clauses
//! without a negation are the sides to try, and the [outline](super::outline) says how each fits.

use std::collections::BTreeSet;

use super::outline::{NAMED_FAMILIES, Outline};
use super::scheme::Numbering;
use crate::puzzle::{Grid, Shape};
use crate::sat::cnf::Formula;

/// These are tried whatever the clauses' lengths, and win a tie in this order.
const USUAL_SIDES: [usize; 3] = [9, 4, 16];

/// A part of a grid can pass for a smaller grid, so after the likeliest side come the larger ones.
const SIDES_TO_PROBE: [usize; 8] = [9, 25, 16, 12, 10, 8, 6, 4];

/// Below this side, almost any short clause looks like a rule.
const LEAST_TELLING_SIDE: usize = 4;

/// Guesses the side. If the numbering is known, only that one is tried.
pub fn guess_side(formula: &Formula, numbering: Option<Numbering>) -> usize {
    best_side(&Outline::of(formula), numbering)
}

/// Returns the side whose rules the formula has, if that is not the one wanted.
pub fn other_side(outline: &Outline, wanted: usize) -> Option<usize> {
    let (_, fit) = outline.best_by_long_clauses(wanted);
    // A file with exactly this side's variables, but whose loops stop one short, is a wrong formula
    // of this side.
    let has_its_variables = fit.has_no_auxiliary && fit.percent_of_cell_vars_used == 100;
    if fit.has_long_rules(wanted) || has_its_variables {
        return None;
    }
    let side = best_side(outline, None);
    if side < LEAST_TELLING_SIDE || side == wanted {
        return None;
    }
    let blank = Grid::blank(Shape::latin(side).ok()?);
    outline.best_family(&blank).is_founded.then_some(side)
}

fn best_side(outline: &Outline, numbering: Option<Numbering>) -> usize {
    let fit_of = |side| match numbering {
        Some(numbering) => outline.fit(side, numbering),
        None => outline.best_by_long_clauses(side).1,
    };
    let sides = sides_to_try(outline);
    let mut best = sides[0];
    let mut best_fit = fit_of(best);
    for &side in &sides[1..] {
        let fit = fit_of(side);
        if fit > best_fit {
            best = side;
            best_fit = fit;
        }
    }
    let has_a_rule_for_each_cell = best_fit.long_rules >= best.pow(2);
    if best >= LEAST_TELLING_SIDE && has_a_rule_for_each_cell {
        return best;
    }
    side_by_probes(outline, numbering).unwrap_or(best)
}

fn sides_to_try(outline: &Outline) -> Vec<usize> {
    // One long clause does not make a large grid, nor do short ones among many variables make a tiny
    // one. So for those sides, the variables must be within a factor of four of side³.
    let variables = outline.used.len();
    let is_plausible = |&side: &usize| match side {
        2..=3 => variables <= 4 * side.pow(3),
        4..=25 => true,
        26..=255 => side.pow(3) <= 4 * variables,
        _ => false,
    };
    let lengths = BTreeSet::from_iter(outline.positive_clauses.iter().map(|clause| clause.len()));
    let mut sides = Vec::from(USUAL_SIDES);
    sides.extend(lengths.into_iter().filter(is_plausible));
    sides
}

fn side_by_probes(outline: &Outline, numbering: Option<Numbering>) -> Option<usize> {
    let families = match numbering {
        Some(numbering) => vec![numbering],
        None => Vec::from(NAMED_FAMILIES),
    };
    for side in SIDES_TO_PROBE {
        for &family in &families {
            if outline.rules_in_probes(side, family).is_some() {
                return Some(side);
            }
        }
    }
    None
}
