//! Which clauses of a submission are its givens, and which are its rules?
//!
//! The two are marked apart, because a missing rule can hide behind the givens: a puzzle may have
//! the same one solution with and without the rule for box 1.
//!
//! The givens are among the unit clauses on cells. But a unit clause can also be part of a rule, if
//! that rule entails it. For the cage r1c1 + r1c2 = 3, a program may well write "r1c1 is not 4".
//! That stays with the rules. "r1c1 is 1" does not follow from the cage, so it is taken as a given.

use std::collections::HashSet;

use super::backbone;
use super::literals::{digits_of, is_last_of};
use super::submission::{Submission, UnitClause};
use super::target::Target;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Cell, Puzzle};
use crate::sat::cnf::Lit;
use crate::teach::audit::formula::counting::at_most_one;

/// The conflicts for asking whether a unit clause is part of the rules. They are enough for what a
/// rule plainly entails, and too few to solve a puzzle again for each of its givens.
const ALLOWANCE: u64 = 1_000;

/// Returns the unit clauses that are no part of the rules. The target `rules` is the puzzle with
/// its givens taken away.
///
/// A unit clause that is written in the file is part of the rules only if a single cage or
/// constraint entails it. All of them together would entail a killer's whole solution, which could
/// then be copied in. A unit clause that auxiliaries lead to may follow from several rules.
pub fn givens_part(
    submission: &Submission,
    rules: Target,
    meter: &mut Meter,
) -> Result<Vec<UnitClause>, Error> {
    let mut units = Vec::from_iter(submission.unit_clauses());
    if let Some(reference) = rules.reference {
        let of_reference = HashSet::<Lit>::from_iter(reference.unit_clauses().map(|unit| unit.lit));
        units.retain(|unit| !of_reference.contains(&unit.lit));
    }
    drop_entailed(&mut units, &|unit| !unit.is_written, rules, meter)?;

    let all_rules = rules.puzzle.rules();
    // The primitives of one cage or constraint stand together, and have the same source.
    for one_rule in all_rules.primitives().chunk_by(|a, b| a.source == b.source) {
        let mut cells = HashSet::new();
        for primitive in one_rule {
            cells.extend(primitive.predicate.cells());
        }
        let is_on_its_cells = |unit: &UnitClause| cells.contains(&unit.cell);
        if units.iter().any(is_on_its_cells) {
            let with_one_rule = Puzzle::empty(all_rules.relaxed_to(&[one_rule[0].source]));
            let target = Target::without_reference(&with_one_rule);
            drop_entailed(&mut units, &is_on_its_cells, target, meter)?;
        }
    }
    Ok(units)
}

/// Asks about the unit clauses that `is_asked` picks, and drops those that the rules entail.
fn drop_entailed(
    units: &mut Vec<UnitClause>,
    is_asked: &dyn Fn(&UnitClause) -> bool,
    rules: Target,
    meter: &mut Meter,
) -> Result<(), Error> {
    let asked = Vec::from_iter(units.iter().copied().filter(is_asked));
    let entailed = backbone::classify(&asked, rules, ALLOWANCE, meter)?.entailed;
    units.retain(|unit| !entailed.contains(&unit.lit));
    Ok(())
}

/// Returns the submission without its givens.
///
/// Many programs write a given's unit clause *in place of* the clause that its cell has a digit,
/// which the unit clause subsumes. Taking the givens away would then leave a gap in the rules that
/// is not the author's fault, so those clauses are put back. The same goes for "at most one digit"
/// in the cells where all digits but one are struck out.
pub fn rules_part<'a>(submission: &Submission<'a>, givens: &[UnitClause]) -> Submission<'a> {
    let side = submission.side;
    let mut rules = submission.without(givens);

    let placed = givens.iter().filter(|unit| unit.lit.is_positive());
    let at_least_one_digit = placed.map(|unit| digits_of(side, unit.cell)).collect();
    grant_if_all_absent(&mut rules, at_least_one_digit);

    let unit_clauses = HashSet::from_iter(givens.iter().map(|unit| unit.lit));
    let mut at_most_one_digit = HashSet::new();
    for cell in Cell::all(side) {
        let digits = digits_of(side, cell);
        let is_last = |&lit: &Lit| is_last_of(lit, &digits, &unit_clauses);
        if digits.iter().any(is_last) {
            at_most_one_digit.extend(at_most_one(&digits).into_iter().map(Vec::from));
        }
    }
    grant_if_all_absent(&mut rules, at_most_one_digit);
    rules
}

/// Adds the clauses if the submission has none of them. If it has some, then it did not leave the
/// others out by design, and nothing is added.
fn grant_if_all_absent(rules: &mut Submission, clauses: HashSet<Vec<Lit>>) {
    let is_one_of_them = |clause: &[Lit]| clauses.contains(clause);
    if clauses.is_empty() || rules.formula().clauses().any(is_one_of_them) {
        return;
    }
    // A set's order differs from run to run, and the audit's result must not.
    let mut clauses = Vec::from_iter(clauses);
    clauses.sort_unstable();
    for clause in &clauses {
        rules.clauses.grant(clause);
    }
}
