//! Unit clauses that only a case split on auxiliaries shows.
//!
//! With x shown, the clauses a ∨ b, ¬a ∨ x and ¬b ∨ x say no more than x, though unit propagation
//! does not see that. Call the auxiliary literals of a clause its *tail*. If x is false, the tails ¬a
//! and ¬b must hold, and they contradict the clause that has only auxiliaries. So x follows, and
//! those two clauses can each be replaced by x.
//!
//! To ask about any choice of tails with one solver, each tail gets a new variable that *switches it
//! off*: ¬a ∨ s and ¬b ∨ t. The tails are contradictory if the formula entails s ∨ t.

use std::collections::{BTreeMap, HashSet};

use crate::base::search::{GaveUp, Meter};
use crate::sat::cnf::auxiliaries::shown_length;
use crate::sat::cnf::{ClauseSink, Formula, FreshVars, Lit};
use crate::teach::audit::formula::entailment::{Answer, Entailment};
use crate::teach::audit::formula::simplified::Simplified;

/// The conflicts for asking whether some tails are contradictory.
const ALLOWANCE: u64 = 1_000;

/// A clause with one shown literal and a tail.
#[derive(Clone, Copy)]
struct Case {
    index: usize,
    switch: Lit,
}

/// Returns a formula with the same models, in which such unit clauses are written out.
pub fn resolve<'a>(clauses: &Simplified<'a>, meter: &mut Meter) -> Result<Simplified<'a>, GaveUp> {
    let mut fresh = FreshVars::after(clauses.formula.var_count());
    let mut tails = Formula::default();
    let mut cases_by_literal = BTreeMap::<Lit, Vec<Case>>::new();
    for (index, clause) in clauses.formula.clauses().enumerate() {
        match clause.split_at(shown_length(clause, clauses.shown)) {
            ([], tail) => tails.add_clause(tail),
            (&[lit], tail) if !tail.is_empty() => {
                let switch = fresh.lit();
                tails.add_clause(&[tail, &[switch]].concat());
                let cases = cases_by_literal.entry(lit).or_default();
                cases.push(Case { index, switch });
            }
            _ => {}
        }
    }

    let mut entailment = Entailment::new(tails, meter)?;
    let mut replaced = HashSet::new();
    for cases in cases_by_literal.into_values() {
        let needed = contradictory_cases(cases, &mut entailment, meter)?;
        replaced.extend(needed.iter().map(|case| case.index));
    }
    Ok(clauses.rewritten(|index| {
        let clause = clauses.formula.clause(index);
        // A clause is sorted, so its shown literal is the first.
        Some(if replaced.contains(&index) {
            &clause[..1]
        } else {
            clause
        })
    }))
}

/// Returns cases whose tails are contradictory, with none to spare, or else no case at all. The
/// spare ones may be part of some rule, and so must stay as they are.
fn contradictory_cases(
    mut cases: Vec<Case>,
    entailment: &mut Entailment,
    meter: &mut Meter,
) -> Result<Vec<Case>, GaveUp> {
    let mut are_contradictory = |cases: &[Case]| {
        let one_is_off = Vec::from_iter(cases.iter().map(|case| case.switch));
        let answer = entailment.ask(&one_is_off, ALLOWANCE, meter)?;
        Ok(matches!(answer, Answer::Entailed))
    };
    if !are_contradictory(&cases)? {
        return Ok(Vec::new());
    }
    for position in (0..cases.len()).rev() {
        let case = cases.remove(position);
        if !are_contradictory(&cases)? {
            cases.insert(position, case);
        }
    }
    Ok(cases)
}
