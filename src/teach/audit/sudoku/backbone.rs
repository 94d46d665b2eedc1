//! Which unit clauses do some rules entail?
//!
//! The literals that are true in every model of a formula are its *backbone*. In a 4×4 with the
//! cage r1c1 + r1c2 = 3, "r1c1 is not 4" is in the backbone, and "r1c1 is 1" is not.
//!
//! Each literal is one question of [entailment](crate::teach::audit::formula::entailment). A
//! countermodel to one literal answers for all the others that it makes false, so most are never
//! asked.

use std::collections::HashSet;

use super::submission::UnitClause;
use super::target::Target;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::sat::cnf::Lit;
use crate::teach::audit::formula::entailment::{Answer, Entailment};

/// Some literals, sorted by whether they are entailed. For one in neither set, that is not known.
#[derive(Default)]
pub struct Classified {
    pub entailed: HashSet<Lit>,
    pub not_entailed: HashSet<Lit>,
}

/// Asks about each unit clause, with at most `allowance` conflicts. The target must have no givens.
pub fn classify(
    units: &[UnitClause],
    rules: Target,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Classified, Error> {
    let lits = Vec::from_iter(units.iter().map(|unit| unit.lit));
    let mut classified = Classified::default();
    // Rules that only forbid repeats treat all digits alike, so they entail nothing about any one.
    let only_forbid_repeats =
        rules.puzzle.rules().primitives().is_empty() && rules.reference.is_none();
    if lits.is_empty() || only_forbid_repeats {
        classified.not_entailed.extend(lits);
        return Ok(classified);
    }
    let mut entailment = Entailment::new(rules.formula(meter.alarm())?, meter)?;
    for &lit in &lits {
        if classified.not_entailed.contains(&lit) {
            continue;
        }
        match entailment.ask(&[lit], allowance, meter)? {
            Answer::Entailed => {
                classified.entailed.insert(lit);
            }
            Answer::Countermodel(model) => {
                let false_lits = lits.iter().filter(|&&other| !model.holds(other));
                classified.not_entailed.extend(false_lits);
            }
            Answer::Unknown => {}
        }
    }
    Ok(classified)
}
