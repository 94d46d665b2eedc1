//! Checking a solver's word that a formula is unsatisfiable.
//!
//! A model proves itself, but "unsatisfiable" does not. So varisat is asked too, within the same
//! modest budget as when an outside solver is a back end.

use super::variable_map::VariableMap;
use crate::base::error::Error;
use crate::base::search::{Budget, GaveUp, Meter};
use crate::puzzle::Puzzle;
use crate::sat::Oracle;
use crate::sat::cnf::{Compact, Formula, Lit};
use crate::solve::{MAX_CONFLICTS, Opinion, Outcome, Solver};

/// What varisat makes of the claim that `formula` has no model. This fails only if it is
/// interrupted.
pub fn second_opinion(
    formula: &Formula,
    puzzle: &Puzzle,
    map: &VariableMap,
    budget: &Budget,
) -> Result<Opinion, Error> {
    let budget = budget.clone().max_steps(MAX_CONFLICTS);
    // An export names its puzzle, which can be far easier to solve than the export's own encoding
    // of it. So the puzzle is solved first, and its solution is tried on the formula.
    let puzzle_outcome = match map {
        VariableMap::Listed(_) => {
            let referee = Solver::default().budget(budget.clone()).referee(0);
            referee.solve(puzzle).ok()
        }
        VariableMap::Numbered(_) => None,
    };
    let hint = match &puzzle_outcome {
        Some(Outcome::Solved(solution)) => map.literals_of(solution),
        _ => Vec::new(),
    };
    match is_satisfiable(formula, &hint, &mut Meter::start(&budget)) {
        Ok(true) => Ok(Opinion::Disagrees),
        Ok(false) => Ok(Opinion::Agrees),
        Err(GaveUp::Interrupted) => Err(GaveUp::Interrupted.into()),
        Err(_) if puzzle_outcome == Some(Outcome::Unsolvable) => Ok(Opinion::Agrees),
        Err(_) => Ok(Opinion::CannotTell),
    }
}

/// Tries the literals of `hint` first. They need not fit: the formula may exclude that very
/// solution.
fn is_satisfiable(formula: &Formula, hint: &[Lit], meter: &mut Meter) -> Result<bool, GaveUp> {
    let Compact {
        formula,
        renumbering,
    } = Compact::new(formula, []);
    let mut oracle = Oracle::new(formula);
    // A variable that is in no clause has no compact number, and its value does not matter.
    let compact = |&lit: &Lit| renumbering.compact(lit);
    let hint: Vec<Lit> = hint.iter().filter_map(compact).collect();
    if !hint.is_empty() && oracle.ask(&hint, meter)?.is_some() {
        return Ok(true);
    }
    Ok(oracle.ask(&[], meter)?.is_some())
}
