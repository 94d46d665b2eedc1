//! How hard a puzzle is: the weakest deduction that finishes it.

use crate::check::clashes;
use crate::direct::{Deduced, Strength, deduce};
use crate::error::{Error, ErrorKind};
use crate::names::parse_by_name;
use crate::puzzle::Puzzle;
use crate::search::{Budget, GaveUp, Meter};
use crate::solve::{Count, Goal, Solver, verify};

/// A kind of deduction. Each includes those before it, and all include what `cp` deduces from cages and
/// constraints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display, strum::VariantArray)]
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
    /// None is enough, as none can be if there are several solutions.
    Search,
}

parse_by_name!(Grade, "grade");

const LADDER: [(Grade, Option<Strength>); 5] = [
    (Grade::NakedSingles, None),
    (Grade::HiddenSingles, Some(Strength::Singles)),
    (Grade::Locked, Some(Strength::Locked)),
    (Grade::Matching, Some(Strength::Matching)),
    (Grade::Probing, Some(Strength::Probing)),
];

/// A puzzle's grade, or `None` if deduction or a short search shows that it has no solution. A step is a
/// probe, or a step of that search.
///
/// ```
/// use sudolab::{Budget, Grade, grade, sets};
///
/// assert_eq!(grade(&sets::puzzle("wikipedia")?, &Budget::default())?, Some(Grade::NakedSingles));
/// assert_eq!(grade(&sets::puzzle("small-several")?, &Budget::default())?, Some(Grade::Search));
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn grade(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Grade>, Error> {
    grade_on(puzzle, &mut Meter::start(budget))
}

pub(crate) fn grade_on(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Grade>, Error> {
    if !clashes(puzzle.rules(), puzzle.givens()).is_empty() {
        return Ok(None);
    }
    for (grade, strength) in LADDER {
        // Probing is slow, and a second solution shows sooner that it would be in vain.
        if grade == Grade::Probing {
            let count = |meter: &mut Meter| Solver::default().answer_on(puzzle, Goal::Count(2), meter);
            match meter.with_allowance(short_work(puzzle) / 4, count)?.count() {
                Count::Exactly(0) => return Ok(None),
                Count::AtLeast(_) => break,
                Count::GaveUp(reason) if !meter.outlasts(reason) => return Err(reason.into()),
                _ => {}
            }
        }
        match deduce(puzzle, strength, meter)? {
            Deduced::Solution(grid) => return verify(puzzle, &grid).map(|()| Some(grade)),
            Deduced::Contradiction => return Ok(None),
            Deduced::NotEnough => {}
        }
    }
    Ok(Some(Grade::Search))
}

/// The grade as a label on other work, which it must not hold up: `None` also if it takes long to tell.
pub(crate) fn label(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Grade>, Error> {
    match meter.with_allowance(short_work(puzzle), |meter| grade_on(puzzle, meter)) {
        Err(error) if error.kind() == ErrorKind::GaveUp(GaveUp::Steps) && meter.outlasts(GaveUp::Steps) => {
            Ok(None)
        }
        graded => graded,
    }
}

/// Steps that take up to about a second. A probe's cost grows about as the fourth power of the side.
fn short_work(puzzle: &Puzzle) -> u64 {
    2_000_000_000 / (puzzle.rules().side() as u64).pow(4)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{classic_puzzles, seeded, variant_puzzles};

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn a_grade_is_the_first_engine_that_needs_no_guess(puzzle in prop_oneof![classic_puzzles(), variant_puzzles()]) {
            let count = |engine: &str, steps| {
                Solver::new(engine.parse().unwrap()).budget(Budget::default().max_steps(steps)).count(&puzzle, 2)
            };
            let graded = grade(&puzzle, &Budget::default())?;
            prop_assert_eq!(graded.is_none(), count("sat", u64::MAX)? == Count::Exactly(0));
            for (grade, strength) in LADDER.into_iter().filter_map(|(grade, strength)| Some((grade, strength?))) {
                let is_enough = count(&format!("cp:strength={strength}"), 0)? == Count::Exactly(1);
                prop_assert_eq!(is_enough, graded.is_some_and(|graded| graded <= grade));
            }
            if let Ok(by_singles) = count("singles:hidden=false", u64::MAX) {
                prop_assert_eq!(by_singles == Count::Exactly(1), graded == Some(Grade::NakedSingles));
            }
        }
    }
}
