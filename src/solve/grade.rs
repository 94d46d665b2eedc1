//! How hard a puzzle is: the weakest deduction that finishes it.
//!
//! Deduction only strikes out candidates that are in no solution. So if it finishes a puzzle, that solution is
//! the only one. If it stalls, the puzzle may be hard, or have several solutions, or have none, and only a
//! count can tell which.
//!
//! The kinds of deduction form a ladder, which is climbed from the weakest. For example, if naked
//! singles stall on a puzzle, and so do hidden singles, but locked candidates finish it, then its
//! grade is `locked`.

use crate::backtrack::{Deduced, Strength, deduce};
use crate::base::error::Error;
use crate::base::names::parse_by_name;
use crate::base::search::{Budget, Meter};
use crate::check::clashes;
use crate::puzzle::Puzzle;
use crate::solve::{Count, Goal, Solver, verify};

/// What it takes to finish a puzzle. Each kind of deduction includes those before it, and all include what
/// `cp` deduces from cages and constraints.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// A cell has one candidate.
    NakedSingles,
    /// A digit has one place in a unit.
    HiddenSingles,
    /// A digit's places in a unit all lie in another group.
    Locked,
    /// Every naked and hidden subset.
    Matching,
    /// Trying a candidate leads those to a contradiction.
    Probing,
    /// The puzzle has exactly one solution, but none of those is enough.
    Search,
    /// The puzzle has several solutions, so no deduction can finish it.
    Several,
}

parse_by_name!(Grade, "grade");

/// Each grade that deduction can earn, with the strength that `cp` needs for it. With no strength,
/// it finds only naked singles.
const LADDER: [(Grade, Option<Strength>); 5] = [
    (Grade::NakedSingles, None),
    (Grade::HiddenSingles, Some(Strength::Singles)),
    (Grade::Locked, Some(Strength::Locked)),
    (Grade::Matching, Some(Strength::Matching)),
    (Grade::Probing, Some(Strength::Probing)),
];

/// Returns a puzzle's grade, or `None` if it has no solution.
///
/// A step of the budget is a probe, or a step of counting the solutions. If the budget ends before
/// the grade is certain, the call gives up.
///
/// ```
/// use sudolab::{Budget, Grade, grade, sets};
///
/// assert_eq!(grade(&sets::puzzle("wikipedia")?, &Budget::default())?, Some(Grade::NakedSingles));
/// assert_eq!(grade(&sets::puzzle("small-several")?, &Budget::default())?, Some(Grade::Several));
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn grade(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Grade>, Error> {
    let meter = &mut Meter::start(budget);
    let solver = Solver::default().budget(budget.clone());
    let puzzle = solver.confirm_reading(puzzle)?;
    grade_on(&puzzle, Uniqueness::Unknown, meter)
}

/// Whether the caller knows that a puzzle has exactly one solution, which saves counting them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Uniqueness {
    Proved,
    Unknown,
}

/// Climbs the ladder, on a meter that is already running.
fn grade_on(
    puzzle: &Puzzle,
    uniqueness: Uniqueness,
    meter: &mut Meter,
) -> Result<Option<Grade>, Error> {
    if !clashes(puzzle.rules(), puzzle.givens()).is_empty() {
        return Ok(None);
    }
    for (grade, strength) in LADDER {
        // Probing is slow, and in vain unless there is exactly one solution, so the count comes first.
        if grade == Grade::Probing && uniqueness == Uniqueness::Unknown {
            let answer = Solver::default().answer_on(puzzle, Goal::Count(2), meter)?;
            match answer.count() {
                Count::Exactly(0) => return Ok(None),
                Count::Exactly(_) => {}
                Count::AtLeast(_) => return Ok(Some(Grade::Several)),
                Count::GaveUp(reason) => return Err(reason.into()),
            }
        }
        match deduce(puzzle, strength, meter)? {
            Deduced::Solution(grid) => {
                verify(puzzle, &grid)?;
                return Ok(Some(grade));
            }
            Deduced::Contradiction => return Ok(None),
            Deduced::NotEnough => {}
        }
    }
    Ok(Some(Grade::Search))
}

/// Whether a solvable puzzle has this grade. For a grade below probing, it climbs no higher than that
/// grade, and so never has to count solutions.
pub(crate) fn has_grade(
    puzzle: &Puzzle,
    wanted: Grade,
    uniqueness: Uniqueness,
    meter: &mut Meter,
) -> Result<bool, Error> {
    if wanted >= Grade::Probing {
        return Ok(grade_on(puzzle, uniqueness, meter)? == Some(wanted));
    }
    for (grade, strength) in LADDER {
        if grade > wanted {
            break;
        }
        if let Deduced::Solution(_) = deduce(puzzle, strength, meter)? {
            return Ok(grade == wanted);
        }
    }
    Ok(false)
}

/// Grades a puzzle in passing, as a label on other work that must not be held up. Returns `None` if
/// the puzzle has no solution, or if its grade would take long to tell.
pub(crate) fn label(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Grade>, Error> {
    label_knowing(puzzle, Uniqueness::Unknown, meter)
}

/// Does the same as [`label`], for a caller that may have counted the solutions already.
pub(crate) fn label_knowing(
    puzzle: &Puzzle,
    uniqueness: Uniqueness,
    meter: &mut Meter,
) -> Result<Option<Grade>, Error> {
    let graded = in_passing(puzzle, meter, |meter| grade_on(puzzle, uniqueness, meter))?;
    Ok(graded.flatten())
}

/// Works out a label for a puzzle. Returns `None` if that would take long.
pub(crate) fn in_passing<Label>(
    puzzle: &Puzzle,
    meter: &mut Meter,
    work_out: impl FnOnce(&mut Meter) -> Result<Label, Error>,
) -> Result<Option<Label>, Error> {
    match meter.with_allowance(steps_in_a_second(puzzle), work_out) {
        Err(error) if error.is_end_of_allowance(meter) => Ok(None),
        label => label.map(Some),
    }
}

/// Estimates how many steps take up to a second. A probe's cost grows about as the fourth power of
/// the side.
fn steps_in_a_second(puzzle: &Puzzle) -> u64 {
    2_000_000_000 / (puzzle.rules().side() as u64).pow(4)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::error::ErrorKind;
    use crate::base::search::GaveUp;
    use crate::testing::{classic_puzzles, seeded, variant_puzzles};

    #[test]
    fn a_spent_budget_is_no_grade() {
        let open = Puzzle::empty(crate::puzzle::Rules::classic());
        for puzzle in [open, crate::solve::sets::puzzle("inkala-2012").unwrap()] {
            let error = grade(&puzzle, &Budget::default().max_steps(3)).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::GaveUp(GaveUp::Steps));
        }
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn a_grade_is_the_first_engine_that_needs_no_guess(
            puzzle in prop_oneof![classic_puzzles(), variant_puzzles()],
        ) {
            let count = |engine: &str, steps| {
                let budget = Budget::default().max_steps(steps);
                Solver::new(engine.parse().unwrap()).budget(budget).count(&puzzle, 2)
            };
            let graded = grade(&puzzle, &Budget::default())?;
            let solutions = count("sat", u64::MAX)?;
            prop_assert_eq!(graded.is_none(), solutions == Count::Exactly(0));
            prop_assert_eq!(graded == Some(Grade::Several), solutions == Count::AtLeast(2));
            for (grade, strength) in LADDER {
                let Some(strength) = strength else { continue };
                let is_enough = count(&format!("cp:strength={strength}"), 0)? == Count::Exactly(1);
                prop_assert_eq!(is_enough, graded.is_some_and(|graded| graded <= grade));
            }
            if let Ok(by_singles) = count("singles:hidden=false", u64::MAX) {
                prop_assert_eq!(by_singles == Count::Exactly(1), graded == Some(Grade::NakedSingles));
            }
        }
    }
}
