//! Dropping from a learned clause the literals that the others imply.
//!
//! Follow a literal's causes back through the implication graph. If every path ends in the clause, or at
//! level 0, the literal adds nothing (Sörensson and Biere, "Minimizing Learned Clauses", 2009). What is
//! found of each variable on the way is marked, so none is searched twice.

use super::analyze::{Analysis, Mark};
use super::clauses::Clauses;
use super::trail::{Reason, Trail};
use crate::sat::cnf::Var;

pub fn minimize(analysis: &mut Analysis, trail: &Trail, clauses: &Clauses) {
    // A path through a level that the clause does not have would end at that level's decision. This is
    // the set of the clause's levels, modulo 64.
    let levels = analysis.clause[1..]
        .iter()
        .fold(0, |levels, lit| levels | level_bit(lit.var(), trail));
    let mut clause = std::mem::take(&mut analysis.clause);
    let asserted = clause[0];
    clause
        .retain(|&lit| lit == asserted || !is_implied(lit.var(), levels, analysis, trail, clauses));
    analysis.clause = clause;
}

fn level_bit(var: Var, trail: &Trail) -> u64 {
    1 << (trail.level_of(var) % 64)
}

fn is_implied(
    var: Var,
    levels: u64,
    analysis: &mut Analysis,
    trail: &Trail,
    clauses: &Clauses,
) -> bool {
    let Analysis {
        marks,
        stack,
        involved,
        ..
    } = analysis;
    if trail.reason(var) == Reason::Decision {
        return false;
    }
    stack.push((var, 0));
    while let Some((searched, done)) = stack.last_mut() {
        let reason = trail.reason(*searched);
        let is_open = |var: Var| marks[var.index()] != Mark::Covered && trail.level_of(var) > 0;
        let Some((position, cause)) = (*done..)
            .zip(&clauses.causes(&reason)[*done..])
            .find(|(_, cause)| is_open(cause.var()))
        else {
            marks[searched.index()] = Mark::Covered;
            stack.pop();
            continue;
        };
        let cause = cause.var();
        *done = position + 1;
        if marks[cause.index()] == Mark::Uncovered
            || trail.reason(cause) == Reason::Decision
            || level_bit(cause, trail) & levels == 0
        {
            // The first is in the clause, and stays covered.
            stack
                .drain(..)
                .skip(1)
                .for_each(|(searched, _)| marks[searched.index()] = Mark::Uncovered);
            return false;
        }
        involved.push(cause);
        stack.push((cause, 0));
    }
    true
}
