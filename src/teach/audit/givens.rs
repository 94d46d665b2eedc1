//! Telling a formula's givens from its rules, and marking them.
//!
//! The givens are among the unit clauses on cells. A formula *states* that a cell has a digit by a positive one; or by
//! elimination, with negative ones for all the cell's other digits, or for all the digit's other places in a unit.

use std::collections::HashSet;

use super::solver::{Answer, Solver};
use super::submission::{Submission, UnitClause, digits_of, holds, not_both, places_of};
use super::target::Target;
use crate::backtrack::candidates::left_by_givens;
use crate::base::error::Error;
use crate::base::search::Meter;
use crate::puzzle::{Cell, Digit, Puzzle, Rules};
use crate::sat::cnf::Lit;

/// In conflicts. Enough for what a rule plainly implies, and too few to solve a puzzle again for each of its givens.
const SMALL_ALLOWANCE: u64 = 1_000;

/// The unit clauses that are no part of the rules. The target `rules` is the puzzle with its givens taken away.
///
/// One that the file has outright is a rule if it follows from some one cage or constraint. From all of them together a
/// killer's whole solution would follow, and could be copied in. One that auxiliaries lead to may follow from several.
pub fn apart_from_rules(
    submission: &Submission,
    rules: Target,
    meter: &mut Meter,
) -> Result<Vec<UnitClause>, Error> {
    let of_reference = rules
        .reference
        .into_iter()
        .flat_map(Submission::unit_clauses);
    let of_reference = HashSet::<Lit>::from_iter(of_reference.map(|unit| unit.lit));
    let mut units = Vec::from_iter(
        submission
            .unit_clauses()
            .filter(|unit| !of_reference.contains(&unit.lit)),
    );
    drop_implied(&mut units, |unit| !unit.is_written, rules, meter)?;

    let all_rules = rules.puzzle.rules();
    for stated in all_rules.primitives().chunk_by(|a, b| a.source == b.source) {
        let cells = HashSet::<Cell>::from_iter(
            stated
                .iter()
                .flat_map(|primitive| primitive.predicate.cells()),
        );
        let is_about_it = |unit: &UnitClause| cells.contains(&unit.cell);
        if units.iter().any(is_about_it) {
            let alone = Puzzle::empty(all_rules.relaxed_to(&[stated[0].source]));
            drop_implied(
                &mut units,
                is_about_it,
                Target {
                    puzzle: &alone,
                    reference: None,
                },
                meter,
            )?;
        }
    }
    Ok(units)
}

fn drop_implied(
    units: &mut Vec<UnitClause>,
    is_asked: impl Fn(&UnitClause) -> bool,
    rules: Target,
    meter: &mut Meter,
) -> Result<(), Error> {
    let asked = Vec::from_iter(units.iter().copied().filter(is_asked));
    let implied = sort_out(&asked, rules, SMALL_ALLOWANCE, meter)?.implied;
    units.retain(|unit| !implied.contains(&unit.lit));
    Ok(())
}

/// Unit clauses by whether some rules imply them. Those in neither set are not known.
#[derive(Default)]
struct Sorted {
    implied: HashSet<Lit>,
    not_implied: HashSet<Lit>,
}

fn sort_out(
    units: &[UnitClause],
    rules: Target,
    allowance: u64,
    meter: &mut Meter,
) -> Result<Sorted, Error> {
    let mut sorted = Sorted::default();
    // Rules that only forbid repeats treat all digits alike, so they imply nothing about one.
    if units.is_empty() || rules.puzzle.rules().primitives().is_empty() && rules.reference.is_none()
    {
        sorted.not_implied.extend(units.iter().map(|unit| unit.lit));
        return Ok(sorted);
    }
    let mut solver = Solver::new(rules.formula(meter.alarm())?, meter)?;
    for unit in units {
        if sorted.not_implied.contains(&unit.lit) {
            continue;
        }
        match solver.try_to_break(&[unit.lit], allowance, meter)? {
            Answer::Implied => _ = sorted.implied.insert(unit.lit),
            Answer::Broken(grid) => sorted.not_implied.extend(
                units
                    .iter()
                    .map(|it| it.lit)
                    .filter(|&lit| !grid.holds(lit)),
            ),
            Answer::Unknown => {}
        }
    }
    Ok(sorted)
}

/// The submission less its givens.
///
/// Many programs write a given's unit clause *in place of* the clause that its cell has a digit, of which it is a
/// stronger form. If that is so for every given, those clauses are put back. Likewise "at most one digit", where every
/// other digit is struck out.
pub fn rules_part<'a>(submission: &Submission<'a>, givens: &[UnitClause]) -> Submission<'a> {
    let side = submission.side;
    let lits = HashSet::<Lit>::from_iter(givens.iter().map(|unit| unit.lit));
    let filled = Vec::from_iter(givens.iter().filter(|unit| unit.lit.is_positive()));
    let has_a_digit =
        HashSet::<Vec<Lit>>::from_iter(filled.iter().map(|unit| digits_of(side, unit.cell)));
    let is_struck_out =
        |digits: &Vec<Lit>| digits.iter().any(|&lit| is_last_of(lit, digits, &lits));
    let struck_out = Cell::all(side)
        .map(|cell| digits_of(side, cell))
        .filter(is_struck_out);
    let has_one_digit = HashSet::from_iter(struck_out.flat_map(not_both));

    let mut rules = submission.without(givens);
    for clauses in [has_a_digit, has_one_digit] {
        if !clauses.is_empty()
            && !rules
                .formula
                .clauses()
                .any(|clause| clauses.contains(clause))
        {
            let mut clauses = Vec::from_iter(clauses);
            clauses.sort_unstable();
            clauses.iter().for_each(|clause| rules.grant(clause));
        }
    }
    rules
}

/// Whether unit clauses strike out all of a set but one literal.
fn is_last_of(lit: Lit, set: &[Lit], unit_clauses: &HashSet<Lit>) -> bool {
    set.iter()
        .all(|&other| (other != lit) == unit_clauses.contains(&!other))
}

/// What a formula's unit clauses state.
pub struct Statements<'a> {
    rules: &'a Rules,
    all: HashSet<Lit>,
    written: HashSet<Lit>,
}

impl<'a> Statements<'a> {
    pub fn of(submission: &Submission, rules: &'a Rules) -> Self {
        let all = submission.unit_clauses().map(|unit| unit.lit).collect();
        let written = submission
            .unit_clauses()
            .filter(|unit| unit.is_written)
            .map(|unit| unit.lit)
            .collect();
        Self {
            rules,
            all,
            written,
        }
    }

    fn include(&self, cell: Cell, digit: Digit) -> bool {
        let side = self.rules.side();
        let lit = holds(side, cell, digit);
        let mut units = self
            .rules
            .units()
            .iter()
            .filter(|unit| unit.cells.contains(&cell));
        self.all.contains(&lit)
            || is_last_of(lit, &digits_of(side, cell), &self.all)
            || units.any(|unit| is_last_of(lit, &places_of(side, digit, &unit.cells), &self.all))
    }

    /// The givens that are stated, but not by a positive unit clause in the file.
    pub fn in_another_form(&self, puzzle: &Puzzle) -> Vec<(Cell, Digit)> {
        let is_written = |cell, digit| {
            self.written
                .contains(&holds(self.rules.side(), cell, digit))
        };
        puzzle
            .givens()
            .filled()
            .filter(|&(cell, digit)| !is_written(cell, digit) && self.include(cell, digit))
            .collect()
    }

    /// The givens that are not stated. One that has a wrong digit in its place is wrong, and not missing.
    pub fn missing(&self, puzzle: &Puzzle, wrong: &[UnitClause]) -> Vec<(Cell, Digit)> {
        let has_a_wrong_digit = |cell| {
            wrong.iter().any(|unit| unit.cell == cell)
                && Digit::all(self.rules.side()).any(|digit| self.include(cell, digit))
        };
        puzzle
            .givens()
            .filled()
            .filter(|&(cell, digit)| !self.include(cell, digit) && !has_a_wrong_digit(cell))
            .collect()
    }
}

/// The unit clauses that say more than the givens do. To strike a given's digit from its peers, or other digits from its
/// cell, says no more.
pub fn beyond(units: &[UnitClause], puzzle: &Puzzle) -> Vec<UnitClause> {
    let left = left_by_givens(puzzle);
    let is_right = |unit: &UnitClause| {
        let is_given = puzzle.givens().get(unit.cell) == Some(unit.digit);
        if unit.lit.is_positive() {
            is_given
        } else {
            !is_given && !left[unit.cell].contains(unit.digit)
        }
    };
    let mut seen = HashSet::new();
    units
        .iter()
        .copied()
        .filter(|unit| !is_right(unit) && seen.insert(unit.lit))
        .collect()
}

/// Those that the rules do not imply either.
pub fn not_implied(
    units: &[UnitClause],
    rules: Target,
    meter: &mut Meter,
) -> Result<Vec<UnitClause>, Error> {
    // One wrong clause settles the mark, and is then not worth a long search for others.
    let mut wrong = HashSet::new();
    for allowance in [10 * SMALL_ALLOWANCE, u64::MAX] {
        let sorted = sort_out(units, rules, allowance, meter)?;
        wrong = sorted.not_implied;
        if !wrong.is_empty() || sorted.implied.len() == units.len() {
            break;
        }
    }
    Ok(units
        .iter()
        .copied()
        .filter(|unit| wrong.contains(&unit.lit))
        .collect())
}
