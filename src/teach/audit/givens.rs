//! Telling a formula's givens from its rules, and marking them.

use std::collections::HashSet;

use super::findings::{Givens, GivensVerdict};
use super::submission::{Submission, Unit};
use crate::candidates::left_by_givens;
use crate::encode::{EncodeOptions, Encoder};
use crate::error::Error;
use crate::puzzle::{Puzzle, Rules};
use crate::sat::Oracle;
use crate::search::Meter;

/// The unit clauses on cells that are no rule. One is a rule if the reference has it, or if it follows from some one cage
/// or constraint. From all of them together a killer's whole solution would follow, and could be copied in.
pub fn stated(
    submission: &Submission,
    rules: &Rules,
    reference: Option<&Submission>,
    meter: &mut Meter,
) -> Result<Vec<Unit>, Error> {
    let of_reference: HashSet<_> =
        reference.iter().flat_map(|reference| reference.units()).map(|unit| unit.lit).collect();
    let mut units = Vec::from_iter(submission.units().filter(|unit| !of_reference.contains(&unit.lit)));
    for stated in rules.primitives().chunk_by(|a, b| a.source == b.source) {
        let cells: HashSet<_> = stated.iter().flat_map(|primitive| primitive.says.cells()).collect();
        if units.iter().any(|unit| cells.contains(&unit.cell)) && meter.alarm().check().is_ok() {
            let alone = Puzzle::empty(rules.relaxed_to(&[stated[0].source]));
            let mut oracle = Oracle::new(Encoder::new(&alone, EncodeOptions::default())?.to_formula());
            let mut follows = |unit: &Unit| {
                meter.with_allowance(1_000, |meter| oracle.ask(&[!unit.lit], meter)) == Ok(None)
            };
            units.retain(|unit| !(cells.contains(&unit.cell) && follows(unit)));
        }
    }
    Ok(units)
}

/// The puzzle with only those of its givens that the formula has.
pub fn found_in(submission: &Submission, puzzle: &Puzzle) -> Puzzle {
    let (lits, mut givens) =
        (HashSet::<_>::from_iter(submission.units().map(|unit| unit.lit)), puzzle.givens().clone());
    let absent =
        puzzle.givens().filled().filter(|&(cell, digit)| !lits.contains(&submission.holds(cell, digit)));
    absent.for_each(|(cell, _)| givens.set(cell, None));
    puzzle.with_givens(givens)
}

/// The units that say more than the givens do. To strike a given's digit from its peers, or other digits from its cell,
/// says no more.
pub fn strays(units: &[Unit], puzzle: &Puzzle) -> Vec<Unit> {
    let left = left_by_givens(puzzle);
    let is_right = |unit: &Unit| match unit.lit.is_positive() {
        true => puzzle.givens().get(unit.cell) == Some(unit.digit),
        false => puzzle.givens().get(unit.cell) != Some(unit.digit) && !left[unit.cell].contains(unit.digit),
    };
    units.iter().copied().filter(|unit| !is_right(unit)).collect()
}

/// `found` is what [`found_in`] gave.
pub fn mark(submission: &Submission, units: &[Unit], puzzle: &Puzzle, found: &Puzzle) -> Givens {
    let missing =
        Vec::from_iter(puzzle.givens().filled().filter(|&(cell, _)| found.givens().get(cell).is_none()));
    let wrong = Vec::from_iter(strays(units, puzzle).iter().map(|unit| submission.blame(unit.index)));
    let verdict = match (&wrong[..], &missing[..]) {
        ([], []) => GivensVerdict::Exact,
        ([], _) => GivensVerdict::Missing,
        _ => GivensVerdict::Wrong,
    };
    Givens { verdict, missing, wrong }
}
