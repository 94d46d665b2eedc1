//! *Effort*: how many guesses it takes to search a puzzle through, on average.
//!
//! One search says little, as it may be lucky in its guesses. So the puzzle is searched many times, each
//! time shuffled anew. The mean is then a property of the puzzle's logic, and not of how it happens to be
//! written. It counts guesses and not time, so it is the same on every machine.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::random::random_source;
use super::shuffle::shuffle;
use crate::backtrack::CpOptions;
use crate::base::error::Error;
use crate::base::search::{Budget, Meter};
use crate::puzzle::Puzzle;
use crate::solve::{Engine, Goal, Solver};

const RUNS: u64 = 64;

/// The runs stop early once they have taken so many guesses in all, but not before there are a few.
const ENOUGH_GUESSES: u64 = 20_000;
const FEWEST_RUNS: u64 = 4;

/// Returns the mean number of guesses that it takes to find a puzzle's solutions, up to two.
///
/// The engine is `fast` for a classic 9×9, and `cp` for any other puzzle, so compare efforts only within
/// one of those kinds. Each guess is a step of the budget.
///
/// ```
/// use sudolab::generate::effort;
/// use sudolab::{Budget, sets};
///
/// assert_eq!(effort(&sets::puzzle("wikipedia")?, &Budget::default())?, 0.0);
/// assert!(effort(&sets::puzzle("inkala-2012")?, &Budget::default())? > 20.0);
/// # Ok::<(), sudolab::Error>(())
/// ```
pub fn effort(puzzle: &Puzzle, budget: &Budget) -> Result<f64, Error> {
    let meter = &mut Meter::start(budget);
    let solver = Solver::default().budget(budget.clone());
    effort_on(&solver.confirm_reading(puzzle)?, meter)
}

/// Does the work of [`effort`], on a meter that is already running. The result has one decimal.
pub fn effort_on(puzzle: &Puzzle, meter: &mut Meter) -> Result<f64, Error> {
    let mean = mean_guesses(puzzle, RUNS, &mut random_source(0, 0), meter)?;
    Ok((10.0 * mean).round() / 10.0)
}

pub fn mean_guesses(
    puzzle: &Puzzle,
    most_runs: u64,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<f64, Error> {
    let steps_before = meter.steps();
    let mut runs = 0;
    loop {
        // Few shuffles keep a variant's rules, so `cp` also breaks its ties at random.
        let engine = match puzzle.as_classic() {
            Some(_) => Engine::fast(),
            None => Engine::cp(CpOptions::default().seed(random.random())),
        };
        let solver = Solver::new(engine).on_one_thread();
        let answer = solver.answer_on(&shuffle(puzzle, random), Goal::Count(2), meter)?;
        answer.finished()?;
        runs += 1;

        let guesses = meter.steps() - steps_before;
        // Luck has no part in a search without a guess, so one such run is enough.
        let has_enough = guesses == 0 || (guesses >= ENOUGH_GUESSES && runs >= FEWEST_RUNS);
        if has_enough || runs == most_runs {
            return Ok(guesses as f64 / runs as f64);
        }
    }
}
